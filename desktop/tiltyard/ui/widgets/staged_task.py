"""Doing long work on the window's own thread, a slice at a time, so that keys are still taken."""

import time
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from tiltyard.services.progress import Stages

SLICE = 0.04  # seconds


class StagedTask(QObject):
    """Runs one piece of work at a time. Work that fits in one slice has ended by the time that `start` returns."""

    progressed = Signal(str, int, int)  # after each slice but the last
    finished = Signal(object)  # the result
    failed = Signal(Exception)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stages: Stages[Any] | None = None
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._run_slice)

    @property
    def running(self) -> bool:
        return self._stages is not None

    def start(self, stages: Stages[Any]) -> None:
        self._stages = stages
        self._run_slice()

    def stop(self) -> None:
        self._stages = None

    def _run_slice(self) -> None:
        if not self._stages:
            return
        ends = time.monotonic() + SLICE
        try:
            report = next(self._stages)
            while time.monotonic() < ends:
                report = next(self._stages)
        except StopIteration as end:
            self.stop()
            self.finished.emit(end.value)
        except Exception as error:
            self.stop()
            self.failed.emit(error)
        else:
            self._timer.start()
            self.progressed.emit(*report)
