"""The map's colors, and the pens and lettering made from them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPen, QPixmap, QTransform

from tiltyard.ui.theme import colors, palettes
from tiltyard.ui.theme.palettes import Colors


@dataclass(frozen=True)
class MapColors:
    dark: bool
    surround: str  # around the map
    ground: str
    grid: str
    text: str
    faint: str
    accent: str
    gold: str
    good: str
    danger: str
    on_side: str
    sides: tuple[str, ...]

    def side(self, index: int) -> str:
        return self.sides[index % len(self.sides)]


def _map_colors(palette: Colors, ground: str, grid: str, gold: str) -> MapColors:
    named = (palette.sunken, palette.text, palette.muted, palette.note, palette.good, palette.danger, palette.on_accent)
    surround, text, faint, accent, good, danger, on_side = (color.name() for color in named)
    sides = tuple(color.name() for color in palette.sides)
    return MapColors(palette.dark, surround, ground, grid, text, faint, accent, gold, good, danger, on_side, sides)


LIGHT = _map_colors(palettes.LIGHT, ground="#fbf8f0", grid="#e4dccb", gold="#b57d00")
DARK = _map_colors(palettes.DARK, ground="#292521", grid="#3b352e", gold="#f5c043")
WHITE, BLACK = "#ffffff", "#1b1a17"


def current_colors() -> MapColors:
    return DARK if colors().dark else LIGHT


def drawn_icon(draw: Callable[[QPainter, MapColors], None]) -> QIcon:
    """Return an icon of what `draw` paints on a square of 64 pixels, in the current theme."""
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter, current_colors())
    return QIcon(picture)


def tint(color: str, opacity: float) -> QColor:
    tinted = QColor(color)
    tinted.setAlphaF(opacity)
    return tinted


SHADOW = tint("#141a10", 0.28)
AWAY_FROM_SUN = QPointF(0.6, 0.8)


def pen(color: str | QColor, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    line = QPen(QColor(color), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        line.setDashPattern(dashes)
    return line


@lru_cache(maxsize=2048)
def text_path(text: str, size: float, widest: float) -> QPainterPath:
    """Return bold text as an outline about the origin, which scales evenly at any zoom. It shrinks to fit `widest`."""
    font = QFont()
    font.setPixelSize(64)
    font.setBold(True)
    path = QPainterPath()
    path.addText(0, 0, font, text)
    box = path.boundingRect()
    scale = min(size / 64, widest / (box.width() or 1))
    path.translate(-box.center().x(), 23)
    return QTransform.fromScale(scale, scale).map(path)
