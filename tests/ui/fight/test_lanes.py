from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.support.fight_window import command, keys, title, window_on
from tests.support.reclaimers import ash, bex, scenario
from tiltyard.services.fight.fights import Fights
from tiltyard.ui.fight.battlefield.mapless_view import MaplessView


def at_short_range(qtbot, library):
    written = scenario([ash(agility=4, now={"player": True}), bex(armor={"integrity": 5})], distance="short")
    return window_on(qtbot, library, Fights(library).start(written.system, "Hold", written.lineup))


def test_dragging_someone_to_another_lane_changes_their_range(qtbot, empty_library):
    window = at_short_range(qtbot, empty_library)
    view = window.findChild(MaplessView)
    here, there = view.box_of("Ash").center(), view.box_of("Bex").center()
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=here)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=there + QPoint(0, 200))
    assert view.box_of("Ash").left() == view.box_of("Bex").left()
    assert window.controller.fight.combatants["Ash"].zone == window.controller.fight.combatants["Bex"].zone


def test_the_lanes_fit_a_small_screen_and_the_empty_ones_give_way(qtbot, empty_library):
    window = at_short_range(qtbot, empty_library)
    window.resize(1093, 580)
    view = window.findChild(MaplessView)
    qtbot.waitUntil(lambda: view.width() == view.parentWidget().width() < 560)
    assert view.box_of("Ash").width() > view.width() / 4
    for who in ("Ash", "Bex"):
        assert view.lane_at(view.box_of(who).center()) == window.controller.cards[who].lane


def test_a_player_closes_in_and_types_both_faces(qtbot, empty_library):
    window = at_short_range(qtbot, empty_library)
    keys("a\n43\n")
    assert window.controller.cards["Bex"].numbers == "Int 2/5"


def test_the_banner_of_a_won_fight_covers_no_heading_and_moves_nobody(qtbot, empty_library):
    window = at_short_range(qtbot, empty_library)
    view = window.findChild(MaplessView)
    before = view.mapTo(window, view.box_of("Ash").topLeft())
    command(window, "sides", "b > Surrender")
    keys("\n")
    qtbot.waitUntil(lambda: window.banner.mapTo(view, QPoint()).y() > view.visibleRegion().boundingRect().bottom())
    assert (window.banner.text(), window.banner.isVisible()) == ("Left standing: a.", True)
    assert view.mapTo(window, view.box_of("Ash").topLeft()) == before
    keys("\n")
    assert title(window).startswith("End of round")
