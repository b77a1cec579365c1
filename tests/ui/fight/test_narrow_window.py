"""What must stay readable when a fight's window has little room."""

from PySide6.QtWidgets import QPushButton

from tests.support.fight_window import window_on
from tiltyard.rules.registry import DEFAULT_SYSTEM as SYSTEM
from tiltyard.services.ending.ending import Ending
from tiltyard.services.fight.fights import Fights
from tiltyard.ui.fight.header import Header
from tiltyard.ui.widgets.labels import ElidingLabel


def at_night(qtbot, library):
    fort = library.entries.named(SYSTEM, "encounters", "The Crowstone Fort")
    return window_on(qtbot, library, Fights(library).start_encounter(fort.id).session)


def test_the_bar_of_an_ended_fight_has_whole_buttons_beside_the_inspector(qtbot, library):
    window = at_night(qtbot, library)
    window.field.select([window.controller.fight.in_order()[0].id])
    window.commands.inspect()
    window.controller.do(Ending(library, window.controller.session).finish)
    qtbot.wait(50)
    buttons = [each for each in window.banner.findChildren(QPushButton) if each.isVisible()]
    assert [each.width() >= each.sizeHint().width() for each in buttons] == [True] * 3


def test_the_buttons_give_up_their_words_for_the_scene(qtbot, library):
    window = at_night(qtbot, library)
    window.resize(1093, 600)
    window.controller.do(window.controller.session.play_on)
    qtbot.wait(50)
    scene = window.findChild(Header).findChild(ElidingLabel)
    assert scene.width() >= scene.fontMetrics().horizontalAdvance("Visibility: None")
