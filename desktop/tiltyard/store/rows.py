"""Reading and writing entries, settings and images.

Entries go through prepared SQL: an import writes them by the ten thousand, and building each query costs more than
running it. The models are imported late, because the first window is drawn without them.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from itertools import starmap
from typing import NamedTuple, TypeVar

import msgspec

from tiltyard.store.database import Store
from tiltyard.store.prefetch import begin, rows_as_json


class EntryRow(NamedTuple):
    """The columns of `models.Entry`."""

    id: str
    system: str
    kind: str
    name: str
    tags: str
    notes: str
    portrait: str | None
    origin: str
    deleted: float | None
    base: str | None
    party: bool
    fields: str
    extras: str
    sort_key: str
    words: str


Brief = TypeVar("Brief", bound=msgspec.Struct)  # array-like, and beginning with _BRIEF_COLUMNS

_COLUMNS = ", ".join(EntryRow._fields)
_SELECT = f"SELECT {_COLUMNS} FROM entry"
_BRIEF_COLUMNS = "id, name, tags, portrait, origin, deleted, base, party, fields, sort_key, words"
_BRIEFS = f"SELECT {_BRIEF_COLUMNS} FROM entry"
_INSERT = f"INSERT INTO entry ({_COLUMNS}) VALUES ({', '.join('?' * len(EntryRow._fields))})"
_UPSERT = f"{_INSERT} ON CONFLICT (id) DO UPDATE SET " + ", ".join(f"{c} = excluded.{c}" for c in EntryRow._fields[1:])
_LINK = "INSERT INTO link (owner, target) VALUES (?, ?)"


class Rows:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._sql = store.sql
        self._ahead: dict[tuple[str, str, int], Future[bytes]] = {}

    def entry(self, id: str) -> EntryRow | None:
        found = self._sql.execute(f"{_SELECT} WHERE id = ?", (id,)).fetchone()
        return EntryRow(*found) if found else None

    def is_among(self, system: str, kind: str, id: str) -> bool:
        query = "SELECT 1 FROM entry WHERE id = ? AND system = ? AND kind = ?"
        return self._sql.execute(query, (id, system, kind)).fetchone() is not None

    def entries(self, system: str, kind: str) -> list[EntryRow]:
        return self._select("system = ? AND kind = ?", system, kind)

    def party(self, system: str, kind: str) -> list[EntryRow]:
        return self._select("system = ? AND kind = ? AND party", system, kind)

    def sorted_as(self, system: str, kind: str, sort_key: str) -> list[EntryRow]:
        return self._select("system = ? AND kind = ? AND sort_key = ?", system, kind, sort_key)

    def based_on(self, id: str) -> list[EntryRow]:
        return self._select("base = ?", id)

    def users_of(self, id: str) -> list[EntryRow]:
        return self._select("id IN (SELECT owner FROM link WHERE target = ?)", id)

    def read_ahead(self, system: str, kind: str) -> None:
        """Begin the next call of `briefs` on another thread. A write in between makes it start afresh."""
        reading = begin(
            rows_as_json, self._store.path, _BRIEF_COLUMNS, "entry WHERE system = ? AND kind = ?", (system, kind)
        )
        self._ahead = {(system, kind, self._sql.total_changes): reading}

    def briefs(self, system: str, kind: str, shape: type[Brief]) -> list[Brief]:
        ahead, self._ahead = self._ahead, {}
        if reading := ahead.get((system, kind, self._sql.total_changes)):
            with suppress(sqlite3.Error, ValueError):  # real trouble is met again below
                return msgspec.json.decode(reading.result(), type=list[shape])  # type: ignore[valid-type]
        return list(starmap(shape, self._sql.execute(f"{_BRIEFS} WHERE system = ? AND kind = ?", (system, kind))))

    def brief(self, system: str, kind: str, id: str, shape: type[Brief]) -> list[Brief]:
        found = self._sql.execute(f"{_BRIEFS} WHERE id = ? AND system = ? AND kind = ?", (id, system, kind))
        return list(starmap(shape, found))

    def names(self, system: str, kind: str) -> dict[str, str]:
        """Of the entries that are not deleted, by id, in order."""
        from tiltyard.store.models import Entry

        query = Entry.select(Entry.id, Entry.name).order_by(Entry.sort_key)
        living = query.where(Entry.system == system, Entry.kind == kind, Entry.deleted.is_null())
        return dict(living.tuples().execute(self._store.db))

    def tag_lists(self, system: str) -> list[str]:
        from tiltyard.store.models import Entry

        query = Entry.select(Entry.tags).distinct().where(Entry.system == system, Entry.deleted.is_null())
        return [tags for (tags,) in query.tuples().execute(self._store.db)]

    def write(self, rows: Mapping[str, EntryRow | None], links: Iterable[tuple[str, str]]) -> None:
        """Replace these entries and all their links. None removes one."""
        run = self._sql.executemany
        run("DELETE FROM link WHERE owner = ?", [(id,) for id in rows])
        run("DELETE FROM entry WHERE id = ?", [(id,) for id, row in rows.items() if row is None])
        run(_UPSERT, [row for row in rows.values() if row is not None])
        run(_LINK, links)

    def add(self, rows: Iterable[EntryRow], links: Iterable[tuple[str, str]]) -> None:
        """For entries that are all new, at half the cost of `write`."""
        self._sql.executemany(_INSERT, rows)
        self._sql.executemany(_LINK, sorted(links))

    def setting(self, key: str) -> str | None:
        found = self._sql.execute("SELECT value FROM setting WHERE key = ?", (key,)).fetchone()
        return found[0] if found else None

    def write_setting(self, key: str, value: str | None) -> None:
        from tiltyard.store.models import Setting

        if value is None:
            Setting.delete().where(Setting.key == key).execute(self._store.db)
        else:
            Setting.insert(key=key, value=value).on_conflict_replace().execute(self._store.db)

    def image(self, id: str) -> bytes | None:
        from tiltyard.store.models import Image

        data = Image.select(Image.data).where(Image.id == id).scalar(self._store.db)
        return None if data is None else bytes(data)

    def has_image(self, id: str) -> bool:
        from tiltyard.store.models import Image

        return bool(Image.select(Image.id).where(Image.id == id).exists(self._store.db))

    def write_image(self, id: str, data: bytes) -> None:
        from tiltyard.store.models import Image

        Image.insert(id=id, data=data).on_conflict_ignore().execute(self._store.db)

    def _select(self, condition: str, *parameters: str) -> list[EntryRow]:
        found = self._sql.execute(f"{_SELECT} WHERE {condition} ORDER BY sort_key, id", parameters)
        return [EntryRow(*each) for each in found]
