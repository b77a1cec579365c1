"""What a board says about each square and each step, worked out once for all the fights that are played on it."""

from collections import deque
from typing import Any, NamedTuple

from tiltyard.rules.core.space.areas import Areas
from tiltyard.rules.core.space.board import DIFFICULT, OBSTRUCTED, TREACHEROUS, Board
from tiltyard.rules.core.space.grid import Grid
from tiltyard.rules.core.space.memo import Memo
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.walls import wall_index_of


class Step(NamedTuple):
    """One step that the ground allows, whoever takes it."""

    square: Square
    effort: int  # times the cost of a step on plain ground
    diagonal: bool
    off_map: bool
    doors: tuple[int, ...]  # those that it passes, by their places among the board's doors


class TerrainIndex:
    """A board's terrain and walls, by square. It knows where the doors are, but not which are open."""

    def __init__(self, board: Board, grid: Grid) -> None:
        self.board, self.grid, self.walls = board.copy(), grid, wall_index_of(board)
        self.kinds: dict[Square, list[str]] = {}
        for kind, squares in board.terrain.items():
            for square in squares:
                self.kinds.setdefault(square, []).append(kind)
        self.obstructed = frozenset(board.terrain.get(OBSTRUCTED, ()))
        self.slow = frozenset((*board.terrain.get(DIFFICULT, ()), *board.terrain.get(TREACHEROUS, ())))
        self.neighbors = Memo(self._neighbors)
        self.steps = Memo(self._steps)
        # For searches that follow from this ground alone. A key is a function and its other arguments.
        self.searches: Memo[tuple[Any, ...], Any] = Memo(self._search)
        self.areas = Areas(self)
        self._at_doors = {here for here, _ in self.walls.doorways} if self.walls else set()

    def open_neighbors(self, square: Square, closed: frozenset[int]) -> tuple[Square, ...]:
        """Return the neighbors of a square that no wall and none of the `closed` doors parts from it."""
        if closed and square in self._at_doors:
            return tuple(each for each in self.neighbors[square] if closed.isdisjoint(self.doors(square, each)))
        return self.neighbors[square]

    def doors(self, here: Square, there: Square) -> tuple[int, ...]:
        """Return the doors between two neighbors, open or closed."""
        return self.walls.doorways.get((here, there), ()) if self.walls else ()

    def obstacle(self, here: Square, there: Square) -> str:
        """Return why nobody can step between two neighbors, or "" if the ground allows it."""
        if there in self.obstructed:
            return "it is obstructed"
        if self.walls and (here, there) in self.walls.barred:
            return "a wall is in the way"
        corners = ((here[0], there[1]), (there[0], here[1])) if self.grid.is_diagonal(here, there) else ()
        return "" if self.obstructed.isdisjoint(corners) else "that cuts an obstructed corner"

    def _neighbors(self, here: Square) -> tuple[Square, ...]:
        barred = self.walls.barred if self.walls else ()
        return tuple(square for square in self.grid.neighbors(here) if (here, square) not in barred)

    def _steps(self, here: Square) -> tuple[Step, ...]:
        return tuple(
            Step(
                there, 2 if there in self.slow else 1, self.grid.is_diagonal(here, there),
                not self.board.holds(there), self.doors(here, there),
            )
            for there in self.neighbors[here]
            if not self.obstacle(here, there)
        )  # fmt: skip

    def _search(self, key: tuple[Any, ...]) -> Any:
        function, *arguments = key
        return function(self, *arguments)


_recent: deque[TerrainIndex] = deque(maxlen=8)


def terrain_index_of(board: Board, grid: Grid) -> TerrainIndex:
    """Return the index of a board. Boards that are alike share one."""
    wanted = (grid, board.bounds, wall_index_of(board), board.terrain)
    for index in tuple(_recent):
        if (index.grid, index.board.bounds, index.walls, index.board.terrain) == wanted:
            return index
    _recent.appendleft(index := TerrainIndex(board, grid))
    return index
