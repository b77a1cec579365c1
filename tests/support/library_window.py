"""A library window, worked by keys and mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.widgets import CTRL, named, press, shown
from tiltyard.ui.app import encounter_pages
from tiltyard.ui.library.window import LibraryWindow


def open_window(qtbot, library):
    window = shown(qtbot, LibraryWindow(library, encounter_pages))
    window.page.setFocus()
    return window


def go(window, label):
    pages = named(window, "Pages")
    (item,) = pages.findItems(label, Qt.MatchFlag.MatchEndsWith)
    QTest.mouseClick(pages.viewport(), Qt.MouseButton.LeftButton, pos=pages.visualItemRect(item).center())
    QApplication.processEvents()


def names(window):
    return [row.name for row in window.page.list.model.listing.rows]


def pick(window, *wanted):
    """Click the first of these rows, and Ctrl-click the others."""
    table = window.page.list.table
    for place, name in enumerate(wanted):
        index = table.model().index(names(window).index(name), 0)
        table.scrollTo(index)
        keys = CTRL if place else Qt.KeyboardModifier.NoModifier
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, keys, table.visualRect(index).center())


def type_text(text):
    QTest.keyClicks(QApplication.focusWidget(), text)


def new(name):
    press(Qt.Key.Key_N, CTRL)
    type_text(name)


def figures(window):
    return {each.label: each.value for each in window.page.editor.figures.figures}
