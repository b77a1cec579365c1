"""What the GM's map shows besides the fight as it stands: whose roll the sheet waits for, and who is still to come."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter

from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.widgets.map import Token
from tiltyard.ui.widgets.map.geometry import unit
from tiltyard.ui.widgets.map.grid_layouts import SquareLayout
from tiltyard.ui.widgets.map.map_colors import BLACK, MapColors, pen
from tiltyard.ui.widgets.map.overlays import paint_ghost
from tiltyard.ui.widgets.map.tokens import RADIUS

_RING = RADIUS + 6


def paint_roll(painter: QPainter, colors: MapColors, grid: SquareLayout, squares: Sequence[Square]) -> None:
    """Draw a ring around whoever rolls, and a dotted line to a dotted ring around any opponent."""
    roller, *others = map(grid.center, squares)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for color, width in ((BLACK, 4.4), (colors.gold, 2.4)):
        painter.setPen(pen(color, width))
        painter.drawEllipse(roller, _RING, _RING)
        painter.setPen(pen(color, width, (0.1, 7 / width)))
        for other in others:
            painter.drawEllipse(other, _RING, _RING)
            if QLineF(roller, other).length() > 3 * _RING:
                rim = unit(other - roller) * _RING
                painter.drawLine(roller + rim, other - rim)


def paint_reserves(painter: QPainter, colors: MapColors, grid: SquareLayout, reserves: Sequence[Token]) -> None:
    for token in reserves:
        paint_ghost(painter, grid, token, colors)
