"""What looks after the library while its window is open: backups, restoring one, and leaving it."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from tiltyard.services.library import StoreError, UnusableError
from tiltyard.services.library.backups import Backup
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.shell.files import ask_for_library
from tiltyard.ui.widgets.actions import action
from tiltyard.ui.widgets.panels import NoticeBar, Offer

CHECK_SECONDS = 10


class BackupScheduler(QObject):
    leaving = Signal()  # every window is about to close, and not because the GM has finished with it

    def __init__(self, home: LibraryWindow) -> None:
        super().__init__(home)
        self.home = home
        self.to_restore: Backup | None = None  # once the library is closed
        self.to_open: Path | None = None  # another library's folder, likewise
        self.timer = QTimer(self, interval=CHECK_SECONDS * 1000)
        self.timer.timeout.connect(self.back_up_if_due)
        home.add_command("file", action(home, "&Backups…", self.show_backups, icon_name="history"))
        home.add_command("file", action(home, "Open another &library…", self.choose_library))
        home.quit_requested.connect(self.quit)

    def back_up_if_due(self) -> None:
        try:
            self.home.library.backups.back_up_if_due()
        except UnusableError as error:
            self.warn(f"{error}.", ("Backups…", self.show_backups))
        except StoreError as error:
            self.warn(f"{error}. Your work is still saved in the library itself.")

    def warn(self, text: str, *offers: Offer) -> None:
        """Show a warning in the active window, if it has a bar called `notices`, or else in the library's."""
        notices = getattr(QApplication.activeWindow(), "notices", None)
        (notices if isinstance(notices, NoticeBar) else self.home.notices).warn(text, *offers)

    def show_backups(self) -> None:
        from tiltyard.ui.safety.backups_dialog import BackupsDialog

        self.home.commit()
        dialog = BackupsDialog(self.home, self.home.library)
        dialog.restore_requested.connect(self.restore)
        dialog.show()

    def choose_library(self) -> None:
        self.home.commit()
        folder = ask_for_library(self.home, self.home.library.folder)
        if folder and folder.resolve() != self.home.library.folder.resolve() and self.quit():
            self.to_open = folder

    def restore(self, backup: Backup) -> None:
        if self.quit():
            self.to_restore = backup

    def quit(self) -> bool:
        """Close every window. Return False if one declines."""
        self.leaving.emit()
        QApplication.closeAllWindows()
        return not any(each.isVisible() for each in QApplication.topLevelWidgets())
