"""Plain SQL for entries and settings, where peewee is measurably too slow. All else is in `Queries`."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import starmap
from operator import attrgetter
from typing import Any, TypeVar

import msgspec

from tiltyard.store.database import Store
from tiltyard.store.parts import PART, OnPart, ignore_parts, write_rows
from tiltyard.store.prefetch import rows_as_json, run_in_thread
from tiltyard.store.records import EntryRow

Summary = TypeVar("Summary", bound=msgspec.Struct)  # array-like, and beginning with _SUMMARY_COLUMNS

_COLUMNS = ", ".join(EntryRow._fields)
_SELECT = f"SELECT {_COLUMNS} FROM entry"
_SUMMARY_COLUMNS = "id, name, tags, portrait, origin, deleted, base, party, fields, sort_key, words"
_SUMMARIES = f"SELECT {_SUMMARY_COLUMNS} FROM entry"
_INSERT = f"INSERT INTO entry ({_COLUMNS}) VALUES {{rows}}"
_UPSERT = f"{_INSERT} ON CONFLICT (id) DO UPDATE SET " + ", ".join(f"{c} = excluded.{c}" for c in EntryRow._fields[1:])
_LINK = "INSERT INTO link (owner, target) VALUES {rows}"

summary_of = attrgetter(*_SUMMARY_COLUMNS.split(", "))  # the same columns of an EntryRow


class Rows:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._sql = store.sql
        self._prefetched: dict[tuple[str, str, int], Future[bytes]] = {}

    # The first window is drawn with these, before peewee is imported. It would also list 10,000 in 2.3× the time.

    def setting(self, key: str) -> str | None:
        found = self._sql.execute("SELECT value FROM setting WHERE key = ?", (key,)).fetchone()
        return found[0] if found else None

    def has_broken_json(self) -> bool:
        """Return whether any entry's JSON is not well formed. SQLite tells far more quickly than decoding would."""
        query = "SELECT 1 FROM entry WHERE NOT (json_valid(fields) AND json_valid(extras) AND json_valid(tags))"
        return bool(self._sql.execute(query).fetchone())

    def prefetch(self, system: str, kind: str) -> None:
        """Begin the next call of `summaries` on another thread. A write in between makes it start afresh."""
        reading = run_in_thread(
            rows_as_json, self._store.path, _SUMMARY_COLUMNS, "entry WHERE system = ? AND kind = ?", (system, kind)
        )
        self._prefetched = {(system, kind, self._sql.total_changes): reading}

    def summaries(self, system: str, kind: str, shape: type[Summary]) -> list[Summary]:
        """Return the columns that a list needs of every entry of a kind, each as a `shape`."""
        prefetched, self._prefetched = self._prefetched, {}
        if reading := prefetched.get((system, kind, self._sql.total_changes)):
            with suppress(sqlite3.Error, ValueError):  # real trouble is met again below
                return msgspec.json.decode(reading.result(), type=list[shape])  # type: ignore[valid-type]
        return list(starmap(shape, self._sql.execute(f"{_SUMMARIES} WHERE system = ? AND kind = ?", (system, kind))))

    # An import or an edit of a large selection calls these for every entry: peewee takes 16× to 25× as long.

    def entry(self, id: str) -> EntryRow | None:
        found = self._sql.execute(f"{_SELECT} WHERE id = ?", (id,)).fetchone()
        return EntryRow(*found) if found else None

    def based_on(self, id: str) -> list[EntryRow]:
        """Return a creature's direct variants, deleted ones included."""
        return list(starmap(EntryRow, self._sql.execute(f"{_SELECT} WHERE base = ? ORDER BY sort_key, id", (id,))))

    # An import writes 10,000 rows with these: peewee's bulk insert takes 3.6× and 6× as long.

    def write(
        self, rows: Mapping[str, EntryRow | None], links: Sequence[tuple[str, str]], on_part: OnPart = ignore_parts
    ) -> None:
        """Replace these entries and all their links. None removes one. A large write tells `on_part` how far it is."""
        statements: list[tuple[str, Sequence[Any]]] = [
            ("DELETE FROM link WHERE owner IN (VALUES {rows})", [(id,) for id in rows]),
            ("DELETE FROM entry WHERE id IN (VALUES {rows})", [(id,) for id, row in rows.items() if row is None]),
            (_UPSERT, [row for row in rows.values() if row is not None]),
            (_LINK, links),
        ]
        done, total = 0, sum(len(values) for _, values in statements)
        for sql, values in statements:
            for start in range(0, len(values), PART):
                if done + start >= PART:
                    on_part(done + start, total)
                write_rows(self._sql, sql, values[start : start + PART])
            done += len(values)

    def write_settings(self, values: Mapping[str, str | None]) -> None:
        """Replace these settings. None removes one. An import writes one for each entry."""
        write_rows(self._sql, "DELETE FROM setting WHERE key IN (VALUES {rows})", [(key,) for key in values])
        kept = [(key, value) for key, value in values.items() if value is not None]
        write_rows(self._sql, "INSERT INTO setting (key, value) VALUES {rows}", kept)

    def add(self, rows: Iterable[EntryRow], links: Iterable[tuple[str, str]]) -> None:
        """Insert entries that are all new, with their links. It is far quicker than `write`."""
        write_rows(self._sql, _INSERT, list(rows))
        write_rows(self._sql, _LINK, sorted(links))
