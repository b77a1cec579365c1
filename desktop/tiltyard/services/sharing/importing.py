"""Writing what a preview shows: after a backup, in one transaction, as one undo."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from tiltyard.errors import TiltyardError
from tiltyard.services.library import Change, Entry, Library
from tiltyard.services.library.links import relinked
from tiltyard.services.sharing.pack import FIGHTS, Progress, pictures_of, pictures_of_fight, unwatched
from tiltyard.services.sharing.preview import Preview
from tiltyard.services.sharing.reading import read_pack
from tiltyard.store.fights import FightRows, StoredFight

_TOKEN = "sharing.fights"


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)
    chosen: list[str] = field(default_factory=list)  # the library's ids for what the sender picked


def import_pack(library: Library, path: Path, progress: Progress = unwatched) -> Report:
    """Import without asking: the same id is updated, and an entry that shares only a name is left alone."""
    return apply(Preview(library, read_pack(path, progress), update_same_ids=True, progress=progress))


def apply(preview: Preview) -> Report:
    """The preview must be fresh: call `Preview.refresh` if the library has changed since."""
    library, pack = preview.library, preview.pack
    written = [item for item in preview.items.values() if item.adds or item.replaces]
    entries = _entries(preview)
    fights = {item.target: item.theirs for item in written if item.kind == FIGHTS}
    _check_bases(library, entries)
    if written:
        shown = set[str]().union(*map(pictures_of, entries.values()), *map(pictures_of_fight, fights.values()))
        library.backups.make("before-import")
        _write(library, f"Import {pack.name}", entries, fights, [pack.pictures[id] for id in shown & {*pack.pictures}])
    added = sum(item.adds for item in written)
    notes = [
        f"“{item.name}” differs from the one here, which is left as it was; theirs is added as “{item.new_name}”."
        for item in written
        if item.adds and item.new_name != item.name
    ]
    chosen = [preview.items[id].target for id in pack.chosen]
    return Report(added, len(written) - added, len(preview.items) - len(written), notes, chosen)


def _entries(preview: Preview) -> dict[str, Entry]:
    items = preview.items.values()
    entries = {item.target: item.theirs for item in items if item.kind != FIGHTS and (item.adds or item.replaces)}
    # Where entries use each other in a ring, one was matched before another had found its place.
    if moved := {item.id: item.target for item in items if item.target != item.id}:
        return {id: relinked(entry, lambda id: moved.get(id, id)) for id, entry in entries.items()}
    return entries


def _check_bases(library: Library, entries: Mapping[str, Entry]) -> None:
    """The file has no ring of variants and nor has the library, but a mixture of the two can."""
    cleared: set[str] = set()
    for entry in entries.values():
        line, base = {entry.id}, entry.base
        while base is not None and base not in cleared:
            above = entries.get(base) or library.entries.stored(base)
            if base in line:
                raise TiltyardError(
                    f"these choices would base “{above.name}” on itself, through “{entry.name}”: "
                    "make the same choice for a variant and its base"
                )
            line.add(base)
            base = above.base
        cleared |= line


def _write(
    library: Library, label: str, entries: Mapping[str, Entry], fights: Mapping[str, StoredFight], pictures: list[bytes]
) -> None:
    undo = None
    with library.edit(label):
        for data in pictures:
            library.images.add(data)
        library.entries.add(list(entries.values()), label)
        if fights:
            undo = _FightUndo(library, label, fights)
    if undo:
        library.subscribe(undo.follow)
        undo.announce()


class _FightUndo:
    """Writes fights, and makes them follow the library's undo, which itself keeps only entries and settings.

    The import sets a setting to a token of its own, so undo and redo show as that setting leaves and returns.
    """

    def __init__(self, library: Library, label: str, fights: Mapping[str, StoredFight]) -> None:
        self._library, self._label, self._rows = library, label, FightRows(library.store)
        self._tokens = [library.settings.get(_TOKEN), uuid4().hex]  # the one that is waited for comes first
        self._aside: dict[str, StoredFight | None] = dict(fights)
        self._left = {id: self._played(id) for id in fights}
        library.settings.set(_TOKEN, self._tokens[1], label)
        self._swap()

    def follow(self, change: Change) -> None:
        if _TOKEN in change.settings and self._library.settings.get(_TOKEN) == self._tokens[0]:
            self._tokens.reverse()
            self._swap()
            self.announce()

    def announce(self) -> None:
        """As a Change of the kind FIGHTS, with the ids of those that have just come, gone or been replaced."""
        self._library.journal.announce(Change(self._label, frozenset(self._swapped), frozenset([FIGHTS])))

    def _swap(self) -> None:
        """A fight that has been played on since is the GM's own work, and stays."""
        self._swapped = [id for id in self._aside if self._played(id) == self._left[id]]
        present = {id: self._rows.read(id) for id in self._swapped}
        with self._library.store.transaction():
            for id in self._swapped:
                self._rows.remove(id)
                if fight := self._aside[id]:
                    self._rows.add(fight)
        self._aside |= present
        self._left |= {id: self._played(id) for id in self._swapped}

    def _played(self, id: str) -> float | None:
        fight = self._rows.read(id)
        return fight.heading.played if fight else None
