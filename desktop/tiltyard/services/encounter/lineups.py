"""From the library to line-ups and entrants, which keep no tie to it but their `Source`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from uuid import uuid4

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.combatants import creature_figures
from tiltyard.rules.core.engine.lineup import Entrant, Lineup, Source
from tiltyard.rules.core.schema.catalog import CREATURES, DEAD, Figure
from tiltyard.rules.core.schema.fields import Values
from tiltyard.rules.core.space.board import Board, Bounds
from tiltyard.rules.registry import System
from tiltyard.services.encounter.encounters import COUNT, Encounters
from tiltyard.services.encounter.individuals import IndividualMaker, Variety
from tiltyard.services.encounter.numbering import next_numbers, numbered
from tiltyard.services.encounter.placement import arrange_lineup
from tiltyard.services.encounter.zones import starting_zones, zone_notices
from tiltyard.services.library import Entry, Library
from tiltyard.services.library.documents import FOES, PARTY, Plan, Row, blank_plan, plan_of
from tiltyard.services.library.entry_reader import EntryReader


@dataclass
class Prepared:
    """A line-up, and what the GM should be told about it."""

    lineup: Lineup
    dead: list[str] = field(default_factory=list)  # names of those left out
    deleted: list[str] = field(default_factory=list)  # names of creatures and gear left out
    about_zones: list[str] = field(default_factory=list)

    @property
    def notices(self) -> list[str]:
        dead = [f"{name} is dead, and is left out." for name in self.dead]
        deleted = [f"{name} has been deleted, and is left out." for name in dict.fromkeys(self.deleted)]
        return dead + deleted + self.about_zones


class Lineups:
    """Makes line-ups from the library. `party` is always the ids of those who play; None is the whole Party."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._entries = library.entries
        self._encounters = Encounters(library)

    def lineup(self, encounter: str, party: Iterable[str] | None = None) -> Lineup:
        return self.prepare(encounter, party).lineup

    def prepare(self, encounter: str, party: Iterable[str] | None = None) -> Prepared:
        """Return an encounter's line-up, with its rows' ids. The Party fills the places, and any more stand beside."""
        return self._prepare(self._encounters.system(encounter), self._encounters.plan(encounter), party, encounter)

    def quick(
        self, system: System, foes: Mapping[str, int], party: Iterable[str] | None = None, *,
        mapless: bool = False, variety: Variety | None = None,
    ) -> Prepared:  # fmt: skip
        """Return a line-up of so many of each creature, by id, against the Party: on an open map, or without one."""
        plan = blank_plan()
        plan.rows.append(Row(plan.new_id("r"), "", PARTY, auto_facing=True))
        for id, count in foes.items():
            names = self._names(self._entries.get(id, CREATURES), count, [row.name for row in plan.rows])
            plan.rows += [Row(plan.new_id("r"), id, FOES, name, auto_facing=True) for name in names]
        if variety:
            IndividualMaker(self._library, system, variety).roll(plan.rows)
        scale = 1 + len(plan.rows) // 80
        bounds = Bounds(width=Bounds.width * scale, height=Bounds.height * scale)
        plan.board = Board(bounds) if system.catalog.grid and not mapless else None
        return self._prepare(system, plan, party, "")

    def entrants(
        self, creature: str, count: int, side: str, taken: Iterable[str] = (), loadout: str = "",
        variety: Variety | None = None,
    ) -> list[Entrant]:  # fmt: skip
        """Return reinforcements, with new ids, no squares, and numbers that continue after the names in `taken`."""
        entry, taken = self._entries.get(creature, CREATURES), list(taken)
        rows = [
            Row(uuid4().hex[:12], creature, side, name, loadout=loadout) for name in self._names(entry, count, taken)
        ]
        if variety:
            IndividualMaker(self._library, entry.game, variety).roll(rows, [Row("", "", "", name) for name in taken])
        maker = _EntrantMaker(self._entries)
        return [maker.entrant(entry, row) for row in rows]

    def current(self, sources: Iterable[Source]) -> dict[Source, Entrant]:
        """Return what each of these sources gives today, leaving out those whose creature is gone.

        One has changed if the two `Source.mark`s differ. To take the change, take `stats`, `loadout` and `source`.
        """
        found, creature_of, rows_of = {}, cache(self._entries.find_active), cache(self._rows_by_id)
        maker = _EntrantMaker(self._entries)
        for source in set(sources):
            if creature := creature_of(source.creature):
                encounter, _, row_id = source.row.partition("/")
                row = rows_of(encounter).get(row_id) or Row(row_id, creature.id, "", loadout=source.loadout)
                found[source] = maker.entrant(creature, replace(row, name=creature.name), encounter)
        return found

    def figures(self, encounter: str, row: str) -> list[Figure]:
        """Return a row's derived numbers, overrides included. A place for the Party has none."""
        plan = self._encounters.plan(encounter)
        chosen = plan.row(row)
        if chosen.is_place:
            return []
        creature = self._entries.get(chosen.creature)
        entrant = _EntrantMaker(self._entries).entrant(creature, chosen, encounter)
        rules = self._library.house_rules.values(creature.game, plan.house_rules, plan.options)
        return creature_figures(creature.game.combat, rules, entrant.stats, entrant.loadout)

    def _names(self, creature: Entry, count: int, taken: Iterable[str]) -> list[str]:
        COUNT.clean(count)
        if creature.deleted is not None:
            raise TiltyardError(f"{creature.name} is deleted; restore it first")
        return [numbered(creature.name, number) for number in next_numbers(creature.name, count, taken)]

    def _prepare(self, system: System, plan: Plan, party: Iterable[str] | None, encounter: str) -> Prepared:
        prepared = Prepared(Lineup(plan.sides, board=plan.board), about_zones=list(zone_notices(plan)))
        lineup, copies = prepared.lineup, self._entries.copies
        members = self._library.creatures.party(system) if party is None else [*map(self._entries.get, party)]
        maker = _EntrantMaker(self._entries, prepared.deleted)
        for creature, row in self._filled_rows(plan, members, prepared):
            lineup.entrants.append(maker.entrant(creature, row, encounter))
        present = {entrant.id for entrant in lineup.entrants}
        lineup.sides = [side if side.leader in present else replace(side, leader="") for side in plan.sides]
        rules = self._library.house_rules.values(system, plan.house_rules, plan.options)
        lineup.rules = copies(system.catalog.house_rules, rules, prepared.deleted)
        lineup.scene = copies(system.catalog.scene, plan.scene, prepared.deleted)
        lineup.zones = starting_zones(plan, {entrant.id for entrant in lineup.entrants if not entrant.reserve})
        for entrant in lineup.entrants:
            entrant.rides = entrant.rides if entrant.rides in present else ""
        arrange_lineup(system.catalog, lineup)
        _number_duplicates(lineup.entrants)
        return prepared

    def _filled_rows(self, plan: Plan, members: list[Entry], prepared: Prepared) -> list[tuple[Entry, Row]]:
        """Return each row that is filled, with the creature that fills it."""
        creatures = {id: self._entries.get(id) for id in {row.creature for row in plan.rows if row.creature}}
        places, member_ids = [row for row in plan.rows if row.is_place], {each.id for each in members}
        waiting = [
            each for each in members if places and each.id not in creatures and _can_fight(each, each.name, prepared)
        ]
        filled = []
        for row in plan.rows:
            if not row.is_place:
                creature = creatures[row.creature]
                if _can_fight(creature, row.name, prepared) and (not creature.party or creature.id in member_ids):
                    filled.append((creature, row))
            elif waiting:
                filled.append((waiting[0], replace(row, name=waiting.pop(0).name)))
                if row is places[-1]:
                    filled += [(each, _extra_party_row(row, each, n)) for n, each in enumerate(waiting, 2)]
        return filled

    def _rows_by_id(self, encounter: str) -> dict[str, Row]:
        entry = self._entries.find(encounter)
        return {row.id: row for row in plan_of(entry).rows} if entry else {}


class _EntrantMaker:
    """Makes the entrants of one line-up. A stat block that several share is looked up in the library only once."""

    def __init__(self, entries: EntryReader, deleted: list[str] | None = None) -> None:
        self._copies, self._deleted = entries.remembering().copies, deleted
        self._known: dict[bytes, tuple[Values, Values, str]] = {}

    def entrant(self, creature: Entry, row: Row, encounter: str = "") -> Entrant:
        catalog, loadout = creature.game.catalog, creature.loadout(row.loadout)
        if (key := msgspec.json.encode([creature.id, loadout.id, row.stats, row.gear])) not in self._known:
            stats = self._copies(catalog.creature, creature.values | row.stats, self._deleted)
            gear = self._copies(catalog.loadout, loadout.values | row.gear, self._deleted)
            self._known[key] = stats, gear, sha256(msgspec.json.encode([stats, gear], order="sorted")).hexdigest()[:16]
        stats, gear, mark = msgspec.to_builtins(self._known[key])  # which copies them
        if row.rolled and not encounter:  # no row will keep what was rolled, so only the creature can change
            plain = self.entrant(creature, Row("", creature.id, "", loadout=row.loadout)).source
            mark = plain.mark if plain else mark
        now: Values = {"player": True} if creature.party else {}
        now |= (creature.now if creature.carries_state else {}) | row.now
        source = Source(creature.id, loadout.id, f"{encounter}/{row.id.partition('+')[0]}" if encounter else "", mark)
        source = replace(source, creature_name=creature.name) if row.rolled and row.renamed else source
        return Entrant(
            row.id, row.name, row.side, stats, gear, now, row.at, row.facing, row.reserve, row.arrives,
            source, creature.portrait, row.rides, row.auto_facing,
        )  # fmt: skip


def _can_fight(creature: Entry, name: str, prepared: Prepared) -> bool:
    """Return whether a creature can fight. If not, note in `prepared` why it is left out."""
    if creature.deleted is not None:
        prepared.deleted.append(creature.name)
    elif creature.carries_state and creature.now.get(DEAD):
        prepared.dead.append(name)
    else:
        return True
    return False


def _extra_party_row(place: Row, member: Entry, number: int) -> Row:
    """Return a row for a Party member beyond the last place, with that place's overrides."""
    return replace(place, id=f"{place.id}+{number}", name=member.name, at=None, rides="")


def _number_duplicates(entrants: list[Entrant]) -> None:
    """Number the entrants who share a name, as they may after a creature is renamed."""
    names, seen = [entrant.name for entrant in entrants], set()
    for entrant in entrants:
        if entrant.name in seen:
            entrant.name = numbered(entrant.name, *next_numbers(entrant.name, 1, names))
            names.append(entrant.name)
        seen.add(entrant.name)
