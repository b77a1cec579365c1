"""Geometry of a square grid. x grows east and y south."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, pi

Square = tuple[int, int]

FEET = 5
FACINGS: dict[str, Square] = {
    "n": (0, -1), "ne": (1, -1), "e": (1, 0), "se": (1, 1), "s": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (-1, -1),
}  # fmt: skip
FACING_NAMES = {
    "n": "North", "ne": "North-east", "e": "East", "se": "South-east",
    "s": "South", "sw": "South-west", "w": "West", "nw": "North-west",
}  # fmt: skip
# Straight steps first, so that of two equal routes the straighter is found.
STEPS: tuple[Square, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))

_FACING_OF_STEP = {step: name for name, step in FACINGS.items()}
_CLOCKWISE = tuple(FACINGS)


def neighbors(square: Square) -> list[Square]:
    """Return the eight squares around one, in the order of STEPS."""
    return [(square[0] + across, square[1] + down) for across, down in STEPS]


def center(square: Square) -> tuple[float, float]:
    return square[0] + 0.5, square[1] + 0.5


def distance(a: Square, b: Square) -> int:
    """Return the number of steps between two squares."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > down else down


def long_distance(a: Square, b: Square) -> int:
    """Return the same, with every second diagonal counted twice."""
    return distance(a, b) + min(abs(a[0] - b[0]), abs(a[1] - b[1])) // 2


def by_eye(a: Square, b: Square) -> int:
    """Return a number that grows with the straight distance between two squares."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def feet_between(a: Square, b: Square, long_diagonals: bool = False) -> int:
    return FEET * (long_distance(a, b) if long_diagonals else distance(a, b))


@lru_cache(maxsize=4096)
def facing_toward(start: Square, end: Square) -> str:
    """Return the nearest of the eight facings."""
    step = (end[0] - start[0], end[1] - start[1])
    return _FACING_OF_STEP.get(step) or _CLOCKWISE[round(atan2(step[0], -step[1]) * 4 / pi) % 8]


def line_to(start: Square, end: Square) -> tuple[Square, ...]:
    """Return the squares entered on the shortest way, diagonals first."""
    (x, y), line = start, []
    while (x, y) != end:
        x, y = x + (end[0] > x) - (end[0] < x), y + (end[1] > y) - (end[1] < y)
        line.append((x, y))
    return tuple(line)


def in_formation(places: Sequence[Square], middle: Square) -> list[Square]:
    """Return the squares of a group, moved together so that their middle is at `middle`."""
    across, down = (middle[axis] - round(sum(at[axis] for at in places) / len(places)) for axis in (0, 1))
    return [(x + across, y + down) for x, y in places]


def is_diagonal(here: Square, there: Square) -> bool:
    return here[0] != there[0] and here[1] != there[1]


def eighths_off(at: Square, facing: str, other: Square) -> int:
    """Return how far round from straight ahead `other` lies, from 0 to 4."""
    off = (_CLOCKWISE.index(facing_toward(at, other)) - _CLOCKWISE.index(facing)) % 8
    return min(off, 8 - off)


@lru_cache(maxsize=4096)
def is_behind(square: Square, at: Square, facing: str) -> bool:
    """Return whether `square` lies 135° or more from the facing of someone `at`."""
    ahead_x, ahead_y = FACINGS[facing]
    x, y = at[0] - square[0], at[1] - square[1]
    back = x * ahead_x + y * ahead_y
    return back > 0 and back >= abs(x * ahead_y - y * ahead_x)
