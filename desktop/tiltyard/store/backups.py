"""Copies of a library, kept in its `backups` folder."""

import sqlite3
from contextlib import closing
from datetime import datetime

from tiltyard.store.database import Store, raw
from tiltyard.store.errors import StoreError

FOLDER_NAME = "backups"


def back_up(store: Store, reason: str) -> None:
    """Write a whole copy, named for the time and `reason`, or none."""
    folder = store.path.parent / FOLDER_NAME
    target = folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-{reason}.sqlite"
    partial = target.with_suffix(".partial")
    try:
        folder.mkdir(exist_ok=True)
        try:
            with closing(sqlite3.connect(partial)) as copy:
                raw(store.db).backup(copy)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"{folder}: a backup could not be made ({cause}); nothing was changed") from error
