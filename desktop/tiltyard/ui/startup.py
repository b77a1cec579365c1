"""Starting the app: opening a library for the window, and another after a failure, a restore or a switch."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from tiltyard.errors import TiltyardError
from tiltyard.services.recent import library_to_reopen, note_library
from tiltyard.services.starting import open_library_during
from tiltyard.ui.collector import collecting_between_events
from tiltyard.ui.safety.errand import Errand
from tiltyard.ui.system_requests import Application


def run(library_folder: Path | str | None = None, files: Sequence[Path] = ()) -> int:
    """Show the library window until the last window closes, offering to import `files`. Return the exit status."""
    app = QApplication.instance() or _new_application()
    app.setApplicationName("Tiltyard")
    QApplication.setDesktopFileName("tiltyard")
    with collecting_between_events():
        return _open_in_turn(Path(library_folder).expanduser().absolute() if library_folder else None, files)


def _open_in_turn(named: Path | None, files: Sequence[Path]) -> int:
    """Open the named library or else the last one, and then any that takes its place."""
    folder, notice = (named, "") if named else library_to_reopen()
    reason: Exception | Errand | None  # why the library is not open any more
    while True:
        try:
            with open_library_during(folder, _prepare) as library:
                from tiltyard.ui.app import run_windows

                note_library(folder, is_last_used=folder != named)
                reason, files = run_windows(library, notice, files), ()
        except Exception as error:
            from tiltyard.services.library import InUseError
            from tiltyard.ui.shell.handover import hand_over

            if isinstance(error, InUseError) and files and all(hand_over(folder, file) for file in files):
                return 0
            reason = error
        else:
            if reason is None:
                return 0
        from tiltyard.ui.safety.recovery import next_library

        _discard_windows()
        if not (following := next_library(folder, reason)):
            return 1
        folder, notice = following


def _new_application() -> QApplication:
    """Make the QApplication, or refuse if there is no display: Qt would abort, and blame a missing library."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise TiltyardError("there is no display to open the window on; the commands in `tiltyard --help` need none")
    return Application(sys.argv[:1])


def _prepare() -> None:
    """Do the work that needs no library. The window's modules are imported here, while its file is being checked."""
    from tiltyard.ui.icons import app_icon
    from tiltyard.ui.theme import theme

    import_module("tiltyard.ui.app")
    QApplication.setWindowIcon(app_icon())
    theme()


def _discard_windows() -> None:
    """Delete every main window, since none may outlive the library that it shows."""
    for window in QApplication.topLevelWidgets():
        if isinstance(window, QMainWindow):
            window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
