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

_CACHE_KB = 16_000  # so that a large import is written once, at its end
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_READONLY_DBMOVED: "the file was moved or replaced while it was open, so start Tiltyard again",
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

    @property
    def writes(self) -> int:
        """Grows with every row written since opening, a fight's included."""
        return raw(self.db).total_changes

    def require_writable(self) -> None:
        if self.read_only:
            raise StoreError(f"{self.path.parent}: this library was opened for reading only")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and no part of the library's undo. It nests. A failing disk becomes a StoreError."""
        self.require_writable()
        with explained(self.path), self.db.atomic():
            yield

    def close(self) -> None:
        self.db.close()
        if self._lock:
            self._lock.close()


def connect(path: Path, writable: bool) -> peewee.SqliteDatabase:
    # A reader opens the file for writing too, or it could not roll back the journal that a crash leaves.
    pragmas = {"foreign_keys": 1, "synchronous": "FULL", "query_only": int(not writable), "cache_size": -_CACHE_KB}
    db = peewee.SqliteDatabase(
        str(path), pragmas=pragmas, timeout=5, thread_safe=False, autoconnect=False, check_same_thread=False
    )
    db.connect()
    return db


def connect_existing(path: Path) -> sqlite3.Connection:
    """For reading. Unlike a plain connection, it never makes an empty file where one has gone missing."""
    location = path.absolute().as_uri().removeprefix("file:")
    if not location.startswith("///"):  # a Windows network share: SQLite allows no host in a URI
        location = f"//{location}"
    db = sqlite3.connect(f"file:{location}?mode=rw", uri=True)
    db.execute("PRAGMA query_only = 1")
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
            if code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise damaged(path, "part of it cannot be read") from error
            if cause := _cause(code):
                raise StoreError(f"{path}: {cause}; nothing was changed") from error
        raise


def cause_of(error: OSError | sqlite3.Error) -> str:
    known = error.strerror if isinstance(error, OSError) else _cause(next(_codes(error)))
    return known or str(error)


def damaged(path: Path, cause: str) -> DamagedError:
    return DamagedError(f"{path}: this library is damaged ({cause}); it has been left as it is")


def _cause(code: int) -> str | None:
    return _CAUSES.get(code) or _CAUSES.get(code & 0xFF)


def _codes(error: BaseException | None) -> Iterator[int]:
    # SQLite rolls back by itself on a full disk, so the cause may lie behind a failed ROLLBACK.
    while error is not None:
        yield getattr(error, "sqlite_errorcode", None) or 0
        error = error.__context__
