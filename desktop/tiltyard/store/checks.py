"""Whether a file is a sound library that this version can use. Nothing here writes."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tiltyard.resources import resource_folder
from tiltyard.store.connections import APPLICATION_ID, connect_existing
from tiltyard.store.errors import ForeignError, NewerError, StoreError, damaged, translate_errors

_MAGIC = b"SQLite format 3\0"
_HEADER_SIZE = 100
_TABLES = {"schema_migration", "entry", "link", "image", "setting"}  # those of every version


def migration_names() -> list[str]:
    folder = resource_folder("migrations")
    names = sorted(path.stem for path in folder.glob("[0-9]*.py"))
    if not names:
        raise StoreError(f"{folder}: Tiltyard's migrations are missing; install the app again")
    return names


def check(path: Path) -> bool:
    """Return whether a library file is up to date. Raise a StoreError if it cannot be used at all."""
    _check_header(path)
    with translate_errors(path), closing(connect_existing(path)) as db:
        try:
            return _check_contents(db, path)
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes
            raise damaged(path, "part of it cannot be read") from error
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
                raise
            raise damaged(path, "part of it cannot be read") from error


def _check_header(path: Path) -> None:
    # Read by hand, since SQLite would replay the journal of another program's database merely by opening it.
    with path.open("rb") as file:
        header = file.read(_HEADER_SIZE)
    if len(header) < _HEADER_SIZE or not header.startswith(_MAGIC):
        raise damaged(path, "it is not a database" if header else "the file is empty")
    if int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise ForeignError(f"{path}: this is another program's database, not a Tiltyard library; choose another folder")


def _check_contents(db: sqlite3.Connection, path: Path) -> bool:
    # Plain SQL, since every start runs it before peewee is imported.
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise damaged(path, "it fails SQLite's integrity check")
    applied, known = {name for (name,) in db.execute("SELECT name FROM schema_migration")}, set(migration_names())
    if applied - known:
        raise NewerError(f"{path}: a newer Tiltyard wrote this library; update the app to open it")
    if not applied or _TABLES - {name for name, _ in db.execute("SELECT name, sql FROM sqlite_master")}:
        raise damaged(path, "one of its tables is missing")
    return applied == known
