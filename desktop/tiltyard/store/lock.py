"""One writer to a library at a time."""

import sqlite3
from pathlib import Path

from tiltyard.store.errors import InUseError, StoreError

LOCK_NAME = "library.lock"


class Lock:
    """The writer's lock: an exclusive transaction on an empty database, which is portable and dies with its process.

    Every release must take this same lock to keep the others out. `filelock.FileLock` does not see it. Its
    `ReadWriteLock` does, but needs hard links in a folder that others may write to, and a USB stick has none.
    """

    def __init__(self, folder: Path) -> None:
        try:
            self._connection = sqlite3.connect(
                folder / LOCK_NAME, timeout=0, isolation_level=None, check_same_thread=False
            )
        except sqlite3.Error:
            raise _unwritable(folder) from None
        try:
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
            self._connection.execute("PRAGMA user_version = 1")  # a read-only file lets BEGIN pass, and takes no lock
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUseError(f"{folder}: this library is open in another Tiltyard window; close it first") from None
            raise _unwritable(folder) from None

    def close(self) -> None:
        self._connection.close()


def _unwritable(folder: Path) -> StoreError:
    return StoreError(f"{folder}: Tiltyard cannot write {LOCK_NAME} here; is the folder read-only, or the disk full?")
