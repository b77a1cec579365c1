"""What one press, drag and release of the mouse does on the map."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.widgets.map import overlays
from tiltyard.ui.widgets.map.canvas import MapCanvas
from tiltyard.ui.widgets.map.geometry import box_between
from tiltyard.ui.widgets.map.map_colors import MapColors
from tiltyard.ui.widgets.map.models import Token


class Gesture:
    """Points are the viewport's. Nothing is reported before `drop`, so a gesture can be abandoned."""

    cursor = Qt.CursorShape.ArrowCursor
    at_once = False  # it begins with the press, so that a click is a short drag

    def __init__(self, view: MapCanvas, start: QPointF) -> None:
        self.view, self.grid = view, view.grid
        self.start = start

    def drag(self, point: QPointF) -> None:
        raise NotImplementedError

    def drop(self) -> None:
        """The button was let go after a drag."""

    def paint(self, painter: QPainter, inks: MapColors) -> None:
        """Show what dropping would do."""


class Pan(Gesture):
    cursor = Qt.CursorShape.ClosedHandCursor

    def drag(self, point: QPointF) -> None:
        step = QPointF((point - self.start).toPoint())
        self.view.pan_by(step)
        self.start += step


class Band(Gesture):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: MapCanvas, start: QPointF, adding: bool) -> None:
        super().__init__(view, start)
        self._kept = view.selection if adding else []
        self._corner = view.to_map(start)
        self._band = QRectF()

    def drag(self, point: QPointF) -> None:
        self._band = QRectF(self._corner, self.view.to_map(point)).normalized()

    def drop(self) -> None:
        caught = [key for key, token in self.view.tokens.items() if self._band.contains(self.grid.center(token.square))]
        self.view.choose([*self._kept, *caught])

    def paint(self, painter: QPainter, inks: MapColors) -> None:
        overlays.paint_band(painter, self._band, inks)


class Carry(Gesture):
    cursor = Qt.CursorShape.ClosedHandCursor

    def __init__(self, view: MapCanvas, start: QPointF, held: Token) -> None:
        super().__init__(view, start)
        together = view.selection if held.id in view.selection else [held.id]
        self._held = held
        self._carried = [view.tokens[key] for key in together if view.tokens[key].movable]
        self._squares: dict[str, Square] = {}

    def drag(self, point: QPointF) -> None:
        to = self.grid.square_at(self.view.to_map(point))
        squares = {token.id: self.grid.shifted(token.square, self._held.square, to) for token in self._carried}
        if all(map(self.view.board.holds, squares.values())):
            self._squares = squares if to != self._held.square else {}
            self.view.token_dragged.emit(self._held.id, to)

    def drop(self) -> None:
        if self._squares:
            self.view.tokens_dropped.emit(self._squares)

    def paint(self, painter: QPainter, inks: MapColors) -> None:
        previewed = self.view.preview.token if self.view.preview else ""
        for token in self._carried:
            if token.id in self._squares and token.id != previewed:
                overlays.paint_ghost(painter, self.grid, replace(token, square=self._squares[token.id]), inks)


class Turn(Gesture):
    cursor = Qt.CursorShape.ClosedHandCursor

    def __init__(self, view: MapCanvas, start: QPointF, token: Token) -> None:
        super().__init__(view, start)
        self._token = self._turned = token

    def drag(self, point: QPointF) -> None:
        toward = (self.view.to_map(point) - self.grid.center(self._token.square)).toPoint()
        if not toward.isNull():
            self._turned = replace(self._token, facing=self.grid.facing_along(toward.x(), toward.y()))

    def drop(self) -> None:
        if self._turned != self._token:
            self.view.token_turned.emit(self._token.id, self._turned.facing)

    def paint(self, painter: QPainter, inks: MapColors) -> None:
        overlays.paint_ghost(painter, self.grid, self._turned, inks)
        overlays.paint_handle(painter, self.grid, self._turned, inks)


class Stroke(Gesture):
    cursor = Qt.CursorShape.CrossCursor
    at_once = True

    def __init__(self, view: MapCanvas, start: QPointF, brush: str, boxed: bool) -> None:
        super().__init__(view, start)
        self._brush, self._boxed = brush, boxed
        self._trail = [self.grid.square_at(view.to_map(start))]

    def drag(self, point: QPointF) -> None:
        self._trail += self.grid.line_between(self._trail[-1], self.grid.square_at(self.view.to_map(point)))

    def drop(self) -> None:
        if squares := self._squares():
            self.view.painted.emit(self._brush, squares)

    def paint(self, painter: QPainter, inks: MapColors) -> None:
        overlays.paint_stroke(painter, self.grid, self._brush, self._squares(), inks)

    def _squares(self) -> list[Square]:
        squares = box_between(self._trail[0], self._trail[-1]) if self._boxed else dict.fromkeys(self._trail)
        return list(filter(self.view.board.holds, squares))
