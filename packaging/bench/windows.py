"""Real windows, and waiting until they are drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tiltyard.ui.collector import collecting_between_events

W = TypeVar("W", bound=QWidget)


def start_qt() -> None:
    if not QApplication.instance():
        QApplication([])


def redraw() -> None:
    """Handle events twice, since a change of layout asks for its painting only once it has itself been handled."""
    QApplication.processEvents()
    QApplication.processEvents()


def draw_all() -> None:
    """Handle events until a map has drawn the largest crowd, which it does over several turns."""
    for _ in range(6):
        redraw()


@contextmanager
def shown(window: W) -> Iterator[W]:
    with collecting_between_events():
        window.resize(1366, 740)
        window.show()
        QTest.qWaitForWindowExposed(window)
        QTest.qWait(200)
        try:
            yield window
        finally:
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
