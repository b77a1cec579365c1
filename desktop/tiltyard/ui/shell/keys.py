"""The keys that mean the same in every window. Where there are several, a menu shows the first."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from tiltyard.ui.widgets.actions import Slot, action

CLOSE, QUIT, LIBRARY = "Ctrl+W", "Ctrl+Q", "Ctrl+L"
UNDO, REDO = "Ctrl+Z", "Ctrl+Shift+Z Ctrl+Y"
FIND = "Ctrl+F"
ZOOM_IN, ZOOM_OUT, ZOOM_TO_FIT = "Ctrl++ Ctrl+=", "Ctrl+-", "Ctrl+0"


def zoom_commands(parent: QObject, out: Slot, into: Slot, fit: Slot, whole: str = "the map") -> list[QAction]:
    return [
        action(parent, "Zoom &out", out, ZOOM_OUT, "zoom-out"),
        action(parent, "Zoom &in", into, ZOOM_IN, "zoom-in"),
        action(parent, f"&Fit {whole}", fit, ZOOM_TO_FIT, "fit"),
    ]
