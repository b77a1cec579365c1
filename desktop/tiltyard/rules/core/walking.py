"""Walking on squares: what a step costs, what stops it, and finding a way."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import Any

from tiltyard.rules.core.board import DIFFICULT, OBSTRUCTED, TREACHEROUS, Board
from tiltyard.rules.core.field import Route
from tiltyard.rules.core.fight import Combatant
from tiltyard.rules.core.squares import FEET, STEPS, Square, is_behind

Path = tuple[Square, ...]

_NO_WAY = 10**9
_PATIENCE = 1500  # squares searched before settling for the nearest found


class Ground:
    """A board's terrain and occupants, indexed by square."""

    def __init__(self, board: Board, long_diagonals: bool = False) -> None:
        self.board = board
        self.long_diagonals = long_diagonals
        self.terrain: dict[Square, list[str]] = {}
        for name, squares in board.terrain.items():
            for square in squares:
                self.terrain.setdefault(square, []).append(name)
        self.obstructed = set(board.terrain.get(OBSTRUCTED, ()))
        self.slow = {*board.terrain.get(DIFFICULT, ()), *board.terrain.get(TREACHEROUS, ())}
        self.on: dict[Square, list[Any]] = {}
        self.around: dict[Square | None, list[Any]] = {}

    def enter(self, combatant: Combatant, square: Square) -> None:
        self.on.setdefault(square, []).append(combatant)
        x, y = square
        for across, down in STEPS:
            self.around.setdefault((x + across, y + down), []).append(combatant)

    def leave(self, combatant: Combatant, square: Square) -> None:
        self.on[square].remove(combatant)
        x, y = square
        for across, down in STEPS:
            self.around[x + across, y + down].remove(combatant)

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


class Walk:
    """One combatant's move from where they stand."""

    def __init__(self, ground: Ground, mover: Combatant, start: Square, hostile: set[str], may_leave: bool) -> None:
        self.ground = ground
        self.mover = mover
        self.start = start
        self.hostile = hostile
        self.may_leave = may_leave
        self.ignored = ground.around.get(start, ())

    def problem(self, path: Path, pace: int, spent: int = 0) -> str:
        here, odd, name = self.start, False, self.mover.name
        for index, square in enumerate(path):
            if index and not self.ground.board.holds(here):
                return f"{name} has left the map at {list(here)}"
            if index and (enemy := self._stopped_by(here)):
                return f"{name} must stop at {list(here)}, beside {enemy.name}"
            if max(abs(square[0] - here[0]), abs(square[1] - here[1])) != 1:
                return f"{list(square)} is not next to {list(here)}"
            if barrier := self._barrier(here, square):
                return f"{name} cannot enter {list(square)}: {barrier}"
            cost, odd = self._cost(here, square, odd)
            spent, here = spent + cost, square
        if spent > pace:
            return f"that move costs {spent}′, and {name} has {pace}′"
        if path and (other := self.ground.occupant(here, self.mover)):
            return f"{name} cannot stop at {list(here)}, where {other.name} stands"
        return ""

    def routes(self, pace: int) -> dict[Square, Route]:
        found: dict[Square, Route] = {}
        for square, path, cost in self._search(pace, lambda square: 0):
            if square not in found and self._can_stop(square):
                found[square] = Route(path, cost)
        return found

    def reach(self, there: Square, pace: int, behind: str = "") -> Path | None:
        """A way to a square beside `there`: one behind someone who faces `behind`, if that is given."""
        estimate = _estimate(there, 1)
        for square, path, _ in self._search(pace, estimate):
            beside = square != there and estimate(square) < FEET
            if beside and self._can_stop(square) and (not behind or is_behind(square, there, behind)):
                return path
        return None

    def toward(self, there: Square, pace: int, onto: bool) -> Path:
        """As much as the pace allows of the way to `there`, or to the nearest square that can be reached."""
        estimate = _estimate(there, 0 if onto else 1)
        best: Path = ()
        nearest = estimate(self.start)
        for searched, (square, path, _) in enumerate(self._search(_NO_WAY, estimate)):
            if estimate(square) < nearest and self._can_stop(square):
                best, nearest = path, estimate(square)
            if nearest < FEET or searched > _PATIENCE:
                break
        best = best[: pace // FEET]
        while best and self.problem(best, pace):
            best = best[:-1]
        return best

    def _search(self, pace: int, estimate: Callable[[Square], float]) -> Iterator[tuple[Square, Path, int]]:
        """Squares within the pace, likeliest first (A*), each with its path and cost."""
        frontier: list[tuple[float, int, int, Square, bool, Path]] = [(0, 0, 0, self.start, False, ())]
        cheapest = {(self.start, False): 0}
        holds, pushed = self.ground.board.holds, 0
        while frontier:
            _, lead, _, here, odd, path = heappop(frontier)
            spent = -lead
            if spent > cheapest[here, odd]:
                continue
            yield here, path, spent
            if spent + FEET > pace or (path and (self._stopped_by(here) or not holds(here))):
                continue
            for across, down in STEPS:
                square = (here[0] + across, here[1] + down)
                cost, now_odd = self._cost(here, square, odd)
                cost += spent
                if cost >= cheapest.get((square, now_odd), _NO_WAY):
                    continue
                least = cost + estimate(square)
                if least < pace + 1 and not self._barrier(here, square):
                    cheapest[square, now_odd] = cost
                    pushed += 1
                    heappush(frontier, (least, -cost, pushed, square, now_odd, (*path, square)))

    def _cost(self, here: Square, square: Square, odd: bool) -> tuple[int, bool]:
        """`odd` says whether the next diagonal is a long one."""
        cost = FEET
        if self.ground.long_diagonals and here[0] != square[0] and here[1] != square[1]:
            cost, odd = FEET * (1 + odd), not odd
        return cost * 2 if square in self.ground.slow else cost, odd

    def _barrier(self, here: Square, square: Square) -> str:
        ground = self.ground
        if not self.may_leave and not ground.board.holds(square):
            return "it is off the map"
        if obstructed := ground.obstructed:
            if square in obstructed:
                return "it is obstructed"
            diagonal = here[0] != square[0] and here[1] != square[1]
            if diagonal and ((here[0], square[1]) in obstructed or (square[0], here[1]) in obstructed):
                return "that cuts an obstructed corner"
        other = ground.occupant(square, self.mover)
        return f"{other.name} stands there" if other and other.side in self.hostile else ""

    def _stopped_by(self, square: Square) -> Combatant | None:
        for other in self.ground.around.get(square, ()):
            if other.side in self.hostile and other.standing and other not in self.ignored:
                return other  # type: ignore[no-any-return]
        return None

    def _can_stop(self, square: Square) -> bool:
        return square == self.start or self.ground.occupant(square, self.mover) is None


def _estimate(there: Square, short_by: int) -> Callable[[Square], float]:
    """Feet still to go at the least. The fraction, under a foot, favours the straighter of equal ways."""
    x, y = there

    def estimate(square: Square) -> float:
        across, down = abs(square[0] - x), abs(square[1] - y)
        return FEET * max(0, max(across, down) - short_by) + (across + down) / 100_000

    return estimate
