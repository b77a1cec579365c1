"""The dialog that shows the progress of long work."""

import time

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from tiltyard.ui.shell.dialog import Dialog
from tiltyard.ui.widgets.labels import ElidingLabel, label


class Cancelled(Exception):
    pass


class ProgressBox(Dialog):
    """A progress dialog. The work stays on the thread that owns the library, and lets events in at each report."""

    def __init__(self, parent: QWidget | None, title: str, due: float = 0) -> None:
        """Make a dialog that stays hidden until the monotonic clock reaches `due`."""
        super().__init__(parent, title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._doing, self._bar = label(role="muted"), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedSize(360, 8)
        self.lay_out(ElidingLabel(title, "subtitle"), self._bar, aside=(self._doing, None))
        self._due, self._cancelled = due, False

    def reject(self) -> None:
        self._cancelled = True

    def report(self, doing: str, done: int, total: int) -> None:
        if time.monotonic() < self._due:
            return
        self._doing.setText(f"{doing}: {done:,} of {total:,}" if total else f"{doing}…")
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self.show()
        QApplication.processEvents()
        if self._cancelled:
            raise Cancelled
