"""Copies of a library, kept in its `backups` folder."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from threading import Event
from typing import NamedTuple

from tiltyard.store.checks import check
from tiltyard.store.database import connect_existing
from tiltyard.store.errors import DamagedError, ForeignError, StoreError, cause_of, damaged

FOLDER_NAME = "backups"
STAMP = "%Y-%m-%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}-\d{6})-([a-z-]+)\.sqlite")
_PAGES_PER_STEP = 64  # a write to the library waits for one step at most


class Backup(NamedTuple):
    path: Path
    made: datetime
    reason: str  # such as "before-import"
    size: int


class BackupCancelled(Exception):
    """Raised when a backup is told to stop. It leaves nothing behind."""


def backups_in(folder: Path) -> list[Backup]:
    """Return the backups of the library in `folder`, newest first. Files that the GM has renamed are left out."""
    found = []
    for path in (folder / FOLDER_NAME).glob("*.sqlite"):
        if named := _NAME.fullmatch(path.name):
            with suppress(OSError, ValueError):
                found.append(Backup(path, datetime.strptime(named[1], STAMP), named[2], path.stat().st_size))
    return sorted(found, key=lambda each: each.made, reverse=True)


def back_up(library: Path, reason: str, stop: Event | None = None) -> Backup:
    """Write a whole, checked copy of what is saved, or none. It has its own connection, so any thread may call it."""
    folder, now = library.parent / FOLDER_NAME, datetime.now()
    target = folder / f"{now.strftime(STAMP)}-{reason}.sqlite"
    if not _NAME.fullmatch(target.name):
        raise ValueError(f"a backup's reason is small letters and hyphens, not {reason!r}")
    try:
        folder.mkdir(exist_ok=True)
        with staged(target) as partial:
            copy(library, partial, stop)
            check(partial)
        return Backup(target, now, reason, target.stat().st_size)
    except (DamagedError, ForeignError) as error:
        raise damaged(library, "a copy of it fails its checks, so no backup was made") from error
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{folder}: a backup could not be made ({cause_of(error)}); nothing was changed") from error


def remove_partials(folder: Path) -> None:
    """Remove the half-made copies that a crash leaves. Only the lock's holder may."""
    for leftover in (folder / FOLDER_NAME).glob("*.partial"):
        with suppress(OSError):
            leftover.unlink()


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a temporary path for a database, which replaces `target` only once it is whole and on the disk."""
    partial = target.with_suffix(".partial")
    _remove(partial)
    try:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        journal_of(target).unlink(missing_ok=True)  # SQLite would replay it into the new file
        partial.replace(target)
    finally:
        with suppress(OSError):
            _remove(partial)


def copy(source: Path, target: Path, stop: Event | None = None) -> None:
    """Copy a database a few pages at a time. SQLite starts again if the source is written to meanwhile."""

    def stepped(status: int, remaining: int, pages: int) -> None:
        if stop and stop.is_set():
            raise BackupCancelled
        if status == sqlite3.SQLITE_BUSY:  # it has already waited, and would otherwise try for ever
            raise TimeoutError("the library is busy")

    with closing(connect_existing(source)) as original, closing(sqlite3.connect(target)) as duplicate:
        duplicate.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")  # `staged` flushes it
        try:
            original.backup(duplicate, pages=_PAGES_PER_STEP, progress=stepped)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise damaged(source, "part of it cannot be read") from error
            raise


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _remove(path: Path) -> None:
    for each in (path, journal_of(path)):
        each.unlink(missing_ok=True)
