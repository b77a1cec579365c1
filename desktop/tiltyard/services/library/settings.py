"""A library's settings and pictures."""

from contextlib import suppress
from typing import Any

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.services.library.entry import to_json
from tiltyard.services.library.journal import Change, Journal
from tiltyard.store.pictures import picture_id

LARGEST_IMAGE_MB = 64


class Settings:
    """JSON values by key, as `library.settings`."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def get(self, key: str, default: Any = None) -> Any:
        stored = self._journal.rows.setting(key)
        return default if stored is None else msgspec.json.decode(stored)

    def set(self, key: str, value: Any, label: str = "") -> None:
        """Save a setting, or clear it with None. Only one with a `label` can be undone: a window's size should not."""
        stored = None if value is None else to_json(value)
        if label:
            self._journal.put_settings(label, {key: stored})
        elif stored != self._journal.rows.setting(key):
            with self._journal.store.transaction():
                self._journal.store.queries.write_setting(key, stored)
            self._journal.announce(Change("", settings=frozenset([key])))


class Images:
    """Pictures by the hash of their bytes, as `library.images`. An open library removes none: undo may need it."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def add(self, data: bytes) -> str:
        if not data:
            raise TiltyardError("the picture is empty")
        if len(data) > LARGEST_IMAGE_MB * 2**20:
            raise TiltyardError(f"a picture may be {LARGEST_IMAGE_MB} MB at most")
        id, store = picture_id(data), self._journal.store
        with store.transaction():
            store.queries.write_image(id, data)
        with suppress(OSError):  # the next backup tries again, and says why it cannot
            store.backed_up_pictures.add(id, data)
        return id

    def get(self, id: str | None) -> bytes | None:
        """Return a picture's bytes. If the library's file has lost them, they come from the backups."""
        store = self._journal.store
        data = store.queries.image(id) if id else None
        return store.backed_up_pictures.read(id) if id and data == b"" else data
