"""File > Backups."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tiltyard.services.library import Library, StoreError
from tiltyard.services.library.backups import INTERVAL, Backup
from tiltyard.ui.safety.backup_list import BackupList, folder_button
from tiltyard.ui.shell.dialog import Dialog
from tiltyard.ui.shell.window_state import WindowState
from tiltyard.ui.widgets.actions import button
from tiltyard.ui.widgets.labels import label
from tiltyard.ui.widgets.layouts import column
from tiltyard.ui.widgets.panels import NoticeBar

_ABOUT = (
    f"Tiltyard backs up the whole library every {INTERVAL // 60} minutes while it changes, on quitting, and before "
    "an import. Restoring first backs up the library as it is now, so you can always come back."
)


class BackupsDialog(Dialog):
    restore_requested = Signal(Backup)

    def __init__(self, parent: QWidget, library: Library) -> None:
        super().__init__(parent, "Backups", WindowState(library, "backups"))
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.cancel.setText("Close")
        self._library = library
        self.list, self.notices = BackupList(library.folder), NoticeBar()
        self.restore = button("Restore", self._restore, "history", "primary")
        aside = (button("Back up now", self._back_up, "add"), folder_button(library.folder), None)
        heading = column(label("Backups", "title"), label(_ABOUT, "muted", wrap=True), spacing=2)
        self.lay_out(heading, self.list, self.notices, grows=self.list, aside=aside, buttons=[self.restore])
        self.restore.setDefault(False)  # a stray Enter must not swap the library
        self.list.changed.connect(lambda: self.restore.setEnabled(self.list.chosen is not None))
        self.list.refresh()
        self.restore_size(620, 480)

    def _back_up(self) -> None:
        try:
            self._library.backups.make("on-request")
        except StoreError as error:
            self.notices.warn(f"{error}.")
        else:
            self.notices.hide()
            self.list.refresh()

    def _restore(self) -> None:
        self.accept()
        self.restore_requested.emit(self.list.chosen)
