"""Writing what a preview shows: after a backup, in one transaction, as one undo."""

from collections.abc import Mapping
from pathlib import Path

from tiltyard.errors import TiltyardError
from tiltyard.services.library import FIGHTS, Entry, Library
from tiltyard.services.library.links import relinked
from tiltyard.services.progress import Progress, counted, ignore_progress
from tiltyard.services.reports import Report
from tiltyard.services.sharing.pack import pictures_of, pictures_of_fight
from tiltyard.services.sharing.preview import Preview
from tiltyard.services.sharing.reading import read_pack

_BATCH = 500  # entries written between two reports of progress


def import_pack(library: Library, path: Path, progress: Progress = ignore_progress) -> Report:
    """Import without asking: the same id is updated, and an entry that shares only a name is left alone."""
    return apply(Preview(library, read_pack(path, progress), update_same_ids=True, progress=progress), progress)


def apply(preview: Preview, progress: Progress = ignore_progress) -> Report:
    """Write what a preview shows. Call `Preview.refresh` first if the library has changed since it was made."""
    library, pack = preview.library, preview.pack
    written = [item for item in preview.items.values() if item.adds or item.replaces]
    entries = _entries(preview)
    fights = [item.theirs for item in written if item.kind == FIGHTS]
    _check_bases(library, entries)
    if written:
        shown = set[str]().union(*map(pictures_of, entries.values()), *map(pictures_of_fight, fights))
        library.backups.make("before-import", progress)
        with library.edit(label := f"Import {pack.name}"):
            for id in counted(list(shown & pack.pictures.keys()), "Saving pictures", progress, 1):
                library.images.add(pack.pictures[id])
            drafts = list(entries.values())
            for first in range(0, len(drafts), _BATCH):
                progress("Saving", first, len(drafts))
                library.entries.add(drafts[first : first + _BATCH], label)
            for fight in counted(fights, "Saving fights", progress, 1):
                library.journal.put_fight(label, fight, progress)
    added = sum(item.adds for item in written)
    notes = [
        f"“{item.name}” differs from the one here, which is left as it was; theirs is added as “{item.new_name}”."
        for item in written
        if item.adds and item.new_name != item.name
    ]
    chosen = [preview.items[id].target for id in pack.chosen]
    return Report(added, len(written) - added, len(preview.items) - len(written), (), notes, chosen)


def _entries(preview: Preview) -> dict[str, Entry]:
    items = preview.items.values()
    entries = {item.target: item.theirs for item in items if item.kind != FIGHTS and (item.adds or item.replaces)}
    # Where entries use each other in a ring, one was matched before another had found its place.
    if moved := {item.id: item.target for item in items if item.target != item.id}:
        return {id: relinked(entry, lambda id: moved.get(id, id)) for id, entry in entries.items()}
    return entries


def _check_bases(library: Library, entries: Mapping[str, Entry]) -> None:
    """Refuse a ring of variants. Neither the file nor the library has one, but a mixture of the two can."""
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
