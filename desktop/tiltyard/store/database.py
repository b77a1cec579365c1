"""An open library file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import peewee

from tiltyard.store.errors import DamagedError, StoreError
from tiltyard.store.lock import Lock

FILE_NAME = "library.sqlite"
FAILURES = (peewee.DatabaseError, sqlite3.DatabaseError)

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder cannot be opened",
    sqlite3.SQLITE_BUSY: "another program is using the file",
    sqlite3.SQLITE_IOERR: "the disk reported an error",
}


class Store:
    """One connection, for one thread at a time. With no lock it only reads."""

    def __init__(self, path: Path, lock: Lock | None) -> None:
        self.path = path
        self.db = connect(path, writable=lock is not None)
        self._lock = lock

    @property
    def read_only(self) -> bool:
        return self._lock is None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and no part of the library's undo. It nests. A failing disk becomes a StoreError."""
        if self.read_only:
            raise StoreError(f"{self.path.parent}: this library was opened for reading only")
        with explained(self.path), self.db.atomic():
            yield

    def close(self) -> None:
        self.db.close()
        if self._lock:
            self._lock.release()


def connect(path: Path, writable: bool) -> peewee.SqliteDatabase:
    # A reader opens the file for writing too, or it could not roll back the journal that a crash leaves.
    pragmas = {"foreign_keys": 1, "synchronous": "FULL", "query_only": int(not writable)}
    db = peewee.SqliteDatabase(
        str(path), pragmas=pragmas, timeout=5, thread_safe=False, autoconnect=False, check_same_thread=False
    )
    db.connect()
    return db


def raw(db: peewee.SqliteDatabase) -> sqlite3.Connection:
    """The connection under peewee, for prepared SQL."""
    return db.connection()  # type: ignore[no-untyped-call, no-any-return, unused-ignore]


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Put trouble with the file into a GM's words. A mistake in a query stays the bug that it is."""
    try:
        yield
    except FAILURES as error:
        for code in _codes(error):
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise damaged(path, "part of it cannot be read") from error
            if code in _CAUSES:
                raise StoreError(f"{path}: {_CAUSES[code]}; nothing was changed") from error
        raise


def damaged(path: Path, cause: str) -> DamagedError:
    return DamagedError(f"{path}: this library is damaged ({cause}); it has been left as it is")


def _codes(error: BaseException | None) -> Iterator[int]:
    # SQLite rolls back by itself on a full disk, so the cause may lie behind a failed ROLLBACK.
    while error is not None:
        yield (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF
        error = error.__context__
