"""A fight on squares: who stands where, and what follows from it."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from tiltyard.rules.core.engine.fight import C, Combatant, Fight
from tiltyard.rules.core.space.board import DOOR, OBSTRUCTED, PARTIAL_COVER, SOLID_COVER, Board
from tiltyard.rules.core.space.occupancy import Occupancy
from tiltyard.rules.core.space.paths import Walk
from tiltyard.rules.core.space.space import Move, Route, Space, without
from tiltyard.rules.core.space.squares import FACINGS, FEET, Square, facing_toward, feet_between, is_behind
from tiltyard.rules.core.space.terrain_index import _INTERNED, Path, Walks, feet_from
from tiltyard.rules.core.space.walls import BLOCKED, CLEAR

_SMALL_FIGHT = 12  # combatants; with more, a position hardly ever comes up twice
_MOST_THREATS = 6  # the nearest enemies, whom a retreat heeds


def square_of(thing: Combatant | Square) -> Square:
    square = thing if isinstance(thing, tuple) else thing.at
    assert square is not None, "everyone on a map has a square"
    return square


class MapSpace(Space[C]):
    def __init__(self, fight: Fight[C, Any], board: Board, long_diagonals: bool = False) -> None:
        self._nearest: dict[C, list[C]] = {}
        self._walks: dict[str, Walks] = {}  # by side
        self._take_ground(fight, board, long_diagonals)
        super().__init__(fight, mapped=True)

    def _take_ground(self, fight: Fight[C, Any], board: Board, long_diagonals: bool) -> None:
        self.ground = Occupancy(board, long_diagonals)
        for combatant in fight.in_order():
            assert combatant.at, "everyone on a map has a square"
            combatant.at = _INTERNED[combatant.at]
            self.ground.enter(combatant, combatant.at)

    def _shift(self) -> None:
        """The position has changed."""
        self._nearest.clear()
        self._walks.clear()

    def drop(self, combatant: C) -> None:
        super().drop(combatant)
        self._walks.clear()
        for each, enemies in self._nearest.items():
            if combatant in enemies:
                self._nearest[each] = without(enemies, combatant)

    def nearest_enemies(self, combatant: C) -> list[C]:
        if combatant not in self._nearest:
            feet_to, feet = feet_from(combatant.at, self.ground.long_diagonals), {}
            for enemy in self._enemies[combatant.side]:
                feet[enemy] = feet_to[enemy.at]
            self._nearest[combatant] = enemies = [*feet]
            enemies.sort(key=feet.__getitem__)
        return self._nearest[combatant]

    def _next_to(self, combatant: C) -> list[C]:
        assert combatant.at
        return self.ground.around(combatant.at)

    def can_touch(self, combatant: C, other: C | Square | None) -> bool:
        here, there = square_of(combatant), square_of(other or combatant)
        return here == there or there in self.ground.next_to(here)

    def at_rear(self, attacker: C, target: C) -> bool:
        assert attacker.at and target.at
        (x, y), (a, b), (across, down) = attacker.at, target.at, FACINGS[target.facing]
        is_in_front = (x - a) * across + (y - b) * down >= 0  # as most are, which is quickly seen
        return not is_in_front and is_behind(attacker.at, target.at, target.facing)

    def feet(self, one: C, other: C) -> int:
        return feet_from(one.at, self.ground.long_diagonals)[other.at]

    def face(self, combatant: C, other: C) -> None:
        assert combatant.at and other.at
        if combatant.at != other.at:
            combatant.facing = facing_toward(combatant.at, other.at)

    def problem(self, mover: C, move: Move, pace: int, may_leave: bool = False) -> str:
        if move.target and not move.path:
            return f"on a map, {mover.name} needs a path in order to close with anyone"
        return self._walk(mover, may_leave).problem(move.path, pace, FEET * move.turns)

    def move(self, mover: C, move: Move) -> bool:
        ground, start = self.ground, mover.at
        assert start
        squares = (start,) + move.path  # noqa: RUF005 - unpacking takes twice as long
        mover.facing = move.face or (facing_toward(*squares[-2:]) if move.path else mover.facing)
        leaves = not ground.board.holds(squares[-1])
        ground.leave(mover, start)
        mover.at = end = squares[-2] if leaves else squares[-1]
        ground.enter(mover, end)
        self._moved(mover)
        self._shift()
        return leaves

    def approach(self, mover: C, target: C, pace: int, rear: bool = False) -> Move | None:
        here, there = mover.at, target.at
        assert here and there
        if feet_from(here, False)[there] > pace + FEET:
            return None
        return self._recall(mover, _approach, there, pace, target.facing if rear else "")

    def advance(self, mover: C, goal: C | Square, pace: int) -> Move | None:
        there = square_of(goal)
        move = self._recall(mover, _advance, there, pace, isinstance(goal, tuple))
        if move and (met := self.contacts(mover, move.path[-1])[0]) and goal not in met:
            return _facing(square_of(mover), move.path, square_of(met[0]))
        return move

    def retreat(self, mover: C, pace: int, may_leave: bool = False) -> Move:
        here = square_of(mover)
        threats = sorted(map(square_of, self.enemies(mover)), key=feet_from(here, False).__getitem__)[:_MOST_THREATS]
        return (self._recall(mover, _retreat, tuple(threats), pace, may_leave) if threats else None) or Move()

    def routes(self, mover: C, pace: int, may_leave: bool = False) -> dict[Square, Route]:
        return self._walk(mover, may_leave).routes(pace)

    def contacts(self, mover: C, square: Square) -> tuple[list[C], list[C]]:
        hostile = self.hostile[mover.side]
        met = [other for other in self.ground.around(square) if other.side in hostile and other.standing]
        met.sort(key=self._place_of)
        return met, [other for other in met if is_behind(square, square_of(other), other.facing)]

    def steps_on(self, terrain: str, mover: C, move: Move) -> int:
        steps, painted = 0, self.ground.terrain
        if terrain in self.ground.board.terrain:
            for here, there in pairwise((square_of(mover), *move.path)):
                steps += terrain in painted.get(here, ()) or terrain in painted.get(there, ())
        return steps

    def nearest_pass(self, mover: C, move: Move, other: C) -> int:
        squares = (square_of(mover), *move.path)
        return min(feet_between(square, square_of(other), self.ground.long_diagonals) for square in squares)

    def terrain_at(self, combatant: C) -> Sequence[str]:
        return self.ground.terrain.get(square_of(combatant), ())

    def cover_near(self, combatant: C, move: Move) -> tuple[str, Square] | None:
        end = move.path[-1] if move.path else square_of(combatant)
        enemies = [square_of(enemy) for enemy in self.enemies(combatant)]
        found = [
            (cover, square)
            for terrain, cover in ((SOLID_COVER, SOLID_COVER), (OBSTRUCTED, SOLID_COVER), (PARTIAL_COVER,) * 2)
            for square in self.ground.next_to(end)
            if terrain in self.ground.terrain.get(square, ())
        ]
        return max(found, key=lambda each: sum(_between(each[1], end, at) for at in enemies), default=None)

    def screens(self, cover: Square, target: C, shooter: C) -> bool:
        return _between(cover, square_of(target), square_of(shooter))

    def in_line_of_fire(self, shooter: C, targets: list[C]) -> list[C]:
        return self._unblocked(shooter, targets) if self.ground.walls else targets

    def _unblocked(self, shooter: C, targets: list[C]) -> list[C]:
        return [target for target in targets if self.line_of_fire(shooter, target) != BLOCKED]

    def line_of_fire(self, shooter: C, target: C) -> int:
        walls = self.ground.walls
        return walls.line_of_fire(self.ground.board, square_of(shooter), square_of(target)) if walls else CLEAR

    def can_reach(self, mover: C, other: C) -> bool:
        return not self.ground.walls or square_of(other) in (mover.at, *self._way(mover, other)[-1:])

    def door_ahead(self, mover: C, goal: C) -> Square | None:
        way = self._way(mover, goal) if self.ground.closed else ()
        return way[0] if way and self.ground.shut(square_of(mover), way[0]) else None

    def doors_beside(self, combatant: C) -> list[Square]:
        ground, here = self.ground, square_of(combatant)
        if not ground.closed:
            return []
        found = {square: ground.shut(here, square) for square in ground.lie.neighbors[here]}
        kinds = {square: {ground.board.doors[door].kind for door in doors} for square, doors in found.items()}
        return [square for square in found if kinds[square] == {DOOR}]

    def open_door(self, combatant: C, beyond: Square) -> None:
        board = self.ground.board
        for door in self.ground.shut(square_of(combatant), beyond):
            board = board.with_door(door, True)
        self.fight.board = board
        combatant.facing = facing_toward(square_of(combatant), beyond)
        self._take_ground(self.fight, board, self.ground.long_diagonals)
        self._rejoin(self.fight.combatants.values())
        self._shift()

    def _way(self, mover: C, goal: C) -> tuple[Square, ...]:
        return self.ground.way(square_of(mover), square_of(goal))

    def _recall(self, mover: C, search: Callable[..., Move | None], aim: object, pace: int, how: object) -> Move | None:
        """A search depends only on the map and on who stands where, and simulated fights repeat the same positions."""
        if mover.side not in self._walks:
            self._walks[mover.side] = self._walks_known(self.hostile[mover.side])
        walks, key = self._walks[mover.side], (mover.at, search, aim, pace, how)
        try:
            move: Move | None = walks[key]
        except KeyError:
            move = walks[key] = search(self._walk(mover), aim, pace, how)
        return move

    def _walks_known(self, hostile: set[str]) -> Walks:
        ground, everyone = self.ground, self.fight.combatants.values()
        if len(everyone) > _SMALL_FIGHT or ground.board.doors:
            return {}
        known, enemies, others = ground.lie.positions(), 0, 0
        for each in everyone:
            if each.standing and each.side in hostile:
                enemies |= known.bits[each.at]
            elif each.standing:
                others |= known.bits[each.at]
        return known.walks.setdefault((enemies, others, ground.long_diagonals), {})

    def _walk(self, mover: C, may_leave: bool = False) -> Walk:
        return Walk(self.ground, mover, square_of(mover), {each.at: each for each in self.enemies(mover)}, may_leave)


def _approach(walk: Walk, there: Square, pace: int, behind: str) -> Move | None:
    path = walk.reach(there, pace, behind)
    return None if path is None else _facing(walk.start, path, there)


def _advance(walk: Walk, there: Square, pace: int, onto: bool) -> Move | None:
    path = walk.toward(there, pace, onto)
    return _facing(walk.start, path, there) if path else None


def _retreat(walk: Walk, threats: tuple[Square, ...], pace: int, may_leave: bool) -> Move:
    walk.may_leave = may_leave
    return Move(path=walk.away(threats, pace))


def _facing(start: Square, path: Path, there: Square) -> Move:
    end = path[-1] if path else start
    return Move(path=path, face="" if end == there else facing_toward(end, there))


def _between(cover: Square, target: Square, shooter: Square) -> bool:
    return sum((cover[axis] - target[axis]) * (shooter[axis] - target[axis]) for axis in (0, 1)) > 0
