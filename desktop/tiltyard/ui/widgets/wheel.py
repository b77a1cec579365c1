"""Keeping the wheel for scrolling, over a control that it would otherwise change."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Wheel:
            return False
        event.ignore()  # so that it goes on to whatever scrolls
        return True


def ignore_wheel(control: QWidget) -> None:
    """Make a control deaf to the wheel. A `Combo` already is."""
    control.installEventFilter(_WheelGuard(control))
