"""Improvising in a fight's window, with the inputs counted."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support import mouse
from tests.support.fight_window import combatant, keys, window_on
from tests.support.sessions import start_in_order
from tests.support.widgets import click, press
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.ui.fight.battlefield.battle_map import BattleMap


def begun(qtbot, library, combatants):
    """A window past the Opening Order, and the hands that work it."""
    window = window_on(qtbot, library, start_in_order(library, combatants))
    return window, Hands(window)


class Hands:
    """A GM's keys and clicks. Each counts as an input, but for the dice and one name."""

    def __init__(self, window):
        self.window, self.inputs, self._has_named = window, 0, False

    def keys(self, text):
        keys(text)
        self._count(len(text))

    def press(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        press(key, modifiers)
        self._count()

    def name(self, text):
        """Type some words. After the first, each counts as one input."""
        keys(text)
        self._count(self._has_named)
        self._has_named = True

    def dice(self, *sums):
        """Type the blank dice of the sheet, and resolve it."""
        assert isinstance(self.window.sheet.rows.current.question, Roll)
        keys("".join(map(str, sums)))
        self.keys("\n")

    def click(self, widget):
        click(widget)
        self._count()

    def click_row(self, view, place, modifiers=mouse.PLAIN):
        QApplication.processEvents()
        view.scrollTo(index := view.model().index(place))
        QTest.mouseClick(view.viewport(), mouse.LEFT, modifiers, view.visualRect(index).center())
        self._count()

    def click_in_roster(self, name, modifiers=mouse.PLAIN):
        self.click_row(self.window.roster, self._order.index(combatant(self.window, name).id), modifiers)

    def click_on(self, name):
        """Click a combatant on the map, or in the view of a fight without one."""
        QApplication.processEvents()
        field, who = self.window.field, combatant(self.window, name)
        assert field.isVisible()
        if isinstance(field, BattleMap):
            mouse.click(field, who.at)
        else:
            QTest.mouseClick(field, mouse.LEFT, pos=field.box_of(who.id).center())
        self._count()

    @property
    def _order(self):
        return self.window.controller.fight.order

    def _count(self, inputs=1):
        QApplication.processEvents()
        assert QApplication.activeModalWidget() is None
        self.inputs += inputs
