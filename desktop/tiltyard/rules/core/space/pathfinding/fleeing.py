"""Choosing a path away from the enemy, and off the map for those who may leave it."""

from collections.abc import Iterable
from itertools import islice, product, repeat

from tiltyard.rules.core.space.board import Bounds
from tiltyard.rules.core.space.pathfinding.paths import Path, search
from tiltyard.rules.core.space.pathfinding.routing import route_to
from tiltyard.rules.core.space.pathfinding.walking import FINER, Walk
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import Square, by_eye

_SEARCHED_FOR_AN_EXIT = 500  # squares
_DREAD = 2  # steps that a fugitive goes out of their way, to pass one step farther from a threat


def move_away(walk: Walk, pace: int, threats: tuple[Square, ...]) -> Move:
    """Return the move that gets off the map if that is allowed, and as far from the threats as can be.

    Where the ground has dead ends, someone who may leave the map makes for an exit instead.
    """
    terrain, path = walk.terrain, _path_to_farthest(walk, pace, threats)
    bounds, has_dead_ends = terrain.board.bounds, terrain.is_divided or terrain.obstructed
    if walk.position.may_leave and has_dead_ends and bounds and bounds.holds((walk.start, *path)[-1]):
        path = walk.within(_way_off(walk, bounds, threats, pace // walk.movement.step), pace) or path
    return Move(path=path)


def _path_to_farthest(walk: Walk, pace: int, threats: tuple[Square, ...]) -> Path:
    (x, y), steps, bounds = walk.start, pace // walk.movement.step, walk.terrain.board.bounds
    columns, rows = range(x - steps, x + steps + 1), range(y - steps, y + steps + 1)
    exits = bounds.rim(columns, rows) if bounds and walk.position.may_leave else []
    # The square that would be best on open ground can mostly be reached, which spares a search of every way.
    near = exits or product(*(bounds.clip(columns, rows) if bounds else (columns, rows)))
    if route := route_to(walk, pace, _farthest(walk, filter(walk.terrain.has_room, near), threats)):
        return route.path
    routes = walk.routes(pace)
    return routes[_farthest(walk, [square for square in exits if square in routes] or routes, threats)].path


def _way_off(walk: Walk, bounds: Bounds, threats: tuple[Square, ...], steps: int) -> Path:
    """Return the best way off the map, or nothing if none is near.

    It keeps out of reach of threats who move so many `steps`, and where it cannot, comes no nearer to them than now.
    """
    step, distance, safe = FINER * walk.movement.step, walk.movement.grid.distance, steps + 2

    def peril(at: Square) -> int:
        return max(0, safe - min(map(distance, repeat(at), threats)))

    def steps_from(here: Square, long_next: bool) -> list[tuple[Square, int, bool]]:
        weighed = ((at, cost, long, peril(at)) for at, cost, long in walk.straight_steps_from(here, long_next))
        return [(at, cost + _DREAD * step * risk, long) for at, cost, long, risk in weighed if risk <= most]

    def least_cost(at: Square) -> int:
        return step * bounds.steps_to_leave(at)

    most, routes = peril(walk.start), search(walk.start, steps_from, least_cost)
    return next((route.path for route in islice(routes, _SEARCHED_FOR_AN_EXIT) if not route.left), ())


def _farthest(walk: Walk, squares: Iterable[Square], threats: tuple[Square, ...]) -> Square:
    """Return the square that is the most steps from the nearest threat, and of those the farthest by eye."""
    distance, farthest, best = walk.movement.grid.distance, threats[0], (-1, 0)
    for square in squares:
        if distance(square, threats[0]) >= best[0]:
            safety = min(map(distance, repeat(square), threats)), min(map(by_eye, repeat(square), threats))
            if safety > best:
                farthest, best = square, safety
    return farthest
