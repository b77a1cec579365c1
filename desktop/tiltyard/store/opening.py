"""Opening a library: lock, check, back up, migrate. A file that fails a check is never written to."""

import glob
from contextlib import ExitStack, closing
from pathlib import Path

import peewee

from tiltyard.resources import resource_folder
from tiltyard.store.backups import back_up
from tiltyard.store.database import FILE_NAME, Store, connect, damaged, explained, raw
from tiltyard.store.errors import ForeignError, NewerError, StoreError
from tiltyard.store.lock import Lock

APPLICATION_ID = int.from_bytes(b"Tilt")
_MAGIC = b"SQLite format 3\0"


def migration_names() -> list[str]:
    folder = resource_folder("migrations")
    names = sorted(path.stem for path in folder.glob("[0-9]*.py"))
    if not names:
        raise StoreError(f"{folder}: Tiltyard's migrations are missing; install the app again")
    return names


def current_version() -> int:
    return int(migration_names()[-1].partition("_")[0])


def open_store(folder: Path) -> Store:
    """Open the library for writing, making or upgrading it as needed."""
    path = folder / FILE_NAME
    try:
        with ExitStack() as on_failure, explained(path):
            folder.mkdir(parents=True, exist_ok=True)
            lock = Lock(folder)
            on_failure.callback(lock.release)
            if not path.exists():
                _create(path)
            _check_header(path)
            store = Store(path, lock)
            on_failure.callback(store.close)
            if _is_behind(store):
                back_up(store, "before-upgrade")
                _migrate(store.db, path)
            on_failure.pop_all()
            return store
    except OSError as error:
        raise _unusable(folder, error) from error


def read_store(folder: Path) -> Store | None:
    """Open the library without its lock, or give None if it must first be made or upgraded."""
    path = folder / FILE_NAME
    try:
        with ExitStack() as on_failure, explained(path):
            if not path.exists():
                return None
            _check_header(path)
            store = Store(path, None)
            on_failure.callback(store.close)
            if _is_behind(store):
                return None
            on_failure.pop_all()
            return store
    except OSError as error:
        raise _unusable(folder, error) from error


def _unusable(folder: Path, error: OSError) -> StoreError:
    cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror or error
    return StoreError(f"{folder}: this cannot be used as a library folder ({cause})")


def _create(path: Path) -> None:
    # Built under another name, so that a half-made library is never mistaken for a damaged one.
    partial = path.with_suffix(".partial")
    for leftover in (partial, Path(f"{partial}-journal"), Path(f"{path}-journal")):
        leftover.unlink(missing_ok=True)
    with closing(connect(partial, writable=True)) as db:
        db.pragma("application_id", APPLICATION_ID)
        _migrate(db, path)
    partial.replace(path)


def _check_header(path: Path) -> None:
    with path.open("rb") as file:
        header = file.read(100)
    if len(header) < 100 or not header.startswith(_MAGIC):
        raise damaged(path, "it is not a database" if header else "the file is empty")
    if int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise ForeignError(f"{path}: this is another program's database, not a Tiltyard library; choose another folder")


def _is_behind(store: Store) -> bool:
    if store.db.pragma("quick_check(1)") != "ok":
        raise damaged(store.path, "it fails SQLite's integrity check")
    applied, known = _applied(store.db, store.path), set(migration_names())
    if applied - known:
        raise NewerError(f"{store.path}: a newer Tiltyard wrote this library; update the app to open it")
    return applied != known


def _applied(db: peewee.SqliteDatabase, path: Path) -> set[str]:
    if not db.table_exists("schema_migration"):
        raise damaged(path, "it does not say which version it is")
    return {name for (name,) in raw(db).execute("SELECT name FROM schema_migration")}


def _migrate(db: peewee.SqliteDatabase, path: Path) -> None:
    # Imported late, since most starts have nothing to migrate.
    from playhouse.migrations import Runner  # type: ignore[import-untyped, unused-ignore]

    # The runner globs its folder, and must not be in a transaction: a table rebuild would cascade to child rows.
    Runner(db, glob.escape(str(resource_folder("migrations")))).up()
    if raw(db).execute("PRAGMA foreign_key_check").fetchone():
        raise damaged(path, "some entries refer to others that are missing")
    if _applied(db, path) != set(migration_names()):
        raise StoreError(f"{path}: the library could not be brought to version {current_version()}")
