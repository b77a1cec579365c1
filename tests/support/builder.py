"""The library window, open at the encounter builder."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar

from tests.support.widgets import CTRL, choose, named, press, shown
from tiltyard.services.encounter import Encounters
from tiltyard.ui.app import encounter_pages
from tiltyard.ui.library.window import LibraryWindow


def library_window(qtbot, library):
    window = LibraryWindow(library, encounter_pages)
    window.resize(1366, 768)
    return shown(qtbot, window)


def new_encounter(window, name):
    window.show_page("encounters").setFocus()
    press(Qt.Key.Key_N, CTRL)
    QTest.keyClicks(window.focusWidget(), name)
    press(Qt.Key.Key_Return)
    return window.page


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
