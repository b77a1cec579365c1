"""Drawing the dark over the ground, with pools where there is light."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tiltyard.rules.core.display.cards import Darkness
from tiltyard.ui.widgets.map.grid_layouts import SquareLayout
from tiltyard.ui.widgets.map.ground import Patch
from tiltyard.ui.widgets.map.map_colors import tint

_NIGHT = "#0b1233"
_DEEPEST = 0.6  # the ground must still be read in the blackest night


def paint_darkness(painter: QPainter, shown: QRectF, darkness: Darkness, layout: SquareLayout) -> None:
    shape = Patch(darkness.lit, layout).fill
    shape.addRect(shown)  # the lit squares become holes in it
    painter.save()
    painter.setClipRect(shown)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or seams show between rows
    painter.fillPath(shape, tint(_NIGHT, darkness.depth * _DEEPEST))
    painter.restore()
