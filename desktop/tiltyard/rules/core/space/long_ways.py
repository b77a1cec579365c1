"""The long way to a square: round walls and through doors, as if nobody were in it."""

from collections.abc import Iterator
from functools import partial
from heapq import nsmallest
from math import dist

from tiltyard.rules.core.space.areas import DOOR_STEPS, NEAR, Area, Doors
from tiltyard.rules.core.space.board import Bounds
from tiltyard.rules.core.space.paths import Path, search
from tiltyard.rules.core.space.squares import Square, by_eye
from tiltyard.rules.core.space.terrain_index import TerrainIndex
from tiltyard.rules.core.space.walking import Movement, Position, Walk

_LEG = 12  # steps nearer to a distant goal that one search brings them, at least
_AREAS_COMPARED = 12  # in looking for the square that is nearest to a goal which is walled off


def is_reachable(terrain: TerrainIndex, position: Position, goal: Square) -> bool:
    """Return whether there is any way to the goal, if doors are opened."""
    start = _area_to_leave(terrain, position.start)
    return terrain.areas.survey(start, terrain.areas.at(goal), position.locked) is not None


def is_distant(terrain: TerrainIndex, position: Position, goal: Square) -> bool:
    """Return whether the way to the goal is too long to be searched whole, or there is none."""
    start = _area_to_leave(terrain, position.start)
    survey = terrain.areas.survey(start, terrain.areas.at(goal), position.locked)
    return survey is None or survey.routes[start.middle].cost > NEAR


def long_way(terrain: TerrainIndex, movement: Movement, position: Position, goal: Square) -> Iterator[Square]:
    """Yield the squares of the way to `goal`, or to as near as can be. Only what is asked for is searched."""
    areas, here, closed, locked = terrain.areas, position.start, position.closed, position.locked
    if not is_reachable(terrain, position, goal):
        goal = terrain.searches[_nearest_reachable, _area_to_leave(terrain, here), locked, goal]
    while here != goal:
        area = _area_to_leave(terrain, here)
        if is_distant(terrain, Position(here, locked=locked), goal):
            # Far from the goal they heed only the doors of their own room, so that the same legs come up again.
            leg = terrain.searches[_leg, movement, here, closed & area.doors, locked, areas.at(goal), None]
        else:
            leg = terrain.searches[_leg, movement, here, closed, locked, areas.at(goal), goal]
        if not leg:
            return
        yield from leg
        here = leg[-1]


def _leg(
    terrain: TerrainIndex, movement: Movement, start: Square, closed: Doors, locked: Doors, goal_area: Area,
    goal: Square | None,
) -> Path:  # fmt: skip
    """Return the cheapest way to a goal that is near or, given none, to an area that is well on toward its area.

    It enters no area that is farther from the goal than the start's, unless that is near too. So someone who
    follows a part of it and then searches afresh can never be led back and forth.
    """
    areas, own = terrain.areas, _area_to_leave(terrain, start)
    survey = areas.survey(own, goal_area, locked)
    assert survey is not None
    ahead = own_route = survey.routes[own.middle]
    while ahead.previous and ahead.cost > own_route.cost - _LEG:
        ahead = ahead.previous
    farthest = max(own_route.cost - 1, NEAR)
    through_doors = Movement(movement.grid, movement.step, door_cost=DOOR_STEPS * movement.step)
    walk = Walk(terrain, through_doors, Position(start, closed=closed | locked, locked=locked))

    def is_on_the_way(area: Area) -> bool:
        return area.middle == own.middle or (
            area.middle in survey.routes and survey.routes[area.middle].cost <= farthest
        )

    def steps_from(here: Square, long_next: bool) -> list[tuple[Square, int, bool]]:
        return walk.steps_from(here, long_next) if here == start or is_on_the_way(areas.at(here)) else []

    ends = (goal,) if goal else areas.at(ahead.end).squares
    estimate = walk.estimate(goal) if goal else partial(_least_cost, movement, areas.at(ahead.end).bounds)
    return next((route.path for route in search(start, steps_from, estimate) if route.end in ends), ())


def _least_cost(movement: Movement, bounds: Bounds, start: Square) -> float:
    """Return the least cost of getting within the bounds. Its fraction favors straight ways."""
    end = bounds.nearest(start)
    return movement.step * movement.grid.distance(start, end) + dist(start, end) / 100_000


def _nearest_reachable(terrain: TerrainIndex, start: Area, locked: Doors, goal: Square) -> Square:
    areas = terrain.areas.reachable_from(start, locked)
    nearest = nsmallest(_AREAS_COMPARED, areas, key=lambda area: by_eye(area.middle, goal))
    return min((square for area in nearest for square in area.squares), key=lambda at: (by_eye(at, goal), at))


def _area_to_leave(terrain: TerrainIndex, start: Square) -> Area:
    """Return the start's area. Someone who was put on an obstructed square begins in one that they can step into."""
    ways_out = terrain.steps[start] if start in terrain.obstructed else ()
    return terrain.areas.at(next((step.square for step in ways_out if not (step.off_map or step.doors)), start))
