"""A seeded, aimless user. Commands are found through the menus, and controls by looking, so new ones are covered."""

import sys
import traceback
from contextlib import ExitStack
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QDesktopServices, QKeyEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QFileDialog,
    QMainWindow,
    QMenu,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from tiltyard.errors import TiltyardError
from tiltyard.ui.help.commands import commands_of

Key, Modifier, Button = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton
KEYS = (
    *(Key.Key_Tab, Key.Key_Return, Key.Key_Space) * 3, Key.Key_Backtab, Key.Key_Escape, Key.Key_Backspace,
    Key.Key_Delete, Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End, Key.Key_PageDown,
)  # fmt: skip
TYPED = (*"0123456789+-abcdefgmprstw", "12", "7", "999999999999", "2d6", "-1", "1.5", "R&D", "<b>", "אבי", "عمر", "😀")
MODIFIERS = (*(Modifier.NoModifier,) * 6, Modifier.ShiftModifier, Modifier.ControlModifier)
# The system's own dialogs wait for an answer. Each is cancelled.
CANCELLED = (
    (QFileDialog, "getOpenFileName", ("", "")),
    (QFileDialog, "getOpenFileNames", ([], "")),
    (QFileDialog, "getSaveFileName", ("", "")),
    (QFileDialog, "getExistingDirectory", ""),
    (QPrintDialog, "exec", 0),
    (QDesktopServices, "openUrl", True),
)


class RandomUser:
    """Works whichever windows are open. `failures` holds each exception that is not a refusal, with what led to it."""

    def __init__(self, rng, reopen):
        """Make a user who calls `reopen` now and then, to bring back the windows that matter."""
        self._rng, self._reopen, self._window = rng, reopen, None
        self.done, self.failures = [], []

    def run(self, steps):
        inputs = (self._press, self._press, self._type, self._click, self._click, self._drag, self._command) * 3
        with ExitStack() as stack:
            for owner, name, answer in CANCELLED:
                stack.enter_context(patch.object(owner, name, return_value=answer))
            stack.enter_context(patch.object(sys, "excepthook", self._note))
            for step in range(steps):
                self._rng.choice((*inputs, self._ask_for_menu))(self._front(may_change=step % 25 == 0))
                QApplication.processEvents()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _note(self, kind, error, trace):
        if not isinstance(error, TiltyardError):
            self.failures.append("\n".join([*self.done[-8:], "".join(traceback.format_exception(error))]))

    def _front(self, may_change):
        """Return the window that takes the next input."""
        if blocking := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            if not may_change:
                return blocking
            blocking.close()
        if may_change or self._window not in _windows():
            self._reopen()
            self._window = self._rng.choice(_windows())
        if QApplication.activeWindow() is not self._window:
            self._window.activateWindow()
            QApplication.processEvents()
        return self._window

    def _press(self, window):
        key, modifier = self._rng.choice(KEYS), self._rng.choice(MODIFIERS)
        self.done.append(f"press {modifier.name} {key.name} in {_described(window.focusWidget() or window)}")
        _send_key(window, key, modifier)

    def _type(self, window):
        text = self._rng.choice(TYPED)
        self.done.append(f"type {text} in {_described(window.focusWidget() or window)}")
        for letter in text:
            _send_key(window, ord(letter.upper()), Modifier.NoModifier, letter)

    def _click(self, window):
        widget, at = self._spot(window)
        self.done.append(f"click {_described(widget)} at {at.toTuple()}")
        click = QTest.mouseDClick if self._rng.random() < 0.15 else QTest.mouseClick
        click(window.windowHandle(), Button.LeftButton, self._rng.choice(MODIFIERS), widget.mapTo(window, at))

    def _drag(self, window):
        widget, start = self._spot(window)
        start, end = (widget.mapTo(window, each) for each in (start, self._point_in(widget)))
        self.done.append(f"drag in {_described(widget)} from {start.toTuple()} to {end.toTuple()}")
        QTest.mousePress(window.windowHandle(), Button.LeftButton, pos=start)
        if isValid(window):  # the press may have closed a menu
            QTest.mouseMove(window.windowHandle(), end)
        if isValid(window):
            QTest.mouseRelease(window.windowHandle(), Button.LeftButton, pos=end)

    def _ask_for_menu(self, window):
        widget, at = self._spot(window)
        self.done.append(f"ask {_described(widget)} for a menu at {at.toTuple()}")
        escape = QTimer(interval=1)  # Qt's own menus wait for an answer, and only then would this fire
        escape.timeout.connect(lambda: (menu := QApplication.activePopupWidget()) and menu.close())
        escape.start()
        QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at)))
        escape.stop()

    def _command(self, window):
        commands = [each for each in commands_of(window) if each.enabled] if isinstance(window, QMainWindow) else []
        if commands:
            command = self._rng.choice(commands)
            self.done.append(f"choose {' > '.join((*command.menus, command.name))}")
            command.action.trigger()

    def _spot(self, window):
        """Return a control of the window, or the window itself, and a point in it."""
        parts = [each for each in window.findChildren(QWidget) if each.isVisible() and each.window() is window]
        views = [each.viewport() for each in parts if isinstance(each, QAbstractScrollArea)]
        controls = [each for each in parts if each.focusPolicy().value or isinstance(each, QAbstractButton | QTabBar)]
        in_sight = [each for each in (*views, *views, *controls) if not each.visibleRegion().isEmpty()]
        widget = window if isinstance(window, QMenu) or not in_sight else self._rng.choice(in_sight)
        return widget, self._point_in(widget)

    def _point_in(self, widget):
        return QPoint(self._rng.randint(1, max(1, widget.width())), self._rng.randint(1, max(1, widget.height())))


def _windows():
    shown = [each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow | QDialog)]
    return sorted((each for each in shown if each.isVisible()), key=QWidget.windowTitle)


def _send_key(window, key, modifier, text=""):
    widget = QApplication.activePopupWidget() or QApplication.focusWidget()
    if widget and text and not text.isascii():
        QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, Key.Key_unknown, modifier, text))
    elif widget:
        QTest.keyClick(widget.window().windowHandle(), text or key, modifier)


def _described(widget):
    return f"{type(widget).__name__} “{widget.accessibleName()}”"
