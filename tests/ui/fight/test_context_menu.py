from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from tests.support.screens import fight
from tiltyard.ui.app import make_window


def test_the_menus_of_a_fight_outlive_a_context_menu_that_borrows_from_them(qtbot, library):
    home = make_window(library)
    qtbot.addWidget(home)
    window = fight(home)
    window.commands.pop_up(QPoint(300, 300))
    QApplication.activePopupWidget().close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert [key for key, menu in window.commands.menus.items() if not isValid(menu)] == []
    window.close()
