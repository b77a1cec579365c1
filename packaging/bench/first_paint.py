"""Start Tiltyard on a library or, given none, an empty window. Print the clocks once it is drawn, and once whole."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def report() -> None:
    note_when(lambda: any(window.isExposed() for window in QApplication.topLevelWindows()))
    windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow) and each.isVisible()]
    if not windows:
        os._exit(1)  # a refusal to open the library is a dialog, and must not be timed as a start
    waits = note_when(lambda: not sys.argv[1:] or has_editor(windows[0]))
    print(*waits, peak_megabytes(), flush=True)
    os._exit(0)


def note_when(done: Callable[[], bool]) -> tuple[float, float]:
    """Handle events until `done`, print the clocks, and return the longest that a key could have waited.

    Qt paints a window in the same event that exposes it.
    """
    wall = cpu = 0.0
    while not done():
        began = time.time(), time.process_time()
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        wall, cpu = max(wall, time.time() - began[0]), max(cpu, time.process_time() - began[1])
    print(time.time(), time.process_time())
    return wall, cpu


def has_editor(window: Any) -> bool:
    return bool(window.page.is_whole)


def peak_megabytes() -> float:
    """Return the peak memory, or 0 if the system does not say. Linux's `getrusage` would count the parent's too."""
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return 0


if __name__ == "__main__":
    app = QApplication([])
    QTimer.singleShot(0, report)
    if sys.argv[1:]:
        from tiltyard.cli import main

        main(["--library", sys.argv[1]])
    else:
        empty = QMainWindow()
        empty.resize(1366, 740)
        empty.show()
        app.exec()
