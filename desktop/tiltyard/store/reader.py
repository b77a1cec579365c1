"""Reading all that a library file or a backup holds, in any format that this release knows."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import starmap
from pathlib import Path

from tiltyard.store.connections import connect_existing
from tiltyard.store.database import open_queries
from tiltyard.store.errors import damaged, translate_errors
from tiltyard.store.records import EntryRow, FightHeading, StoredFight


class Reader:
    """The rows of a file. A byte that is not text is read as a lone surrogate, so that its row can still be named."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        db.text_factory = partial(str, encoding="utf-8", errors="surrogateescape")
        self._db, self._queries = db, open_queries(path, db)
        self._has_fights = self._queries.db.table_exists("fight")  # the first format has none

    def entries(self) -> list[EntryRow]:
        return list(starmap(EntryRow, self._db.execute(f"SELECT {', '.join(EntryRow._fields)} FROM entry")))

    def settings(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT key, value FROM setting"))

    def picture_sizes(self) -> dict[str, int]:
        return dict(self._db.execute("SELECT id, length(data) FROM image"))

    def headings(self) -> list[FightHeading]:
        """Return every fight's heading, the most lately played first."""
        return self._queries.fights.headings() if self._has_fights else []

    def fight(self, id: str) -> StoredFight | None:
        return self._queries.fights.read(id) if self._has_fights else None

    def references_hold(self) -> bool:
        self._db.execute("SELECT owner, target FROM link LIMIT 0")
        return not self._db.execute("PRAGMA foreign_key_check").fetchone()


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    """Read a file that has passed `check`. If a table is not as it should be, raise a DamagedError."""
    try:
        with translate_errors(path), closing(connect_existing(path)) as db:
            yield Reader(path, db)
    except Exception as error:
        if isinstance(getattr(error, "orig", error), sqlite3.Error | UnicodeError):
            raise damaged(path, "part of it cannot be read") from error
        raise
