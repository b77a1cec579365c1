"""The lie of the land: what a board says about each square, worked out once for every fight that is played on it."""

from collections import defaultdict, deque
from collections.abc import Callable
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import count
from typing import Any, TypeVar

from tiltyard.rules.core.space.board import DIFFICULT, OBSTRUCTED, TREACHEROUS, Board, Bounds
from tiltyard.rules.core.space.squares import FEET, STEPS, Square, feet_between
from tiltyard.rules.core.space.walls import WallIndex, wall_index_of

T = TypeVar("T")
Path = tuple[Square, ...]
Walks = dict[object, Any]  # the move found by each search made in one position
# A step's square, its cost, whether it is diagonal, whether it leaves the map, and the doors that it goes through.
Exit = tuple[Square, int, bool, bool, tuple[int, ...]]

_MOST_REMEMBERED = 40_000
_MOST_POSITIONS = 10_000
_MOST_SURVEYED = 30_000  # squares
_DOOR_DELAY = 6 * FEET  # opening one takes a turn, which would have covered about this


class _Memo(dict[Square, T]):
    """Quicker to read than a cached function."""

    def __init__(self, work_out: Callable[[Square], T]) -> None:
        self._work_out = work_out

    def __missing__(self, square: Square) -> T:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        self[square] = found = self._work_out(square)
        return found


_INTERNED = _Memo(lambda square: square)  # one tuple for each, since it is quicker to compare a thing with itself


class Positions:
    """The searches made in each position. A set of squares is named by a number, which has a bit for each."""

    def __init__(self) -> None:
        self.bits: dict[Any, int] = defaultdict(map(partial(pow, 2), count()).__next__)
        self.walks: dict[object, Walks] = {}


class TerrainIndex:
    def __init__(self, bounds: Bounds | None, painted: dict[str, list[Square]], walls: WallIndex | None) -> None:
        self.bounds, self.painted, self.walls = bounds, painted, walls
        self.terrain: dict[Square, list[str]] = {}
        for name, squares in painted.items():
            for square in squares:
                self.terrain.setdefault(square, []).append(name)
        self.obstructed = frozenset(painted.get(OBSTRUCTED, ()))
        self.slow = frozenset((*painted.get(DIFFICULT, ()), *painted.get(TREACHEROUS, ())))
        self.thresholds = {here for here, _ in walls.doorways} if walls else set()
        self.neighbors = _Memo(self._neighbors)
        self.exits = _Memo(self._exits)
        self._positions = Positions()
        self.way = lru_cache(maxsize=4096)(self._way)
        self._survey = lru_cache(maxsize=2)(self._new_survey)

    def positions(self) -> Positions:
        if len(self._positions.walks) > _MOST_POSITIONS:
            self._positions = Positions()
        return self._positions

    def obstacle(self, here: Square, square: Square) -> str:
        """Why that step can never be taken, or nothing."""
        if square in self.obstructed:
            return "it is obstructed"
        if self.walls and (here, square) in self.walls.barred:
            return "a wall is in the way"
        corners = () if here[0] == square[0] or here[1] == square[1] else ((here[0], square[1]), (square[0], here[1]))
        return "" if self.obstructed.isdisjoint(corners) else "that cuts an obstructed corner"

    def _neighbors(self, here: Square) -> Path:
        """Those that no wall parts from it."""
        barred = self.walls.barred if self.walls else ()
        squares = (_INTERNED[here[0] + across, here[1] + down] for across, down in STEPS)
        return tuple(square for square in squares if (here, square) not in barred)

    def _exits(self, here: Square) -> tuple[Exit, ...]:
        doorways, bounds = self.walls.doorways if self.walls else {}, self.bounds
        return tuple(
            (
                square, FEET * 2 if square in self.slow else FEET, here[0] != square[0] and here[1] != square[1],
                bounds is not None and not bounds.holds(square), doorways.get((here, square), ()),
            )
            for square in self.neighbors[here]
            if not (self.obstructed and self.obstacle(here, square))
        )  # fmt: skip

    def _new_survey(self, start: Square, closed: frozenset[int], fast: frozenset[int]) -> "_Survey":
        return _Survey(self, start, closed, fast)

    def _way(self, start: Square, goal: Square, closed: frozenset[int], fast: frozenset[int]) -> Path:
        """Over empty ground to `goal`, or as near as can be. It opens `closed` doors, but none that is shut `fast`."""
        return self._survey(start, closed, fast).way_to(goal)


class _Survey:
    """The cheapest ways from one square (Dijkstra), searched no farther than has been asked."""

    def __init__(self, lie: TerrainIndex, start: Square, closed: frozenset[int], fast: frozenset[int]) -> None:
        self._exits, self._closed, self._fast = lie.exits, closed, fast
        self._frontier = [(0, start)]
        self._costs = {start: 0}
        self._came_from: dict[Square, Square] = {}
        self._settled: set[Square] = set()

    def way_to(self, goal: Square) -> Path:
        self._spread_to(goal)
        if goal not in self._settled:
            x, y = goal
            goal = min(self._settled, key=lambda at: ((at[0] - x) ** 2 + (at[1] - y) ** 2, self._costs[at], at))
        way = []
        while goal in self._came_from:
            way.append(goal)
            goal = self._came_from[goal]
        return tuple(reversed(way))

    def _spread_to(self, goal: Square) -> None:
        frontier, costs, settled, exits = self._frontier, self._costs, self._settled, self._exits
        while frontier and goal not in settled and len(settled) < _MOST_SURVEYED:
            spent, here = heappop(frontier)
            if here in settled:
                continue
            settled.add(here)
            for square, cost, diagonal, off_map, doors in exits[here]:
                if square in settled or off_map:
                    continue
                if doors and not self._closed.isdisjoint(doors):
                    if not self._fast.isdisjoint(doors):
                        continue
                    cost += _DOOR_DELAY
                cost += spent + diagonal  # the extra foot keeps ways straight
                if square not in costs or cost < costs[square]:
                    costs[square], self._came_from[square] = cost, here
                    heappush(frontier, (cost, square))


@lru_cache(maxsize=1024)
def feet_from(here: Square, long_diagonals: bool) -> dict[Any, int]:
    """To any square."""
    return _Memo(partial(feet_between, here, long_diagonals=long_diagonals))


_recent: deque[TerrainIndex] = deque(maxlen=8)


def terrain_index_of(board: Board) -> TerrainIndex:
    """Boards that are alike share one."""
    walls = wall_index_of(board)
    for lie in tuple(_recent):
        if lie.painted == board.terrain and lie.walls is walls and lie.bounds == board.bounds:
            return lie
    _recent.appendleft(lie := TerrainIndex(board.bounds, board.copy().terrain, walls))
    return lie
