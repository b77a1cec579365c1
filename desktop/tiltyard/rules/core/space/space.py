"""The space that a fight takes place in. Rules ask it who is where; they never work with coordinates."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from tiltyard.rules.core.engine.cached import cached_attribute
from tiltyard.rules.core.engine.fight import C, Fight
from tiltyard.rules.core.engine.improvising.zones import is_in
from tiltyard.rules.core.engine.lineup import ALLIED, HOSTILE
from tiltyard.rules.core.engine.riding import groups_of
from tiltyard.rules.core.schema.fields import Among, Flag, Many, Number, Pick, Place, declare
from tiltyard.rules.core.schema.results import Zone
from tiltyard.rules.core.space.board import LIT
from tiltyard.rules.core.space.pathfinding.paths import Path, Route
from tiltyard.rules.core.space.squares import FACING_NAMES, Square
from tiltyard.rules.core.space.walls import CLEAR


@dataclass(frozen=True, slots=True, kw_only=True)
class Move:
    """On a map, the squares entered. Without one, whom the mover closes with, if anyone."""

    path: Path = declare(Many("Path", Place("Square"), most=200))
    face: str = declare(Pick("Face", {"": "The way of the last step", **FACING_NAMES}))
    turns: int = declare(Number("Further turns", 0, 8, help="Each change of facing after the free one costs 5′."))
    target: str = declare(Among("Target", "combatants", blank="Nobody"))
    rear: bool = declare(Flag("At their rear"))


class Space(ABC, Generic[C]):
    """Answers questions of distance, contact, sight and movement, with a map or without one.

    It reads who is standing afresh for each answer. It remembers only what follows from where everyone is, so a
    step moves people through it and in no other way. Its lists are in the fight's order, and must not be changed.
    """

    mapped: ClassVar[bool]

    def __init__(self, fight: Fight[C, Any]) -> None:
        self.fight = fight
        self._places = {each: place for place, each in enumerate(fight.in_order())}
        self._hostile = {one: fight.sides_that_are(HOSTILE, to=one) for one in fight.sides}
        self._allied = {one: fight.sides_that_are(ALLIED, to=one) for one in fight.sides}
        self._opposed = {
            side: [each for each in self._places if each.side in self._hostile[side]] for side in fight.sides
        }
        self._groups = groups_of(self._places)
        self.watching = [side for side in fight.sides.values() if side.by_sight and self.mapped]
        self._beside: dict[C, list[C]] = {}
        self._hostile_beside: dict[C, list[C]] = {}
        self._hostile_by_distance: dict[C, list[C]] = {}

    @cached_attribute
    def patrollers(self) -> list[Any]:
        """Those who have a patrol. Only a side that knows no more than it sees walks them."""
        everyone: list[Any] = [each for each in self._places if self.fight.sides[each.side] in self.watching]
        return [each for each in everyone if each.patrol]

    # Sides

    def is_hostile(self, one: C, other: C) -> bool:
        return other.side in self._hostile[one.side]

    def is_allied(self, one: C, other: C) -> bool:
        return other.side in self._allied[one.side]

    def enemies(self, combatant: C) -> list[C]:
        """Return every standing enemy."""
        return _standing(self._opposed[combatant.side])

    def allies(self, combatant: C) -> list[C]:
        """Return every standing ally."""
        allied = self._allied[combatant.side]
        return [other for other in self._places if other.side in allied and other.standing and other is not combatant]

    def nearest_enemies(self, combatant: C) -> list[C]:
        """Return every standing enemy, nearest first."""
        if combatant not in self._hostile_by_distance:
            distances = {each: self.distance(combatant, each) for each in self._opposed[combatant.side]}
            self._hostile_by_distance[combatant] = sorted(distances, key=distances.__getitem__)
        return _standing(self._hostile_by_distance[combatant])

    def group(self, combatant: C) -> tuple[C, ...]:
        """Return a combatant with their mount, rider and load. The one on foot is first."""
        return self._groups.get(combatant) or (combatant,)

    def is_ridden(self, combatant: C) -> bool:
        return combatant in self._groups and any(each.rides == combatant.id for each in self._groups[combatant])

    # Contact

    def beside(self, combatant: C) -> list[C]:
        """Return everyone who is next to a combatant, in any state, but not those who move with them."""
        return self._beside.get(combatant, [])

    def engaged(self, combatant: C) -> list[C]:
        """Return the standing enemies who are next to a combatant."""
        found = []
        for foe in self._hostile_beside.get(combatant, ()):
            if foe.standing:
                found.append(foe)
        return found

    def is_engaged(self, combatant: C) -> bool:
        for foe in self._hostile_beside[combatant]:  # noqa: SIM110 - any() takes twice as long, and this is asked most
            if foe.standing:
                return True
        return False

    def allies_beside(self, combatant: C, of: C) -> list[C]:
        """Return the standing allies of `of` who are next to `combatant`."""
        allied, found = self._allied[of.side], []
        for other in self._beside.get(combatant, ()):
            if other.side in allied and other is not of and other.standing:
                found.append(other)
        return found

    def _set_beside(self, combatant: C, neighbors: list[C]) -> None:
        """Note who is next to a combatant from now on."""
        if len(neighbors) > 1:
            neighbors.sort(key=self._places.__getitem__)
        self._beside[combatant] = neighbors
        self._hostile_beside[combatant] = foes = []
        for each in neighbors:
            if each.side in self._hostile[combatant.side]:
                foes.append(each)

    def _note_move(self, mover: C, neighbors: list[C]) -> None:
        """Note that a combatant has moved, and is now next to these."""
        for other in self._beside[mover]:
            self._set_beside(other, [each for each in self._beside[other] if each is not mover])
        for other in neighbors:
            self._set_beside(other, [*self._beside[other], mover])
        self._set_beside(mover, neighbors)
        self._hostile_by_distance.clear()

    @abstractmethod
    def distance(self, one: C, other: C) -> int:
        """Return how far apart two combatants are, in the game's unit."""

    @abstractmethod
    def at_rear(self, attacker: C, target: C) -> bool:
        """Return whether the attacker is behind the target."""

    def can_touch(self, combatant: C, other: C | Square | None) -> bool:
        """Return whether someone, or a thing on a square, is within arm's reach."""
        return True

    def contacts(self, mover: C, square: Square) -> tuple[list[C], list[C]]:
        """Return whom the mover would Engage from a square, and those of them whose rear it is."""
        return [], []

    def facing_from(self, mover: C, square: Square, other: C) -> str:
        """Return the way that the mover would face from a square in order to face another."""
        return ""

    # Ground and sight. Without a map there is none to heed.

    def terrain_at(self, thing: C | Square) -> Sequence[str]:
        assert not isinstance(thing, tuple)
        return [LIT for zone in self.fight.zones if zone.lit and not zone.hidden and is_in(zone, thing)]

    def height_of(self, thing: C | Square) -> int:
        """Return the height in feet of the ground under someone. A large body is on the highest that it fills."""
        return 0

    def rise(self, one: C, other: C) -> int:
        """Return how many feet higher one stands than the other. Lower is negative."""
        return 0

    def height_after(self, mover: C, square: Square) -> int:
        """Return the height that a mover would be at on a square."""
        return 0

    def drops(self, mover: C, move: Move) -> list[int]:
        """Return how many feet a move falls at each ledge that it goes over."""
        return []

    def steps_on(self, terrain: str, mover: C, move: Move) -> int:
        """Return how many of a move's steps begin or end on that terrain."""
        return 0

    def terrain_beside(self, terrain: str, mover: C, move: Move) -> list[Square]:
        """Return the squares of that terrain that are next to where a move ends."""
        return []

    def screens(self, cover: Square, target: C | Square, shooter: C) -> bool:
        """Return whether a square is on the shooter's side of the target."""
        return True

    def line_of_fire(self, shooter: C | Square, target: C | Square) -> int:
        """Return what walls, doors and higher ground do to a shot or a look: CLEAR, SCREENED or BLOCKED."""
        return CLEAR

    def is_sheltered(self, target: C, shooter: C) -> bool:
        """Return whether a parapet or window beside the target covers them. The shooter's own never does."""
        return False

    @abstractmethod
    def shines_on(self, source: C | Square, radius: int, thing: C | Square) -> bool:
        """Return whether a light of so many feet reaches someone or a square. One of 5′ lights what it touches."""

    def in_feet(self, distance: int) -> int:
        """Return a distance in the game's own unit as feet."""
        return distance

    def is_veiled(self, one: C, other: C | Square) -> bool:
        """Return whether a zone that blocks sight lies between two who are not neighbors."""
        return bool(smoke := self.smoke()) and self._is_veiled_by(smoke, one, other)

    def smoke(self) -> list[Zone]:
        """Return the zones that block sight."""
        return [zone for zone in self.fight.zones if zone.blocks_sight and not zone.hidden]

    @abstractmethod
    def _is_veiled_by(self, smoke: list[Zone], one: C, other: C | Square) -> bool: ...

    def hazards_known_to(self, combatant: C) -> list[Zone]:
        """Return the harmful zones that tactics keep them out of. The players' side does not know of hidden ones."""
        harmful = [zone for zone in self.fight.zones if zone.is_harmful]
        if any(zone.hidden for zone in harmful) and any(each.player for each in (combatant, *self.allies(combatant))):
            return [zone for zone in harmful if not zone.hidden]
        return harmful

    def squares_around(self, thing: C) -> list[Square]:
        """Return the squares that a combatant fills or is next to."""
        return []

    # Moving

    @abstractmethod
    def face(self, combatant: C, other: C) -> None:
        """Turn a combatant toward another."""

    @abstractmethod
    def move_problem(self, mover: C, move: Move, pace: int, may_leave: bool = False) -> str:
        """Return why a move cannot be made, or "" if it can. `may_leave` allows a step off the map."""

    @abstractmethod
    def move(self, mover: C, move: Move) -> bool:
        """Make a legal move, with any mount, rider or load, and return whether it took the mover off the map."""

    @abstractmethod
    def approach(self, mover: C, target: C, pace: int, rear: bool = False) -> Move | None:
        """Return a move that ends beside the target, at their rear if so asked, or None if there is none."""

    @abstractmethod
    def advance(self, mover: C, goal: C | Square, pace: int) -> Move | None:
        """Return a move that gets nearer to the goal, or None if there is none."""

    @abstractmethod
    def retreat(self, mover: C, pace: int, may_leave: bool = False) -> Move:
        """Return a move away from the enemy. One who `may_leave` the map makes for a way off it."""

    @abstractmethod
    def pushed(self, target: C, source: C | None, steps: int) -> Move | None:
        """Return the move of someone who is pushed straight away from the source, or None if they cannot budge.

        With no source, or one on their own square, they go backward. The move may go over a ledge.
        """

    def way_out(self, mover: C, pace: int) -> Move | None:
        """Return the shortest move out of the harmful zones, or None if there is none."""
        return Move()

    def routes(self, mover: C, pace: int, may_leave: bool = False) -> dict[Square, Route]:
        """Return the cheapest route to every square that the mover could stop on."""
        return {}

    def nearest_pass(self, mover: C, move: Move, other: C) -> int:
        """Return the least distance between the two at any point of a move."""
        return self.distance(mover, other)

    def note_range(self, one: C, other: C, feet: int) -> None:
        """Take the GM's word for how far apart two combatants are. A map knows better, and ignores it."""

    # Doors

    def can_reach(self, mover: C, other: C) -> bool:
        """Return whether walls leave any way to the other, however long, if doors are opened."""
        return True

    def door_ahead(self, mover: C, goal: C | Square) -> Square | None:
        """Return the square beyond the closed door that is the next step toward the goal, if there is one."""
        return None

    def doors_beside(self, combatant: C) -> list[Square]:
        """Return the neighboring squares that lie beyond a closed door which they could open."""
        return []

    def open_doors(self, combatant: C, beyond: Square) -> int:
        """Turn toward a neighboring square and open the closed doors in between. Return how many there were."""
        return 0


def _standing(combatants: list[C]) -> list[C]:
    found = []
    for each in combatants:
        if each.standing:
            found.append(each)
    return found
