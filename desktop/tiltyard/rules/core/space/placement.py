"""Finding a free square to put someone on."""

from collections.abc import Container, Iterator
from itertools import chain, islice

from tiltyard.rules.core.space.board import Board
from tiltyard.rules.core.space.footprints import squares_filled
from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.rules.core.space.large_bodies import index_for
from tiltyard.rules.core.space.paths import search
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.terrain_index import TerrainIndex, terrain_index_of

_FARTHEST_ON_OPEN_GROUND = 100  # squares
_SEARCHES = (1, 81, 2500)  # how many squares are compared, in turn
_DOOR = 100  # steps; the room is filled before anyone is put beyond a door


def nearest_free_square(board: Board, square: Square, taken: Container[Square], size: int = 1) -> Square | None:
    """Return the nearest place at which a body fits and fills nothing that is `taken`, or None if there is none.

    Nearest is by the walk from `square`, so it is beyond a wall or up a ledge only if there is no room otherwise.
    """
    ground = terrain_index_of(board, SQUARES)  # every step between hexes is also one between squares
    terrain, square = index_for(ground, size), board.bounds.nearest(square) if board.bounds else square
    by_walk = (at for most in _SEARCHES for at in ground.searches[_by_walk, square, most])
    for at in chain(by_walk, _by_eye(board, square)):
        is_free = all(board.holds(each) and each not in taken for each in squares_filled(at, size))
        if is_free and terrain.has_room(at) and not terrain.is_squeezed(at):
            return at
    return None


def _by_walk(ground: TerrainIndex, start: Square, most: int) -> list[Square]:
    """Return the squares that are the fewest steps away, nearest first."""

    def steps_from(here: Square, _: bool) -> list[tuple[Square, int, bool]]:
        return [(step.square, _DOOR if step.doors else 1, False) for step in ground.steps[here] if not step.off_map]

    routes = islice(search(start, steps_from), most)
    return [at for *_, at in sorted((route.cost, _blocks_apart(start, route.end), route.end) for route in routes)]


def _by_eye(board: Board, start: Square) -> Iterator[Square]:
    """Yield the squares around one, ring by ring."""
    for ring in range(max(board.bounds.width, board.bounds.height) if board.bounds else _FARTHEST_ON_OPEN_GROUND):
        span = range(-ring, ring + 1)
        edge = [(start[0] + x, start[1] + y) for x in span for y in (span if abs(x) == ring else (-ring, ring))]
        yield from sorted(edge, key=lambda at: _blocks_apart(start, at))


def _blocks_apart(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
