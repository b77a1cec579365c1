"""Aiming an area on the map, and what the map shows of zones and dropped gear."""

from random import Random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from tests.support import mouse
from tests.support.fight_window import Key, combatant, keys, skirmish, window_on
from tests.support.hex_windows import ford
from tests.support.sessions import roll
from tests.support.skirmish import ann, bo, cy, di
from tests.support.widgets import named, press
from tiltyard.rules.core.edits.gear_edits import AddGear, MoveGear
from tiltyard.rules.registry import system_named
from tiltyard.services.fight.fights import Fights
from tiltyard.services.starter import featured


def flask(shape="burst", size=5, **keys):
    return {"name": "Flask", "range": "short", "area": {"shape": shape, "size": size}, "results": [{"harm": 2}]} | keys


def throwing(qtbot, library, *items, others=None, at=(0, 0), **top):
    """Return a window in which Ann has chosen to use an item."""
    others = others or [bo((4, 0)), cy((3, 2)), di((9, 0))]
    window = skirmish(qtbot, library, [ann(at, items=list(items)), *others], **top)
    window.controller.do(lambda: roll(window.controller.session, 12, 8, 6, 4))
    window.sheet.setFocus()
    keys("u")
    return window


def point_at(window, square):
    window.field.fit()  # the camera may have closed in on the action
    QTest.mouseMove(window.field.viewport(), window.field.point_of(square))
    return window.field.aiming


def health(window):
    return [combatant(window, name).health for name in ("Bo", "Cy", "Di")]


def test_a_burst_follows_the_pointer_marks_friends_and_lands_on_a_click(qtbot, empty_library):
    window = throwing(qtbot, empty_library, flask())
    assert not window.field.reachable
    aim = point_at(window, (4, 1))
    assert set(aim.squares) == {(x, y) for x in (3, 4, 5) for y in (0, 1, 2)}
    assert (aim.foes, aim.friends, aim.caption) == (("Bo",), ("Cy",), "Catches Bo · own side: Cy")
    assert health(window) == [10, 10, 10]
    mouse.click(window.field, (4, 0))  # on Bo, whom it does not select
    assert (health(window), window.controller.selection, window.field.aiming) == ([8, 10, 10], [], None)


def test_the_arrows_aim_and_enter_throws(qtbot, empty_library):
    window = throwing(qtbot, empty_library, flask())
    while (at := window.field.aiming.at) != (4, 1):
        press(Key.Key_Right if at[0] < 4 else Key.Key_Left if at[0] > 4 else Key.Key_Down if at[1] < 1 else Key.Key_Up)
        assert window.field.aiming.at != at
    keys("\n")
    assert health(window) == [8, 8, 10]


def test_a_place_out_of_range_is_refused_by_click_and_by_key(qtbot, empty_library):
    window = throwing(qtbot, empty_library, flask(), others=[bo((4, 0)), cy((3, 2)), di((19, 0))])
    aim = point_at(window, (20, 0))
    assert (aim.refused, aim.squares, "100′ away" in aim.caption) == (True, (), True)
    mouse.click(window.field, (20, 0))
    keys("\n")
    assert (window.controller.acting, "100′ away" in window.sheet.hint) == ("Ann", True)


@pytest.mark.parametrize(("shape", "count"), [("cone", 3 + 5), ("line", 2)])
def test_a_wall_stops_what_is_shown(qtbot, empty_library, shape, count):
    window = throwing(qtbot, empty_library, flask(shape, 30), walls={"wall": [[3, -9, 3, 9]]})
    aim = point_at(window, (4, 0))
    assert (len(aim.squares), aim.foes, aim.caption) == (count, (), "Catches nobody")


def test_an_aim_is_not_carried_to_another_item_and_esc_gives_the_move_back(qtbot, empty_library):
    window = throwing(qtbot, empty_library, flask(), {"name": "Draught", "results": [{"heal": 1}]})
    press(Key.Key_Left)
    keys("u")
    assert (window.sheet.decision.proposal.item, window.sheet.decision.proposal.at) == ("Draught", None)
    keys("1")
    assert (window.controller.acting, window.field.is_aiming) == ("Ann", True)
    press(Key.Key_Escape)
    assert (window.field.is_aiming, bool(window.field.reachable)) == (False, True)


def test_a_burst_is_aimed_on_hexes(qtbot, library):
    window = ford(qtbot, library)
    pot = {"name": "Pot", "range": 8, "area": {"shape": "burst", "size": 1}, "zone_rounds": 3}
    window.controller.edit(AddGear(to=window.controller.acting, gear={"items": [{"item": pot}]}))
    keys("e")
    shown = point_at(window, (9, 5)).squares
    mouse.click(window.field, (9, 5))
    assert (len(shown), window.controller.fight.zones[0].squares) == (7, shown)


def test_without_a_map_those_who_are_ticked_are_caught(qtbot, empty_library):
    window = throwing(qtbot, empty_library, flask(), others=[bo(None), cy(None), di(None)], at=None)
    ticks = named(window.sheet, "Who is caught")
    (di_row,) = (item for row in range(ticks.count()) if (item := ticks.item(row)).text() == "Di")
    QTest.mouseClick(ticks.viewport(), mouse.LEFT, pos=ticks.visualItemRect(di_row).center())
    keys("\n")
    assert health(window) == [8, 10, 10]


def test_who_is_caught_is_ticked_as_an_item_that_was_declared_on_a_sheet_of_several_is_used(qtbot, library):
    game = system_named("pendragon")
    window = window_on(qtbot, library, Fights(library, Random(1)).start_encounter(featured(library, game).id).session)
    controller, rows = window.controller, window.sheet.rows
    pot = {"name": "Pot", "results": [{"harm": "1"}], "thrown": True, "spreads": True}
    controller.edit(AddGear(to=rows.rows[0].question.who, gear={"items": [{"item": pot}]}))
    rows.go_to(0)
    use = next(each.answer for each in rows.current.question.options() if each.detail == "Pot")
    controller.answer(lambda: controller.session.give(rows.current.key, use))
    while not window.sheet.decision.groups.get("Several"):
        window.sheet.roll_the_rest()
        window.sheet.confirm()
    window.sheet.decision.pick_group("Several")
    ticks = named(window.sheet, "Who is caught")
    for row in (1, 2):
        QTest.mouseClick(ticks.viewport(), mouse.LEFT, pos=ticks.visualItemRect(ticks.item(row)).center())
    assert controller.session.sheet.rows[0].chosen.caught == tuple(controller.fight.order[1:3])


def test_pointing_names_a_zone_its_rounds_and_the_gear_there(qtbot, empty_library):
    window = throwing(qtbot, empty_library, flask(name="<Oil>", zone_rounds=3, count=3))
    mouse.click(window.field, (1, 0))
    window.controller.edit(MoveGear(item="<Oil>", who="Ann"))
    words = window.field.describe(QPointF(window.field.point_of((0, 0))))
    assert "&lt;Oil&gt;, 3 rounds left</b><br>Harm 2<br>On the ground: &lt;Oil&gt; ×2" in words
    window.commands.undo.trigger()
    window.commands.undo.trigger()
    assert (window.field.zones, window.field.piles) == ([], {})
