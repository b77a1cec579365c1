"""A view that pans and zooms, and keeps the map fitted until the GM takes over."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView

from tiltyard.ui.widgets.map.geometry import CELL

_MIN_ZOOM, _MAX_ZOOM, _MAX_FITTED_ZOOM = 0.04, 4.0, 1.6
_ZOOM_STEP = 1.25
_FIT_MARGIN = 12  # pixels
_WHEEL_NOTCH = 120


class Camera(QGraphicsView):
    moved = Signal()  # panned, zoomed or resized

    def __init__(self) -> None:
        super().__init__()
        self.fitting = True
        self._map_area = QRectF(0, 0, CELL, CELL)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def zoom_in(self) -> None:
        self.zoom_by(_ZOOM_STEP, self._middle())

    def zoom_out(self) -> None:
        self.zoom_by(1 / _ZOOM_STEP, self._middle())

    def fit(self) -> None:
        """Show the whole map, and go on doing so until the GM pans or zooms."""
        self.fitting = True
        room = self.viewport().size()
        across = (room.width() - 2 * _FIT_MARGIN) / self._map_area.width()
        down = (room.height() - 2 * _FIT_MARGIN) / self._map_area.height()
        self._set_zoom(min(across, down, _MAX_FITTED_ZOOM))
        self.centerOn(self._map_area.center())
        self.moved.emit()

    def zoom_by(self, factor: float, about: QPointF) -> None:
        """Zoom by `factor`, keeping whatever is at the viewport's point `about` in place."""
        held = self.to_map(about)
        self._set_zoom(self.zoom * factor)
        self.pan_by(about - self.viewportTransform().map(held))

    def pan_by(self, pixels: QPointF) -> None:
        self.fitting = False
        for bar, step in ((self.horizontalScrollBar(), pixels.x()), (self.verticalScrollBar(), pixels.y())):
            bar.setValue(bar.value() - round(step))
        self.moved.emit()

    def to_map(self, point: QPointF) -> QPointF:
        """Convert a point of the viewport to the scene's units."""
        return self.viewportTransform().inverted()[0].map(point)

    def _set_map_area(self, area: QRectF) -> None:
        self._map_area = area
        self._update_scene_rect()
        if self.fitting:
            self.fit()

    def _set_zoom(self, zoom: float) -> None:
        zoom = min(max(zoom, _MIN_ZOOM), _MAX_ZOOM)
        zoom = max(int(zoom * CELL + 0.01), 1) / CELL  # whole pixels to a square keep the grid even
        if zoom != self.zoom:
            self.setTransform(QTransform.fromScale(zoom, zoom))
        self._update_scene_rect()

    def _update_scene_rect(self) -> None:
        """Let the map be panned until only its edge shows, and no farther."""
        size = self.viewport().size()
        x, y = (max(length - 2 * CELL, length / 2) / self.zoom for length in (size.width(), size.height()))
        self.setSceneRect(self._map_area.adjusted(-x, -y, x, y))

    def _middle(self) -> QPointF:
        return QRectF(self.viewport().rect()).center()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = event.angleDelta().y() / _WHEEL_NOTCH
        if notches:
            # Never less than a pixel to a square, or a touchpad's small steps would be rounded away.
            least = 1 / (self.zoom * CELL)
            factor = _ZOOM_STEP**notches
            self.zoom_by(max(factor, 1 + least) if notches > 0 else factor, event.position())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._set_map_area(self._map_area)
        self.moved.emit()
