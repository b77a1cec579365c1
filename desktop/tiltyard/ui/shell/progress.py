"""Progress, and a way to cancel, for work that turns out to be long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from tiltyard.services.progress import Progress
from tiltyard.ui.shell.dialog import Dialog
from tiltyard.ui.widgets.labels import ElidingLabel, label
from tiltyard.ui.widgets.layouts import discard

PATIENCE = 0.1  # seconds of work before anything is shown


class _Cancelled(Exception):
    pass


class ProgressBox(Dialog):
    """A progress dialog. The work stays on the thread that owns the library, and lets events in at each report."""

    def __init__(self, parent: QWidget | None, title: str, began: float | None = None) -> None:
        super().__init__(parent, title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._doing, self._bar = label(role="muted"), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedSize(360, 8)
        self.lay_out(ElidingLabel(title, "subtitle"), self._bar, aside=(self._doing, None))
        self._due, self._cancelled = (began or time.monotonic()) + PATIENCE, False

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
            raise _Cancelled


@contextmanager
def showing_progress(parent: QWidget | None, title: str, began: float | None = None) -> Iterator[Progress]:
    """Yield a progress callback that shows a dialog if the work is long. Cancelling skips the rest of the block."""
    box = ProgressBox(parent, title, began)
    try:
        with suppress(_Cancelled):
            yield box.report
    finally:
        discard(box)
