"""The clock of an animation."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractAnimation, QObject


class Timeline(QAbstractAnimation):
    """Calls `on_frame` with the milliseconds gone, once a frame. A test drives it with `setCurrentTime`."""

    def __init__(self, parent: QObject, on_frame: Callable[[int], object] = lambda now: None) -> None:
        super().__init__(parent)
        self._on_frame, self._length = on_frame, 0

    @property
    def is_running(self) -> bool:
        return self.state() == QAbstractAnimation.State.Running

    def run(self, milliseconds: int) -> None:
        """Start from nothing. A run that this cuts short does not emit `finished`."""
        self.stop()
        self._length = milliseconds
        self.start()

    def finish(self) -> None:
        """Go straight to the end, if it is running."""
        if self.is_running:
            self.setCurrentTime(self._length)

    def duration(self) -> int:
        return self._length

    def updateCurrentTime(self, now: int) -> None:
        self._on_frame(now)


def eased(share: float) -> float:
    """Return a share from 0 to 1, slowed at both ends."""
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)
