"""Reading a slow generator away from the window's thread."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from threading import Thread
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

_POLL_MS = 150  # each look repaints the charts, which takes a core from the work


@dataclass
class _SharedState:
    """All that the two threads share. The reading thread never touches Qt, so a window may close under it."""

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
    """Runs a generator on a thread. `latest` is its newest result; `changed` comes with each, and at the end."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.latest: Any = None
        self.error: Exception | None = None
        self._shared = _SharedState()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, results: Generator[Any]) -> None:
        self.clear()
        self._shared = _SharedState()
        Thread(target=self._shared.read, args=(results,), daemon=True).start()
        self._timer.start()
        self.changed.emit()

    def stop(self) -> None:
        """Stop reading, and keep the latest result."""
        self._shared.abandon()
        if self.running:
            self._timer.stop()
            self.changed.emit()

    def clear(self) -> None:
        self._shared.abandon()
        self._timer.stop()
        self.latest = self.error = None

    def _poll(self) -> None:
        over, latest = self._shared.over, self._shared.latest
        if over:
            self._timer.stop()
            self.error = self._shared.error
        if over or latest is not self.latest:
            self.latest = latest
            self.changed.emit()
