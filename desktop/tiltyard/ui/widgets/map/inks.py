"""The map's colours, and the pens and lettering made from them."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPainterPath, QPalette, QPen, QTransform


@dataclass(frozen=True)
class Inks:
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
    sides: tuple[str, ...]

    def side(self, index: int) -> str:
        return self.sides[index % len(self.sides)]


# White lettering must read on every side's colour.
_SIDES = ("#2f6fc4", "#c2412f", "#2a8156", "#8250b8", "#a8680f", "#14808f", "#b83d7f", "#5f6b7a")
LIGHT = Inks(
    False, "#e6e2d9", "#f8f5ed", "#ddd7c8", "#26231e", "#7d776b", "#2563c9", "#e8a713", "#2c8a4b", "#c9302c", _SIDES
)
DARK = Inks(
    True, "#15171b", "#25282e", "#363a42", "#eeeae1", "#989da8", "#6fa8ff", "#f5c043", "#5cc47f", "#ff7468", _SIDES
)
WHITE, BLACK = "#ffffff", "#1b1a17"


def inks_for(palette: QPalette) -> Inks:
    return DARK if palette.window().color().lightness() < 128 else LIGHT


def tint(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def pen(colour: str | QColor, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    made = QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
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
