"""A view that pans and zooms, and frames the map or the action until the GM takes over."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import floor, log

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRegion,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsView, QWidget

from tiltyard.ui.widgets.map.framing import Viewpoint
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.timeline import Timeline, eased

_MIN_ZOOM, _MAX_ZOOM, _MAX_FITTED_ZOOM = 0.04, 4.0, 1.6
_ZOOM_STEP = 1.25
_FIT_MARGIN = 12  # pixels
_WHEEL_NOTCH = 120
_FARTHEST_GLIDE = 3  # views across; farther than that, it cuts
_MOST_ITEMS = 150  # with more on the map, the picture for a glide would be slow to draw, so it cuts
GLIDE_MS = 260

Director = Callable[[QSizeF, Viewpoint | None], Viewpoint]  # given the room, and a viewpoint to keep if it serves


class Camera(QGraphicsView):
    moved = Signal()  # panned, zoomed or resized

    def __init__(self) -> None:
        super().__init__()
        self.fitting = True  # it frames by itself: the whole map, or what its director chooses
        self.director: Director | None = None
        self.glide = Timeline(self, lambda now: self.viewport().update())
        self._glide: tuple[QPixmap, QRectF, QRectF, QRectF] | None = None  # a picture, its box, and the two ends
        self._directed: Viewpoint | None = None
        self._exact_zoom = 1.0  # before it was rounded, so that small steps add up
        self._held: tuple[QPointF, QPointF] | None = None  # the point last zoomed about, in the viewport and the scene
        self._map_area = QRectF(0, 0, CELL, CELL)
        self.moved.connect(self._let_go)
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

    @property
    def shown(self) -> QRectF:
        """The part of the scene that is in view."""
        return self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    @property
    def map_area(self) -> QRectF:
        return self._map_area

    def zoom_in(self) -> None:
        self.zoom_by(_ZOOM_STEP, self._middle())

    def zoom_out(self) -> None:
        self.zoom_by(1 / _ZOOM_STEP, self._middle())

    def fit(self) -> None:
        """Show the whole map, and go on doing so until the GM pans or zooms."""
        self.fitting, self.director = True, None
        room = self.viewport().size()
        across = (room.width() - 2 * _FIT_MARGIN) / self._map_area.width()
        down = (room.height() - 2 * _FIT_MARGIN) / self._map_area.height()
        self._set_zoom(min(across, down, _MAX_FITTED_ZOOM))
        self.centerOn(self._map_area.center())
        self.moved.emit()

    def follow(self, director: Director) -> None:
        """Look where the director says, now and at each `reframe`, until the GM pans or zooms."""
        self.fitting, self.director, self._directed = True, director, None
        self.reframe()

    def reframe(self) -> None:
        if not (self.fitting and self.director):
            return
        viewpoint = self.director(QSizeF(self.viewport().size()).expandedTo(QSizeF(1, 1)), self._directed)
        if viewpoint != self._directed:
            self._directed = viewpoint
            self._set_zoom(viewpoint.zoom)
            self.centerOn(viewpoint.middle)
            self.moved.emit()

    @contextmanager
    def gliding(self, on: bool = True) -> Iterator[None]:
        """Glide to wherever the block takes the view. That is only drawn: clicks find the new view at once."""
        start = self.shown
        yield
        if (end := self.shown) == start:
            return
        self.glide.finish()
        both = start.united(end)
        zoom = min(self.viewport().width() / both.width(), self.viewport().height() / both.height())
        if on and self.isVisible() and zoom * _FARTHEST_GLIDE >= self.zoom and len(self.items()) <= _MOST_ITEMS:
            step = _ZOOM_STEP ** floor(log(zoom, _ZOOM_STEP))  # one of a few, at which the tokens are drawn already
            self._glide = (*self._picture_of(both.center(), max(int(step * CELL), 1) / CELL), start, end)
            self.glide.run(GLIDE_MS)

    def zoom_by(self, factor: float, about: QPointF) -> None:
        """Zoom by `factor`, keeping whatever is at the viewport's point `about` in place."""
        held = self._held[1] if self._held and self._held[0] == about else self.to_map(about)
        self._set_zoom(self._exact_zoom * factor)
        self.pan_by(about - self.viewportTransform().map(held))
        self._held = about, held  # or the rounding of many small steps would add up to a drift

    def pan_by(self, pixels: QPointF) -> None:
        self.fitting = False
        self.glide.finish()
        for bar, step in ((self.horizontalScrollBar(), pixels.x()), (self.verticalScrollBar(), pixels.y())):
            bar.setValue(bar.value() - round(step))
        self.moved.emit()

    def to_map(self, point: QPointF) -> QPointF:
        """Convert a point of the viewport to the scene's units."""
        return self.viewportTransform().inverted()[0].map(point)

    def _set_map_area(self, area: QRectF) -> None:
        self._map_area = area
        self._update_scene_rect()
        if self.fitting and not self.director:
            self.fit()

    def _picture_of(self, middle: QPointF, zoom: float) -> tuple[QPixmap, QRectF]:
        """Return a picture of another view, and the box that it shows. A glide only moves this, which is quick."""
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        transform, reach, places = self.transform(), self.sceneRect(), [bar.value() for bar in bars]
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.setSceneRect(Viewpoint(middle, zoom).shows(QSizeF(self.viewport().size())))
        picture, box = QPixmap(self.viewport().size() * self.devicePixelRatioF()), self.shown
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        self.viewport().render(picture, QPoint(), QRegion(), QWidget.RenderFlag.DrawWindowBackground)
        self.setTransform(transform)
        self.setSceneRect(reach)
        for bar, place in zip(bars, places, strict=True):
            bar.setValue(place)
        return picture, box

    def _set_zoom(self, zoom: float) -> None:
        zoom = self._exact_zoom = min(max(zoom, _MIN_ZOOM), _MAX_ZOOM)
        zoom = max(int(zoom * CELL + 0.01), 1) / CELL  # whole pixels to a square keep the grid even
        if zoom != self.zoom:
            self.setTransform(QTransform.fromScale(zoom, zoom))
        self._update_scene_rect()

    def _update_scene_rect(self) -> None:
        """Let the map be panned until only its edge shows, and no farther."""
        size = self.viewport().size()
        x, y = (max(length - 2 * CELL, length / 2) / self.zoom for length in (size.width(), size.height()))
        self.setSceneRect(self._map_area.adjusted(-x, -y, x, y))

    def _let_go(self) -> None:
        self._held = None

    def _middle(self) -> QPointF:
        return QRectF(self.viewport().rect()).center()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._glide and self.glide.is_running):
            self._glide = None
            super().paintEvent(event)
            return
        (picture, box, start, end), share = self._glide, eased(self.glide.currentTime() / GLIDE_MS)
        corner = start.topLeft() + (end.topLeft() - start.topLeft()) * share
        size, scale = start.size() + (end.size() - start.size()) * share, picture.width() / box.width()
        with QPainter(self.viewport()) as painter:
            painter.drawPixmap(
                QRectF(self.viewport().rect()), picture, QRectF((corner - box.topLeft()) * scale, size * scale)
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        if notches := event.angleDelta().y() / _WHEEL_NOTCH:
            self.zoom_by(_ZOOM_STEP**notches, event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.glide.finish()
        self._set_map_area(self._map_area)
        self._directed = None
        self.reframe()
        self.moved.emit()
