"""Reading entries."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.combatants import creature_figures
from tiltyard.rules.core.engine.lineup import Entrant
from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.catalog import Figure
from tiltyard.rules.core.schema.fields import Field, Reference, Values, fields_of, map_references
from tiltyard.rules.core.schema.silhouettes import silhouette_from
from tiltyard.rules.registry import System
from tiltyard.services.library.checks import checked_text, checked_values
from tiltyard.services.library.entry import DOCUMENTS, Entry, from_row
from tiltyard.services.library.journal import Journal
from tiltyard.services.library.links import targets
from tiltyard.services.library.table_calls import TableCalls
from tiltyard.services.library.text import fold, natural_key
from tiltyard.services.library.variants import with_inheritance
from tiltyard.services.progress import Progress, counted, ignore_progress, in_batches
from tiltyard.store.records import EntryRow


def singular(system: System, kind: str) -> str:
    return DOCUMENTS.get(kind) or system.catalog.kind(kind).singular


class EntryReader:
    """The reading of entries. Each call reads the file afresh, so the caller may keep or change what it returns."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._store, self._rows = journal.store, journal.rows

    def get(self, id: str, kind: str | None = None) -> Entry:
        """Return the whole entry, deleted or not, or raise a TiltyardError."""
        return self._whole(self.stored(id, kind))

    def find(self, id: str) -> Entry | None:
        """Return the whole entry, or None if it is gone, as after undoing its creation."""
        row = self._rows.entry(id)
        return self._whole(from_row(row)) if row else None

    def remembering(self) -> "EntryReader":
        """Return a reader that finds each entry only once, for one piece of work that changes none."""
        return _RememberingReader(self._journal)

    def find_active(self, id: str | None) -> Entry | None:
        """Return the whole entry, or None if it is deleted or gone."""
        entry = self.find(id) if id else None
        return entry if entry and entry.deleted is None else None

    def stored(self, id: str, kind: str | None = None) -> Entry:
        """Return the entry as it is kept: for a variant, only its differences."""
        return from_row(self.row(id, kind))

    def row(self, id: str, kind: str | None = None) -> EntryRow:
        """Return the entry with its JSON as text. That of an encounter on a vast map is slow to decode."""
        row = self._rows.entry(id)
        if row is None:
            raise TiltyardError("that entry is no longer in the library")
        if kind not in (None, row.kind):
            raise TiltyardError(f"{row.name} is among the {row.kind}, not the {kind}")
        return row

    def all(self, system: System, kind: str) -> list[Entry]:
        """Return a kind's entries that are not deleted, by name. For a window, `Library.listing` is far cheaper."""
        return self.active(self._store.queries.entries(system.key, kind))

    def named(self, system: System, kind: str, name: str) -> Entry | None:
        """Return the entry of that name, or else of that name but for case and accents."""
        name = checked_text(name, "name")
        found = self.active(self._store.queries.entries(system.key, kind, sort_key=natural_key(name)))
        alike = [each for each in found if fold(each.name) == fold(name)]
        return min(alike, key=lambda each: each.name != name, default=None)

    def names(self, system: System, kind: str) -> dict[str, str]:
        """Return the names of a kind's entries that are not deleted, by id and in order."""
        return self._store.queries.names(system.key, kind)

    def deleted(self, system: System) -> list[tuple[str, str, str, float]]:
        """Return the id, kind and name of each of a game's deleted entries, and when it went. The latest is first."""
        return self._store.queries.deleted(system.key)

    def name_of(self, id: str) -> str:
        """Return an entry's name as a reference shows it: "Spear", or "Spear (deleted)"."""
        row = self._rows.entry(id)
        return "(missing)" if row is None else row.name if row.deleted is None else f"{row.name} (deleted)"

    def tags(self, system: System) -> list[str]:
        """Return every tag in use."""
        lists = self._store.queries.tag_lists(system.key)
        used = {fold(tag): tag for tags in lists for tag in msgspec.json.decode(tags)}
        return sorted(used.values(), key=natural_key)

    def variants(self, id: str) -> list[Entry]:
        """Return the creatures based directly on this one."""
        return self.active(self._rows.based_on(id))

    def used_by(self, *ids: str, progress: Progress = ignore_progress) -> list[Entry]:
        """Return the variants of these entries, and the entries that refer to one, if only by inheritance."""
        batches = in_batches(ids, "Checking", progress)
        rows = dict.fromkeys(row for batch in batches for row in self._store.queries.users_of(batch))
        users, used = self.active(rows), set(ids)
        seen = {each.id for each in users}
        for user in users:  # grows, to reach variants of variants
            heirs = [
                each for each in self.variants(user.id) if each.id not in seen and used.intersection(targets(each))
            ]
            seen.update(each.id for each in heirs)
            users += heirs
        users += [
            each for id in counted(ids, "Checking", progress) for each in self.variants(id) if each.id not in seen
        ]
        return sorted(users, key=lambda each: (each.kind, natural_key(each.name)))

    def copies(self, record: type[Any], values: Values, missing: list[str] | None = None) -> Values:
        """Return the values with each id replaced by a copy. Deleted entries are left out, and named in `missing`."""
        return self._copies(record, values, [] if missing is None else missing, ())

    def table_calls(self, system: System) -> TableCalls:
        """Return what ties the text of a random table to the library as it now is."""

        def called(kind: str, name: str) -> list[str]:
            return [entry.id] if (entry := self.named(system, kind, name)) else []

        return TableCalls(system, self.find, called)

    def silhouette(self, creature: Entry) -> str:
        """Return the figure that stands for a creature with its usual loadout."""
        gear = self.copies(creature.game.catalog.loadout, creature.loadout().values)
        return silhouette_from(creature.name, creature.values, gear)

    def entrant(self, creature: Entry, loadout: str = "", now: Values | None = None) -> Entrant:
        """Return a creature as it would enter a fight, on no side and with copies in place of references."""
        catalog = creature.game.catalog
        stats, gear = (
            self.copies(catalog.creature, creature.values),
            self.copies(catalog.loadout, creature.loadout(loadout).values),
        )
        return Entrant("", creature.name, "", stats, gear, now or {})

    def figures(self, creature: Entry, rules: Values, loadout: str = "") -> list[Figure]:
        entrant = self.entrant(creature, loadout)
        return creature_figures(creature.game.combat, rules, entrant.stats, entrant.loadout)

    def checked(self, system: System, fields: Iterable[Field], values: object) -> Values:
        """Return some of these fields' values, fit to store, or raise a FieldError."""

        def reference(field: Reference, id: object) -> str:
            row = self._rows.entry(id) if isinstance(id, str) else None
            if row is None or (row.system, row.kind) != (system.key, field.kind):
                raise FieldError(f"the library has no such {singular(system, field.kind)}")
            return row.id

        return checked_values(fields, values, reference)

    def active(self, rows: Iterable[EntryRow]) -> list[Entry]:
        """Return the whole entries of the rows that are not deleted."""
        return [self._whole(from_row(row)) for row in rows if row.deleted is None]

    def _whole(self, stored: Entry) -> Entry:
        entry = with_inheritance(stored, self.stored)
        return replace(entry, usual=entry.loadout().id) if entry.loadouts else entry

    def _copies(self, record: type[Any], values: Values, missing: list[str], within: tuple[str, ...]) -> Values:
        def copy(field: Reference, id: str) -> Values | None:
            entry = None if id in within else self.find(id)
            if entry is None:
                return None
            if entry.deleted is not None:
                missing.append(entry.name)
                return None
            named = {"name": entry.name} if any(each.name == "name" for each in fields_of(field.record)) else {}
            return named | self._copies(field.record, entry.values, missing, (*within, id))

        return map_references(record, values, copy)


class _RememberingReader(EntryReader):
    def __init__(self, journal: Journal) -> None:
        super().__init__(journal)
        self._found: dict[str, Entry | None] = {}

    def find(self, id: str) -> Entry | None:
        if id not in self._found:
            self._found[id] = super().find(id)
        return self._found[id]
