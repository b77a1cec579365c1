"""The gestures that work between the squares: drawing and erasing walls, measuring, and marking out a grid."""

from math import dist

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from tiltyard.rules.core.space.board import WALL_KINDS, Point, Wall
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.wall_editing import distance_to
from tiltyard.ui.widgets.map.canvas import MapCanvas
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.gestures import Gesture
from tiltyard.ui.widgets.map.grids import SquareLayout
from tiltyard.ui.widgets.map.map_colors import BLACK, WHITE, MapColors, pen, tint
from tiltyard.ui.widgets.map.tokens import RADIUS
from tiltyard.ui.widgets.map.walls import line_of, paint_door, paint_walls

WALL_ERASER, RULER, ALIGNER = "wall-eraser", "ruler", "aligner"  # as brushes
_GRIP = 8  # pixels within which the pointer catches a wall


class Draft(Gesture):
    cursor = Qt.CursorShape.CrossCursor
    at_once = True


class Build(Draft):
    """It snaps to the end of a wall, else to a corner of the grid, unless it is `free`."""

    def __init__(self, view: MapCanvas, start: QPointF, kind: str, free: bool) -> None:
        super().__init__(view, start)
        self._kind, self._free = kind, free
        self._ends = [end for wall in (*view.board.walls, *view.board.doors) for end in wall.ends]
        self._from = self._to = self._snapped(start)

    def drag(self, point: QPointF) -> None:
        self._to = self._snapped(point)

    def drop(self) -> None:
        if dist(self._from, self._to) > 0.05:
            self.view.wall_drawn.emit(self._kind, (*self._from, *self._to))

    def paint(self, painter: QPainter, inks: MapColors) -> None:
        wall = Wall(*self._from, *self._to, self._kind)
        if WALL_KINDS[self._kind].opens:
            paint_door(painter, wall, self.grid)
        else:
            paint_walls(painter, [wall], self.grid)
        _paint_ends(painter, line_of(wall, self.grid), inks)

    def _snapped(self, point: QPointF) -> Point:
        at = self.grid.on_board(self.view.to_map(point))
        if self._free:
            return round(at[0], 3), round(at[1], 3)
        end = min(self._ends, key=lambda each: dist(each, at), default=None)
        return end if end and dist(end, at) * CELL * self.view.zoom <= _GRIP else self.grid.corner_near(at)


class Demolish(Draft):
    def __init__(self, view: MapCanvas, start: QPointF) -> None:
        super().__init__(view, start)
        self._caught: dict[Wall, None] = {}
        self._last = view.to_map(start)
        self.drag(start)

    def drag(self, point: QPointF) -> None:
        board, swept = self.view.board, QLineF(self._last, self.view.to_map(point))
        at, reach = self.grid.on_board(swept.p2()), _GRIP / (CELL * self.view.zoom)
        pieces = (*board.walls, *board.doors)
        crossed = [
            each
            for each in pieces
            if swept.intersects(line_of(each, self.grid))[0] == QLineF.IntersectionType.BoundedIntersection
        ]
        nearest = min(pieces, key=lambda each: distance_to(each, at), default=None)
        self._caught |= dict.fromkeys(crossed + ([nearest] if nearest and distance_to(nearest, at) <= reach else []))
        self._last = swept.p2()

    def drop(self) -> None:
        if self._caught:
            self.view.walls_erased.emit([wall[:4] for wall in self._caught])

    def paint(self, painter: QPainter, inks: MapColors) -> None:
        painter.setPen(pen(tint(inks.danger, 0.85), 9))
        painter.drawLines([line_of(wall, self.grid) for wall in self._caught])


class Measure(Draft):
    def __init__(self, view: MapCanvas, start: QPointF) -> None:
        super().__init__(view, start)
        self._from = self.grid.square_at(view.to_map(start))
        view.set_ruler(None)

    def drag(self, point: QPointF) -> None:
        self.view.set_ruler((self._from, self.grid.square_at(self.view.to_map(point))))


class MarkOut(Draft):
    def __init__(self, view: MapCanvas, start: QPointF) -> None:
        super().__init__(view, start)
        self._box = QRectF(view.to_map(start), view.to_map(start))

    def drag(self, point: QPointF) -> None:
        self._box.setBottomRight(self.view.to_map(point))

    def drop(self) -> None:
        if max(abs(self._box.width()), abs(self._box.height())) * self.view.zoom > _GRIP:
            self.view.box_marked.emit(
                (*self.grid.on_board(self._box.topLeft()), *self.grid.on_board(self._box.bottomRight()))
            )

    def paint(self, painter: QPainter, inks: MapColors) -> None:
        painter.setBrush(tint(WHITE, 0.1))
        for color, width in ((BLACK, 3), (inks.gold, 1.4)):
            painter.setPen(pen(color, width / self.view.zoom))
            painter.drawRect(self._box.normalized())


def draft_with(view: MapCanvas, start: QPointF, brush: str, shifted: bool) -> Draft | None:
    if brush in WALL_KINDS:
        return Build(view, start, brush, free=shifted)
    gesture = {WALL_ERASER: Demolish, RULER: Measure, ALIGNER: MarkOut}.get(brush)
    return gesture(view, start) if gesture else None


def door_at(view: MapCanvas, point: QPointF) -> int | None:
    """The place among the board's doors of the one whose knob or leaf is under a point of the viewport."""
    at, doors = view.grid.on_board(view.to_map(point)), view.board.doors
    if (
        view.token_at(point)
        and dist(at, view.grid.on_board(view.grid.center(view.grid.square_at(view.to_map(point))))) < RADIUS / CELL
    ):
        return None
    nearest = min(range(len(doors)), key=lambda door: distance_to(doors[door], at), default=None)
    return nearest if nearest is not None and distance_to(doors[nearest], at) <= 0.16 else None


def paint_ruler(
    painter: QPainter, grid: SquareLayout, ends: tuple[Square, Square], blocked: bool, inks: MapColors
) -> None:
    line = QLineF(*map(grid.center, ends))
    painter.setPen(pen(inks.ground, 5.5))
    painter.drawLine(line)
    painter.setPen(pen(inks.danger, 2.5, (2, 2.5)) if blocked else pen(inks.accent, 2.5))
    painter.drawLine(line)
    _paint_ends(painter, line, inks)


def _paint_ends(painter: QPainter, line: QLineF, inks: MapColors) -> None:
    painter.setPen(pen(inks.ground, 1.5))
    painter.setBrush(QColor(inks.accent))
    for end in (line.p1(), line.p2()):
        painter.drawEllipse(end, 4.5, 4.5)
