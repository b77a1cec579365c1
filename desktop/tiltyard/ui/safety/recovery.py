"""What the GM sees in place of a library that cannot be opened."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QHBoxLayout

from tiltyard.errors import TiltyardError
from tiltyard.services.library import InUseError, NewerError, StoreError, UnusableError
from tiltyard.services.library.backups import Backup, restore
from tiltyard.ui.failures import explain
from tiltyard.ui.safety.backup_list import BackupList, folder_button, when
from tiltyard.ui.widgets.actions import button
from tiltyard.ui.widgets.labels import ElidingLabel, IconLabel, capital, label
from tiltyard.ui.widgets.layouts import column, row
from tiltyard.ui.widgets.panels import NoticeBar

_WIDTH = 640


def put_back(folder: Path, backup: Backup) -> str:
    """Restore a backup, and give the news of it."""
    kept = restore(folder, backup.path)
    news = f"The library is back as it was {when(backup.made)}."
    if kept is None:
        return news
    where = "the “Before restore” backup" if kept.parent == backup.path.parent else kept
    return f"{news} What it replaced is kept as {where}."


class RecoveryDialog(QDialog):
    """Accepted when there is reason to try again, with the library in `folder`."""

    def __init__(self, folder: Path, error: Exception) -> None:
        super().__init__()
        self.folder, self.news = folder, ""
        self.list, self.notices = BackupList(folder), NoticeBar()
        if isinstance(error, UnusableError) or not isinstance(error, TiltyardError):
            self.list.refresh()
        restorable = self.list.chosen is not None
        heading = "This library is already open" if isinstance(error, InUseError) else "This library cannot be opened"
        self.setWindowTitle(f"{heading} – Tiltyard")
        self.reason = label(_without_place(explain(error, folder), folder), wrap=True)
        self.advice = label(_advice(error, restorable), wrap=True)
        place = ElidingLabel(str(folder), "muted")
        title = row(IconLabel("warning", "danger", 36), column(label(heading, "title"), place, spacing=0), spacing=14)
        box = column(title, self.reason, self.advice, self.list, self.notices, on=self, margin=24, spacing=12)
        box.addLayout(self._buttons(restorable, isinstance(error, NewerError)))
        box.setStretch(3, 1)
        self.list.setVisible(restorable)
        self.advice.setVisible(bool(self.advice.text()))
        (self.list.table if restorable else self._primary).setFocus()
        self.resize(_WIDTH, box.totalHeightForWidth(_WIDTH))

    def _buttons(self, restorable: bool, better_to_update: bool) -> QHBoxLayout:
        leave = button("Quit", self.reject, role="primary" if better_to_update else "")
        role = "" if better_to_update else "primary"
        if restorable:
            go = button("Restore this backup", self._restore, "history", role)
            self.list.changed.connect(lambda: go.setEnabled(self.list.chosen is not None))
        else:
            go = button("Try again", self.accept, role=role)
        self._primary = leave if better_to_update else go
        self._primary.setDefault(True)
        return row(button("Open another library…", self._choose), folder_button(self.folder), None, leave, go)

    def _restore(self) -> None:
        try:
            if self.list.chosen:
                self.news = put_back(self.folder, self.list.chosen)
                self.accept()
        except StoreError as error:
            self.notices.warn(f"{error}.")

    def _choose(self) -> None:
        title = "Choose a library's folder, or an empty one – Tiltyard"
        if chosen := QFileDialog.getExistingDirectory(self, title, str(self.folder.parent)):
            self.folder = Path(chosen)
            self.news = f"This is the library in {self.folder}. To open it again, start Tiltyard with --library."
            self.accept()


def _without_place(reason: str, folder: Path) -> str:
    """The folder has a line of its own."""
    if reason.startswith(str(folder)):
        reason = reason.removeprefix(str(folder)).partition(": ")[2]
    return capital(reason).rstrip(".") + "."


def _advice(error: Exception, restorable: bool) -> str:
    if isinstance(error, InUseError):
        return "To bring in a shared file, drop it on the window that is open."
    if restorable:
        return "You can go back to a backup. The latest good one is selected, and no file is thrown away."
    if isinstance(error, UnusableError) and not isinstance(error, NewerError):
        return "It has no good backup. To start afresh, move this folder somewhere else and try again."
    return ""
