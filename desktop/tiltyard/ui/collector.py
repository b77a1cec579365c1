"""Running the cycle collector on the windows' thread alone, between events.

Left to itself it runs on any thread. Freeing a Qt object on another can deadlock with this one, and a full pass in the
middle of large work takes tenths of a second.
"""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QAbstractEventDispatcher, QTimer
from shiboken6 import delete

_LOOK_MS = 4000
_IDLE = 0.04  # seconds of CPU time between two looks
YOUNG = 40_000  # new objects, at which those are gone through
# Passes over the new objects since the last full one, each of which may have let some garbage grow old.
DUE, OVERDUE = 15, 700


@contextmanager
def collecting_between_events() -> Iterator[None]:
    """Have a `Collector` make every pass, from the next turn of the event loop. There must be an application."""
    was_on, collector = gc.isenabled(), Collector()
    gc.disable()
    QTimer.singleShot(0, collector, collector.begin)
    try:
        yield
    finally:
        delete(collector)
        if was_on:
            gc.enable()


class Collector(QTimer):
    """Goes through the new objects whenever there are many, and through all when the app is idle or it is overdue."""

    def __init__(self) -> None:
        super().__init__(interval=_LOOK_MS)
        self._worked = time.process_time()
        self.timeout.connect(self.look)

    def begin(self) -> None:
        """Start, and count all that exists as old without going through it. A start makes little garbage."""
        gc.freeze()
        gc.unfreeze()
        QAbstractEventDispatcher.instance().awake.connect(self._collect_the_young)
        self.start()

    def look(self) -> None:
        is_idle = time.process_time() - self._worked < _IDLE
        if gc.get_count()[2] >= (DUE if is_idle else OVERDUE):
            gc.collect()
        self._worked = time.process_time()

    def _collect_the_young(self) -> None:
        if gc.get_count()[0] >= YOUNG:
            gc.collect(1)
