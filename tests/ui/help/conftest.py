import pytest
from PySide6.QtWidgets import QApplication

from tests.support.widgets import shown
from tiltyard.ui.app import make_window
from tiltyard.ui.help.window import ManualWindow


@pytest.fixture
def home(qtbot, library):
    window = shown(qtbot, make_window(library))
    window.page.setFocus()
    return window


@pytest.fixture
def manual(library):
    """Return a function that finds the manual's window, once something has opened it."""

    def windows():
        QApplication.processEvents()
        return [each for each in QApplication.topLevelWidgets() if isinstance(each, ManualWindow) and each.isVisible()]

    def only():
        (window,) = windows()
        return window

    yield only
    for window in windows():
        window.close()
