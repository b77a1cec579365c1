"""Opening a library: lock, check, back up, migrate. A file that fails a check is never written to."""

import glob
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tiltyard.resources import resource_folder
from tiltyard.store.backups import back_up_whole, backups_in, copy, is_backup, remove_partials, staged, write_whole
from tiltyard.store.checks import check
from tiltyard.store.connections import APPLICATION_ID, FILE_NAME, connect
from tiltyard.store.database import Store, open_queries
from tiltyard.store.errors import MissingError, StoreError, cause_of, damaged, translate_errors
from tiltyard.store.lock import Lock


def open_store(folder: Path) -> Store:
    """Open the library for writing, making or upgrading it as needed."""
    path = folder / FILE_NAME
    with _opening(folder), ExitStack() as on_failure:
        folder.mkdir(parents=True, exist_ok=True)
        lock = on_failure.enter_context(closing(Lock(folder)))
        remove_partials(folder)
        if not path.exists():
            _create(path)
        else:
            up_to_date = check(path)
            if is_backup(path):  # it was put in place by hand
                with staged(path) as partial:
                    write_whole(path, partial, folder, lambda *_: None)
            if not up_to_date:
                _upgrade(path)
        store = Store(path, lock)
        on_failure.pop_all()
        return store


def read_store(folder: Path) -> Store | None:
    """Open the library without its lock, or return None if it must first be made, upgraded or given its pictures."""
    path = folder / FILE_NAME
    with _opening(folder):
        return Store(path, None) if path.exists() and check(path) and not is_backup(path) else None


@contextmanager
def _opening(folder: Path) -> Iterator[None]:
    try:
        with translate_errors(folder / FILE_NAME):
            yield
    except (sqlite3.IntegrityError, UnicodeError) as error:
        raise damaged(folder / FILE_NAME, "part of it cannot be read") from error
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else cause_of(error)
        raise StoreError(f"{folder}: this cannot be used as a library folder ({cause})") from error


def _create(path: Path) -> None:
    if backups_in(path.parent):
        raise MissingError(f"{path}: the library's file is missing, though it has backups; no new one was made")
    # Built under another name, so that a half-made library is never mistaken for a damaged one.
    with staged(path) as partial:
        with closing(sqlite3.connect(partial)) as db:
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        _migrate(partial, path)


def _upgrade(path: Path) -> None:
    """Back up the library and migrate a copy, so that a failed or interrupted migration leaves it as it was."""
    back_up_whole(path, "before-upgrade")
    with staged(path) as partial:
        copy(path, partial)
        _migrate(partial, path)


def _migrate(partial: Path, library: Path) -> None:
    # Late: it takes 20 ms beyond peewee's own, and most starts have nothing to migrate.
    from playhouse.migrations import Runner  # type: ignore[import-untyped, unused-ignore]

    with closing(connect(partial, writable=True)) as sql:
        # The runner globs its folder, and must not be in a transaction: a table rebuild would cascade to child rows.
        Runner(open_queries(partial, sql).db, glob.escape(str(resource_folder("migrations")))).up()
        if sql.execute("PRAGMA foreign_key_check").fetchone():
            raise damaged(library, "some entries refer to others that are missing")
    if not check(partial):
        raise StoreError(f"{library}: the library could not be brought up to date; it has been left as it is")
