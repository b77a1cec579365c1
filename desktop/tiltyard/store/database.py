"""An open library file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tiltyard.store.errors import DamagedError, StoreError
from tiltyard.store.lock import Lock

if TYPE_CHECKING:
    import peewee

FILE_NAME = "library.sqlite"

_PRAGMAS = {
    "foreign_keys": 1,
    "synchronous": "FULL",
    "cache_size": -32_000,  # in kB, so that a large import is written once, at its end
    "temp_store": "MEMORY",  # or each statement within it keeps a journal of its own on the disk
}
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
        self.sql = connect(path, writable=lock is not None)
        self._lock = lock

    @cached_property
    def db(self) -> "peewee.SqliteDatabase":
        return with_peewee(self.path, self.sql)

    @property
    def read_only(self) -> bool:
        return self._lock is None

    @property
    def writes(self) -> int:
        """Grows with every row written since opening, a fight's included."""
        return self.sql.total_changes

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
        (self.db if "db" in vars(self) else self.sql).close()
        if self._lock:
            self._lock.close()


def connect(path: Path, writable: bool) -> sqlite3.Connection:
    # A reader opens the file for writing too, or it could not roll back the journal that a crash leaves.
    pragmas = _PRAGMAS | {"query_only": int(not writable)}
    with ExitStack() as on_failure:
        sql = sqlite3.connect(path, timeout=5, isolation_level=None, check_same_thread=False)
        on_failure.callback(sql.close)
        for name, value in pragmas.items():
            sql.execute(f"PRAGMA {name} = {value}")
        on_failure.pop_all()
    return sql


def with_peewee(path: Path, sql: sqlite3.Connection) -> "peewee.SqliteDatabase":
    """The same connection, for models and transactions. The first window needs neither, so peewee is imported late."""
    import peewee

    db = peewee.SqliteDatabase(str(path), thread_safe=False, autoconnect=False, factory=lambda *_, **__: sql)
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


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Put trouble with the file into a GM's words. A mistake in a query stays the bug that it is."""
    try:
        yield
    except _failures() as error:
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


def _failures() -> tuple[type[Exception], ...]:
    import peewee

    return peewee.DatabaseError, sqlite3.DatabaseError


def _cause(code: int) -> str | None:
    return _CAUSES.get(code) or _CAUSES.get(code & 0xFF)


def _codes(error: BaseException | None) -> Iterator[int]:
    # SQLite rolls back by itself on a full disk, so the cause may lie behind a failed ROLLBACK.
    while error is not None:
        yield getattr(error, "sqlite_errorcode", None) or 0
        error = error.__context__
