"""Drawing what is in the air: a shot, the flash of a blow, and its cost."""

from math import pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from tiltyard.rules.core.display.log import GOOD, GRAVE, HIT
from tiltyard.ui.widgets.map.geometry import length, perpendicular, unit
from tiltyard.ui.widgets.map.map_colors import BLACK, DARK, LIGHT, WHITE, pen, tint

# These are the same in both themes, since they lie over any ground or picture.
_PLATES = {HIT: LIGHT.danger, GRAVE: "#5c0f14", GOOD: LIGHT.good}
_PLAIN_PLATE = "#3d3a35"
_SHAFT, _TRAIL = 26, 110


def paint_shot(painter: QPainter, start: QPointF, end: QPointF, share: float) -> None:
    """Draw a missile on its way, with a trail behind it."""
    ahead, flown = unit(end - start), length(end - start) * share
    tip, aside = start + ahead * flown, perpendicular(ahead) * 4.5
    painter.setPen(pen(tint(DARK.gold, 0.55), 5))
    painter.drawLine(tip - ahead * min(flown, _TRAIL), tip)
    barbs = [QLineF(tip, tip - ahead * 8 + side) for side in (aside, -aside)]
    for color, width in ((BLACK, 4.6), (WHITE, 2.2)):
        painter.setPen(pen(color, width))
        painter.drawLines([QLineF(tip - ahead * min(flown, _SHAFT), tip), *barbs])


def paint_strike(painter: QPainter, start: QPointF, end: QPointF, share: float) -> None:
    """Draw a blade's sweep across whoever is struck at."""
    ahead = unit(end - start)
    across = unit(perpendicular(ahead) + ahead * 0.5) * 19
    sweep = QLineF(end - across, end + across)
    painter.setOpacity(sin(pi * share))
    for color, width in ((BLACK, 5.5), (WHITE, 3)):
        painter.setPen(pen(color, width))
        painter.drawLine(sweep.pointAt(max(0, 2 * share - 1.2)), sweep.pointAt(min(1, 1.6 * share)))


def paint_mark(painter: QPainter, at: QPointF, caption: str, tone: str, share: float, row: int) -> None:
    """Draw a cost over whoever bears it, large enough to read at any zoom. `row` lifts it clear of later ones."""
    color = _PLATES.get(tone, _PLAIN_PLATE)
    painter.translate(at)
    if tone in _PLATES and share < 0.4:
        painter.setPen(pen(tint(color, 1 - share / 0.4), 4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(), 18 + 36 * share, 18 + 36 * share)
    scale = max(1, 1 / painter.worldTransform().m11())
    painter.scale(scale, scale)
    font = QFont(painter.font().family(), weight=QFont.Weight.Bold)
    font.setPixelSize(17 if tone in _PLATES else 12)
    painter.setFont(font)
    box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(caption) + 12, font.pixelSize() + 6)
    box.moveCenter(QPointF(0, -2 - 30 * share * (1 - 0.5 * share) - 24 * row))
    painter.setOpacity(min(1, 4 * (1 - share)))
    painter.setPen(pen(WHITE, 1))
    painter.setBrush(QColor(color))
    painter.drawRoundedRect(box, 6, 6)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, caption)
