"""The store's peewee queries. Only `database.open_queries` imports this module, and peewee with it."""

import sqlite3
from collections.abc import Collection
from pathlib import Path
from typing import Any

from peewee import SqliteDatabase, fn

from tiltyard.store.fights import FightQueries
from tiltyard.store.models import EntryModel, ImageModel, LinkModel, SettingModel
from tiltyard.store.records import EntryRow


class Queries:
    """All reading and writing, apart from what `Rows` must do more quickly. Entries come in order of name."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.db = SqliteDatabase(str(path), thread_safe=False, autoconnect=False, factory=lambda *_, **__: connection)
        self.db.connect()
        self.fights = FightQueries(path, self.db)

    def entries(self, system: str, kind: str, **equal_to: object) -> list[EntryRow]:
        """Return the entries of a kind, deleted ones included, whose columns have any values that are given."""
        return self._entries(EntryModel.select().filter(system=system, kind=kind, **equal_to))

    def users_of(self, ids: Collection[str]) -> list[EntryRow]:
        """Return the entries that refer to these few hundred at most, once for each reference."""
        users = EntryModel.select().join(LinkModel, on=LinkModel.owner == EntryModel.id)
        return self._entries(users.where(LinkModel.target.in_(ids)))

    def names(self, system: str, kind: str) -> dict[str, str]:
        """Return the names of the entries that are not deleted, by id."""
        query = EntryModel.select(EntryModel.id, EntryModel.name).order_by(EntryModel.sort_key)
        return dict(self.db.execute(query.filter(system=system, kind=kind, deleted=None)))

    def deleted(self, system: str) -> list[tuple[str, str, str, float]]:
        """Return the id, kind, name and time of each deleted entry, the latest first."""
        query = EntryModel.select(EntryModel.id, EntryModel.kind, EntryModel.name, EntryModel.deleted)
        query = query.where(EntryModel.system == system, EntryModel.deleted.is_null(False))
        return list(self.db.execute(query.order_by(EntryModel.deleted.desc(), EntryModel.sort_key)))

    def tag_lists(self, system: str) -> list[str]:
        """Return each different list of tags that is in use, as JSON."""
        query = EntryModel.select(EntryModel.tags).distinct().filter(system=system, deleted=None)
        return [tags for (tags,) in self.db.execute(query)]

    def write_setting(self, key: str, value: str | None) -> None:
        if value is None:
            SettingModel.delete().where(SettingModel.key == key).execute(self.db)
        else:
            SettingModel.insert(key=key, value=value).on_conflict_replace().execute(self.db)

    def image(self, id: str) -> bytes | None:
        """Return a picture's bytes, which are empty if they were lost, or None if there is no such picture."""
        data = ImageModel.select(ImageModel.data).where(ImageModel.id == id).scalar(self.db)
        return None if data is None else bytes(data)

    def has_image(self, id: str) -> bool:
        return bool(ImageModel.select(ImageModel.id).where(ImageModel.id == id).exists(self.db))

    def write_image(self, id: str, data: bytes) -> None:
        """Add a picture, or give its bytes back to one that has lost them."""
        if self.has_image(id):
            ImageModel.update(data=data).where(ImageModel.id == id, fn.length(ImageModel.data) == 0).execute(self.db)
        else:
            ImageModel.insert(id=id, data=data).execute(self.db)

    def _entries(self, query: Any) -> list[EntryRow]:
        return [EntryRow(*row) for row in self.db.execute(query.order_by(EntryModel.sort_key, EntryModel.id))]
