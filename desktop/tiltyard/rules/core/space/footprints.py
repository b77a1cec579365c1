"""The squares that a body fills. Only on a square grid can it be more than one."""

from functools import lru_cache
from typing import NamedTuple

from tiltyard.rules.core.space.squares import Square

LARGEST_BODY = 4  # squares a side


class Footprint(NamedTuple):
    """A square block of squares, of which `at` is the top left one."""

    at: Square
    size: int = 1

    @property
    def squares(self) -> tuple[Square, ...]:
        return squares_filled(self.at, self.size)

    def nearest(self, square: Square) -> Square:
        """Return the body's own square that is nearest to another."""
        (x, y), last = self.at, self.size - 1
        return min(max(square[0], x), x + last), min(max(square[1], y), y + last)


@lru_cache(maxsize=8192)
def squares_filled(at: Square, size: int) -> tuple[Square, ...]:
    """Return the squares of a body, row by row."""
    return tuple((at[0] + across, at[1] + down) for down in range(size) for across in range(size))


def places_covering(square: Square, size: int) -> tuple[Square, ...]:
    """Return every `at` from which a body of this size would fill a square."""
    return squares_filled((square[0] - size + 1, square[1] - size + 1), size)


def middles(one: Square, ones_size: int, other: Square, others_size: int) -> tuple[Square, Square]:
    """Return two squares that lie in the same direction from each other as the middles of two bodies do."""
    if ones_size == others_size:
        return one, other
    return (2 * one[0] + ones_size, 2 * one[1] + ones_size), (2 * other[0] + others_size, 2 * other[1] + others_size)
