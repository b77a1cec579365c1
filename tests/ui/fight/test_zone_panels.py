"""Drawing, changing, revealing and removing zones in a fight."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from tests.support import mouse
from tests.support.fight_window import Key, command, keys, skirmish
from tests.support.hex_windows import ford
from tests.support.sessions import log, roll
from tests.support.skirmish import ann, bo
from tests.support.widgets import press, retype, words
from tiltyard.ui.help.commands import commands_of

PIT = {"name": "Pit & spikes", "squares": [[2, 0], [2, 1]], "hidden": True, "results": [{"harm": 1}]}


@pytest.fixture
def window(qtbot, empty_library):
    return skirmish(qtbot, empty_library, [ann(), bo((6, 0))], zones=[PIT])


def add_a_zone():
    press(Key.Key_A, mouse.CTRL | mouse.SHIFT)


def zones(window):
    return [(zone.name, zone.squares) for zone in window.controller.fight.zones]


def test_the_floor_is_set_alight_in_three_inputs_and_undone_in_one(window):
    add_a_zone()
    mouse.drag(window.field, (5, 0), (6, 0))
    assert len(zones(window)) == 1
    keys("\n")
    assert zones(window)[1] == ("Fire", ((5, 0), (6, 0)))
    assert (log(window.controller.session)[-1], window.field.zones[1].looks) == ("Fire appears.", ("fire",))
    assert (window.drawer.panel, window.field.brush, window.sheet.hasFocus()) == (None, None, True)
    window.commands.undo.trigger()
    assert len(window.field.zones) == 1


def test_the_arrows_choose_the_kind_on_hexes_too(qtbot, library):
    window = ford(qtbot, library)
    at = window.controller.fight.in_order()[0].at
    add_a_zone()
    press(Key.Key_Right)
    mouse.click(window.field, at)
    keys("\n")
    assert zones(window) == [("Smoke", (at,))]


def test_a_zone_needs_squares_and_esc_leaves_nothing(window):
    add_a_zone()
    keys("\n")
    assert "Drag on the map" in words(window.drawer)
    mouse.click(window.field, (4, 0))
    press(Key.Key_Escape)
    assert (len(zones(window)), window.field.brush, window.controller.fight.map.terrain) == (1, None, {})


def test_a_zone_is_renamed_repainted_and_rubbed_away(window):
    command(window, "improvise", "Edit the zones")
    retype(window.drawer.panel.form.control("name"), "Well")
    mouse.click(window.field, (3, 0))
    mouse.click(window.field, (2, 1))
    assert zones(window) == [("Well", ((2, 0), (3, 0)))]
    mouse.drag(window.field, (2, 0), (3, 0))
    assert (zones(window), window.drawer.panel, window.field.brush) == ([], None, None)


def test_a_zone_is_revealed_from_the_map_and_removed_by_its_name(window):
    mouse.click(window.field, (2, 0), mouse.RIGHT)
    (menu,) = (each for each in window.findChildren(QMenu) if each.isVisible())
    next(each for each in menu.actions() if each.text() == "Reveal Pit && spikes").trigger()
    menu.close()
    assert not window.field.zones[0].hidden
    next(each for each in commands_of(window) if each.name == "Remove Pit & spikes").action.trigger()
    assert zones(window) == []


def test_a_move_says_which_hazard_it_enters(window):
    window.controller.do(lambda: roll(window.controller.session, 12, 4))
    QTest.mouseMove(window.field.viewport(), window.field.point_of((2, 0)))
    assert window.field.preview.caption == "10′ · enters Pit & spikes"


def test_without_a_map_the_selection_starts_in_the_zone_and_is_listed(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(None), bo(None)])
    window.controller.select(["Bo"])
    add_a_zone()
    keys("\n")
    assert window.controller.fight.zones[0].caught == ("Bo",)
    assert window.field.accessibleDescription().endswith("Fire: Bo")
