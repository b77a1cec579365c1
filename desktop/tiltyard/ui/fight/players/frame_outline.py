"""The outline, on the GM's map, of what the players' screen frames."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from tiltyard.ui.widgets.map.map_colors import MapColors, pen
from tiltyard.ui.widgets.painting import CENTRE, plate, width_of, write

_LABEL, _INSET = "Player screen", 3


def paint_outline(painter: QPainter, colors: MapColors, framed: QRectF) -> None:
    """Draw the outline. Where the players see farther than the GM's map reaches, that side is left open."""
    box = painter.worldTransform().mapRect(framed).toRect()
    within = box.intersected(painter.window())
    if within.isEmpty() or within == painter.window():
        return
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    box = box.intersected(painter.window().adjusted(-9, -9, 9, 9))  # or dashes are worked out far off the screen
    for line in (pen(colors.ground, 4), pen(colors.accent, 2, (5, 4))):
        painter.setPen(line)
        painter.drawRect(box)
    tag = QRect(0, 0, width_of(painter, _LABEL, size=11) + 12, 18)
    tag.moveBottomLeft(within.bottomLeft() + QPoint(_INSET, -_INSET))
    plate(painter, tag, QColor(colors.ground), QColor(colors.accent), 4)
    write(painter, tag, _LABEL, QColor(colors.text), size=11, align=CENTRE)
