"""The app on an open library: its library window, with every feature connected to it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tiltyard.rules.registry import System
from tiltyard.services.library import ADVENTURES, ENCOUNTERS, Library, StoreError
from tiltyard.ui.balance.opener import BalanceOpener
from tiltyard.ui.failures import reporting_errors
from tiltyard.ui.fight.launcher import Launcher
from tiltyard.ui.generating.opener import add_generate_command
from tiltyard.ui.library.sidebar import PLAY, Page
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.printing.commands import add_print_commands
from tiltyard.ui.safety.backup_scheduler import BackupScheduler
from tiltyard.ui.safety.errand import Errand
from tiltyard.ui.sharing.transfer import Transfer
from tiltyard.ui.theme import application


def make_window(library: Library, files: Sequence[Path] = ()) -> LibraryWindow:
    """Make the library window, and connect the other features to it."""
    window = LibraryWindow(library, encounter_pages)
    launcher = Launcher(window)
    BalanceOpener(launcher)
    add_generate_command(window)
    QTimer.singleShot(0, launcher, launcher.resume)
    Transfer(window, launcher).open(files)
    add_print_commands(window)
    BackupScheduler(window).leaving.connect(launcher.suspend_all)
    return window


def run_windows(library: Library, notice: str, files: Sequence[Path]) -> Errand | None:
    """Run the app until its windows close. Return the errand that they closed for, if any."""
    window = make_window(library, files)
    (scheduler,) = window.findChildren(BackupScheduler)
    with reporting_errors(scheduler.report):
        window.show_at_start()
        if notice:
            scheduler.tell(notice)
        scheduler.start()
        application().exec()
        scheduler.stop()
    if not scheduler.errand or scheduler.errand.folder != library.folder:  # it could push out the one to be restored
        with suppress(StoreError):  # the work is in the library itself, and the next start tries again
            library.backups.catch_up()
    return scheduler.errand


def encounter_pages(workspace: Workspace) -> list[Page]:
    def build(kind: str, system: System) -> QWidget:
        from tiltyard.ui.encounter import AdventuresPage, EncountersPage  # the map is slow to import

        return (EncountersPage if kind == ENCOUNTERS else AdventuresPage)(workspace, system)

    return [
        Page(ENCOUNTERS, "Encounters", "encounter", partial(build, ENCOUNTERS), PLAY),
        Page(ADVENTURES, "Adventures", "adventure", partial(build, ADVENTURES), PLAY),
    ]
