"""Who stands on which square of a board."""

from functools import cached_property
from typing import Any

from tiltyard.rules.core.engine.fight import Combatant
from tiltyard.rules.core.space.board import DOOR, Board
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.terrain_index import Path, terrain_index_of


class Occupancy:
    """A board's terrain and occupants, indexed by square."""

    def __init__(self, board: Board, long_diagonals: bool = False) -> None:
        self.board = board
        self.long_diagonals = long_diagonals
        self.lie = terrain_index_of(board)
        self.terrain, self.walls = self.lie.terrain, self.lie.walls
        self.closed = _closed(board) if board.doors else frozenset()
        self.on: dict[Square, list[Any]] = {}  # only the squares that someone is on

    @cached_property
    def obstructed(self) -> set[Square]:
        """Where nobody is put. Whoever is placing tokens may add to it."""
        return set(self.lie.obstructed)

    def next_to(self, square: Square) -> Path:
        """The neighbors that no wall or closed door parts from it."""
        squares = self.lie.neighbors[square]
        if self.closed and square in self.lie.thresholds:
            return tuple(each for each in squares if not self.shut(square, each))
        return squares

    def shut(self, here: Square, there: Square) -> list[int]:
        """The closed doors between two neighbors."""
        return self.walls.shut(self.board, here, there) if self.walls else []

    def way(self, start: Square, goal: Square) -> Path:
        """Round walls and through doors, heedless of who stands where. Nobody raises a portcullis by hand."""
        fast = frozenset(number for number in self.closed if self.board.doors[number].kind != DOOR)
        return self.lie.way(start, goal, self.closed, fast)

    def enter(self, combatant: Combatant, square: Square) -> None:
        if square in self.on:
            self.on[square].append(combatant)
        else:
            self.on[square] = [combatant]

    def leave(self, combatant: Combatant, square: Square) -> None:
        if len(self.on[square]) > 1:
            self.on[square].remove(combatant)
        else:
            del self.on[square]

    def around(self, square: Square) -> list[Any]:
        """Everyone next to it, in any state and any order."""
        found, on = [], self.on
        for near in self.next_to(square) if self.closed else self.lie.neighbors[square]:
            if near in on:
                found += on[near]
        return found

    def occupant(self, square: Square, besides: Combatant | None = None) -> Combatant | None:
        for other in self.on.get(square, ()):
            if other is not besides and other.standing:
                return other  # type: ignore[no-any-return]
        return None

    def free_near(self, square: Square, besides: Combatant | None = None) -> Square | None:
        """The nearest square that someone could be put on."""
        bounds = self.board.bounds
        if bounds is not None:
            square = (
                min(max(square[0], bounds.left), bounds.left + bounds.width - 1),
                min(max(square[1], bounds.top), bounds.top + bounds.height - 1),
            )
        for ring in range(max(bounds.width, bounds.height) if bounds else 100):
            span = range(-ring, ring + 1)
            edge = [(x, y) for x in span for y in (span if abs(x) == ring else (-ring, ring))]
            for x, y in sorted(edge, key=lambda step: abs(step[0]) + abs(step[1])):
                near = (square[0] + x, square[1] + y)
                if self.board.holds(near) and near not in self.obstructed and not self.occupant(near, besides):
                    return near
        return None


def _closed(board: Board) -> frozenset[int]:
    return frozenset(number for number, door in enumerate(board.doors) if not door.open)
