"""The fights of a library: starting, listing, opening and removing them."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from uuid import uuid4

import msgspec

from tiltyard.rules.core.engine.exploring import why_noticed
from tiltyard.rules.core.engine.lineup import Entrant, Lineup
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.wording import join_names
from tiltyard.rules.registry import System
from tiltyard.services.encounter import Lineups
from tiltyard.services.encounter.individuals import Variety
from tiltyard.services.encounter.placement import arrange_lineup
from tiltyard.services.fight import LEFT_OPEN
from tiltyard.services.fight.runner import FightRunner
from tiltyard.services.fight.saving import describe_standing, stored_fight
from tiltyard.services.fight.session import Session
from tiltyard.services.library import ENCOUNTERS, Library
from tiltyard.services.progress import Progress, awaited, ignore_progress
from tiltyard.store.records import FightHeading, StoredFight

__all__ = ["FightHeading", "Fights", "Started", "StoredFight"]


@dataclass
class Started:
    session: Session
    notices: list[str]  # who was left out and why, or what else is not as the GM may expect


class Fights:
    """The fights of a library. Each holds copies, so playing it changes neither the bestiary nor another fight."""

    def __init__(self, library: Library, rng: Random | None = None) -> None:
        self._library, self._store, self._rng = library, library.store, rng
        self._rows = library.store.fights

    def headings(self, system: System | None = None) -> list[FightHeading]:
        return [each for each in self._rows.headings() if system is None or each.system == system.key]

    def open(self, id: str, progress: Progress = ignore_progress) -> Session:
        return Session(self._store, id, self._rng, progress)

    def start_encounter(
        self, encounter: str, party: list[str] | None = None, progress: Progress = ignore_progress
    ) -> Started:
        entry = self._library.entries.get(encounter, ENCOUNTERS)
        prepared = Lineups(self._library).prepare(encounter, party)
        session = self.start(entry.game, entry.name, prepared.lineup, encounter, progress)
        return Started(session, [*prepared.notices, *filter(None, [why_noticed(session.fight)])])

    def start_quick(
        self, system: System, foes: Mapping[str, int], one_offs: Sequence[Entrant] = (),
        party: list[str] | None = None, *, mapless: bool = False, variety: Variety | None = None,
        progress: Progress = ignore_progress,
    ) -> Started:  # fmt: skip
        """Start a fight of so many of each creature, by id, and any made on the spot, against the Party."""
        foes = {id: count for id, count in foes.items() if count}
        prepared = Lineups(self._library).quick(system, foes, party, mapless=mapless, variety=variety)
        lineup = prepared.lineup
        lineup.entrants += [
            replace(each, id=f"one-off-{number}", auto_facing=True) for number, each in enumerate(one_offs)
        ]
        arrange_lineup(system.catalog, lineup)
        names = [*map(self._library.entries.name_of, foes), *(each.name for each in one_offs)]
        session = self.start(system, f"Quick fight: {join_names(names[:3])}", lineup, progress=progress)
        return Started(session, prepared.notices)

    def start(
        self, system: System, name: str, lineup: Lineup, encounter: str = "", progress: Progress = ignore_progress
    ) -> Session:
        """Start a fight and open it. If that is cancelled or fails, the library keeps nothing of it."""
        runner = awaited(lambda: _set_out(system, lineup), "Setting it out", progress)
        now = time.time()
        heading = FightHeading(str(uuid4()), system.key, name, encounter, now, now, False, describe_standing(runner))
        state, first = msgspec.json.encode(runner.data), msgspec.json.encode(runner.revisions[0])
        self.put(StoredFight(heading, state, [first], [("Start", 0)], 0, {}))
        try:
            progress("Setting it out", 0, 0)
            return self.open(heading.id, progress)
        except BaseException:
            self.remove(heading.id)
            raise

    def whole(self, id: str) -> StoredFight:
        return stored_fight(self._store, id)

    def put(self, fight: StoredFight) -> None:
        with self._store.transaction():
            self._rows.add(fight)

    def remove(self, id: str) -> StoredFight:
        """Remove a fight, and return what `put` needs to bring it back."""
        removed = self.whole(id)
        with self._store.transaction():
            self._rows.remove(id)
        return removed

    def left_open(self) -> list[str]:
        """Return the ids of the unfinished fights that were on screen when the app last stopped."""
        known = {each.id for each in self.headings() if not each.finished}
        return [id for id in self._library.settings.get(LEFT_OPEN, []) if id in known]

    def note_open(self, ids: list[str]) -> None:
        self._library.settings.set(LEFT_OPEN, ids)


def _set_out(system: System, lineup: Lineup) -> FightRunner:
    runner = FightRunner(system, msgspec.to_builtins(start_fight(system.combat, lineup)))
    runner.start()
    return runner
