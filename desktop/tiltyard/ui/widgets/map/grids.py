"""How a map is ruled. All that differs between drawing squares and drawing hexes is here."""

from collections.abc import Iterator, Set
from math import ceil, dist, floor

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from tiltyard.rules.core.space import hexes, squares
from tiltyard.rules.core.space.board import Bounds, Point
from tiltyard.rules.core.space.grid import HEXES, SQUARES, Grid
from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.widgets.map import geometry
from tiltyard.ui.widgets.map.geometry import CELL, unit

_SIDES_OF_A_SQUARE = (
    (0, -1, (0, 0, CELL, 0)),
    (1, 0, (CELL, 0, CELL, CELL)),
    (0, 1, (0, CELL, CELL, CELL)),
    (-1, 0, (0, 0, 0, CELL)),
)


class SquareLayout:
    """Squares. Points are in the units of `geometry`, unless they are a `Point` of the board."""

    grid = SQUARES
    marking = "between two corners of the picture's own squares"  # how a picture is aligned
    slants = False  # whether its lines need smoothing
    row: float = CELL  # how far apart its rows are
    repeat: float = CELL  # how far down it is ruled the same again

    def drawn_at(self, point: Point) -> QPointF:
        return QPointF(point[0] * CELL, point[1] * self.row)

    def on_board(self, point: QPointF) -> Point:
        return point.x() / CELL, point.y() / self.row

    def center(self, square: Square) -> QPointF:
        return QPointF((square[0] + 0.5) * CELL, (square[1] + 0.5) * CELL)

    def cell(self, square: Square) -> QRectF:
        """The room that a token has."""
        return geometry.cell(square)

    def area(self, bounds: Bounds) -> QRectF:
        return QRectF(bounds.left * CELL, bounds.top * self.row, bounds.width * CELL, bounds.height * self.row)

    def square_at(self, point: QPointF) -> Square:
        return floor(point.x() / CELL), floor(point.y() / CELL)

    def corner_near(self, point: Point) -> Point:
        return float(round(point[0])), float(round(point[1]))

    def heading(self, facing: str) -> QPointF:
        return geometry.heading(facing)

    def facing_along(self, x: int, y: int) -> str:
        return squares.facing_toward((0, 0), (x, y))

    def step(self, square: Square, way: str) -> Square:
        """The next cell in one of the eight ways of the compass."""
        x, y = squares.FACINGS[way]
        return square[0] + x, square[1] + y

    def shifted(self, square: Square, start: Square, end: Square) -> Square:
        """Where it goes when `start` is carried to `end`, so that a group keeps its shape."""
        return square[0] + end[0] - start[0], square[1] + end[1] - start[1]

    def line_between(self, start: Square, end: Square) -> list[Square]:
        """Return the cells after `start` on a straight line to `end`, with no gaps."""
        x, y, steps = end[0] - start[0], end[1] - start[1], squares.distance(start, end)
        return [(start[0] + round(x * n / steps), start[1] + round(y * n / steps)) for n in range(1, steps + 1)]

    def add_block(self, path: QPainterPath, bounds: Bounds) -> None:
        path.addRect(self.area(bounds))

    def edges(self, held: Set[Square]) -> Iterator[QLineF]:
        """The sides that these cells do not share with each other."""
        for x, y in held:
            for step_x, step_y, corners in _SIDES_OF_A_SQUARE:
                if (x + step_x, y + step_y) not in held:
                    yield QLineF(*corners).translated(x * CELL, y * CELL)

    def draw_frame(self, painter: QPainter, square: Square) -> None:
        painter.drawRoundedRect(self.cell(square).adjusted(1.2, 1.2, -1.2, -1.2), 5, 5)

    def draw_lines(self, painter: QPainter, shown: QRectF, bounds: Bounds | None) -> None:
        left, top, right, bottom = shown.left(), shown.top(), shown.right(), shown.bottom()
        lines = [QLineF(x * CELL, top, x * CELL, bottom) for x in range(ceil(left / CELL), floor(right / CELL) + 1)]
        lines += [QLineF(left, y * CELL, right, y * CELL) for y in range(ceil(top / CELL), floor(bottom / CELL) + 1)]
        painter.drawLines(lines)


class HexLayout(SquareLayout):
    grid = HEXES
    marking = "between corners of the picture's squares, or along a row of its hexes"
    slants = True
    row = CELL * hexes.ROW
    repeat = 2 * row

    def center(self, square: Square) -> QPointF:
        return self.drawn_at(hexes.center(square))

    def cell(self, square: Square) -> QRectF:
        return geometry.around(self.center(square), CELL / 2)

    def area(self, bounds: Bounds) -> QRectF:
        return super().area(bounds).adjusted(-CELL / 4, -self.row / 6, CELL / 4, self.row / 6)

    def square_at(self, point: QPointF) -> Square:
        return hexes.cell_at(self.on_board(point))

    def corner_near(self, point: Point) -> Point:
        x, y = min(hexes.corners(hexes.cell_at(point)), key=lambda corner: dist(corner, point))
        return round(x, 3), round(y, 3)

    def heading(self, facing: str) -> QPointF:
        return unit(self.center(self.step((0, 0), hexes.nearest_facing(facing))) - self.center((0, 0)))

    def facing_along(self, x: int, y: int) -> str:
        return max(self.grid.facings, key=lambda facing: QPointF.dotProduct(self.heading(facing), QPointF(x, y)))

    def step(self, square: Square, way: str) -> Square:
        """North and south zigzag, and so keep to their column."""
        return (
            hexes.neighbors(square)[self.grid.facings.index(way)]
            if way in self.grid.facings
            else super().step(square, way)
        )

    def shifted(self, square: Square, start: Square, end: Square) -> Square:
        return self.square_at(self.center(square) + self.center(end) - self.center(start))

    def line_between(self, start: Square, end: Square) -> list[Square]:
        line, steps = QLineF(self.center(start), self.center(end)), hexes.distance(start, end)
        nudge = QPointF(0.01, 0.002)  # a line along an edge keeps to one side of it
        return [self.square_at(line.pointAt(step / steps) + nudge) for step in range(1, steps + 1)]

    def add_block(self, path: QPainterPath, bounds: Bounds) -> None:
        across, down = range(bounds.left, bounds.left + bounds.width), range(bounds.top, bounds.top + bounds.height)
        rim = (
            *(((x, down[0]), (5, 0)) for x in across),
            *(((across[-1], y), (1, 2)) for y in down),
            *(((x, down[-1]), (2, 3)) for x in reversed(across)),
            *(((across[0], y), (4, 5)) for y in reversed(down)),
        )
        path.addPolygon([self.center(cell) + _CORNERS[corner] for cell, corners in rim for corner in corners])
        path.closeSubpath()

    def edges(self, held: Set[Square]) -> Iterator[QLineF]:
        for cell in held:
            for side, beyond in enumerate(hexes.neighbors(cell)):
                if beyond not in held:
                    yield QLineF(_CORNERS[side], _CORNERS[(side + 1) % 6]).translated(self.center(cell))

    def draw_frame(self, painter: QPainter, square: Square) -> None:
        painter.drawPolygon([self.center(square) + corner * 0.95 for corner in _CORNERS])

    def draw_lines(self, painter: QPainter, shown: QRectF, bounds: Bounds | None) -> None:
        """One row is made, and drawn again for each. A hex brings its upper and western sides."""
        across = range(floor(shown.left() / CELL) - 1, ceil(shown.right() / CELL) + 1)
        down = range(floor(shown.top() / self.row) - 1, ceil(shown.bottom() / self.row) + 1)
        if bounds:
            across, down = _within(across, bounds.left, bounds.width), _within(down, bounds.top, bounds.height)
        row, sides = QPainterPath(), QPolygonF([_CORNERS[corner] for corner in (4, 5, 0, 1)])
        for x in across:
            row.addPolygon(sides.translated(x * CELL, 0))
        for y in down:
            painter.strokePath(row.translated(self.center((0, y))), painter.pen())


def _within(places: range, first: int, count: int) -> range:
    return range(max(places.start, first), min(places.stop, first + count))


SQUARE_GRID, HEX_GRID = SquareLayout(), HexLayout()
_CORNERS = tuple(HEX_GRID.drawn_at(corner) - HEX_GRID.center((0, 0)) for corner in hexes.corners((0, 0)))


def layout_of(grid: Grid | None) -> SquareLayout:
    """Return how a game's grid is drawn."""
    return HEX_GRID if grid is HEXES else SQUARE_GRID
