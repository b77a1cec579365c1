"""Going back to a backup, and taking one elsewhere."""

from pathlib import Path

from tiltyard.services.progress import Progress, ignore_progress
from tiltyard.services.recovery.contents import contents_of, survey
from tiltyard.store import recovery
from tiltyard.store.connections import FILE_NAME
from tiltyard.store.database import stamp_of
from tiltyard.store.recovery import SET_ASIDE, save_copy, settle, undecided

__all__ = ["FILE_NAME", "SET_ASIDE", "restore", "save_copy", "settle", "stamp_of"]


def restore(folder: Path, backup: Path, progress: Progress = ignore_progress) -> Path | None:
    """Replace a closed library with a good backup. Return where its old file has been kept, if it had one."""
    was_open = backup in [each.path for each in undecided(folder)]  # then it may come back with any damage that it had
    (survey if was_open else contents_of)(backup, progress)
    return recovery.restore(folder, backup, lambda path: contents_of(path, progress), progress)
