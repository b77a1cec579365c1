"""Finding and working widgets as a person would: by what they are called, with keys and mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QLabel, QWidget

CTRL = Qt.KeyboardModifier.ControlModifier


def shown(qtbot, widget):
    qtbot.addWidget(widget)
    with qtbot.waitActive(widget):
        widget.show()
        widget.activateWindow()
    return widget


def named(parent, name, index=0):
    """The visible widget with this accessible name or button text, or None."""
    QApplication.processEvents()
    found = [
        each
        for each in parent.findChildren(QWidget)
        if each.isVisible() and (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text())) == name
    ]
    return found[index] if found else None


def words(parent):
    """All the text of the visible labels."""
    QApplication.processEvents()
    return "\n".join(each.text() for each in parent.findChildren(QLabel) if each.isVisible())


def click(widget):
    at = widget.rect().center()
    if isinstance(widget, QCheckBox):
        at.setX(8)
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at)


def press(key, modifiers=Qt.KeyboardModifier.NoModifier):
    QApplication.processEvents()
    QTest.keyClick(QApplication.focusWidget() or QApplication.activeWindow(), key, modifiers)


def retype(widget, text):
    widget.setFocus()
    QTest.keyClick(widget, Qt.Key.Key_A, CTRL)
    if text:
        QTest.keyClicks(widget, text)
    else:
        QTest.keyClick(widget, Qt.Key.Key_Backspace)


def choose(chooser, typed):
    """Open a searching drop-down, type, and take the first match."""
    window = chooser.window()
    click(chooser)
    search = QApplication.activePopupWidget().search
    QTest.keyClicks(search, typed)
    QTest.keyClick(search, Qt.Key.Key_Return)
    QApplication.processEvents()
    window.activateWindow()  # with no window manager, nothing else gives it back the keyboard
    QApplication.processEvents()
