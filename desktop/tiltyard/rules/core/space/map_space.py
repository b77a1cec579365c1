"""A fight on a map of squares or hexes: moving people, finding them a way, and opening doors."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from tiltyard.rules.core.engine.fight import C, Combatant
from tiltyard.rules.core.engine.improvising.zones import note_entering
from tiltyard.rules.core.schema.results import BURST, Area, Zone
from tiltyard.rules.core.space import shapes
from tiltyard.rules.core.space.aimed_area import AimedArea, squares_of_zones
from tiltyard.rules.core.space.footprints import Footprint, squares_filled
from tiltyard.rules.core.space.map_geometry import MapGeometry
from tiltyard.rules.core.space.pathfinding import fleeing, long_ways, routing
from tiltyard.rules.core.space.pathfinding.paths import Route
from tiltyard.rules.core.space.pathfinding.terrain_index import TerrainIndex
from tiltyard.rules.core.space.pathfinding.walking import Movement, Position, Walk
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import Square

_SMALL_FIGHT = 20  # combatants; with more, a position hardly ever comes up twice
_MOST_THREATS = 6  # the nearest enemies, whom a retreat heeds


class MapSpace(MapGeometry[C]):
    """The space of a fight on a board. It adds movement to the measures of `MapGeometry`."""

    def aim(self, area: Area, user: C, at: Square | None) -> AimedArea:
        """Return an area that is aimed at a square. With none, a burst is around its user and the others run ahead."""
        if at is None or (at in self.squares_of(user) and area.shape != BURST):
            at = user.square
            while area.shape != BURST and at in self.squares_of(user):
                at = shapes.step_toward(self.grid, at, user.facing)
        return AimedArea(self, area, user.footprint.nearest(at), at)

    def face(self, combatant: C, other: C) -> None:
        assert combatant.at
        if (facing := self.facing_from(combatant, combatant.at, other)) not in ("", combatant.facing):
            self._turn(combatant, facing)

    def _turn(self, combatant: C, facing: str) -> None:
        for each in self.group(combatant):
            each.facing = facing

    def walk(self, mover: C, may_leave: bool = False, shuns: Sequence[Zone] = ()) -> Walk:
        """Return the moves that a combatant can make as everyone stands now, keeping out of the zones it `shuns`."""
        return Walk(self._index(mover), self._movement, self._position(mover, may_leave, shuns=shuns))

    def move_problem(self, mover: C, move: Move, pace: int, may_leave: bool = False) -> str:
        if move.target and not move.path:
            return f"on a map, {mover.name} needs a path in order to close with anyone"
        turning = self.step * move.turns
        return self.walk(mover, may_leave).problem(move.path, pace, turning, self._name_at, mover.name)

    def move(self, mover: C, move: Move) -> bool:
        way, group = (mover.square, *move.path), self.group(mover)
        leaves = not self._index(group[0]).board.holds(way[-1])
        self._turn(mover, move.face or self.grid.facing_after(way[0], mover.facing, move.path))
        for each in group:
            self._leave(each)
            each.at = way[-2] if leaves else way[-1]
            self._enter(each)
            self._note_move(each, self._around(self._bodies[each], group))
            if self.fight.zones:
                note_entering(self.fight, each, way)
        if self.fight.trails is not None:
            self.fight.trails.append((group, way[:-1] if leaves else way))
        return leaves

    def approach(self, mover: C, target: C, pace: int, rear: bool = False) -> Move | None:
        assert mover.at and target.at
        reach = pace // self.step + mover.size
        if self.grid.distance(mover.at, target.at) >= reach + target.size:
            return None
        position = self._position(mover, within=reach, shuns=self.fight.zones and self.hazards_known_to(mover))
        return self._find(mover, routing.move_beside, position, pace, target.footprint, target.facing if rear else "")

    def advance(self, mover: C, goal: C | Square, pace: int) -> Move | None:
        """Go round harmful zones. Where they bar the way, cross those that will never end, and wait for others."""
        hazards = self.hazards_known_to(mover) if self.fight.zones else []
        aim = pace, _footprint(goal), isinstance(goal, tuple)
        move = self._find(mover, routing.move_toward, self._position(mover, shuns=hazards), *aim)
        if hazards and not move and self._is_barred_by(hazards, mover, goal, aim):
            passing = [zone for zone in hazards if zone.rounds]
            move = self._find(mover, routing.move_toward, self._position(mover, shuns=passing), *aim)
        if move and (met := self.contacts(mover, move.path[-1])[0]) and goal not in met:
            return replace(move, face=self.facing_from(mover, move.path[-1], met[0]))
        return move

    def _is_barred_by(self, hazards: Sequence[Zone], mover: C, goal: C | Square, aim: tuple[object, ...]) -> bool:
        """Return whether it is the zones that keep a mover from a goal, and neither a crowd nor the ground."""
        alone = self._alone(mover)._replace(shunned=squares_of_zones(hazards))
        return self.can_reach(mover, goal) and not self._find(mover, routing.move_toward, alone, *aim)

    def retreat(self, mover: C, pace: int, may_leave: bool = False) -> Move:
        threats = sorted((each.square for each in self.enemies(mover)), key=partial(self.grid.distance, mover.square))
        position = self._position(mover, may_leave, shuns=self.hazards_known_to(mover))
        move = self._find(mover, fleeing.move_away, position, pace, tuple(threats[:_MOST_THREATS])) if threats else None
        return move or Move()

    def pushed(self, target: C, source: C | None, steps: int) -> Move | None:
        toward = self.facing_from(target, target.square, source) if source else ""
        away, way = self.grid.turned(toward or target.facing, len(self.grid.facings) // 2), [target.square]
        while len(way) <= steps and self._can_be_thrown(
            target, way[-1], ahead := shapes.step_toward(self.grid, way[-1], away)
        ):
            way.append(ahead)
        return Move(path=tuple(way[1:]), face=target.facing) if way[1:] else None

    def _can_be_thrown(self, target: C, here: Square, there: Square) -> bool:
        """Return whether no wall, closed door, obstacle, higher ground, edge or standing body stops a push."""
        terrain, group, top = self._terrain, self.group(target), self.height_after(target, here)
        return not any(
            not self.fight.map.holds(end)
            or terrain.barrier(start, end)
            or not self._closed.isdisjoint(terrain.doors(start, end))
            or (terrain.is_ledge(start, end) and self.height_of(end) > top)
            or any(each.standing and each not in group for each in self._occupants.get(end, ()))
            for start, end in zip(squares_filled(here, target.size), squares_filled(there, target.size), strict=True)
        )

    def way_out(self, mover: C, pace: int) -> Move | None:
        walk = self.walk(mover, shuns=self.hazards_known_to(mover))
        routes = (route for route in walk.search(pace=pace) if route.previous and walk.can_stop(route.end))
        return next((Move(path=route.path, face=mover.facing) for route in routes), None)

    def routes(self, mover: C, pace: int, may_leave: bool = False) -> dict[Square, Route]:
        return self.walk(mover, may_leave).routes(pace)

    def can_reach(self, mover: C, other: C | Square) -> bool:
        terrain = self._index(mover)
        return not terrain.is_divided or long_ways.is_reachable(
            terrain, self._alone(mover), self._place_on(mover, other)
        )

    def door_ahead(self, mover: C, goal: C | Square) -> Square | None:
        if not (self._closed and self.doors_beside(mover)):
            return None
        way = long_ways.long_way(self._index(mover), self._movement, self._alone(mover), self._place_on(mover, goal))
        return ahead if (ahead := next(way, None)) and self._closed_doors(mover, ahead) else None

    def _place_on(self, mover: C, goal: C | Square) -> Square:
        return routing.place_on(self._index(mover), _footprint(goal), mover.square)

    def doors_beside(self, combatant: C) -> list[Square]:
        near = self._index(combatant).neighbors[combatant.square]
        doors = {square: self._closed_doors(combatant, square) for square in near}
        return [square for square in doors if doors[square] and self._locked.isdisjoint(doors[square])]

    def open_doors(self, combatant: C, beyond: Square) -> int:
        self._turn(combatant, self.grid.facing_toward(combatant.square, beyond))
        doors = self._closed_doors(combatant, beyond)
        for door in doors:
            self.fight.board = self.fight.map.with_door(door, True)
        if doors:
            self._note_doors()
        return len(doors)

    def _closed_doors(self, combatant: C, beyond: Square) -> list[int]:
        return [door for door in self._index(combatant).doors(combatant.square, beyond) if door in self._closed]

    def _name_at(self, square: Square) -> str:
        return next(each.name for each in self._occupants[square] if each.standing)

    def _position(self, mover: C, may_leave: bool = False, within: int = 0, shuns: Sequence[Zone] = ()) -> Position:
        """Return where everyone stands for a mover. In a crowd, those not `within` so many steps may be left out."""
        (x, y), hostile, group = mover.square, self._hostile[mover.side], self.group(mover)
        enemies: list[Square] = []
        friends: list[Square] = []
        others: Iterable[C] = self._bodies
        if within and len(self._occupants) > (2 * within + 1) ** 2:
            near = product(range(x - within, x + within + 1), range(y - within, y + within + 1))
            others = [each for square in self._occupants.keys() & near for each in self._occupants[square]]
        for each in others:
            if each not in group and each.standing:
                (enemies if each.side in hostile else friends).extend(self._bodies[each])
        position = Position((x, y), frozenset(enemies), frozenset(friends), self._closed, self._locked, may_leave)
        if self._hostile_beside[mover]:
            position = position._replace(met=frozenset(at for each in self.engaged(mover) for at in self._bodies[each]))
        return position._replace(shunned=squares_of_zones(shuns)) if shuns else position

    def _alone(self, mover: C) -> Position:
        """Return a mover's position as if nobody else were there."""
        return Position(mover.square, closed=self._closed, locked=self._locked)

    def survey(self, mover: C, function: Callable[..., Any], *arguments: object) -> Any:
        """Return what a function makes of the ground and a mover's place on it, as if nobody else were there."""
        return self._index(mover).searches[(function, self._movement, self._alone(mover), *arguments)]

    def _find(self, mover: C, find: Callable[..., Move | None], position: Position, *arguments: object) -> Move | None:
        """Run a search for a move. Simulated fights repeat the same positions, so a small one remembers it."""
        if len(self._places) > _SMALL_FIGHT:
            return _run(self._index(mover), find, self._movement, position, arguments)
        move: Move | None = self._index(mover).searches[_run, find, self._movement, position, arguments]
        return move


def _footprint(thing: Combatant | Square) -> Footprint:
    return Footprint(thing) if isinstance(thing, tuple) else thing.footprint


def _run(
    terrain: TerrainIndex,
    find: Callable[..., Move | None],
    movement: Movement,
    position: Position,
    arguments: tuple[object, ...],
) -> Move | None:
    return find(Walk(terrain, movement, position), *arguments)
