"""Starting the app."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

from tiltyard.errors import TiltyardError
from tiltyard.services.library import InUseError, Library, StoreError, default_folder
from tiltyard.services.library.backups import Backup
from tiltyard.services.library.handover import hand_over
from tiltyard.services.opening import open_library_during
from tiltyard.ui.failures import reporting
from tiltyard.ui.theme import application, theme

if TYPE_CHECKING:
    from tiltyard.ui.library.window import LibraryWindow


def run(library_folder: Path | str | None = None, file: Path | None = None) -> int:
    """Show the library window until the last window closes, offering to import `file`. Gives the exit status."""
    app = application() if QApplication.instance() else _new_application()
    app.setApplicationName("Tiltyard")
    app.setDesktopFileName("tiltyard")
    QTimer.singleShot(0, _resume_collector)
    folder, news = (Path(library_folder).expanduser() if library_folder else default_folder()).absolute(), ""
    while True:
        try:
            with open_library_during(folder, _get_ready) as library:
                wanted, file = _work_in(library, news, file), None
        except Exception as error:
            if file and isinstance(error, InUseError) and hand_over(folder, file):
                return 0
            from tiltyard.ui.safety.recovery import RecoveryDialog

            _discard_windows()
            dialog = RecoveryDialog(folder, error)
            if not dialog.exec():
                return 1
            folder, news = dialog.folder, dialog.news
        else:
            if wanted is None:
                return 0
            from tiltyard.ui.safety.recovery import introduction

            _discard_windows()
            if isinstance(wanted, Path):
                folder, news = wanted, introduction(wanted)
            else:
                news = _restore(folder, wanted)


def make_window(library: Library, file: Path | None = None) -> "LibraryWindow":
    """The library window, with all that is connected to it."""
    from tiltyard.ui.balance.opener import BalanceOpener
    from tiltyard.ui.fight.launcher import Launcher
    from tiltyard.ui.library.window import LibraryWindow
    from tiltyard.ui.printing.commands import add_print_commands
    from tiltyard.ui.safety.backup_scheduler import BackupScheduler
    from tiltyard.ui.sharing.transfer import Transfer
    from tiltyard.ui.spreadsheets import add_paste_command

    window = LibraryWindow(library)
    launcher = Launcher(window)
    BalanceOpener(launcher)
    add_paste_command(window)
    QTimer.singleShot(0, launcher, launcher.resume)
    Transfer(window, launcher).open([file] if file else [])
    add_print_commands(window)
    BackupScheduler(window).leaving.connect(launcher.put_away)
    return window


def _new_application() -> QApplication:
    """With no display Qt aborts, and blames a missing library."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise TiltyardError("there is no display to open the window on; the commands in `tiltyard --help` need none")
    return QApplication(sys.argv[:1])


def _get_ready() -> None:
    """What needs no library. The window's modules are imported no sooner, so that checking the file overlaps them."""
    from tiltyard.ui.icons import app_icon

    import_module("tiltyard.ui.library.window")
    application().setWindowIcon(app_icon())
    theme()


def _resume_collector() -> None:
    """What the start made is there to stay, so it goes to the oldest generation unexamined."""
    gc.freeze()
    gc.unfreeze()
    gc.enable()


def _work_in(library: Library, news: str, file: Path | None) -> Backup | Path | None:
    """Gives the backup or the other library that the GM has asked for, if that is why the windows closed."""
    from tiltyard.ui.safety.backup_scheduler import BackupScheduler

    window = make_window(library, file)
    (keeper,) = window.findChildren(BackupScheduler)
    with reporting(library.folder, keeper.warn):
        window.show_at_start()
        if news:
            window.notices.tell(news)
        keeper.timer.start()
        application().exec()
        keeper.timer.stop()
    if keeper.to_restore is None:
        with suppress(StoreError):  # the work is in the library itself, and the next start tries again
            library.backups.catch_up()
    return keeper.to_restore or keeper.to_open


def _restore(folder: Path, backup: Backup) -> str:
    from tiltyard.ui.safety.recovery import put_back

    try:
        return put_back(folder, backup)
    except StoreError as error:
        return f"The library has not been restored. {error}."


def _discard_windows() -> None:
    """None may outlive the library that it shows."""
    for window in QApplication.topLevelWidgets():
        if isinstance(window, QMainWindow):
            window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
