"""Clearing out the pictures that nothing shows."""

from pathlib import Path

from tiltyard.services.library.entry import ENCOUNTERS, from_row
from tiltyard.services.progress import Progress, counted, ignore_progress
from tiltyard.services.recovery.contents import contents_of
from tiltyard.services.sharing.pack import pictures_of, pictures_of_fight
from tiltyard.store.reader import reading
from tiltyard.store.recovery import remove_pictures


def unused_pictures(path: Path, progress: Progress = ignore_progress) -> dict[str, int]:
    """Return the sizes, by id, of the pictures that no entry has, even a deleted one, and no moment of any fight."""
    contents_of(path, progress)  # what cannot be read may be using one
    with reading(path) as reader:
        rows = reader.entries()
        shown = {row.portrait for row in rows}.union(
            *(pictures_of(from_row(row)) for row in rows if row.kind == ENCOUNTERS)
        )
        for heading in counted(reader.headings(), "Searching fights", progress, every=1):
            if fight := reader.fight(heading.id):
                shown |= pictures_of_fight(fight)
        return {id: size for id, size in reader.picture_sizes().items() if id not in shown}


def clear_out_pictures(folder: Path, progress: Progress = ignore_progress) -> dict[str, int]:
    """Remove the unused pictures from a library, and return them. It must be closed, so that no undo can want one."""
    return remove_pictures(folder, lambda path: unused_pictures(path, progress), progress)
