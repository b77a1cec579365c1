"""Walking on squares: what a step costs, what stops it, and finding a way."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import filterfalse, product
from typing import Any

from tiltyard.rules.core.engine.fight import Combatant
from tiltyard.rules.core.space.board import WALL_KINDS
from tiltyard.rules.core.space.occupancy import Occupancy
from tiltyard.rules.core.space.space import Route
from tiltyard.rules.core.space.squares import FEET, Square, is_behind, line_to
from tiltyard.rules.core.space.terrain_index import Path

_NO_WAY = 10**9
_PATIENCE = 1500  # squares searched before settling for the nearest found
_PATIENCE_AMONG_WALLS = 60  # before following the survey instead
_PATIENCE_IN_A_CROWD = 30  # before settling for any enemy who is met
_PATIENCE_IN_THE_LINE = 4  # friends found fighting after that, before waiting behind them


class Walk:
    """One combatant's move from where they stand."""

    def __init__(
        self, ground: Occupancy, mover: Combatant, start: Square, enemies: dict[Any, Combatant], may_leave: bool
    ) -> None:
        self.ground = ground
        self.mover = mover
        self.start = start
        self.enemies = enemies  # by square
        self.may_leave = may_leave
        self.stoppers = enemies.keys() - ground.next_to(start)  # the squares of those who are not beside them already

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
        return {square: Route(path, cost) for square, (path, cost) in self._stops(pace).items()}

    def reach(self, there: Square, pace: int, behind: str = "") -> Path | None:
        """A way to a square beside `there`: one behind someone who faces `behind`, if that is given."""
        (x, y), steps = self.start, pace // FEET
        ends = {
            square
            for square in self.ground.next_to(there)
            if -steps <= square[0] - x <= steps and -steps <= square[1] - y <= steps
            if (not behind or is_behind(square, there, behind)) and self._can_stop(square)
        }
        if ends:
            for square, path, _, _ in self._search(pace, there, 1):
                if square in ends:
                    return path
        return None

    def toward(self, there: Square, pace: int, onto: bool) -> Path:
        """As much as the pace allows of the way to `there`, or to the nearest square that can be reached.

        Nobody walks round a whole battle line: they take on whoever is met, or wait behind their friends.
        """
        steps, line = pace // FEET, self._clear_line(there)
        if len(line) > 2 * steps > 0:  # whoever is in the way farther on will have moved by then
            if not self.problem(line[:steps], pace):
                return line[:steps]
            there, onto = line[2 * steps], False
        ground, nearest = self.ground, float(_NO_WAY)
        best: Path = ()
        headed_off = 0
        ends = (there,) if onto else (there, *ground.next_to(there))
        # Outside a ring of others, any square will do: looking for the best would search the whole map.
        ringed = not (onto or ground.walls or any(map(self._can_stop, ends)))
        patience = _PATIENCE_AMONG_WALLS if ground.walls else _PATIENCE
        for searched, (square, path, _, left) in enumerate(self._search(_NO_WAY, there, 0 if onto else 1)):
            if (left < nearest or square in ends) and self._can_stop(square):
                best, nearest = path, left
                if square in ends or (ringed and left < 2 * FEET):
                    return self._within(best, pace)
            if searched > _PATIENCE_IN_A_CROWD and not (onto or ground.walls) and self._stopped_by(square):
                if self._can_stop(square):
                    return self._within(path, pace)
                headed_off += 1
            if searched > patience or headed_off > _PATIENCE_IN_THE_LINE:
                break
        return self._along(ground.way(self.start, there), pace) if ground.walls else self._within(best, pace)

    def away(self, threats: tuple[Square, ...], pace: int) -> Path:
        """Off the map if that is allowed, and as far from the threats as can be.

        The square that would be best on open ground can mostly be reached, which spares a search of every way.
        """
        (x, y), steps = self.start, pace // FEET
        columns, rows = range(x - steps, x + steps + 1), range(y - steps, y + steps + 1)
        bounds = self.ground.board.bounds
        exits = bounds.rim(columns, rows) if bounds and self.may_leave else []
        near = exits or product(*(bounds.clip(columns, rows) if bounds else (columns, rows)))
        hoped_for = _farthest(filterfalse(self.ground.lie.obstructed.__contains__, near), threats)
        if self._can_stop(hoped_for):
            for square, path, _, _ in self._search(pace, hoped_for):
                if square == hoped_for:
                    return path
        ways = self._stops(pace)
        return ways[_farthest([square for square in exits if square in ways] or ways, threats)][0]

    def _clear_line(self, there: Square) -> Path:
        """The straight way there, if the ground puts nothing in it."""
        lie, line = self.ground.lie, line_to(self.start, there)
        if lie.walls or not lie.slow.isdisjoint(line):
            return ()
        return () if lie.obstructed and any(map(lie.obstacle, (self.start, *line), line)) else line

    def _stops(self, pace: int) -> dict[Square, tuple[Path, int]]:
        found, on = {}, self.ground.on
        for square, path, cost, _ in self._search(pace):
            if square not in found and (square not in on or self._can_stop(square)):
                found[square] = path, cost
        return found

    def _within(self, path: Path, pace: int) -> Path:
        path = path[: pace // FEET]
        while path and self.problem(path, pace):
            path = path[:-1]
        return path

    def _along(self, way: Path, pace: int) -> Path:
        """To the farthest free square of a way or, in a crowd, to one beside it."""
        if not self.problem(stride := way[: pace // FEET], pace):
            return stride
        way = (self.start, *way[: pace // FEET + 1])
        progress = {near: place - 1.5 for place, square in enumerate(way) for near in self.ground.next_to(square)}
        progress |= {square: place for place, square in enumerate(way)}
        routes = self.routes(pace)
        return routes[max(routes, key=lambda square: progress.get(square, -2))].path

    def _search(
        self, pace: int, goal: Square | None = None, short_by: int = 0
    ) -> Iterator[tuple[Square, Path, int, float]]:
        """Squares within the pace, likeliest first (A*): each with its path, its cost and the least feet still to go.

        That estimate's fraction, under a foot, favours the straighter of equal ways. This loop is where a simulation
        spends its time, so it calls as little as it can.
        """
        ground, enemies, stoppers = self.ground, self.enemies, self.stoppers
        exits, closed, long = ground.lie.exits, ground.closed, ground.long_diagonals
        x, y = goal or self.start
        across, down = abs(self.start[0] - x), abs(self.start[1] - y)
        left = FEET * max(0, max(across, down) - short_by) + (across + down) / 100_000
        frontier: list[tuple[float, int, int, Square, bool, Path, float, bool]] = []
        frontier.append((0, 0, 0, self.start, False, (), left, False))
        cheapest: tuple[dict[Square, int], ...] = ({self.start: 0}, {})  # after an even and an odd number of diagonals
        pushed = 0
        while frontier:
            _, spent, step, here, odd, path, left, gone = heappop(frontier)
            spent = -spent
            if spent > cheapest[odd][here]:
                continue
            if step:
                path = (*path, here)
            yield here, path, spent, left
            if spent + FEET > pace or gone or (step and not stoppers.isdisjoint(ground.next_to(here))):
                continue
            for square, cost, diagonal, off_map, doors in exits[here]:
                now_odd = odd
                if long and diagonal:
                    cost, now_odd = cost * (1 + odd), not odd
                cost += spent
                if cost >= cheapest[now_odd].get(square, _NO_WAY):
                    continue
                if goal:
                    across, down = abs(square[0] - x), abs(square[1] - y)
                    steps = (across if across > down else down) - short_by
                    left = (FEET * steps if steps > 0 else 0) + (across + down) / 100_000
                if (
                    cost + left >= pace + 1
                    or square in enemies
                    or (off_map and not self.may_leave)
                    or (doors and not closed.isdisjoint(doors))
                ):
                    continue
                cheapest[now_odd][square] = cost
                pushed += 1
                heappush(frontier, (cost + left, -cost, pushed, square, now_odd, path, left, off_map))

    def _cost(self, here: Square, square: Square, odd: bool) -> tuple[int, bool]:
        """`odd` says whether the next diagonal is a long one."""
        cost = FEET
        if self.ground.long_diagonals and here[0] != square[0] and here[1] != square[1]:
            cost, odd = FEET * (1 + odd), not odd
        return cost * 2 if square in self.ground.lie.slow else cost, odd

    def _barrier(self, here: Square, square: Square) -> str:
        ground = self.ground
        if not self.may_leave and not ground.board.holds(square):
            return "it is off the map"
        if obstacle := ground.lie.obstacle(here, square):
            return obstacle
        if doors := ground.shut(here, square):
            return f"a {WALL_KINDS[ground.board.doors[doors[0]].kind].label.lower()} is closed"
        return f"{self.enemies[square].name} stands there" if square in self.enemies else ""

    def _stopped_by(self, square: Square) -> Combatant | None:
        for near in self.ground.next_to(square):
            if near in self.stoppers:
                return self.enemies[near]
        return None

    def _can_stop(self, square: Square) -> bool:
        return square == self.start or self.ground.occupant(square, self.mover) is None


def _farthest(squares: Iterable[Square], threats: tuple[Square, ...]) -> Square:
    """The most steps from the nearest threat, and of those the farthest by eye."""
    farthest, most, clearest = threats[0], -1, 0
    for x, y in squares:
        steps = by_eye = _NO_WAY
        for a, b in threats:
            across, down = x - a if x > a else a - x, y - b if y > b else b - y
            if across < most and down < most:
                break
            if across < steps and down < steps:
                steps = across if across > down else down
            if across * across + down * down < by_eye:
                by_eye = across * across + down * down
        else:
            if steps > most or by_eye > clearest:
                farthest, most, clearest = (x, y), steps, by_eye
    return farthest
