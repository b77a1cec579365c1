"""The rules of walking on a map: what a step costs, and what stops it."""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from tiltyard.rules.core.space.board import DOOR, WALL_KINDS
from tiltyard.rules.core.space.footprints import Footprint, places_covering, squares_filled
from tiltyard.rules.core.space.grid import Grid
from tiltyard.rules.core.space.pathfinding.paths import Path, Route, search
from tiltyard.rules.core.space.pathfinding.terrain_index import TerrainIndex
from tiltyard.rules.core.space.squares import Square

FINER = 100  # times a cost, so that a count of diagonals added to it only breaks ties


class Movement(NamedTuple):
    """A game's rules of movement and distance."""

    grid: Grid
    step: int  # the length of one step in the game's unit, and its cost on plain ground
    long_diagonals: bool = False  # every second diagonal counts double
    passes_friends: bool = True  # only enemies block the way
    stops_at_enemies: bool = True  # a move ends on coming beside one
    opens: tuple[str, ...] = (DOOR,)  # the kinds of door that can be opened by hand
    door_cost: int | None = None  # of opening one in passing. None: a closed door bars the way
    counts_height: bool = True  # a distance is never less than the difference in height


class Position(NamedTuple):
    """All that can change about a map and that matters to one mover."""

    start: Square
    enemies: frozenset[Square] = frozenset()  # the squares of those who are standing
    friends: frozenset[Square] = frozenset()  # and of everyone else who is
    closed: frozenset[int] = frozenset()  # doors
    locked: frozenset[int] = frozenset()  # those of them that cannot be opened by hand
    may_leave: bool = False  # the map
    shunned: frozenset[Square] = frozenset()  # they never stop on these, and cross them only to get out
    met: frozenset[Square] = frozenset()  # the squares of the enemies who are beside them already, and so stop nobody


class Walk:
    """The moves that one combatant can make from where they stand."""

    def __init__(self, terrain: TerrainIndex, movement: Movement, position: Position) -> None:
        self.terrain, self.movement, self.position, self.start = terrain, movement, position, position.start
        enemies, friends, shunned = map(self._places_on, (position.enemies, position.friends, position.shunned))
        self._taken, self._blocked = (
            enemies | friends | shunned,
            enemies if movement.passes_friends else enemies | friends,
        )
        if shunned and self.start not in shunned:
            self._blocked |= shunned
        self._stoppers = position.enemies - position.met if movement.stops_at_enemies else None

    def _places_on(self, squares: frozenset[Square]) -> frozenset[Square]:
        """Return the places from which the mover's body would fill any of these squares."""
        size = self.terrain.size
        return squares if size == 1 else frozenset(at for square in squares for at in places_covering(square, size))

    def neighbors(self, square: Square) -> Path:
        return self.terrain.open_neighbors(square, self.position.closed)

    def touched(self, at: Square) -> Path:
        """Return the squares that the mover would be next to from a place."""
        return self.terrain.touched(at, self.position.closed)

    def places_beside(self, body: Footprint) -> Path:
        """Return the places from which the mover would be next to a body."""
        size = self.terrain.size
        if size == body.size == 1:
            return self.neighbors(body.at)
        around, squares = squares_filled((body.at[0] - size, body.at[1] - size), size + body.size + 1), {*body.squares}
        clear = (at for at in around if squares.isdisjoint(squares_filled(at, size)))
        return tuple(at for at in clear if not squares.isdisjoint(self.touched(at)))

    def can_stop(self, square: Square) -> bool:
        return square == self.start or not (square in self._taken or self.terrain.is_squeezed(square))

    def must_stop(self, square: Square) -> bool:
        """Return whether a move ends on entering a square, because an enemy is beside it."""
        stoppers = self._stoppers
        return not stoppers.isdisjoint(self.terrain.touched(square, self.position.closed)) if stoppers else False

    def steps_from(self, here: Square, long_next: bool = False) -> list[tuple[Square, int, bool]]:
        """Return each step that can be taken from a square, in the form that `search` takes."""
        movement, position, blocked, steps = self.movement, self.position, self._blocked, []
        if self.must_stop(here) or (position.may_leave and not self.terrain.board.holds(here)):
            return []
        plain_cost, long_diagonals = movement.step, movement.long_diagonals
        for step in self.terrain.steps[here]:
            if step.square in blocked or (step.off_map and not position.may_leave):
                continue
            cost, long_after = plain_cost * step.effort, long_next
            if long_diagonals and step.diagonal:
                cost, long_after = cost * (1 + long_next), not long_next
            if step.doors and not position.closed.isdisjoint(step.doors):
                if movement.door_cost is None or not position.locked.isdisjoint(step.doors):
                    continue
                cost += movement.door_cost
            steps.append((step.square, cost, long_after))
        return steps

    def costs(self, path: Path) -> list[int]:
        """Return the cost of each step of a path, up to the first that cannot be taken."""
        costs, here, long_next = [], self.start, False
        for square in path:
            step = next((each for each in self.steps_from(here, long_next) if each[0] == square), None)
            if step is None:
                break
            here, cost, long_next = step
            costs.append(cost)
        return costs

    def allows(self, path: Path, pace: int) -> bool:
        """Return whether a path is a legal move at this pace."""
        costs = self.costs(path)
        return len(costs) == len(path) and sum(costs) <= pace and (not path or self.can_stop(path[-1]))

    def within(self, path: Path, pace: int) -> Path:
        """Return as much of a path as is a legal move at this pace."""
        path = path[: pace // self.movement.step]
        while path and not self.allows(path, pace):
            path = path[:-1]
        return path

    def estimate(self, goal: Square, short_by: int = 0) -> Callable[[Square], float]:
        """Return the least cost from a square to `short_by` steps from the goal. Its fraction favors straight ways."""
        (x, y), step, distance = goal, self.movement.step, self.movement.grid.distance

        def least_cost(at: Square) -> float:
            steps = distance(at, goal) - short_by
            return (step * steps if steps > 0 else 0) + (abs(at[0] - x) + abs(at[1] - y)) / 100_000

        return least_cost

    def straight_steps_from(self, here: Square, long_next: bool) -> list[tuple[Square, int, bool]]:
        """Return the same steps with each diagonal a little dearer, so that the cheapest way does not zigzag."""
        is_diagonal = self.movement.grid.is_diagonal
        steps = self.steps_from(here, long_next)
        return [(at, FINER * cost + is_diagonal(here, at), long) for at, cost, long in steps]

    def straight_estimate(self, goal: Square, at: Square) -> float:
        """Return the least cost from a square to the goal by `straight_steps_from`. Its fraction breaks ties."""
        grid, across, down = self.movement.grid, abs(at[0] - goal[0]), abs(at[1] - goal[1])
        diagonals = min(across, down) if grid.is_diagonal(at, goal) else 0
        return FINER * self.movement.step * grid.distance(at, goal) + diagonals + (across + down) / 100_000

    def search(self, estimate: Callable[[Square], float] | None = None, pace: float = inf) -> Iterator[Route]:
        return search(self.start, self.steps_from, estimate, pace)

    def routes(self, pace: int) -> dict[Square, Route]:
        """Return the cheapest route to every square that they could stop on, their own included."""
        routes: dict[Square, Route] = {}
        for route in self.search(pace=pace):
            if self.can_stop(route.end):
                routes.setdefault(route.end, route)
        return routes

    def problem(self, path: Path, pace: int, spent: int, name_at: Callable[[Square], str], mover: str) -> str:
        """Return why a path is not a legal move for `mover`, who has `spent` part of the pace, or "" if it is."""
        costs = self.costs(path)
        here = (self.start, *path)[len(costs)]
        if len(costs) < len(path):
            return self._refusal(here, path[len(costs)], name_at, mover)
        if spent + sum(costs) > pace:
            return f"that move costs {spent + sum(costs)}′, and {mover} has {pace}′"
        if self.can_stop(here):
            return ""
        why = f"{name_at(self._someone_under(here))} stands" if here in self._taken else "the gap is too narrow"
        return f"{mover} cannot stop at {list(here)}, where {why}"

    def _someone_under(self, at: Square) -> Square:
        """Return a square of whoever keeps the mover's body from a place, an enemy's for choice."""
        body = squares_filled(at, self.terrain.size)
        return next(each for taken in (self.position.enemies, self.position.friends) for each in body if each in taken)

    def _refusal(self, here: Square, there: Square, name_at: Callable[[Square], str], mover: str) -> str:
        """Say why `steps_from` does not offer a step."""
        board = self.terrain.board
        if not board.holds(here):
            return f"{mover} has left the map at {list(here)}"
        if enemy := next((each for each in self.touched(here) if each in (self._stoppers or ())), None):
            return f"{mover} must stop at {list(here)}, beside {name_at(enemy)}"
        if self.movement.grid.distance(here, there) != 1:
            return f"{list(there)} is not next to {list(here)}"
        doors = [board.doors[door] for door in self.terrain.doors(here, there) if door in self.position.closed]
        reason = (
            ("" if self.position.may_leave or board.holds(there) else "it is off the map")
            or self.terrain.obstacle(here, there)
            or (f"a {WALL_KINDS[doors[0].kind].label.lower()} is closed" if doors else "")
            or f"{name_at(self._someone_under(there))} stands there"
        )
        return f"{mover} cannot enter {list(there)}: {reason}"
