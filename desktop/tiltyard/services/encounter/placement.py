"""Finding sensible squares for those whom the GM has not placed."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import chain
from math import dist
from typing import Protocol

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.space.board import OBSTRUCTED, Board, Bounds
from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.rules.core.space.placement import nearest_free_square
from tiltyard.rules.core.space.squares import FACINGS, Square
from tiltyard.rules.core.space.walls import room_around

_SIDE_FACINGS = ("e", "w", "s", "n", "se", "nw", "sw", "ne")  # the way that each side faces, across the middle
_RANK_OFFSETS = (0, 1, -1, 2, -2, 3, -3, 4, -4)
_SMALLEST_ROOM = 16  # squares: sides start in the room at the middle of the map, unless it is smaller than this
_FROM_MIDDLE = 4  # squares: far enough apart that the first round is one of approach


class Token(Protocol):
    name: str
    side: str
    at: Square | None
    facing: str


def deploy(board: Board | None, sides: Sequence[str], tokens: Sequence[Token], near: Square | None = None) -> None:
    """Place the tokens that have no square in ranks: at `near`, else beside their side, else at its end of the map."""
    if board is None:
        return
    taken, room = _taken(board, tokens), cache(partial(_room, board))
    starts = {token.side: (token.at, token.facing) for token in reversed(tokens) if token.at is not None}
    for token in tokens:
        if token.at is None:
            if token.side not in starts:
                starts[token.side] = _starting_position(board, sides.index(token.side))
            start, token.facing = starts[token.side]
            ranks = (each for each in _ranks(near or start, token.facing) if board.holds(each))
            if board.walls or board.doors:
                ranks = (each for each in chain(ranks, room(near or start)) if each in room(near or start))
            _put(board, taken, token, next((each for each in ranks if each not in taken), near or start))


def move_onto_map(board: Board, tokens: Sequence[Token]) -> None:
    """Bring those who are off the map to the nearest free squares on it."""
    taken = _taken(board, tokens)
    for token in tokens:
        if token.at is not None and not board.holds(token.at):
            _put(board, taken, token, token.at)


def check_square(board: Board, square: Square, name: str) -> None:
    if not board.holds(square):
        raise TiltyardError(f"{name} cannot stand at {list(square)}: it is off the map")
    if square in board.terrain.get(OBSTRUCTED, ()):
        raise TiltyardError(f"{name} cannot stand at {list(square)}: it is obstructed")


def _taken(board: Board, tokens: Iterable[Token]) -> set[Square]:
    return {*board.terrain.get(OBSTRUCTED, ()), *(token.at for token in tokens if token.at is not None)}


def _put(board: Board, taken: set[Square], token: Token, wanted: Square) -> None:
    token.at = nearest_free_square(board, wanted, taken)
    if token.at is None:
        raise TiltyardError(f"the map has no room for {token.name}; make it larger")
    taken.add(token.at)


def _starting_position(board: Board, side: int) -> tuple[Square, str]:
    bounds, facing = board.bounds or Bounds(), _SIDE_FACINGS[side % len(_SIDE_FACINGS)]
    (x, y), across, down = FACINGS[facing], (bounds.width - 1) // 2, (bounds.height - 1) // 2
    square = bounds.left + across - x * min(_FROM_MIDDLE, across), bounds.top + down - y * min(_FROM_MIDDLE, down)
    if board.walls and len(room := room_around(board, (bounds.left + across, bounds.top + down))) >= _SMALLEST_ROOM:
        return min(sorted(room), key=partial(dist, square)), facing
    return square, facing


def _room(board: Board, square: Square) -> dict[Square, None]:
    """Return the squares that walls enclose with this one, nearest first."""
    return dict.fromkeys(sorted(sorted(room_around(board, square)), key=partial(dist, square)))


def _ranks(start: Square, facing: str) -> Iterable[Square]:
    (ahead_x, ahead_y), (right_x, right_y) = FACINGS[facing], FACINGS[SQUARES.turned(facing, 2)]
    return chain.from_iterable(
        (
            (start[0] + file * right_x - rank * ahead_x, start[1] + file * right_y - rank * ahead_y)
            for file in _RANK_OFFSETS
        )
        for rank in range(6)
    )
