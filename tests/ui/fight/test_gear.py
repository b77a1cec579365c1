"""Moving, adding and using gear, by real keys and clicks."""

import pytest
from PySide6.QtCore import Qt

from tests.support.fight_window import Key, combatant, command, keys
from tests.support.improvising import begun
from tests.support.skirmish import ann, being, bo, cy
from tests.support.widgets import CTRL, choose, click, named, press, words

PLAYER = {"player": True}
FALLEN = being("incapacitated", "prone", health=0)
ITEMS = [
    {"name": "Antidote", "results": [{"cure": "Venom"}]},
    {"name": "Draught", "count": 3, "results": [{"heal": "1d6"}]},
]
SPEAR = {"name": "Old spear", "reach": 3, "lethality": 2}


def beside_a_fallen_friend(qtbot, library, mapped=True):
    at = (lambda *square: square) if mapped else (lambda *square: None)
    everyone = [ann(at(0, 0), now=PLAYER, items=ITEMS), cy(at(0, 1), now=FALLEN), bo(at(6, 0), weapon=SPEAR)]
    return begun(qtbot, library, everyone)


def carried(window, name):
    return {each.name: each.left for each in window.controller.combat.gear.pieces(combatant(window, name))}


def place_of(panel, name):
    return next(place for place, line in enumerate(panel.list.lines) if line.name.startswith(name))


@pytest.mark.parametrize("mapped", [True, False])
def test_a_draught_is_given_to_a_fallen_neighbor_in_three_inputs(qtbot, library, mapped):
    window, hands = beside_a_fallen_friend(qtbot, library, mapped)
    hands.keys("u")
    listed = [each.detail for each in window.sheet.decision.groups["Use Item"]]
    hands.keys(str(listed.index("Draught on Cy") + 1))
    hands.dice(4)
    assert (combatant(window, "Cy").health, carried(window, "Ann")["Draught"]) == (4, 2)
    assert hands.inputs == 3


def test_a_click_uses_the_item_that_is_proposed(qtbot, library):
    window, hands = beside_a_fallen_friend(qtbot, library)
    keys("u")
    assert window.sheet.decision.option.detail.startswith("Antidote")
    hands.click_on("Cy")
    assert carried(window, "Ann") == {"Draught": 3}


def test_a_draught_is_handed_over_on_a_turn_in_two_inputs(qtbot, library):
    window, hands = beside_a_fallen_friend(qtbot, library)
    hands.keys("v")
    listed = [each.detail for each in window.sheet.decision.groups["Gear"]]
    assert listed[:2] == ["Hand Antidote to Cy", "Hand Draught to Cy"]
    hands.keys("2")
    assert (carried(window, "Cy"), hands.inputs) == ({"Draught": 1}, 2)


@pytest.mark.parametrize("mapped", [True, False])
def test_the_gm_passes_a_draught_at_no_cost_in_three_inputs(qtbot, library, mapped):
    window, hands = beside_a_fallen_friend(qtbot, library, mapped)
    hands.press(Key.Key_I, CTRL | Qt.KeyboardModifier.ShiftModifier)
    hands.click_row(window.drawer.panel.list, place_of(window.drawer.panel, "Draught"))
    hands.click_on("Cy")
    assert (carried(window, "Cy"), carried(window, "Ann")["Draught"]) == ({"Draught": 1}, 2)
    assert (hands.inputs, window.controller.acting, window.controller.session.undo_label) == (3, "Ann", "Move gear")


def test_gear_is_dropped_and_given_from_the_ground(qtbot, library):
    window, hands = beside_a_fallen_friend(qtbot, library)
    command(window, "improvise", "Move or add gear")
    panel = window.drawer.panel
    hands.click_on("Bo")
    assert "Carried by Bo" in words(panel)
    assert "Reach 3 · Lethality 2" in panel.list.lines[0].facts
    hands.click_row(panel.list, 0)
    click(panel.drop)
    assert [(line.name, line.aside) for line in panel.list.lines] == [("Old spear", "Bo's, on the ground")]
    hands.click_row(panel.list, 0)
    choose(panel.taker, "ann")
    assert (combatant(window, "Ann").weapon.name, window.controller.fight.ground) == ("Old spear", ())


@pytest.mark.parametrize(
    ("typed", "name"), [("healing", "Healing draught"), ("old sp", "Old spear"), ("healer's", "Healer's Kit")]
)
def test_gear_is_added_from_the_library_or_the_field(qtbot, library, typed, name):
    window, _ = beside_a_fallen_friend(qtbot, library)
    command(window, "improvise", "Move or add gear")
    choose(window.drawer.panel.adder, typed)
    assert name in carried(window, "Ann")
    assert "Old spear" in carried(window, "Bo")


def test_the_inspector_adds_gear_from_the_library_or_the_field(qtbot, library):
    window, _ = beside_a_fallen_friend(qtbot, library)
    window.controller.select(["Ann"])
    press(Key.Key_F2)
    window.drawer.panel.form.control("loadout")
    choose(named(window.drawer, "Add weapon"), "old sp")
    choose(named(window.drawer, "Add armor"), "light gamb")
    choose(named(window.drawer, "Add shield"), "made up")
    loadout = combatant(window, "Ann").loadout
    assert (loadout.weapons[-1].weapon.reach, loadout.armor.name, loadout.shield.name) == (
        3,
        "Light Gambeson",
        "Shield",
    )
