"""Choosing a path: to reach someone, or to get nearer."""

from collections.abc import Callable
from itertools import islice
from math import inf

from tiltyard.rules.core.space.board import LARGEST_MAP
from tiltyard.rules.core.space.footprints import Footprint, middles, places_covering
from tiltyard.rules.core.space.pathfinding.long_ways import is_distant, long_way
from tiltyard.rules.core.space.pathfinding.paths import Path, Route
from tiltyard.rules.core.space.pathfinding.terrain_index import TerrainIndex
from tiltyard.rules.core.space.pathfinding.walking import Walk
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import Square, by_eye

_SEARCHED_IN_THE_OPEN = 1500  # squares, before settling for the nearest found
_SEARCHED_AMONG_WALLS = 60  # before following the long way instead
_SEARCHED_IN_A_CROWD = 30  # before settling for any enemy who is met
_FRIENDS_IN_THE_LINE = 4  # found fighting after that, before waiting behind them


def move_beside(walk: Walk, pace: int, target: Footprint, facing: str) -> Move | None:
    """Return the cheapest move to a square beside `target`, and behind it if a `facing` is given. None if none."""
    grid, steps, size = walk.movement.grid, pace // walk.movement.step, walk.terrain.size
    ends = {
        square
        for square in walk.places_beside(target)
        if grid.distance(walk.start, square) <= steps and walk.can_stop(square)
        if not facing or grid.is_behind(*middles(square, size, *target), facing)
    }
    routes = walk.search(walk.estimate(target.at, short_by=max(size, target.size)), pace) if ends else ()
    return next((_facing(walk, route.path, target) for route in routes if route.end in ends), None)


def move_toward(walk: Walk, pace: int, goal: Footprint, onto: bool) -> Move | None:
    """Return a move that gets nearer to standing `onto` or beside `goal`, or None if there is none."""
    path = _path_toward(walk, pace, Footprint(_within_horizon(walk.start, goal.at), goal.size), onto)
    return _facing(walk, path, goal) if path else None


def _within_horizon(start: Square, goal: Square) -> Square:
    """Return the goal or, if it is farther off than any map is wide, a square that far in its direction."""
    across, down = goal[0] - start[0], goal[1] - start[1]
    if (far := max(abs(across), abs(down))) <= LARGEST_MAP:
        return goal
    return start[0] + across * LARGEST_MAP // far, start[1] + down * LARGEST_MAP // far


def place_on(terrain: TerrainIndex, body: Footprint, start: Square) -> Square:
    """Return the place nearest to `start` from which a mover would overlap a body, and one with room if any has."""
    places = places_covering(body.nearest(start), terrain.size)
    return min(places, key=lambda at: (terrain.is_squeezed(at) or not terrain.board.holds(at), by_eye(at, start)))


def _path_toward(walk: Walk, pace: int, body: Footprint, onto: bool) -> Path:
    """Return one move's worth of the way `onto` or beside a body, or to the nearest square that can be reached."""
    terrain, steps, goal = walk.terrain, pace // walk.movement.step, place_on(walk.terrain, body, walk.start)
    line = () if terrain.is_divided else _clear_line(walk, goal)
    if len(line) > 2 * steps > 0:  # whoever is in the way farther on will have moved by then
        is_free = walk.allows(line[:steps], pace)
        return (
            line[:steps]
            if is_free
            else _path_among_others(walk, pace, line[2 * steps], walk.neighbors(line[2 * steps]))
        )
    if terrain.is_divided and walk.movement.grid.distance(walk.start, goal) > 2 * steps:
        return _follow_long_way(walk, pace, goal)
    if (terrain.is_divided or (terrain.obstructed and not line)) and is_distant(terrain, walk.position, goal):
        return _follow_long_way(walk, pace, goal)
    return _path_among_others(walk, pace, goal, None if onto else walk.places_beside(body))


def _path_among_others(walk: Walk, pace: int, goal: Square, beside: Path | None) -> Path:
    """Return one move's worth of the way to a goal that is near, by a search that heeds where everyone stands.

    Any of the places `beside` it will do, if those are given. Nobody walks round a whole battle line: they take on
    whoever is met, or wait behind their friends.
    """
    step, walls, onto = walk.movement.step, walk.terrain.is_divided, beside is None
    ends = (goal, *(beside or ()))
    # Outside a ring of others any square will do, since looking for the best would search the whole map.
    is_ringed = not (onto or walls or any(map(walk.can_stop, ends)))
    best, nearest, friends_met = Route(walk.start, 0, 0, None), inf, 0
    for searched, route in enumerate(walk.search(walk.estimate(goal, short_by=0 if onto else 1))):
        if (route.left < nearest or route.end in ends) and walk.can_stop(route.end):
            best, nearest = route, route.left
            if route.end in ends or (is_ringed and route.left < 2 * step):
                return walk.within(best.path, pace)
        if searched > _SEARCHED_IN_A_CROWD and not (onto or walls) and walk.must_stop(route.end):
            if walk.can_stop(route.end):
                return walk.within(route.path, pace)
            friends_met += 1
        if searched > (_SEARCHED_AMONG_WALLS if walls else _SEARCHED_IN_THE_OPEN) or friends_met > _FRIENDS_IN_THE_LINE:
            break
    return _follow_long_way(walk, pace, goal) if walls else walk.within(best.path, pace)


def path_to_best(walk: Walk, remoteness: Callable[[Square], float]) -> Path:
    """Return the whole way to a square whose remoteness is under 1, or else to the least remote that can be found."""
    best = Route(walk.start, 0, inf, None)
    for route in islice(walk.search(remoteness), _SEARCHED_IN_THE_OPEN):
        if route.left < 1:
            return route.path
        if route.left < best.left:
            best = route
    return best.path


def _facing(walk: Walk, path: Path, body: Footprint) -> Move:
    end, there = middles(path[-1] if path else walk.start, walk.terrain.size, *body)
    return Move(path=path, face="" if end == there else walk.movement.grid.facing_toward(end, there))


def _clear_line(walk: Walk, goal: Square) -> Path:
    """Return the straight way to the goal, or nothing if the ground puts anything in it."""
    terrain, line = walk.terrain, walk.movement.grid.line(walk.start, goal)
    is_clear = terrain.slow.isdisjoint(line)
    return line if is_clear and not any(map(terrain.obstacle, (walk.start, *line), line)) else ()


def route_to(walk: Walk, pace: int, end: Square) -> Route | None:
    """Return the cheapest route that stops on a square, or None if no move does."""
    for route in walk.search(walk.estimate(end), pace) if walk.can_stop(end) else ():
        if route.end == end:
            return route
    return None


def _follow_long_way(walk: Walk, pace: int, goal: Square) -> Path:
    """Return the move to the farthest free square of the long way or, in a crowd, to one beside it."""
    steps, way = pace // walk.movement.step, [walk.start]
    for square in islice(long_way(walk.terrain, walk.movement, walk.position, goal), steps + 1):
        if square not in walk.neighbors(way[-1]):  # a closed door
            break
        way.append(square)
    if walk.allows(stride := tuple(way[1 : steps + 1]), pace):
        return stride
    progress = {near: place - 1.5 for place, square in enumerate(way) for near in walk.neighbors(square)}
    progress |= {square: place for place, square in enumerate(way)}
    # The best square that is free and near enough can mostly be reached, which spares a search of every way.
    near = (at for at in progress if walk.can_stop(at) and walk.movement.grid.distance(walk.start, at) <= steps)
    route = route_to(walk, pace, max(near, key=progress.__getitem__))
    return (route or max(walk.routes(pace).values(), key=lambda route: progress.get(route.end, -2))).path
