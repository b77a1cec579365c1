"""What the GM sees in place of a library that cannot be opened."""

from pathlib import Path

from PySide6.QtWidgets import QPushButton

from tiltyard.errors import TiltyardError
from tiltyard.services.library import InUseError, NewerError, StoreError, UnusableError, default_folder
from tiltyard.services.library.backups import Backup, restore
from tiltyard.ui.failures import explain
from tiltyard.ui.safety.backup_list import BackupList, describe_time, folder_button
from tiltyard.ui.shell.dialog import Dialog
from tiltyard.ui.shell.files import ask_for_library
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.actions import button
from tiltyard.ui.widgets.labels import ElidingLabel, IconLabel, as_sentence, label
from tiltyard.ui.widgets.layouts import column, row
from tiltyard.ui.widgets.panels import NoticeBar

_WIDTH = 640


def next_library(folder: Path, reason: Exception | Backup | Path) -> tuple[Path, str] | None:
    """Deal with a failure, a backup to restore or another library's folder.

    Return the folder to open next and the notice to show in it, or None if the GM quits.
    """
    if isinstance(reason, Exception):
        dialog = RecoveryDialog(folder, reason)
        return (dialog.folder, dialog.notice) if dialog.exec() else None
    if isinstance(reason, Path):
        return reason, switch_notice(reason)
    try:
        return folder, restore_backup(folder, reason)
    except StoreError as error:
        return folder, f"The library has not been restored. {error}."


def switch_notice(folder: Path) -> str:
    again = "" if folder == default_folder() else " After a restart, File › Open another library brings it back."
    return f"This is the library in {folder}.{again}"


def restore_backup(folder: Path, backup: Backup) -> str:
    """Restore a backup, and return the notice that says so."""
    kept = restore(folder, backup.path)
    notice = f"The library is back as it was {describe_time(backup.made)}."
    if kept is None:
        return notice
    where = "the “Before restore” backup" if kept.parent == backup.path.parent else kept
    return f"{notice} What it replaced is kept as {where}."


class RecoveryDialog(Dialog):
    """Says why a library cannot be opened. It is accepted when there is reason to try again, with `folder`."""

    def __init__(self, folder: Path, error: Exception) -> None:
        heading = "This library is already open" if isinstance(error, InUseError) else "This library cannot be opened"
        super().__init__(None, heading)
        self.folder, self.notice = folder, ""
        self.list, self.notices = BackupList(folder), NoticeBar()
        if isinstance(error, UnusableError) or not isinstance(error, TiltyardError):
            self.list.refresh()
        restorable = self.list.chosen is not None
        self.reason = label(_without_place(explain(error, folder), folder), wrap=True)
        self.advice = label(_advice(error, restorable), wrap=True)
        place = ElidingLabel(str(folder), "muted")
        title = row(IconLabel("warning", "danger", 36), column(label(heading, "title"), place, spacing=0), spacing=14)
        parts = (title, self.reason, self.advice, self.list, self.notices)
        aside = (button("Open another library…", self._choose), folder_button(folder), None)
        go = self._primary_button(restorable)
        box = self.lay_out(*parts, grows=self.list, aside=aside, buttons=[go])
        self.cancel.setText("Quit")
        primary = self.cancel if isinstance(error, NewerError) else go  # then it is better to update
        set_role(primary, "primary")
        primary.setDefault(True)
        self.list.setVisible(restorable)
        self.advice.setVisible(bool(self.advice.text()))
        (self.list.table if restorable else primary).setFocus()
        self.restore_size(_WIDTH, box.totalHeightForWidth(_WIDTH))

    def _primary_button(self, restorable: bool) -> QPushButton:
        if not restorable:
            return button("Try again", self.accept)
        go = button("Restore this backup", self._restore)
        self.list.changed.connect(lambda: go.setEnabled(self.list.chosen is not None))
        return go

    def _restore(self) -> None:
        try:
            if self.list.chosen:
                self.notice = restore_backup(self.folder, self.list.chosen)
                self.accept()
        except StoreError as error:
            self.notices.warn(f"{error}.")

    def _choose(self) -> None:
        if chosen := ask_for_library(self, self.folder):
            self.folder, self.notice = chosen, switch_notice(chosen)
            self.accept()


def _without_place(reason: str, folder: Path) -> str:
    """Return the reason without the folder's path, which has a line of its own."""
    if reason.startswith(str(folder)):
        reason = reason.removeprefix(str(folder)).partition(": ")[2]
    return as_sentence(reason)


def _advice(error: Exception, restorable: bool) -> str:
    if isinstance(error, InUseError):
        return "To bring in a shared file, drop it on the window that is open."
    if restorable:
        return "You can go back to a backup. The latest good one is selected, and no file is thrown away."
    if isinstance(error, UnusableError) and not isinstance(error, NewerError):
        return "It has no good backup. To start afresh, move this folder somewhere else and try again."
    return ""
