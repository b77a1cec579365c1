"""Putting a backup in the library's place. The file that was there is always kept."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tiltyard.store.backups import STAMP, back_up, copy, journal_of, staged
from tiltyard.store.checks import check
from tiltyard.store.database import FILE_NAME, connect_existing, open_queries
from tiltyard.store.errors import StoreError, UnusableError, cause_of, translate_errors
from tiltyard.store.lock import Lock

SET_ASIDE = "set-aside"


class Contents(NamedTuple):
    entries: dict[str, int]  # by kind, without the deleted
    fights: int


def contents_of(backup: Path) -> Contents:
    """Count what a backup holds, or raise a StoreError if it cannot be restored."""
    try:
        check(backup)
    except OSError as error:
        raise StoreError(f"{backup}: this backup cannot be read ({cause_of(error)})") from error
    with translate_errors(backup), closing(connect_existing(backup)) as connection:
        queries = open_queries(backup, connection)
        return Contents(queries.count_by_kind(), queries.count_fights())


def restore(folder: Path, backup: Path) -> Path | None:
    """Replace a closed library with a backup. Return where its old file has been kept, if it had one."""
    path = folder / FILE_NAME
    with closing(Lock(folder)):
        contents_of(backup)
        try:
            with staged(path) as partial:
                copy(backup, partial)
                return _keep(path) if path.exists() else None
        except (OSError, sqlite3.Error) as error:
            raise StoreError(
                f"{path}: the backup could not be restored ({cause_of(error)}); nothing is lost"
            ) from error


def _keep(path: Path) -> Path:
    try:
        check(path)
    except UnusableError:
        return _set_aside(path)
    return back_up(path, "before-restore").path


def _set_aside(path: Path) -> Path:
    """Move an unusable file, unchanged, out of the rotation's reach: a repair tool may yet get something from it."""
    kept = path.parent / SET_ASIDE / f"{datetime.now().strftime(STAMP)}-{path.name}"
    kept.parent.mkdir(exist_ok=True)
    path.rename(kept)
    if journal_of(path).exists():
        journal_of(path).rename(journal_of(kept))
    return kept
