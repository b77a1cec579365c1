"""An open library file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tiltyard.store.errors import StoreError, translate_errors
from tiltyard.store.lock import Lock

if TYPE_CHECKING:
    from peewee import SqliteDatabase

    from tiltyard.store.fights import FightQueries
    from tiltyard.store.queries import Queries

FILE_NAME = "library.sqlite"

_PRAGMAS = {
    "foreign_keys": 1,
    "synchronous": "FULL",
    "cache_size": -32_000,  # in kB, so that a large import is written once, at its end
    "temp_store": "MEMORY",  # or each statement within it keeps a journal of its own on the disk
}


class Store:
    """A connection to a library file, for one thread at a time. With no lock it only reads."""

    def __init__(self, path: Path, lock: Lock | None) -> None:
        self.path = path
        self.sql = connect(path, writable=lock is not None)
        self._lock = lock

    @cached_property
    def queries(self) -> "Queries":
        return open_queries(self.path, self.sql)

    @property
    def fights(self) -> "FightQueries":
        return self.queries.fights

    @property
    def db(self) -> "SqliteDatabase":
        return self.queries.db

    @property
    def read_only(self) -> bool:
        return self._lock is None

    @property
    def writes(self) -> int:
        """The number of rows written since opening, a fight's included."""
        return self.sql.total_changes

    def require_writable(self) -> None:
        if self.read_only:
            raise StoreError(f"{self.path.parent}: this library was opened for reading only")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Run a block as one transaction, outside the library's undo. It nests. Disk errors become StoreErrors."""
        self.require_writable()
        with translate_errors(self.path), self.db.atomic():
            yield

    def close(self) -> None:
        (self.db if "queries" in vars(self) else self.sql).close()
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


def open_queries(path: Path, connection: sqlite3.Connection) -> "Queries":
    """Return the peewee queries for an open connection."""
    from tiltyard.store.queries import Queries  # late: peewee takes 55 ms, and the first window is drawn without it

    return Queries(path, connection)


def connect_existing(path: Path) -> sqlite3.Connection:
    """Connect for reading. Unlike a plain connection, it never makes an empty file where one has gone missing."""
    location = path.absolute().as_uri().removeprefix("file:")
    if not location.startswith("///"):  # a Windows network share: SQLite allows no host in a URI
        location = f"//{location}"
    db = sqlite3.connect(f"file:{location}?mode=rw", uri=True)
    db.execute("PRAGMA query_only = 1")
    return db
