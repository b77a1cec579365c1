"""The geometry of cones and lines, on squares or hexes."""

from math import hypot

from tiltyard.rules.core.space.grid import Grid
from tiltyard.rules.core.space.squares import Square

_SLACK = 1e-9


def offsets(grid: Grid, start: Square, toward: Square, square: Square) -> tuple[float, float]:
    """Return how far a square lies along the ray from `start` through `toward`, and how far beside it, in cells."""
    (x, y), (x1, y1), (x2, y2) = grid.center(start), grid.center(toward), grid.center(square)
    ray_x, ray_y, own_x, own_y = x1 - x, (y1 - y) * grid.row_depth, x2 - x, (y2 - y) * grid.row_depth
    length = hypot(ray_x, ray_y) or 1
    return (own_x * ray_x + own_y * ray_y) / length, abs(own_x * ray_y - own_y * ray_x) / length


def in_cone(grid: Grid, start: Square, toward: Square, square: Square) -> bool:
    """Return whether a square is within 45° of the ray."""
    along, beside = offsets(grid, start, toward, square)
    return along > 0 and beside <= along + _SLACK


def in_line(grid: Grid, start: Square, toward: Square, square: Square) -> bool:
    """Return whether the ray passes within half a cell of a square's middle."""
    along, beside = offsets(grid, start, toward, square)
    return along > 0 and beside <= 0.5 + _SLACK


def is_between(grid: Grid, one: Square, other: Square, square: Square) -> bool:
    """Return whether a square is on the straight line from one to the other, both included."""
    return square in (one, other) or (in_line(grid, one, other, square) and in_line(grid, other, one, square))


def step_toward(grid: Grid, here: Square, facing: str) -> Square:
    """Return the neighbor that lies in the direction of a facing."""
    return next(each for each in grid.neighbors(here) if grid.facing_toward(here, each) == facing)
