"""The app on an open library: its library window, with every feature connected to it."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tiltyard.rules.registry import System
from tiltyard.services.library import ADVENTURES, ENCOUNTERS, Library, StoreError
from tiltyard.services.library.backups import Backup
from tiltyard.ui.balance.opener import BalanceOpener
from tiltyard.ui.failures import reporting_errors
from tiltyard.ui.fight.launcher import Launcher
from tiltyard.ui.library.sidebar import PLAY, Page
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.printing.commands import add_print_commands
from tiltyard.ui.safety.backup_scheduler import BackupScheduler
from tiltyard.ui.sharing.transfer import Transfer
from tiltyard.ui.theme import application


def make_window(library: Library, file: Path | None = None) -> LibraryWindow:
    """Make the library window, and connect the other features to it."""
    window = LibraryWindow(library, encounter_pages)
    launcher = Launcher(window)
    BalanceOpener(launcher)
    QTimer.singleShot(0, launcher, launcher.resume)
    Transfer(window, launcher).open([file] if file else [])
    add_print_commands(window)
    BackupScheduler(window).leaving.connect(launcher.suspend_all)
    return window


def run_windows(library: Library, notice: str, file: Path | None) -> Backup | Path | None:
    """Run the app until its windows close. Return the backup or the other library that the GM asked for, if any."""
    window = make_window(library, file)
    (scheduler,) = window.findChildren(BackupScheduler)
    with reporting_errors(library.folder, scheduler.warn):
        window.show_at_start()
        if notice:
            window.notices.tell(notice)
        scheduler.timer.start()
        application().exec()
        scheduler.timer.stop()
    if scheduler.to_restore is None:
        with suppress(StoreError):  # the work is in the library itself, and the next start tries again
            library.backups.catch_up()
    return scheduler.to_restore or scheduler.to_open


def encounter_pages(workspace: Workspace) -> list[Page]:
    def build(kind: str, system: System) -> QWidget:
        from tiltyard.ui.encounter import AdventuresPage, EncountersPage  # the map is slow to import

        return (EncountersPage if kind == ENCOUNTERS else AdventuresPage)(workspace, system)

    return [
        Page(ENCOUNTERS, "Encounters", "encounter", partial(build, ENCOUNTERS), PLAY),
        Page(ADVENTURES, "Adventures", "adventure", partial(build, ADVENTURES), PLAY),
    ]
