"""Drawing fog: solid for the players, faint for the GM."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath

from tiltyard.rules.core.space.board import Bounds
from tiltyard.rules.core.space.fog import Fog
from tiltyard.ui.widgets.map.grid_layouts import SquareLayout
from tiltyard.ui.widgets.map.map_colors import MapColors, tint

FOG_COLOR = "#121110"


class FogLayer:
    def __init__(self, fog: Fog, grid: SquareLayout) -> None:
        self.fog = fog
        self._runs = QPainterPath()
        for x, y, length in fog.runs():
            grid.add_block(self._runs, Bounds(x, y, length, 1))

    @property
    def revealed_box(self) -> QRectF | None:
        """Return the box around all that is revealed, or None if only patches are covered."""
        return self._runs.boundingRect() if self.fog.covered else None

    def paint_solid(self, painter: QPainter, exposed: QRectF) -> None:
        self._fill(painter, exposed, QBrush(QColor(FOG_COLOR)))

    def paint_faint(self, painter: QPainter, exposed: QRectF, colors: MapColors) -> None:
        """Draw the fog for the GM, hatched as well as dimmed, since a dark picture would swallow a shade."""
        hatching = QBrush(tint(colors.faint, 0.35), Qt.BrushStyle.BDiagPattern)
        for brush in (QBrush(tint(FOG_COLOR, 0.42 if colors.dark else 0.28)), hatching):
            self._fill(painter, exposed, brush)

    def _fill(self, painter: QPainter, exposed: QRectF, brush: QBrush) -> None:
        shape = QPainterPath(self._runs)
        if self.fog.covered:
            shape.addRect(exposed)  # the runs become holes in it
        painter.save()
        painter.setClipRect(exposed, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or the ground shows between rows
        painter.fillPath(shape, brush)
        painter.restore()
