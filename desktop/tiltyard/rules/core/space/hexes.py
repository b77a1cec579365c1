"""Geometry of a hex grid, on the same cells and `Bounds` as squares. x grows east and y south.

Hexes stand on a point, in rows. Even rows lie a quarter of a cell west of their squares and odd rows a quarter east.
A point's y counts rows, so a hex's middle is always inside the square of the same name: walls and fog work as they do
on squares, and every step is also a step between squares. On the ground, a row is only `ROW` as deep as a hex is wide.
"""

from functools import lru_cache
from math import atan2, floor, pi, sqrt

from tiltyard.rules.core.space.board import Point
from tiltyard.rules.core.space.squares import Square

FACINGS = ("ne", "e", "se", "sw", "w", "nw")  # clockwise

_STEPS = (
    ((0, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1)),  # from an even row
    ((1, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (0, -1)),
)
_CORNERS = ((0, -2 / 3), (0.5, -1 / 3), (0.5, 1 / 3), (0, 2 / 3), (-0.5, 1 / 3), (-0.5, -1 / 3))
ROW = sqrt(3) / 2


def neighbors(cell: Square) -> list[Square]:
    """Return the six hexes around one, in the order of FACINGS."""
    x, y = cell
    return [(x + across, y + down) for across, down in _STEPS[y & 1]]


def distance(a: Square, b: Square) -> int:
    """Return the number of steps between two hexes."""
    down = b[1] - a[1]
    slant = b[0] - (b[1] >> 1) - a[0] + (a[1] >> 1)
    return (abs(slant) + abs(down) + abs(slant + down)) // 2


def nearest_facing(facing: str) -> str:
    """Return a compass word as a facing of hexes. None lies due north or south, so those turn clockwise."""
    return {"n": "ne", "s": "sw"}.get(facing, facing)


@lru_cache(maxsize=4096)
def facing_toward(start: Square, end: Square) -> str:
    """Return the nearest of the six facings."""
    return FACINGS[floor(_bearing(start, end) + 1e-9) % 6]


@lru_cache(maxsize=4096)
def sixths_off(at: Square, facing: str, other: Square) -> int:
    """Return how far round from straight ahead `other` lies, from 0 to 3. A tie goes to the front."""
    off = (_bearing(at, other) - 0.5 - FACINGS.index(facing)) % 6
    return floor(min(off, 6 - off) + 0.499)


def is_behind(cell: Square, at: Square, facing: str) -> bool:
    return sixths_off(at, facing, cell) == 3


@lru_cache(maxsize=4096)
def line_to(start: Square, end: Square) -> tuple[Square, ...]:
    """Return the hexes entered on a shortest way."""
    line = [start]
    while line[-1] != end:
        line.append(min(neighbors(line[-1]), key=lambda cell: distance(cell, end)))
    return tuple(line[1:])


def center(cell: Square) -> Point:
    return cell[0] + (0.75 if cell[1] & 1 else 0.25), cell[1] + 0.5


def corners(cell: Square) -> list[Point]:
    """Return a hex's corners, clockwise from the top."""
    x, y = center(cell)
    return [(x + across, y + down) for across, down in _CORNERS]


def cell_at(point: Point) -> Square:
    """Return the hex that holds a point."""

    def remoteness(cell: Square) -> float:
        x, y = center(cell)
        return (x - point[0]) ** 2 + ((y - point[1]) * ROW) ** 2

    square = floor(point[0]), floor(point[1])
    return min((square, *neighbors(square)), key=remoteness)


def _bearing(start: Square, end: Square) -> float:
    """Return the direction from one hex to another, in sixths of a turn clockwise from north."""
    (x1, y1), (x2, y2) = center(start), center(end)
    return atan2(x2 - x1, (y1 - y2) * ROW) * 3 / pi
