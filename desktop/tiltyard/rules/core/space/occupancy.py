"""Who stands on which square of a board."""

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


def _closed(board: Board) -> frozenset[int]:
    return frozenset(number for number, door in enumerate(board.doors) if not door.open)
