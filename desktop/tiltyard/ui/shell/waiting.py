"""Waiting for an input that takes long. Until it is done or cancelled, what it changes is in no state to be shown."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from tiltyard.services.progress import Progress
from tiltyard.ui.shell import progress

_BETWEEN_REPORTS = 0.03  # seconds
_Type = QEvent.Type
_HELD_BACK = (_Type.Timer, _Type.FocusIn, _Type.FocusOut, _Type.Enter, _Type.Leave, _Type.HoverLeave, _Type.ToolTip)


@contextmanager
def holding_still(window: QWidget, title: str) -> Iterator[Progress]:
    """Yield a progress callback as `showing_progress` does, but keep the window still while the dialog is up.

    It costs nothing until then, since every input is given one.
    """
    began = time.monotonic()
    due, shown = began + progress.PATIENCE, None
    with ExitStack() as stack:

        def report(doing: str, done: int, total: int) -> None:
            nonlocal due, shown
            if time.monotonic() >= due:
                if not shown:
                    stack.enter_context(_still(window))
                    shown = stack.enter_context(progress.showing_progress(window, title, began))
                shown(doing, done, total)
                due = time.monotonic() + _BETWEEN_REPORTS

        yield report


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
        delete(stillness)  # which takes it off every part
