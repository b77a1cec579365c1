"""Where a subject comes from, and how a what-if is made real there."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from tiltyard.errors import TiltyardError, concerning
from tiltyard.files.scenarios import read_scenario
from tiltyard.rules.core.engine.lineup import Entrant
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.errors import unknown
from tiltyard.rules.core.space.board import Board
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.registry import System
from tiltyard.services.balance.subjects import Subject, Variation
from tiltyard.services.encounter import Encounters, Lineups
from tiltyard.services.fight.scenarios import set_up
from tiltyard.services.fight.session import Session
from tiltyard.services.library import ENCOUNTERS, Library
from tiltyard.services.maps.editing import Maps
from tiltyard.services.progress import Progress, ignore_progress

_MANY_COMBATANTS, _MANY_WALLS = 40, 1000


class SubjectSource(ABC):
    noun: str

    @abstractmethod
    def subject(self, progress: Progress = ignore_progress) -> Subject:
        """Return the fight to simulate, as it is now."""

    @abstractmethod
    def is_large(self) -> bool:
        """Return whether the fight is so large that `subject` takes a noticeable time."""

    @abstractmethod
    def adopt(self, variation: Variation) -> None:
        """Apply a what-if to the real encounter or fight, as one undo."""

    def can_adopt(self, variation: Variation) -> bool:
        return bool(variation.edits)


class EncounterSource(SubjectSource):
    noun = "encounter"

    def __init__(self, library: Library, id: str) -> None:
        self._library, self._id = library, id
        self._encounters = Encounters(library)

    def subject(self, progress: Progress = ignore_progress) -> Subject:
        entry = self._library.entries.get(self._id, ENCOUNTERS)
        if entry.deleted is not None:
            raise TiltyardError(f"{entry.name} has been deleted")
        progress("Setting it out", 0, 0)
        prepared = Lineups(self._library).prepare(self._id)
        if not any(each.now.get("player") for each in prepared.lineup.entrants) and self._places():
            raise TiltyardError("it has places for the Party, and nobody in the Party is fit to fill them")
        progress("Setting it out", 0, 0)
        fight = start_fight(entry.game.combat, prepared.lineup)
        progress("Setting it out", 0, 0)
        return Subject(entry.game, entry.name, fight, prepared.notices)

    def is_large(self) -> bool:
        plan = self._encounters.plan(self._id)
        return _is_large(len(plan.rows), plan.board)

    def can_adopt(self, variation: Variation) -> bool:
        """Return whether a what-if can be applied. One about whoever fills a place for the Party cannot."""
        touched = [*variation.removed, *([variation.gear.who] if variation.gear else [])]
        return super().can_adopt(variation) and not {who.partition("+")[0] for who in touched} & self._places()

    def adopt(self, variation: Variation) -> None:
        everyone = [*self.subject().varied(variation).combatants.values()] if variation.added else []
        joined = everyone[len(everyone) - len(variation.added) :]
        with self._library.edit(variation.label):
            if variation.removed:
                self._encounters.remove(self._id, list(variation.removed))
            for entrant, combatant in zip(variation.added, joined, strict=True):
                self._add_row(entrant, combatant.at)
            if variation.gear:
                self._encounters.override_gear(self._id, variation.gear.who, variation.gear.stored)
            for who, round_ in variation.arrivals:
                self._encounters.set_reserve(self._id, who, True, round_)
            for side, values in variation.sides:
                self._encounters.update_side(self._id, side, values)
            for door in variation.doors:
                Maps(self._library).set_door(self._id, door, True)

    def _add_row(self, entrant: Entrant, at: Square | None) -> None:
        """Add a row on the square where it was simulated, unless a reserve or an empty place has that."""
        encounters, id = self._encounters, self._id
        if entrant.id:
            (row,) = encounters.duplicate_rows(id, entrant.id)
        else:
            assert entrant.source is not None
            (row,) = encounters.add(id, entrant.source.creature, 1, entrant.side, at=at)
            encounters.face(id, row.id, entrant.facing)
        if at and all(other.at != at for other in encounters.plan(id).rows):
            encounters.place_all(id, {row.id: at})

    def _places(self) -> set[str]:
        return {row.id for row in self._encounters.plan(self._id).rows if row.is_place}


class FightSource(SubjectSource):
    noun = "fight"

    def __init__(self, session: Session, edit: Callable[..., object] | None = None) -> None:
        """Take a fight in play. `edit` stands in for the session's, where a window must hear of the change."""
        self._session, self._edit = session, edit or session.edit

    def subject(self, progress: Progress = ignore_progress) -> Subject:
        session = self._session
        return Subject(session.system, session.heading.name, session.fight, under_way=True)

    def is_large(self) -> bool:
        return _is_large(len(self._session.fight.everyone), self._session.fight.board)

    def adopt(self, variation: Variation) -> None:
        self._edit(*variation.edits)


def _is_large(combatants: int, board: Board | None) -> bool:
    return combatants > _MANY_COMBATANTS or (board is not None and len(board.walls) > _MANY_WALLS)


def encounter_named(library: Library, system: System, name: str) -> str:
    entry = library.entries.named(system, ENCOUNTERS, name)
    if entry is None:
        raise TiltyardError(unknown("encounter", name, library.entries.names(system, ENCOUNTERS).values()))
    return entry.id


def library_encounter(library: Library, system: System, name: str) -> Subject:
    id = encounter_named(library, system, name)
    with concerning(f"{name} cannot be simulated"):
        return EncounterSource(library, id).subject()


def scenario_file(path: Path) -> Subject:
    """Return a scenario's fight at its start. The rounds that it lists are not played."""
    scenario = read_scenario(path)
    with concerning(path):
        return Subject(scenario.system, str(path), set_up(scenario))
