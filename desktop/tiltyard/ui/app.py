"""Starting the app."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from tiltyard.services.library import Library, default_folder
from tiltyard.ui.encounter.launcher import Launcher
from tiltyard.ui.failures import explain, reporting
from tiltyard.ui.icons import app_icon
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.theme import application, theme
from tiltyard.ui.widgets.panels import NoticeBar


def run(library_folder: Path | str | None = None) -> int:
    """Show the library window until the last window closes. Gives the exit status."""
    app = application() if QApplication.instance() else QApplication(sys.argv[:1])
    app.setApplicationName("Tiltyard")
    app.setWindowIcon(app_icon())
    theme()
    folder = Path(library_folder).expanduser() if library_folder else default_folder()
    try:
        library = Library.open(folder)
    except Exception as error:
        return _refuse(explain(error, folder))
    with library:
        try:
            window = make_window(library)
        except Exception as error:
            return _refuse(explain(error, folder))
        with reporting(library.folder, lambda text: _warn(window, text)):
            window.show()
            window.page.setFocus()
            return app.exec()


def make_window(library: Library) -> LibraryWindow:
    """The library window, with all that is connected to it."""
    window = LibraryWindow(library)
    launcher = Launcher(window)
    QTimer.singleShot(0, launcher, launcher.resume)
    return window


def _warn(window: LibraryWindow, text: str) -> None:
    """In the notice bar of the window that the GM is looking at, if it has one called `notices`."""
    notices = getattr(QApplication.activeWindow(), "notices", None)
    (notices if isinstance(notices, NoticeBar) else window.notices).warn(text)


def _refuse(reason: str) -> int:
    box = QMessageBox(QMessageBox.Icon.Warning, "Tiltyard", f"Tiltyard cannot open this library.\n\n{reason}")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
    return 1
