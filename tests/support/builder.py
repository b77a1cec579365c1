"""The library window, open at the encounter builder."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar

from tests.support import widgets
from tests.support.widgets import CTRL, named, press, shown
from tiltyard.services.encounters import Encounters
from tiltyard.ui.library.window import LibraryWindow


def library_window(qtbot, library):
    window = LibraryWindow(library)
    window.resize(1366, 768)
    return shown(qtbot, window)


def new_encounter(window, name):
    window.show_page("encounters").setFocus()
    press(Qt.Key.Key_N, CTRL)
    QTest.keyClicks(window.focusWidget(), name)
    press(Qt.Key.Key_Return)
    return window.page


def choose(chooser, typed):
    """With no window manager, nothing gives the keyboard back to the window after a popup."""
    window = chooser.window()
    widgets.choose(chooser, typed)
    QApplication.processEvents()
    window.activateWindow()
    QApplication.processEvents()


def add(page, creature, count=1):
    choose(named(page, "Creature to add"), creature)
    QTest.keyClicks(named(page, "Count"), str(count))
    QTest.keyClick(named(page, "Count"), Qt.Key.Key_Return)


def open_tab(page, title):
    bar = page.findChild(QTabBar)
    index = [bar.tabText(place) for place in range(bar.count())].index(title)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())


def pick(combo, typed):
    combo.setFocus()
    QTest.keyClicks(combo, typed)


def saved(page):
    return Encounters(page.library).plan(page.entry.id)


def row_named(page, name):
    return next(row for row in saved(page).rows if row.name == name)
