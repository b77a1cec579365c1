"""A fight on a map of squares or hexes: who stands where, and what follows from it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, product, starmap
from typing import Any

from tiltyard.rules.core.engine.fight import C, Fight
from tiltyard.rules.core.engine.zones import note_entering
from tiltyard.rules.core.schema.results import BURST, Area, Zone
from tiltyard.rules.core.space import long_ways, routing, shapes
from tiltyard.rules.core.space.aimed_area import AimedArea, squares_of_zones, with_zones
from tiltyard.rules.core.space.board import Bounds
from tiltyard.rules.core.space.paths import Route
from tiltyard.rules.core.space.space import Move, Space
from tiltyard.rules.core.space.squares import Square, long_distance
from tiltyard.rules.core.space.terrain_index import TerrainIndex, terrain_index_of
from tiltyard.rules.core.space.walking import Movement, Position, Walk
from tiltyard.rules.core.space.walls import CLEAR

_SMALL_FIGHT = 12  # combatants; with more, a position hardly ever comes up twice
_OPEN_GROUND = Bounds(-20, -20, 41, 41)  # where the edges are on a map that has none
_MOST_THREATS = 6  # the nearest enemies, whom a retreat heeds


class MapSpace(Space[C]):
    """The space of a fight on a board. Distance, contact and lines of fire all follow from `squares_of`."""

    mapped = True

    def __init__(self, fight: Fight[C, Any], movement: Movement) -> None:
        super().__init__(fight)
        self._movement, self.grid, self.step = movement, movement.grid, movement.step
        self._steps_between = long_distance if movement.long_diagonals else movement.grid.distance
        self._terrain = terrain_index_of(with_zones(fight.map, fight.zones), movement.grid)
        self._occupants: dict[Square, list[C]] = {}
        self._bodies: dict[Any, tuple[Square, ...]] = {}
        for combatant in self._places:
            self._enter(combatant)
        self._note_doors()

    def squares_of(self, thing: C | Square) -> tuple[Square, ...]:
        """Return the squares that a combatant's body fills. A square stands for itself."""
        return (thing if isinstance(thing, tuple) else thing.square,)

    def distance(self, one: C | Square, other: C | Square) -> int:
        ones, others = self._bodies.get(one) or self.squares_of(one), self._bodies.get(other) or self.squares_of(other)
        if len(ones) == len(others) == 1:
            return self.step * self._steps_between(ones[0], others[0])
        return min(starmap(self.distance, product(ones, others)))

    def distance_to_edge(self, edge: str, thing: C | Square) -> int:
        """Return the number of steps to the map's "n", "e", "s" or "w" edge."""
        bounds, (x, y) = self.fight.map.bounds or _OPEN_GROUND, self.squares_of(thing)[0]
        west, north = x - bounds.left, y - bounds.top
        return max(0, {"w": west, "n": north, "e": bounds.width - 1 - west, "s": bounds.height - 1 - north}[edge])

    def at_rear(self, attacker: C, target: C) -> bool:
        assert attacker.at and target.at
        return self.grid.is_behind(attacker.at, target.at, target.facing)

    def notches_off(self, combatant: C, other: C | Square) -> int:
        """Return how many of the grid's facings lie between the way that a combatant faces and the other."""
        return self.grid.notches_off(combatant.square, combatant.facing, self.squares_of(other)[0])

    def can_touch(self, combatant: C, other: C | Square | None) -> bool:
        return not {*self.squares_around(combatant)}.isdisjoint(self.squares_of(other or combatant))

    def contacts(self, mover: C, square: Square) -> tuple[list[C], list[C]]:
        met = [other for other in self._around((square,), mover) if other.standing and self.is_hostile(mover, other)]
        met.sort(key=self._places.__getitem__)
        return met, [other for other in met if self.grid.is_behind(square, other.square, other.facing)]

    def terrain_at(self, combatant: C) -> Sequence[str]:
        return [kind for square in self.squares_of(combatant) for kind in self._terrain.kinds.get(square, ())]

    def steps_on(self, terrain: str, mover: C, move: Move) -> int:
        if terrain not in self.fight.map.terrain:
            return 0
        is_on = [terrain in self._terrain.kinds.get(square, ()) for square in (mover.square, *move.path)]
        return sum(map(any, pairwise(is_on)))

    def terrain_beside(self, terrain: str, mover: C, move: Move) -> list[Square]:
        near = self._terrain.open_neighbors((mover.square, *move.path)[-1], self._closed)
        return [square for square in near if terrain in self._terrain.kinds.get(square, ())]

    def screens(self, cover: Square, target: C | Square, shooter: C) -> bool:
        at = self.squares_of(target)[0]
        return sum((cover[axis] - at[axis]) * (shooter.square[axis] - at[axis]) for axis in (0, 1)) > 0

    def line_of_fire(self, shooter: C | Square, target: C | Square) -> int:
        if not (walls := self._terrain.walls):
            return CLEAR
        board, targets = self.fight.map, self.squares_of(target)
        return min(walls.line_of_fire(board, here, there) for here in self.squares_of(shooter) for there in targets)

    def _is_in_the_way(self, zone: Zone, one: C, other: C) -> bool:
        return any(shapes.is_between(self.grid, one.square, other.square, square) for square in zone.squares)

    def aim(self, area: Area, user: C, at: Square | None) -> AimedArea:
        """Return an area that is aimed at a square. With none, a burst is around its user and the others run ahead."""
        if at is None or (at == user.square and area.shape != BURST):
            at = user.square if area.shape == BURST else shapes.step_toward(self.grid, user.square, user.facing)
        return AimedArea(self, area, user.square, at)

    def squares_around(self, combatant: C) -> list[Square]:
        own = self.squares_of(combatant)
        return [*own, *(near for square in own for near in self._terrain.open_neighbors(square, self._closed))]

    def face(self, combatant: C, other: C) -> None:
        if combatant.at and other.at and combatant.at != other.at:
            combatant.facing = self.grid.facing_toward(combatant.at, other.at)

    def walk(self, mover: C, may_leave: bool = False, shuns: Sequence[Zone] = ()) -> Walk:
        """Return the moves that a combatant can make as everyone stands now, keeping out of the zones it `shuns`."""
        return Walk(self._terrain, self._movement, self._position(mover, may_leave, shuns=shuns))

    def move_problem(self, mover: C, move: Move, pace: int, may_leave: bool = False) -> str:
        if move.target and not move.path:
            return f"on a map, {mover.name} needs a path in order to close with anyone"
        turning = self.step * move.turns
        return self.walk(mover, may_leave).problem(move.path, pace, turning, self._name_at, mover.name)

    def move(self, mover: C, move: Move) -> bool:
        way = (mover.square, *move.path)
        leaves = not self.fight.map.holds(way[-1])
        mover.facing = move.face or self.grid.facing_after(mover.square, mover.facing, move.path)
        self._leave(mover)
        mover.at = way[-2] if leaves else way[-1]
        self._enter(mover)
        self._note_move(mover, self._around(self._bodies[mover], mover))
        if self.fight.zones:
            note_entering(self.fight, mover, way)
        return leaves

    def approach(self, mover: C, target: C, pace: int, rear: bool = False) -> Move | None:
        assert mover.at and target.at
        reach = pace // self.step + 1
        if self.grid.distance(mover.at, target.at) > reach:
            return None
        position = self._position(mover, within=reach, shuns=self.fight.zones and self.hazards_known_to(mover))
        return self._find(routing.move_beside, position, pace, target.at, target.facing if rear else "")

    def advance(self, mover: C, goal: C | Square, pace: int) -> Move | None:
        """Go round harmful zones. Where that gets no nearer, cross those that will never end, and wait for others."""
        hazards = self.hazards_known_to(mover) if self.fight.zones else []
        aim = pace, self.squares_of(goal)[0], isinstance(goal, tuple)
        move = self._find(routing.move_toward, self._position(mover, shuns=hazards), *aim)
        if hazards and not move:
            passing = [zone for zone in hazards if zone.rounds]
            move = self._find(routing.move_toward, self._position(mover, shuns=passing), *aim)
        if move and (met := self.contacts(mover, move.path[-1])[0]) and goal not in met:
            return replace(move, face=self.grid.facing_toward(move.path[-1], met[0].square))
        return move

    def retreat(self, mover: C, pace: int, may_leave: bool = False) -> Move:
        threats = sorted((each.square for each in self.enemies(mover)), key=partial(self.grid.distance, mover.square))
        position = self._position(mover, may_leave, shuns=self.hazards_known_to(mover))
        move = self._find(routing.move_away, position, pace, tuple(threats[:_MOST_THREATS])) if threats else None
        return move or Move()

    def pushed(self, target: C, source: C | None, steps: int) -> Move | None:
        backward = self.grid.turned(target.facing, len(self.grid.facings) // 2)
        away = self.grid.facing_toward(source.square, target.square) if source and source.at != target.at else backward
        way = [target.square]
        while len(way) <= steps and self._is_open(way[-1], ahead := shapes.step_toward(self.grid, way[-1], away)):
            way.append(ahead)
        return Move(path=tuple(way[1:]), face=target.facing) if way[1:] else None

    def _is_open(self, here: Square, there: Square) -> bool:
        """Return whether no wall, closed door, obstacle, edge or standing body stops a step."""
        is_taken = any(each.standing for each in self._occupants.get(there, ()))
        is_parted = there not in self._terrain.open_neighbors(here, self._closed) or self._terrain.obstacle(here, there)
        return self.fight.map.holds(there) and not (is_taken or is_parted)

    def way_out(self, mover: C, pace: int) -> Move | None:
        walk = self.walk(mover, shuns=self.hazards_known_to(mover))
        routes = (route for route in walk.search(pace=pace) if route.previous and walk.can_stop(route.end))
        return next((Move(path=route.path, face=mover.facing) for route in routes), None)

    def routes(self, mover: C, pace: int, may_leave: bool = False) -> dict[Square, Route]:
        return self.walk(mover, may_leave).routes(pace)

    def nearest_pass(self, mover: C, move: Move, other: C) -> int:
        return min(self.distance(square, other) for square in (mover.square, *move.path))

    def can_reach(self, mover: C, other: C) -> bool:
        return not self._terrain.walls or long_ways.is_reachable(self._terrain, self._alone(mover), other.square)

    def door_ahead(self, mover: C, goal: C) -> Square | None:
        if not (self._closed and self.doors_beside(mover)):
            return None
        ahead = next(long_ways.long_way(self._terrain, self._movement, self._alone(mover), goal.square), None)
        return ahead if ahead and self._closed_doors(mover, ahead) else None

    def doors_beside(self, combatant: C) -> list[Square]:
        doors = {square: self._closed_doors(combatant, square) for square in self._terrain.neighbors[combatant.square]}
        return [square for square in doors if doors[square] and self._locked.isdisjoint(doors[square])]

    def open_doors(self, combatant: C, beyond: Square) -> int:
        combatant.facing = self.grid.facing_toward(combatant.square, beyond)
        doors = self._closed_doors(combatant, beyond)
        for door in doors:
            self.fight.board = self.fight.map.with_door(door, True)
        if doors:
            self._note_doors()
        return len(doors)

    def _note_doors(self) -> None:
        doors = self.fight.map.doors
        self._closed = frozenset(number for number, door in enumerate(doors) if not door.open)
        self._locked = frozenset(number for number in self._closed if doors[number].kind not in self._movement.opens)
        for combatant, body in self._bodies.items():
            self._set_beside(combatant, self._around(body, combatant))

    def _closed_doors(self, combatant: C, beyond: Square) -> list[int]:
        return [door for door in self._terrain.doors(combatant.square, beyond) if door in self._closed]

    def _enter(self, combatant: C) -> None:
        self._bodies[combatant] = self.squares_of(combatant)
        for square in self._bodies[combatant]:
            self._occupants.setdefault(square, []).append(combatant)

    def _leave(self, combatant: C) -> None:
        for square in self._bodies.pop(combatant):
            self._occupants[square].remove(combatant)
            if not self._occupants[square]:
                del self._occupants[square]

    def _around(self, body: Sequence[Square], but: C) -> list[C]:
        """Return everyone else who is next to any of a body's squares."""
        occupants, found = self._occupants, []
        for square in body:
            for near in self._terrain.open_neighbors(square, self._closed):
                if near in occupants:
                    for each in occupants[near]:
                        if each is not but and each not in found:
                            found.append(each)
        return found

    def _name_at(self, square: Square) -> str:
        return next(each.name for each in self._occupants[square] if each.standing)

    def _position(self, mover: C, may_leave: bool = False, within: int = 0, shuns: Sequence[Zone] = ()) -> Position:
        """Return where everyone stands for a mover. In a crowd, those not `within` so many steps may be left out."""
        (x, y), hostile = mover.square, self._hostile[mover.side]
        enemies: list[Square] = []
        friends: list[Square] = []
        squares: Iterable[Square] = self._occupants
        if within and len(self._occupants) > (2 * within + 1) ** 2:
            squares = self._occupants.keys() & product(
                range(x - within, x + within + 1), range(y - within, y + within + 1)
            )
        for square in squares:
            for each in self._occupants[square]:
                if each is not mover and each.standing:
                    (enemies if each.side in hostile else friends).append(square)
        position = Position((x, y), frozenset(enemies), frozenset(friends), self._closed, self._locked, may_leave)
        return position._replace(shunned=squares_of_zones(shuns)) if shuns else position

    def _alone(self, mover: C) -> Position:
        """Return a mover's position as if nobody else were there."""
        return Position(mover.square, closed=self._closed, locked=self._locked)

    def _find(self, find: Callable[..., Move | None], position: Position, *arguments: object) -> Move | None:
        """Run one of `routing`'s searches. Simulated fights repeat the same positions, so a small one remembers it."""
        if len(self._places) > _SMALL_FIGHT:
            return _run(self._terrain, find, self._movement, position, arguments)
        move: Move | None = self._terrain.searches[_run, find, self._movement, position, arguments]
        return move


def _run(
    terrain: TerrainIndex,
    find: Callable[..., Move | None],
    movement: Movement,
    position: Position,
    arguments: tuple[object, ...],
) -> Move | None:
    return find(Walk(terrain, movement, position), *arguments)
