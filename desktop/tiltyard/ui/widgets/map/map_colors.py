"""The map's colors, and the pens and lettering made from them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPen, QPixmap, QTransform

from tiltyard.ui.theme import Colors, colors, palettes


@dataclass(frozen=True)
class MapColors:
    dark: bool
    table: str  # around the map
    ground: str
    grid: str
    ink: str
    faint: str
    accent: str
    gold: str
    good: str
    danger: str
    on_side: str
    sides: tuple[str, ...]

    def side(self, index: int) -> str:
        return self.sides[index % len(self.sides)]


def _inks(theme: Colors, ground: str, grid: str, gold: str) -> MapColors:
    named = (theme.sunken, theme.text, theme.muted, theme.note, theme.good, theme.danger, theme.on_accent)
    table, ink, faint, accent, good, danger, on_side = (color.name() for color in named)
    sides = tuple(color.name() for color in theme.sides)
    return MapColors(theme.dark, table, ground, grid, ink, faint, accent, gold, good, danger, on_side, sides)


LIGHT = _inks(palettes.LIGHT, ground="#fbf8f0", grid="#e4dccb", gold="#b57d00")
DARK = _inks(palettes.DARK, ground="#292521", grid="#3b352e", gold="#f5c043")
WHITE, BLACK = "#ffffff", "#1b1a17"


def current_inks() -> MapColors:
    return DARK if colors().dark else LIGHT


def drawn_icon(draw: Callable[[QPainter, MapColors], None]) -> QIcon:
    """What `draw` puts on a square of 64 pixels, in the present theme."""
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter, current_inks())
    return QIcon(picture)


def tint(color: str, opacity: float) -> QColor:
    made = QColor(color)
    made.setAlphaF(opacity)
    return made


def pen(color: str | QColor, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    made = QPen(QColor(color), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern(dashes)
    return made


@lru_cache(maxsize=2048)
def lettering(text: str, size: float, widest: float) -> QPainterPath:
    """Bold text about the origin, as an outline, which scales evenly at any zoom. It shrinks to fit `widest`."""
    font = QFont()
    font.setPixelSize(64)
    font.setBold(True)
    path = QPainterPath()
    path.addText(0, 0, font, text)
    box = path.boundingRect()
    scale = min(size / 64, widest / (box.width() or 1))
    path.translate(-box.center().x(), 23)
    return QTransform.fromScale(scale, scale).map(path)
