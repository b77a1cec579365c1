"""Progress, and a way to cancel, for work that turns out to be long."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from threading import Thread
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from tiltyard.services.progress import Progress
from tiltyard.ui.shell.dialog import Dialog
from tiltyard.ui.widgets.labels import ElidingLabel, label
from tiltyard.ui.widgets.layouts import discard

T = TypeVar("T")

PATIENCE = 0.15  # seconds of work before anything is shown
_POLL = 0.03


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


def off_thread(work: Callable[[Progress], T], progress: Progress) -> T:
    """Run work on another thread, and pass on its reports, so that even one long call can be cancelled.

    The work must not touch the library or a widget. Once cancelled, it stops at its next report.
    """
    outcome: Future[T] = Future()
    latest, is_wanted = ("Reading", 0, 0), True

    def relay(doing: str, done: int, total: int) -> None:
        nonlocal latest
        latest = (doing, done, total)
        if not is_wanted:
            raise _Cancelled

    def run() -> None:
        try:
            outcome.set_result(work(relay))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    try:
        while not wait([outcome], _POLL).done:
            progress(*latest)
        return outcome.result()
    finally:
        is_wanted = False
