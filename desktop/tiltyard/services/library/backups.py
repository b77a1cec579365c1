"""A library's backups: making them, on request and as the GM works, and going back to one."""

import time
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path
from threading import Event, Thread

from tiltyard.store.backups import Backup, back_up, backups_in
from tiltyard.store.database import Store
from tiltyard.store.errors import StoreError
from tiltyard.store.recovery import Contents, contents_of, restore
from tiltyard.store.rotation import AUTOMATIC, rotate

__all__ = ["AUTOMATIC", "Backup", "Backups", "Contents", "backups_in", "contents_of", "latest_good", "restore"]

INTERVAL = 5 * 60  # seconds between automatic backups


def latest_good(folder: Path) -> Backup | None:
    for backup in backups_in(folder):
        try:
            contents_of(backup.path)
        except StoreError:
            continue
        return backup
    return None


class Backups:
    """The backups of an open library, as `library.backups`. To `restore` one, close the library first."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._saved_at = 0 if self._latest_is_current() else None  # `Store.writes` at the last backup
        self._due = 0.0
        self._running: Future[int] | None = None
        self._stop = Event()

    @property
    def behind(self) -> bool:
        """Whether the library holds anything that no backup does."""
        return not self._store.read_only and self._saved_at != self._store.writes

    def make(self, reason: str) -> Backup:
        """Back up now, or raise a StoreError. Call it outside any edit. `reason` is like "before-import"."""
        self._store.require_writable()
        self.stop()
        backup = back_up(self._store.path, reason)
        rotate(backup)
        self._saved_at, self._due = self._store.writes, time.monotonic() + INTERVAL
        return backup

    def back_up_if_due(self) -> None:
        """Start a backup on another thread if one is due. Call it every few seconds; it never waits.

        If the last one failed, its error is raised here, once.
        """
        if self._store.db.in_transaction():  # a long import keeps the window's timers going
            return
        if self._running and self._running.done():
            finished, self._running = self._running, None
            self._saved_at = finished.result()
        if not self._running and self.behind and time.monotonic() >= self._due:
            self._due, self._running = time.monotonic() + INTERVAL, Future()
            Thread(target=self._run, args=(self._running, self._store.writes), name="backup").start()

    def catch_up(self) -> None:
        """Back up any changes now, as the app closes."""
        if self.behind:
            self.make(AUTOMATIC)

    def stop(self) -> None:
        """Abandon a backup that is under way."""
        if running := self._running:
            self._stop.set()
            if not running.exception():
                self._saved_at = running.result()
            self._stop.clear()
            self._running = None

    def _run(self, outcome: Future[int], writes: int) -> None:
        try:
            rotate(back_up(self._store.path, AUTOMATIC, self._stop))
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(writes)

    def _latest_is_current(self) -> bool:
        """Return whether a backup is newer than the file. None is after a crash or a command-line import."""
        written = datetime.fromtimestamp(self._store.path.stat().st_mtime)
        return any(written < each.made <= datetime.now() for each in backups_in(self._store.path.parent))
