"""The map as the players know it: each part as it was when they last saw it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import floor
from typing import TypeVar

from tiltyard.rules.core.space.board import Board, Level, Wall
from tiltyard.rules.core.space.runs import Runs
from tiltyard.rules.core.space.scenery import FLOORS, JOINING, with_fixed_floor
from tiltyard.rules.core.space.squares import Square, neighbors
from tiltyard.rules.core.space.vision.fog import Fog

T = TypeVar("T")

_NEAR = 0.5  # squares: a wall this near to clear ground can be seen from it
_BLOCK = 4  # squares along a side


def as_last_seen(known: Board, board: Board, fog: Fog) -> Board:
    """Return the board as it is wherever the fog is clear, and as it was known everywhere else."""
    if known == board:
        return known

    def is_clear(square: Square) -> bool:
        return not fog.hides(square)

    def is_wall_seen(wall: Wall) -> bool:
        return any(map(is_clear, _squares_along(wall)))

    terrain = {
        name: _updated(known.terrain.get(name, []), board.terrain.get(name, []), is_clear)
        for name in board.terrain | known.terrain
    }
    scenery = {
        kind: tuple(_updated(known.scenery.get(kind, ()), board.scenery.get(kind, ()), is_clear))
        for kind in board.scenery | known.scenery
    }
    heights = known.heights
    if heights != board.heights:
        was, now = ([(level.feet, at) for level in each.heights for at in level.squares] for each in (known, board))
        heights = _levels(_updated(was, now, lambda raised: is_clear(raised[1])))
    return replace(
        board,
        terrain={name: squares for name, squares in terrain.items() if squares},
        scenery={kind: squares for kind, squares in scenery.items() if squares},
        heights=heights,
        walls=tuple(_updated(known.walls, board.walls, is_wall_seen)),
        doors=tuple(_updated(known.doors, board.doors, is_wall_seen)),
        lights=tuple(_updated(known.lights, board.lights, lambda light: is_clear(light.square))),
    )


def without_fogged(board: Board, fog: Fog) -> Board:
    """Return a board without what lies in fog. The next square keeps its height and floor, so that edges are true."""
    runs = fog.exceptions()

    def any_clear(squares: Iterable[Square]) -> bool:
        return fog.covered in map(runs.__contains__, squares)

    def are_seen(walls: Sequence[Wall]) -> tuple[Wall, ...]:
        near = _near(runs, walls) if fog.covered else walls
        return tuple(wall for wall in near if any_clear(_squares_along(wall)))

    terrain = {name: [at for at in squares if (at in runs) == fog.covered] for name, squares in board.terrain.items()}
    raised = [(level.feet, at) for level in board.heights for at in level.squares if any_clear([at, *neighbors(at)])]
    near = runs.grown() if fog.covered and board.scenery else runs
    scenery = {
        kind: tuple(at for at in squares if (at in (near if kind in FLOORS else runs)) == fog.covered)
        for kind, squares in board.scenery.items()
    }
    scenery |= {kind: _joined_to(scenery[kind], board.scenery[kind]) for kind in JOINING & scenery.keys()}
    return replace(
        with_fixed_floor(board),
        terrain={name: squares for name, squares in terrain.items() if squares},
        scenery={kind: squares for kind, squares in scenery.items() if squares},
        heights=_levels(raised),
        walls=are_seen(board.walls),
        doors=are_seen(board.doors),
        lights=tuple(light for light in board.lights if any_clear([light.square])),
    )


def _joined_to(seen: Sequence[Square], squares: Sequence[Square]) -> tuple[Square, ...]:
    """Return the seen squares and those that join them, so that a glimpse of a hut is not drawn as a small one."""
    found, left = list(seen), set(squares).difference(seen)
    for square in found:
        found += sorted(joined := left.intersection(neighbors(square)))
        left -= joined
    return tuple(at for at in squares if at not in left)


def _updated(known: Sequence[T], real: Sequence[T], is_seen: Callable[[T], bool]) -> list[T]:
    """Return the real things, but for those that came unseen, and with those that went unseen."""
    if known == real:
        return list(real)
    unnoticed = {each for each in {*known} ^ {*real} if not is_seen(each)}
    return [each for each in real if each not in unnoticed] + [each for each in known if each in unnoticed]


def _levels(raised: Sequence[tuple[int, Square]]) -> tuple[Level, ...]:
    by_height: dict[int, list[Square]] = {}
    for feet, at in sorted(raised):
        by_height.setdefault(feet, []).append(at)
    return tuple(Level(feet, tuple(squares)) for feet, squares in by_height.items())


def _near(runs: Runs, walls: Sequence[Wall]) -> list[Wall]:
    """Return the walls that come near a block that has any of these squares. In a vast dungeon, few do."""
    blocks = {
        (column, y // _BLOCK)
        for x, y, length in runs.runs()
        for column in range(x // _BLOCK, (x + length - 1) // _BLOCK + 1)
    }
    return [
        wall
        for wall in walls
        if not blocks.isdisjoint(product(_blocks_along(wall.x1, wall.x2), _blocks_along(wall.y1, wall.y2)))
    ]


@lru_cache(maxsize=4096)
def _blocks_along(one: float, other: float) -> range:
    return range(floor(min(one, other) - _NEAR) // _BLOCK, floor(max(one, other) + _NEAR) // _BLOCK + 1)


def _squares_along(wall: Wall) -> Iterator[Square]:
    across, down = wall.x2 - wall.x1, wall.y2 - wall.y1
    steps = int(max(abs(across), abs(down))) + 1
    for step in range(steps):
        x, y = wall.x1 + across * (step + 0.5) / steps, wall.y1 + down * (step + 0.5) / steps
        yield from product((floor(x - _NEAR), floor(x + _NEAR)), (floor(y - _NEAR), floor(y + _NEAR)))
