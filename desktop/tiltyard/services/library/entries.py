"""Making, changing and deleting entries of any kind. Each call is one undo, and a refusal changes nothing."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from uuid import uuid4

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.errors import FieldError, unknown
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.fields import Values, field_of, fields_of
from tiltyard.rules.core.schema.random_tables import RANDOM_TABLES
from tiltyard.rules.registry import System
from tiltyard.services.library import checks
from tiltyard.services.library.documents import Adventure, as_values, blank_plan
from tiltyard.services.library.entry import (
    ADVENTURES,
    DOCUMENTS,
    MAIN_LOADOUT,
    MAIN_LOADOUT_NAME,
    ORIGINS,
    Entry,
    Loadout,
    from_row,
    shared_key,
)
from tiltyard.services.library.entry_reader import EntryReader, singular
from tiltyard.services.library.links import relinked
from tiltyard.services.library.table_calls import lines_of
from tiltyard.services.library.text import fold
from tiltyard.services.library.variants import DELETE, FATES_OF_VARIANTS, REBASE, HasVariantsError, overlaid, reduced
from tiltyard.services.progress import in_batches

Ids = str | Iterable[str]  # one entry, or a selection


def id_list(ids: Ids) -> list[str]:
    return [ids] if isinstance(ids, str) else list(dict.fromkeys(ids))


def label_for(entries: Sequence[Entry]) -> str:
    """Name one entry, or count several, for an undo label."""
    return entries[0].name if len(entries) == 1 else f"{len(entries)} entries"


class Entries(EntryReader):
    """The writing of entries, as `library.entries`. Encounters and adventures are entries too."""

    def create(
        self, system: System, kind: str, name: str | None = None, values: Values | None = None, *,
        tags: Iterable[str] = (), notes: str = "", party: bool = False, loadout: Values | None = None,
        origin: str = "", id: str | None = None,
    ) -> Entry:  # fmt: skip
        """Add an entry. With no name it is "New weapon", "New weapon 2"… `party` and `loadout` are for creatures."""
        if name is None:
            name = self.free_name(system, kind, f"New {singular(system, kind)}")
        draft = self.draft(
            system, kind, name, values, tags=tags, notes=notes, party=party, loadout=loadout, origin=origin, id=id
        )
        self.add([draft])
        return self.get(draft.id)

    def draft(
        self, system: System, kind: str, name: str, values: Values | None = None, *,
        tags: Iterable[str] = (), notes: str = "", party: bool = False, loadout: Values | None = None,
        origin: str = "", id: str | None = None,
    ) -> Entry:  # fmt: skip
        """Return a checked entry, not yet written. An import drafts each row and `add`s the good ones together."""
        if origin not in ORIGINS:
            raise FieldError(unknown("origin", origin, ORIGINS))
        loadouts: tuple[Loadout, ...] = ()
        if kind == CREATURES:
            gear = checks.defaults(system.catalog.loadout) | self.checked(
                system, fields_of(system.catalog.loadout), loadout or {}
            )
            loadouts = (Loadout(MAIN_LOADOUT, MAIN_LOADOUT_NAME, gear),)
        draft = Entry(
            id or str(uuid4()), system.key, kind, checks.checked_name(name), self._initial_values(system, kind, values),
            checks.checked_tags(tags), checks.checked_text(notes, "notes"),
            origin=origin, party=party and kind == CREATURES, loadouts=loadouts,
        )  # fmt: skip
        return self.table_calls(system).tied(draft) if kind == RANDOM_TABLES else draft

    def add(self, drafts: Sequence[Entry], label: str = "") -> None:
        """Write drafts, in one transaction. One with the id of an existing entry replaces it."""
        self._journal.put(label or f"Add {label_for(drafts)}", drafts)

    def update(self, ids: Ids, changes: Values) -> None:
        """Set some `values`, with what `Kind.follow` adds to them. Runs of edits to the same fields are one undo."""
        entries = self._selection(ids)
        if entries and changes:
            changed = [self._updated(entry, changes) for entry in self._journal.counted(entries, "Changing")]
            record = entries[0].game.catalog.kind(entries[0].kind).record
            what = f"{field_of(record, next(iter(changes))).label} of " if len(changes) == 1 else ""
            merge = ("values", *(entry.id for entry in entries), *changes)
            self._journal.put(f"Change {what}{label_for(entries)}", changed, merge)

    def rename(self, id: str, name: str) -> None:
        entry = self.stored(id)
        self._journal.put(f"Rename {entry.name}", [replace(entry, name=checks.checked_name(name))], ("name", id))

    def set_notes(self, id: str, notes: str) -> None:
        entry = replace(self.stored(id), notes=checks.checked_text(notes, "notes"))
        self._journal.put(f"Change notes of {entry.name}", [entry], ("notes", id))

    def set_tags(self, id: str, tags: Iterable[str]) -> None:
        entry = replace(self.stored(id), tags=checks.checked_tags(tags))
        self._journal.put(f"Change tags of {entry.name}", [entry], ("tags", id))

    def tag(self, ids: Ids, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        added, removed = tuple(add), {fold(tag) for tag in checks.checked_tags(remove)}
        entries = [
            replace(entry, tags=checks.checked_tags(tag for tag in (*entry.tags, *added) if fold(tag) not in removed))
            for entry in self._journal.counted(self._selection(ids), "Changing")
        ]
        self._journal.put(f"Change tags of {label_for(entries)}", entries)

    def set_portrait(self, ids: Ids, image: str | None) -> None:
        """Set the portrait to an id from `library.images.add`, or clear it. A variant with none shows its base's."""
        if image is not None and not self._store.queries.has_image(image):
            raise FieldError("the library has no such picture", ("portrait",))
        entries = [replace(entry, portrait=image) for entry in self._selection(ids)]
        self._journal.put(f"Change portrait of {label_for(entries)}", entries)

    def duplicate(self, id: str) -> Entry:
        """Add a copy that is the GM's own, and unhurt. A variant's copy is a variant of the same base."""
        entry = self.stored(id)
        name = self.free_name(entry.game, entry.kind, f"{entry.name[: checks.LONGEST_NAME - 12]} copy")
        copy = replace(entry, id=str(uuid4()), name=name, origin="", deleted=None, now={})
        self._journal.put(f"Duplicate {entry.name}", [copy])
        return self.get(copy.id)

    def delete(self, ids: Ids, variants: str | None = None) -> None:
        """Move entries to the deleted list.

        Those who use one (see `used_by`) keep their reference but fight without it, so restoring it mends them all.
        A base needs `variants`, a key of FATES_OF_VARIANTS, or HasVariantsError is raised.
        """
        deleting = {entry.id: entry for entry in self._selection(ids) if entry.deleted is None}
        label = f"Delete {label_for(list(deleting.values()))}"
        orphans = [
            each
            for id in self._journal.counted(deleting, "Checking")
            for each in self.variants(id)
            if each.id not in deleting
        ]
        if orphans and variants not in FATES_OF_VARIANTS:
            raise HasVariantsError(orphans)
        if variants == DELETE:
            while orphans:
                deleting |= {each.id: self.stored(each.id) for each in orphans}
                orphans = [each for orphan in orphans for each in self.variants(orphan.id)]
        kept = [
            reduced(each, self._surviving_ancestor(each, deleting) if variants == REBASE else None) for each in orphans
        ]
        moment = time.time()
        self._journal.put(label, [*kept, *(replace(entry, deleted=moment) for entry in deleting.values())])

    def restore(self, ids: Ids) -> None:
        """Restore deleted entries, with the variants deleted with them. One whose base stays deleted is made whole."""
        chosen = [entry for entry in self._selection(ids) if entry.deleted is not None]
        label = f"Restore {label_for(chosen)}"
        for entry in self._journal.counted(chosen, "Checking"):  # grows, to reach variants of variants
            chosen += [from_row(row) for row in self._rows.based_on(entry.id) if row.deleted == entry.deleted]
        back = {entry.id: entry for entry in chosen}
        for id, entry in self._journal.counted(back.items(), "Checking"):
            if entry.base and entry.base not in back and self.stored(entry.base).deleted is not None:
                back[id] = reduced(self.get(id), None)
        self._journal.put(label, [replace(entry, deleted=None) for entry in back.values()])

    def purge(self, ids: Ids) -> None:
        """Remove deleted entries for good, with every reference to them. Only undo brings them back."""
        entries = self._selection(ids)
        gone = {entry.id for entry in entries}
        if active := [entry for entry in entries if entry.deleted is None]:
            raise TiltyardError(f"{active[0].name} must be deleted before it can be removed for good")
        label = f"Remove {label_for(entries)} for good"
        with self._journal.edit(label):
            variants = {
                row.id for id in self._journal.counted(gone, "Checking") for row in self._rows.based_on(id)
            } - gone
            self._journal.put(label, [reduced(self.get(id), None) for id in variants])
            batches = in_batches([*gone], "Checking", self._journal.report)
            users = self._selection({row.id for each in batches for row in self._store.queries.users_of(each)} - gone)
            self._journal.put(label, [relinked(user, lambda id: None if id in gone else id) for user in users])
            self._journal.remove(label, gone)
            self._journal.put_settings(label, dict.fromkeys(map(shared_key, gone)))

    def free_name(self, system: System, kind: str, wanted: str) -> str:
        """Return `wanted`, numbered if it is taken."""
        taken = set(self.names(system, kind).values())
        return next(name for n in count(1) if (name := wanted if n == 1 else f"{wanted} {n}") not in taken)

    def _selection(self, ids: Ids) -> list[Entry]:
        return [self.stored(id) for id in self._journal.counted(id_list(ids), "Reading")]

    def _initial_values(self, system: System, key: str, values: Values | None) -> Values:
        if key in DOCUMENTS:
            self.checked(system, (), values or {})
            return as_values(Adventure() if key == ADVENTURES else blank_plan(bool(system.catalog.grid)))
        kind = system.catalog.kind(key)
        blank, given = checks.entry_defaults(kind.record), self.checked(system, kind.fields, values or {})
        return blank | kind.follow(blank, blank | given) | given

    def _updated(self, entry: Entry, changes: Values) -> Entry:
        kind, before = entry.game.catalog.kind(entry.kind), self.get(entry.id).values
        given = self.checked(entry.game, kind.fields, changes)
        given = self.checked(entry.game, kind.fields, kind.follow(before, before | given)) | given
        if entry.kind == RANDOM_TABLES:
            return self.table_calls(entry.game).tied(replace(entry, values=entry.values | given), lines_of(entry))
        if entry.base is None:
            return replace(entry, values=entry.values | given)
        return replace(entry, values=overlaid(entry.values, given, self.get(entry.base).values))

    def _surviving_ancestor(self, orphan: Entry, deleting: dict[str, Entry]) -> Entry | None:
        """Return the nearest ancestor that is not being deleted."""
        base = orphan.base
        while base is not None and base in deleting:
            base = deleting[base].base
        return self.get(base) if base else None
