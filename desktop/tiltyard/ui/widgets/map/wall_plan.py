"""Outlines of squares that end at a wall. A square that a wall cuts is in pieces, and each goes with its own side."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, dist, floor
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath, QPolygonF

from tiltyard.rules.core.space import hexes
from tiltyard.rules.core.space.board import Board, Point, Wall
from tiltyard.rules.core.space.footprints import squares_filled
from tiltyard.rules.core.space.grid import HEXES
from tiltyard.rules.core.space.runs import Run, blocks_of
from tiltyard.rules.core.space.squares import Square, neighbors
from tiltyard.rules.core.space.walls import parts_from_middle, walls_in_box, walls_near
from tiltyard.ui.widgets.map.grid_layouts import SquareLayout

Polygon = list[Point]  # convex, and clockwise

_BLOCK, _MARGIN = 4, 2  # squares along a side of the blocks that walls are filed under, and how near counts
_REGION = 16  # blocks along a side
_SLIVER = 0.01  # of a square
_MOST_PIECES = 12  # of one square


class _Piece(NamedTuple):
    """A part of a square that a wall cuts off from its middle."""

    square: Square
    owners: tuple[Square, ...]  # it is shown when all of these are
    added: QPainterPath
    removed: QPainterPath


class WallPlan:
    """A board's walls and doors, filed by where they are."""

    def __init__(self, board: Board, layout: SquareLayout) -> None:
        self._layout, self._walls = layout, board.walls_and_doors
        self._regions: dict[Square, dict[Square, list[Wall]]] = {}  # the walls by block, for each region asked about
        cutting = (wall for wall in board.walls_and_doors if layout.grid is HEXES or not _follows_the_grid(wall))
        self._cut = set[Square]().union(*map(_blocks_near, cutting))  # the blocks in which a square may be in pieces

    def near(self, square: Square, reach: int) -> frozenset[Wall]:
        """Return the walls and doors within so many squares of one, and perhaps some more."""
        columns, rows = (range((axis - reach) // _BLOCK, (axis + reach) // _BLOCK + 1) for axis in square)
        return frozenset(wall for block in product(columns, rows) for wall in self._in_block(block))

    def outline(self, runs: Iterable[Run], holds: Callable[[Square], bool]) -> QPainterPath:
        """Return the shape of some runs of squares, of which `holds` is true, cut and filled out to the walls."""
        path, blocks = QPainterPath(), set[Square]()
        path.setFillRule(Qt.FillRule.WindingFill)
        for part in blocks_of(runs):
            self._layout.add_block(path, part)
            columns = range((part.left - 1) // _BLOCK, (part.left + part.width) // _BLOCK + 1)
            rows = range((part.top - 1) // _BLOCK, (part.top + part.height) // _BLOCK + 1)
            blocks.update(product(columns, rows) if self._cut else ())
        for block in blocks & self._cut:
            for piece in _pieces_in(block, tuple(self._in_block(block)), self._layout):
                if (is_shown := all(map(holds, piece.owners))) != holds(piece.square):
                    path.addPath(piece.added if is_shown else piece.removed)
        return path

    def bevels(self, runs: Iterable[Run], holds: Callable[[Square], bool], board: Board) -> QPainterPath:
        """Return what to add to an outline to turn its steps into slopes, away from walls and the edge of the map."""
        path = QPainterPath()
        corners = {(x + across, y + down) for x, y, length in runs for across in (0, length) for down in (0, 1)}
        for x, y in corners if self._layout.grid is not HEXES else ():
            around = squares_filled((x - 1, y - 1), 2)
            held = [*map(holds, around)]
            if sum(held) == 2 or not (board.holds(around[0]) and board.holds(around[3])):
                continue
            is_cut = sum(held) == 1
            odd = around[held.index(is_cut)]
            if not walls_near(self._in_block((x // _BLOCK, y // _BLOCK)), odd, 0.8):
                across, down = odd[0] + 0.5 - x, odd[1] + 0.5 - y
                bevel: Polygon = [(x, y), (x + across, y), (x, y + down)]
                path.addPath(_path(bevel if (across * down > 0) != is_cut else bevel[::-1], self._layout))
        return path

    def _in_block(self, block: Square) -> list[Wall]:
        """Return the walls near a block. A region's are filed when first wanted, since most of a vast map never is."""
        if (region := (block[0] // _REGION, block[1] // _REGION)) not in self._regions:
            left, top = (axis * _REGION * _BLOCK - _MARGIN for axis in region)
            side, filed = _REGION * _BLOCK + 2 * _MARGIN, self._regions.setdefault(region, {})
            for wall in walls_in_box(self._walls, left, top, left + side, top + side):
                for each in _blocks_near(wall):
                    filed.setdefault(each, []).append(wall)
        return self._regions[region].get(block, [])


def wall_plan_of(board: Board, layout: SquareLayout) -> WallPlan:
    return _plan(board.walls, board.doors, layout)


@lru_cache(maxsize=4)
def _plan(walls: tuple[Wall, ...], doors: tuple[Wall, ...], layout: SquareLayout) -> WallPlan:
    return WallPlan(Board(walls=walls, doors=doors), layout)


@lru_cache(maxsize=25_000)
def _blocks_near(wall: Wall) -> set[Square]:
    start, end = wall.ends
    steps = 1 if _follows_the_grid(wall) else ceil(dist(start, end) / _BLOCK)
    points = [start, *(_between(start, end, step / steps) for step in range(1, steps)), end]
    return {
        (x, y)
        for (x1, y1), (x2, y2) in pairwise(points)
        for x in range(floor(min(x1, x2) - _MARGIN) // _BLOCK, floor(max(x1, x2) + _MARGIN) // _BLOCK + 1)
        for y in range(floor(min(y1, y2) - _MARGIN) // _BLOCK, floor(max(y1, y2) + _MARGIN) // _BLOCK + 1)
    }


@lru_cache(maxsize=20_000)
def _pieces_in(block: Square, walls: tuple[Wall, ...], layout: SquareLayout) -> list[_Piece]:
    is_hexed, found = layout.grid is HEXES, []
    cutting = [wall for wall in walls if is_hexed or not _follows_the_grid(wall)]
    for square in squares_filled((block[0] * _BLOCK, block[1] * _BLOCK), _BLOCK) if cutting else ():
        x, y = square
        pieces: list[Polygon] = [
            hexes.corners(square) if is_hexed else [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        ]
        for wall in walls_near(cutting, square, 0.75):
            if len(pieces) < _MOST_PIECES:
                pieces = [part for piece in pieces for part in _split(piece, wall)]
        for piece in pieces if pieces[1:] else ():
            if (owners := _owners(piece, square, walls_near(walls, square, 1.6))) != (square,):
                found.append(_Piece(square, owners, _path(piece, layout), _path(piece[::-1], layout)))
    return found


def _follows_the_grid(wall: Wall) -> bool:
    return wall.x1 == wall.x2 == round(wall.x1) or wall.y1 == wall.y2 == round(wall.y1)


def _split(piece: Polygon, wall: Wall) -> Iterator[Polygon]:
    """Yield the two parts of a piece that a wall runs into, or else the whole of it."""
    (x, y), length = wall.ends[0], dist(*wall.ends) or 1
    across, down = (wall.x2 - x) / length, (wall.y2 - y) / length
    sides = [(at[1] - y) * across - (at[0] - x) * down for at in piece]
    if min(sides) > -_SLIVER or max(sides) < _SLIVER:
        yield piece
        return
    halves: tuple[Polygon, Polygon] = [], []
    along = []
    for (here, side), (there, next_side) in pairwise(zip([*piece, piece[0]], [*sides, sides[0]], strict=True)):
        halves[side > 0].append(here)
        if (side > 0) != (next_side > 0):
            cut = _between(here, there, side / (side - next_side))
            along.append((cut[0] - x) * across + (cut[1] - y) * down)
            for half in halves:
                half.append(cut)
    yield from halves if max(along) > _SLIVER and min(along) < length - _SLIVER else [piece]


def _owners(piece: Polygon, square: Square, walls: list[Wall]) -> tuple[Square, ...]:
    """Return the nearest square on a piece's own side of the walls. One that is walled in needs all around it."""
    x, y = (sum(axis) / len(piece) for axis in zip(*piece, strict=True))
    around = (square, *sorted(neighbors(square), key=lambda at: dist((at[0] + 0.5, at[1] + 0.5), (x, y))))
    return next(((at,) for at in around if not parts_from_middle(walls, (x, y), at)), around)


def _between(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def _path(piece: Polygon, layout: SquareLayout) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([layout.to_scene(at) for at in piece]))
    path.closeSubpath()
    return path
