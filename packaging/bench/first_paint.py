"""Start Tiltyard on a library or, given none, an empty window. Once it is drawn, print what that cost and stop."""

import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def report() -> None:
    while not any(window.isExposed() for window in QApplication.topLevelWindows()):
        QApplication.processEvents()
    QApplication.processEvents()
    QApplication.processEvents()
    print(time.time(), time.process_time(), peak_megabytes(), flush=True)
    os._exit(0)


def peak_megabytes() -> float:
    """Or 0, where the system does not say. Linux's `getrusage` would count the parent's memory too."""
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
