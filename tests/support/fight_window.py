"""A fight's window, worked by real keys and clicks."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.support import mouse
from tests.support.sessions import start
from tests.support.widgets import press, shown
from tiltyard.rules.registry import DEFAULT_SYSTEM
from tiltyard.services.fight.fights import Fights
from tiltyard.services.starter import featured
from tiltyard.ui.fight.controller import MOTION
from tiltyard.ui.fight.window import FightWindow

Key = Qt.Key


def window_on(qtbot, library, session, motion=False):
    """Motion is off unless it is asked for, so that no picture depends on when it is taken."""
    library.settings.set(MOTION, motion)
    window = FightWindow(library, session)
    window.controller.guard_ms = 0
    window.resize(1366, 740)
    return shown(qtbot, window)


def skirmish(qtbot, library, combatants, **top):
    return window_on(qtbot, library, start(library, combatants, **top))


def clearing_road(qtbot, library):
    started = Fights(library, Random(1)).start_encounter(featured(library, DEFAULT_SYSTEM).id)
    return window_on(qtbot, library, started.session)


def keys(text):
    """Type this; a line break is Enter."""
    for character in text:
        QApplication.processEvents()
        if character == "\n":
            press(Key.Key_Return)
        else:
            QTest.keyClicks(QApplication.focusWidget(), character)


def dice(*sums):
    """Type over a whole sheet from its first row, then resolve it."""
    rows = QApplication.activeWindow().sheet.rows
    for place, each in enumerate(sums):
        middle = rows.visualRect(rows.model().index(place)).center()
        QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=middle)
        keys(str(each))
    keys("\n")


def combatant(window, name):
    return next(each for each in window.controller.fight.in_order() if each.name == name)


def click_on(window, name):
    mouse.click(window.field, combatant(window, name).at)


def title(window):
    return window.sheet.accessibleName()


def written(window):
    return [row.answer and row.answer.value for row in window.controller.session.sheet.rows]


def command(window, menu, text):
    """Choose the command of a menu whose text starts so."""
    holder = window.commands.menus[menu]
    holder.aboutToShow.emit()
    for part in text.split(" > "):
        found = next(each for each in holder.actions() if each.text().replace("&", "").startswith(part))
        holder = next((each for each in window.findChildren(QMenu) if each.menuAction() is found), None)
    assert found.isEnabled(), text
    found.trigger()
    QApplication.processEvents()
