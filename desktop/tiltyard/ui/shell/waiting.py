"""Waiting for an input that takes long. Until it is done or cancelled, what it changes is in no state to be shown."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import delete, isValid

from tiltyard.services.progress import Progress
from tiltyard.ui.shell import progress

_BETWEEN_REPORTS = 0.03  # seconds
_LONG = 0.7  # of the patience: an input that has taken so much is drawn in a turn of its own
_Type = QEvent.Type
_HELD_BACK = (_Type.Timer, _Type.FocusIn, _Type.FocusOut, _Type.Enter, _Type.Leave, _Type.HoverLeave, _Type.ToolTip)


@contextmanager
def holding_still(window: QWidget, title: str, patience: float = 1) -> Iterator[Progress]:
    """Yield a progress callback as `showing_progress` does, but keep the window still while the dialog is up.

    It costs nothing until then, since every input is given one.
    """
    began = time.monotonic()
    due, shown = began + progress.PATIENCE * patience, None
    with drawing_later(window), ExitStack() as stack:

        def report(doing: str, done: int, total: int) -> None:
            nonlocal due, shown
            if time.monotonic() >= due:
                if not shown:
                    stack.enter_context(_still(window))
                    shown = stack.enter_context(progress.showing_progress(window, title, began, patience))
                shown(doing, done, total)
                due = time.monotonic() + _BETWEEN_REPORTS

        yield report


@contextmanager
def drawing_later(window: QWidget) -> Iterator[None]:
    """If the block takes long, let the window answer any key that is waiting before it draws the result."""
    began = time.monotonic()
    yield
    if time.monotonic() - began >= progress.PATIENCE * _LONG and isValid(window):
        draw_later(window)


def draw_later(window: QWidget) -> None:
    """Put off the window's next drawing by one turn of the event loop."""
    _Delay(window)


class _Delay(QTimer):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window, singleShot=True, interval=0)
        self._window = window
        window.installEventFilter(self)
        self.timeout.connect(self._end)
        self.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == _Type.UpdateRequest

    def _end(self) -> None:
        self._window.removeEventFilter(self)
        _ask_to_draw(self._window)
        self.deleteLater()


def _ask_to_draw(window: QWidget) -> None:
    """Have a window draw what has changed. Qt asks only once, and not again if that came while it could not draw."""
    QCoreApplication.postEvent(window, QEvent(_Type.UpdateRequest), Qt.EventPriority.LowEventPriority.value)


class _Stillness(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() in _HELD_BACK


@contextmanager
def _still(window: QWidget) -> Iterator[None]:
    """Keep a window's parts from painting, and from the events that would make them read or write unasked."""
    stillness = _Stillness()
    for part in window.findChildren(QObject):
        part.installEventFilter(stillness)
    window.setUpdatesEnabled(False)
    try:
        yield
    finally:
        window.setUpdatesEnabled(True)
        _ask_to_draw(window)
        delete(stillness)  # which takes it off every part
