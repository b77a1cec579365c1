"""The field of battle. Rules ask it who is Engaged, how far and where they can go; they never read coordinates."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Generic, NamedTuple

from tiltyard.rules.core.engine.fight import C, Fight
from tiltyard.rules.core.engine.lineup import ALLIED, HOSTILE
from tiltyard.rules.core.schema.fields import Among, Flag, Many, Number, Pick, Place, declare
from tiltyard.rules.core.space.squares import FACING_NAMES, Square
from tiltyard.rules.core.space.walls import CLEAR


@dataclass(slots=True, kw_only=True)
class Move:
    """On a map, the squares entered. Without one, whom the mover closes with, if anyone."""

    path: tuple[Square, ...] = declare(Many("Path", Place("Square"), most=200))
    face: str = declare(Pick("Face", {"": "The way of the last step", **FACING_NAMES}))
    turns: int = declare(Number("Further turns", 0, 8, help="Each change of facing after the free one costs 5′."))
    target: str = declare(Among("Target", "combatants", blank="Nobody"))
    rear: bool = declare(Flag("At their rear"))


class Route(NamedTuple):
    path: tuple[Square, ...]
    cost: int


class Space(ABC, Generic[C]):
    """Who is Engaged is asked far more often than it changes, so the field keeps the answers.

    It is told of each `move` and `drop`, and any other change to the fight calls for a new field. A list or a move
    that it gives is not to be changed, and the field never changes one either.
    """

    def __init__(self, fight: Fight[C, Any], mapped: bool = False) -> None:
        self.fight, self.mapped = fight, mapped
        self.hostile, self.allied = _stances(fight)
        everyone = fight.in_order()
        self.neighbors: dict[C, list[C]] = {}  # everyone next to each, in any state, and in the fight's order
        self.engagements: dict[C, list[C]] = {}  # the standing enemies among those; the keys too are in order
        self._enemies: dict[str, list[C]] = {}  # by side
        for side, hostile in self.hostile.items():
            self._enemies[side] = [other for other in everyone if other.side in hostile and other.standing]
        self._place_of = dict(zip(everyone, count())).__getitem__
        self._rejoin(everyone)

    def beside(self, combatant: C) -> list[C]:
        return self.neighbors.get(combatant, [])

    def engaged(self, combatant: C) -> list[C]:
        """The standing enemies beside them, in the fight's order."""
        return self.engagements.get(combatant, [])

    def drop(self, combatant: C) -> None:
        """They have just ceased to be standing."""
        for side, enemies in self._enemies.items():
            if combatant in enemies:
                self._enemies[side] = without(enemies, combatant)
        for foe in self.neighbors[combatant]:
            if combatant in self.engagements[foe]:
                self.engagements[foe] = without(self.engagements[foe], combatant)

    def enemies(self, combatant: C) -> list[C]:
        """Every standing enemy, in the fight's order."""
        return self._enemies[combatant.side]

    def nearest_enemies(self, combatant: C) -> list[C]:
        """Every standing enemy: nearest first, and then in the fight's order."""
        return sorted(self.enemies(combatant), key=partial(self.feet, combatant))

    def allies_beside(self, combatant: C, of: C) -> list[C]:
        """The standing allies of `of` who are beside `combatant`."""
        allied, found = self.allied[of.side], []
        for other in self.neighbors.get(combatant, ()):
            if other.side in allied and other.standing and other is not of:
                found.append(other)
        return found

    def _rejoin(self, combatants: Iterable[C]) -> None:
        for each in combatants:
            self._surround(each, self._next_to(each))

    def _moved(self, mover: C) -> None:
        for other in self.neighbors[mover]:
            self._surround(other, without(self.neighbors[other], mover))
        self._surround(mover, self._next_to(mover))
        for other in self.neighbors[mover]:
            self._surround(other, [*self.neighbors[other], mover])

    def _surround(self, combatant: C, near: list[C]) -> None:
        if len(near) > 1:
            near.sort(key=self._place_of)
        self.neighbors[combatant] = near
        self.engagements[combatant] = foes = []
        hostile = self.hostile[combatant.side]
        for other in near:
            if other.side in hostile and other.standing:
                foes.append(other)

    @abstractmethod
    def _next_to(self, combatant: C) -> list[C]:
        """A new list of their neighbors, in any order."""

    @abstractmethod
    def can_touch(self, combatant: C, other: C | Square | None) -> bool: ...

    @abstractmethod
    def at_rear(self, attacker: C, target: C) -> bool: ...

    @abstractmethod
    def feet(self, one: C, other: C) -> int: ...

    @abstractmethod
    def face(self, combatant: C, other: C) -> None: ...

    @abstractmethod
    def problem(self, mover: C, move: Move, pace: int, may_leave: bool = False) -> str:
        """Why the move cannot be made, or nothing. Enemies beside the mover at its start don't stop it."""

    @abstractmethod
    def move(self, mover: C, move: Move) -> bool:
        """Make a legal move. True if it took them off the field."""

    @abstractmethod
    def approach(self, mover: C, target: C, pace: int, rear: bool = False) -> Move | None:
        """A move that ends beside the target, at their rear if so asked. None if there is none."""

    @abstractmethod
    def advance(self, mover: C, goal: C | Square, pace: int) -> Move | None:
        """A move that gets nearer to the goal. None if there is none."""

    @abstractmethod
    def retreat(self, mover: C, pace: int, may_leave: bool = False) -> Move:
        """The move that gets farthest from the enemy."""

    def note_range(self, one: C, other: C, feet: int) -> None:
        """The GM says how far apart they are. A map knows better."""

    def routes(self, mover: C, pace: int, may_leave: bool = False) -> dict[Square, Route]:
        """Every square that they could stop on."""
        return {}

    def contacts(self, mover: C, square: Square) -> tuple[list[C], list[C]]:
        """Whom they would Engage from a square, and whose rear it is."""
        return [], []

    def steps_on(self, terrain: str, mover: C, move: Move) -> int:
        """How many of a move's steps begin or end on that terrain."""
        return 0

    def nearest_pass(self, mover: C, move: Move, other: C) -> int:
        """The fewest feet between them at any point of a move."""
        return self.feet(mover, other)

    def terrain_at(self, combatant: C) -> Sequence[str]:
        return ()

    def cover_near(self, combatant: C, move: Move) -> tuple[str, Square] | None:
        """The best cover beside where the move ends."""
        return None

    def screens(self, cover: Square, target: C, shooter: C) -> bool:
        """Whether cover on that square is on the shooter's side of the target."""
        return True

    def in_line_of_fire(self, shooter: C, targets: list[C]) -> list[C]:
        """Those of them whom no wall or door hides altogether."""
        return targets

    def line_of_fire(self, shooter: C, target: C) -> int:
        """What walls and doors do to a shot: CLEAR, SCREENED or BLOCKED."""
        return CLEAR

    def can_reach(self, mover: C, other: C) -> bool:
        """Whether walls leave any way to them, however long, if doors are opened."""
        return True

    def door_ahead(self, mover: C, goal: C) -> Square | None:
        """If the next step toward them is through a closed door, the square beyond it."""
        return None

    def doors_beside(self, combatant: C) -> list[Square]:
        """The neighboring squares that lie beyond a closed door which they could open."""
        return []

    def open_door(self, combatant: C, beyond: Square) -> None:
        raise NotImplementedError


def _stances(fight: Fight[C, Any]) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The sides that are hostile to each side, and those that are allied with it."""
    hostile: dict[str, set[str]] = {}
    allied: dict[str, set[str]] = {}
    for one in fight.sides:
        hostile[one], allied[one] = set(), {one}
        for other in fight.sides:
            if other != one and (stance := fight.stance(one, other)) in (HOSTILE, ALLIED):
                (hostile if stance == HOSTILE else allied)[one].add(other)
    return hostile, allied


def without(combatants: list[C], one: C) -> list[C]:
    rest = combatants.copy()
    rest.remove(one)
    return rest
