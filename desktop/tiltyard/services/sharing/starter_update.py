"""Bringing a library's starter entries up to date, as an import that keeps the GM's own changes."""

from collections.abc import Mapping

from tiltyard.rules.registry import System
from tiltyard.services.library import Entry, Library
from tiltyard.services.progress import Progress, awaited, ignore_progress
from tiltyard.services.sharing.exporting import active_checker
from tiltyard.services.sharing.pack import Pack, uses_of
from tiltyard.services.sharing.preview import ImportPreview
from tiltyard.services.sharing.reading import used_first
from tiltyard.services.sharing.starter_copies import as_today

NAME = "Tiltyard's starter content"


def preview_starter_update(
    library: Library, system: System, progress: Progress = ignore_progress
) -> ImportPreview | None:
    """Return the import of each starter entry that has been improved, or None if there is none.

    An entry is left out if the GM has deleted it, or something that it now needs.
    """
    progress("Reading", 0, 0)
    today, is_active = awaited(lambda: as_today(system), "Reading", progress), active_checker(library)
    kept = {id: each for id, each in today.items() if all(map(is_active, (id, *uses_of(each))))}
    items = _preview(library, system, kept, progress).items.values()
    improved = {item.id: kept[item.id] for item in items if item.combined or item.conflicts}
    return _preview(library, system, improved, progress) if improved else None


def _preview(library: Library, system: System, entries: Mapping[str, Entry], progress: Progress) -> ImportPreview:
    by_name = sorted(entries, key=lambda id: (entries[id].kind, entries[id].name))
    uses = {id: [each for each in uses_of(entries[id]) if each in entries] for id in by_name}
    pack = Pack(system, NAME, entries={id: entries[id] for id in used_first(uses)}, uses=uses, can_combine=True)
    return ImportPreview(library, pack, combine=True, progress=progress)
