"""Finding a free square to put someone on."""

from collections.abc import Container

from tiltyard.rules.core.space.board import Board
from tiltyard.rules.core.space.squares import Square

_FARTHEST_ON_OPEN_GROUND = 100  # squares


def nearest_free_square(board: Board, square: Square, taken: Container[Square]) -> Square | None:
    """Return the square of the board that is nearest to `square` and not `taken`, or None if the board is full."""
    if bounds := board.bounds:
        square = (
            min(max(square[0], bounds.left), bounds.left + bounds.width - 1),
            min(max(square[1], bounds.top), bounds.top + bounds.height - 1),
        )
    for ring in range(max(bounds.width, bounds.height) if bounds else _FARTHEST_ON_OPEN_GROUND):
        span = range(-ring, ring + 1)
        edge = [(x, y) for x in span for y in (span if abs(x) == ring else (-ring, ring))]
        for x, y in sorted(edge, key=lambda step: abs(step[0]) + abs(step[1])):
            near = (square[0] + x, square[1] + y)
            if board.holds(near) and near not in taken:
                return near
    return None
