"""Writing what a preview shows: after a backup, in one transaction, as one undo."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.wording import join_names
from tiltyard.services.import_report import ImportReport
from tiltyard.services.library import ENCOUNTERS, FIGHTS, Entry, Library
from tiltyard.services.library.links import relinked
from tiltyard.services.progress import Progress, counted, ignore_progress, in_batches
from tiltyard.services.sharing.change_words import unsettled
from tiltyard.services.sharing.combining import MINE
from tiltyard.services.sharing.matching import COMBINE, Match
from tiltyard.services.sharing.memory import Memories
from tiltyard.services.sharing.pack import pictures_of, pictures_of_fight
from tiltyard.services.sharing.preview import ImportPreview
from tiltyard.services.sharing.reading import read_pack

_BATCH = 500  # entries written between two reports of progress


def import_pack(
    library: Library, path: Path, progress: Progress = ignore_progress, *, merge: bool = False, party: bool = False
) -> ImportReport:
    """Import without asking: the same id is updated or merged, and an entry that shares only a name is left alone.

    With `party`, the creatures that the sender picked join the Party. Those that only come with them, as a base or an
    encounter's foes do, stay out.
    """
    pack = read_pack(path, progress)
    joining = [id for id in pack.chosen if party and id in pack.entries and pack.entries[id].kind == CREATURES]
    if party and not joining:
        raise TiltyardError(f"{path}: nobody can join the Party, since the file was not exported for its creatures")
    preview = ImportPreview(library, pack, update_same_ids=True, combine=merge, progress=progress)
    report = apply(preview, progress)
    if newcomers := [each for id in joining if not (each := library.entries.get(preview.items[id].target)).party]:
        library.creatures.set_party([each.id for each in newcomers], True)
        report = replace(
            report, notes=[*report.notes, f"Joined the Party: {join_names([each.name for each in newcomers])}."]
        )
    if merge and report.updated and not preview.pack.can_combine:
        note = "The file comes from an earlier Tiltyard and remembers no shared copy, so its versions replaced yours."
        return replace(report, notes=[*report.notes, note])
    return report


def apply(preview: ImportPreview, progress: Progress = ignore_progress) -> ImportReport:
    """Write what a preview shows. Call `Preview.refresh` first if the library has changed since it was made."""
    library, pack = preview.library, preview.pack
    written = [item for item in preview.items.values() if item.adds or item.replaces]
    memories = Memories(library)
    entries, remembered = _entries(preview, memories), _remembered(preview, memories, progress)
    conflicts = [each for item in preview.items.values() for each in unsettled(preview, item)]
    fights = [item.theirs for item in written if item.kind == FIGHTS]
    _check_bases(library, entries)
    if written:
        in_fights = (pictures_of_fight(each, progress) for each in fights)
        shown = set[str]().union(*map(pictures_of, entries.values()), *in_fights)
        library.backups.make("before-import", progress)
        with library.edit(label := f"Import {pack.name}"):
            for id in counted(list(shown & pack.pictures.keys()), "Saving pictures", progress, 1):
                library.images.add(pack.pictures[id])
            for drafts in in_batches([*entries.values()], "Saving", progress, _BATCH):
                library.entries.add(drafts, label)
            for fight in counted(fights, "Saving fights", progress, 1):
                library.journal.put_fight(label, fight, progress)
            for batch in in_batches([*remembered.items()], "Saving", progress, _BATCH):
                library.journal.put_settings(label, dict(batch))
    elif preview.combines:  # with nothing to undo
        with library.store.transaction():
            library.journal.rows.write_settings(remembered)
    added = sum(item.adds for item in written)
    notes = [
        f"“{item.name}” differs from the one here, which is left as it was; theirs is added as “{item.new_name}”."
        for item in written
        if item.adds and item.new_name != item.name
    ]
    chosen = [preview.items[id].target for id in pack.chosen]
    return ImportReport(added, len(written) - added, len(preview.items) - len(written), (), notes, chosen, conflicts)


def _remembered(preview: ImportPreview, memories: Memories, progress: Progress) -> dict[str, str | None]:
    """Return the settings that remember the file's entries. One that is left out has not gone into mine."""
    settings: dict[str, str | None] = {}
    for item in counted(list(preview.items.values()), "Comparing", progress):
        if item.kind != FIGHTS and item.choice != MINE and (item.adds or not item.is_second):
            notes = preview.pack.entries[item.id].notes
            name = item.name if item.choice == COMBINE else item.new_name
            settings |= memories.after(preview.pack, item.id, replace(item.theirs, name=name, notes=notes), item.adds)
    return settings


def _with_own_serial(item: Match, memories: Memories) -> Entry:
    """Return what is written for an item. An encounter's next rows get ids that the sender will not give too."""
    entry: Entry = item.combined or item.theirs
    if entry.kind != ENCOUNTERS:
        return entry
    ids = [each["id"] for each in (*entry.values["rows"], *entry.values["sides"])]
    serial = memories.serial_for(ids, item.mine.values["serial"] if item.mine else 0)
    return replace(entry, values=entry.values | {"serial": serial})


def _entries(preview: ImportPreview, memories: Memories) -> dict[str, Entry]:
    items = preview.items.values()
    written = (item for item in items if item.kind != FIGHTS and (item.adds or item.replaces))
    entries = {item.target: _with_own_serial(item, memories) for item in written}
    # Where entries use each other in a ring, one was matched before another had found its place.
    if moved := {item.id: item.target for item in items if item.target != item.id}:
        placed = {item.target for item in items}  # a reference to one of these has already been led there
        mixed = {item.target for item in items if item.combined}  # and these hold references of my own
        moved = {id: target for id, target in moved.items() if id not in placed}
        return {
            id: each if id in mixed else relinked(each, lambda id: moved.get(id, id)) for id, each in entries.items()
        }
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
