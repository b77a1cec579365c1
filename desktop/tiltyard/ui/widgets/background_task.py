"""Reading a slow generator away from the window's thread."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from threading import Thread
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

_GLANCE_MS = 80


@dataclass
class _Reading:
    """All that the two threads share. The reader never touches Qt, so a window may close under it."""

    latest: Any = None
    error: Exception | None = None
    over: bool = False
    unwanted: bool = False

    def read(self, results: Generator[Any]) -> None:
        try:
            with closing(results):
                for self.latest in results:
                    if self.unwanted:
                        break
        except Exception as error:
            self.error = error
        self.over = True

    def abandon(self) -> None:
        self.unwanted = True


class BackgroundTask(QObject):
    """`latest` is the newest result. `changed` comes when there is a newer, and when it ends for any reason."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.latest: Any = None
        self.error: Exception | None = None
        self._reading = _Reading()
        self._timer = QTimer(self, interval=_GLANCE_MS)
        self._timer.timeout.connect(self._glance)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, results: Generator[Any]) -> None:
        self.clear()
        self._reading = _Reading()
        Thread(target=self._reading.read, args=(results,), daemon=True).start()
        self._timer.start()
        self.changed.emit()

    def stop(self) -> None:
        """Keep what has come so far."""
        self._reading.abandon()
        if self.running:
            self._timer.stop()
            self.changed.emit()

    def clear(self) -> None:
        self._reading.abandon()
        self._timer.stop()
        self.latest = self.error = None

    def _glance(self) -> None:
        over, latest = self._reading.over, self._reading.latest
        if over:
            self._timer.stop()
            self.error = self._reading.error
        if over or latest is not self.latest:
            self.latest = latest
            self.changed.emit()
