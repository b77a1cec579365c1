"""An open library file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tiltyard.store.connections import connect
from tiltyard.store.errors import DamagedError, LostError, StoreError, translate_errors
from tiltyard.store.lock import Lock
from tiltyard.store.mirror import Mirror, Snapshot
from tiltyard.store.pictures import PictureFolder

if TYPE_CHECKING:
    from peewee import SqliteDatabase

    from tiltyard.store.fights import FightQueries
    from tiltyard.store.queries import Queries


class Stamp(NamedTuple):
    """What the system says of a file. Any write to it changes this."""

    identity: tuple[int, int]
    size: int
    written: int


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns)


class Store:
    """A connection to a library file, for one thread at a time. With no lock it only reads.

    The lock keeps out other Tiltyards, but not a sync drive or a file manager. So a writer looks at the file before
    each write, and once it is not as it was left, it is `lost`: reading goes on as before, and writing is refused.
    """

    def __init__(self, path: Path, lock: Lock | None) -> None:
        self.path = path
        self.backed_up_pictures = PictureFolder(path.parent)
        self.lost = ""  # what became of the file, as in "the file was moved or removed"
        self._lock, self._stamp = lock, stamp_of(path)
        with ExitStack() as on_failure:
            self.sql = on_failure.enter_context(closing(connect(path, writable=lock is not None)))
            self._version = self._read_version()
            self._mirror = Mirror(self.sql) if lock else None
            on_failure.pop_all()
        self._changes_at_start = self.sql.total_changes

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
        """A count that starts at 0 and rises with every write, a fight's included."""
        return self.sql.total_changes - self._changes_at_start

    def require_writable(self) -> None:
        if self.read_only:
            raise StoreError(f"{self.path.parent}: this library was opened for reading only")
        self.look()
        if self.lost:
            raise LostError(f"{self.path}: {self.lost} while the library was open; nothing was changed")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Run a block as one transaction, outside the library's undo. It nests. Disk errors become StoreErrors."""
        outermost = not self.sql.in_transaction
        self.require_writable()
        try:
            with translate_errors(self.path), self.db.atomic():
                yield
                if outermost and stamp_of(self.path) != self._stamp:
                    raise LostError(f"{self.path}: another program touched the file meanwhile; nothing was changed")
        except StoreError as error:
            self.look(closely=isinstance(error, DamagedError))
            raise
        if outermost:
            self._stamp = stamp_of(self.path)

    def snapshot(self) -> Snapshot:
        """Return what is saved, even if the file is lost. Call it outside any transaction."""
        assert self._mirror, "a reader has no mirror"
        return self._mirror.snapshot()

    def look(self, closely: bool = False) -> None:
        """Find out whether the file is lost. Its contents are compared only if its stamp has changed, or `closely`."""
        if self.lost or not self._mirror or self.sql.in_transaction:
            return
        stamp = stamp_of(self.path)
        if stamp is None or self._stamp is None:
            self.lost = "the file was moved or removed"
        elif stamp.identity != self._stamp.identity:
            self.lost = "the file was replaced"
        elif self._read_version() == self._version and ((stamp == self._stamp and not closely) or self._is_as_left()):
            self._stamp = stamp
        else:
            self.lost = "the file was overwritten or damaged"
            self._mirror.take_over()

    def close(self) -> None:
        (self.db if "queries" in vars(self) else self.sql).close()
        if self._lock:
            self._lock.close()

    def _is_as_left(self) -> bool:
        with closing(self.snapshot()) as snapshot:
            return snapshot.matches(self.path)

    def _read_version(self) -> int | None:
        """Return a number that others' commits change, even where a file's time is too coarse to show them."""
        try:
            return int(self.sql.execute("PRAGMA data_version").fetchone()[0])
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreError(f"{self.path}: another program is using the file; nothing was changed") from error
            return None


def open_queries(path: Path, connection: sqlite3.Connection) -> "Queries":
    """Return the peewee queries for an open connection."""
    from tiltyard.store.queries import Queries  # late: peewee takes 55 ms, and the first window is drawn without it

    return Queries(path, connection)
