import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.support.widgets import choose, click, named, press, retype, shown
from tiltyard.rules.core.schema.fields import build, fields_of
from tiltyard.rules.registry import SYSTEMS
from tiltyard.rules.steel_age.catalog.gear import Loadout, Weapon
from tiltyard.rules.steel_age.catalog.house_rules import HouseRules
from tiltyard.rules.steel_age.catalog.stats import Creature
from tiltyard.rules.steel_age.catalog.traits import Trait
from tiltyard.rules.steel_age.play.state import Fighter
from tiltyard.ui.widgets.form import MIXED, RecordForm

GEAR = {"w1": "Arming Sword", "w2": "Épée", "w3": "Bow & <b>arrows"}


@pytest.fixture
def make(qtbot):
    def make(record, values=None, **options):
        form = RecordForm(fields_of(record), **options)
        form.set_values(values or {})
        form.edits = []
        form.edited.connect(lambda name, value: form.edits.append((name, value)))
        form.resize(720, 600)
        return shown(qtbot, form)

    return make


def test_a_number_is_reported_as_it_is_typed_and_its_echo_leaves_the_typing_alone(make):
    form = make(Creature)
    form.edited.connect(lambda: form.set_values(form.values()))
    retype(form.control("prowess"), "12")
    assert form.edits == [("prowess", 1), ("prowess", 12)]
    assert form.control("prowess").text() == "12"


def test_a_number_out_of_range_is_refused_with_the_range_and_no_prefix_of_it_is_kept(make, qtbot):
    form = make(Creature)
    retype(form.control("health"), "1000")
    assert form.values()["health"] == 8
    assert "from 1 to 999" in form.refusals()[0]
    qtbot.keyClick(form.control("health"), Qt.Key.Key_Tab)
    assert form.control("health").text() == "8"
    assert any("from 1 to 999" in each.text() and each.isVisible() for each in form.findChildren(QLabel))


def test_the_first_digit_of_a_good_number_is_not_refused(make):
    form = make(HouseRules)
    retype(form.control("pace"), "2")
    assert (form.refusals(), form.edits) == ([], [])
    retype(form.control("pace"), "25'")
    assert form.edits == [("pace", 25)]


@pytest.mark.parametrize(("typed", "meant"), [("exp", 2), ("7", 7), ("-3", -3), ("Master +3", 3)])
def test_a_rank_is_typed_by_name_or_as_any_number(make, typed, meant):
    form = make(Creature)
    retype(form.control("melee"), typed)
    assert form.values()["melee"] == meant


def test_arrows_step_a_number_within_its_range_and_emptying_it_gives_the_blank(make, qtbot):
    form = make(Creature, {"pace": 119})
    for _ in range(2):
        qtbot.keyClick(form.control("pace"), Qt.Key.Key_Up)
    retype(form.control("pace"), "")
    assert form.edits == [("pace", 120), ("pace", None)]


def test_a_form_that_is_not_live_reports_on_enter(make, qtbot):
    form = make(Creature, live=False)
    retype(form.control("health"), "15")
    assert form.edits == []
    qtbot.keyClick(form.control("health"), Qt.Key.Key_Return)
    assert form.edits == [("health", 15)]


def test_the_wheel_does_not_change_a_field_even_while_it_has_the_keyboard(make):
    form = make(Creature)
    for name in ("melee", "tactic"):
        form.control(name).setFocus()
        at, nothing = QPointF(5, 5), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        wheel = QWheelEvent(at, at, QPoint(), QPoint(0, -120), *nothing, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(form.control(name), wheel)
    assert form.edits == []


def test_a_new_row_takes_the_keyboard(make):
    form = make(Loadout)
    form.control("items")
    named(form, "Add item").setFocus()
    press(Qt.Key.Key_Space)
    QTest.keyClicks(QApplication.focusWidget(), "Coil of rope")
    assert [each["name"] for each in form.values()["items"]] == ["Coil of rope"]


def test_a_field_waits_for_the_one_that_it_needs(make, qtbot):
    form = make(Weapon)
    assert not form.control("reload").isEnabled()
    qtbot.keyClick(form.control("range"), Qt.Key.Key_Down)
    assert form.edits == [("range", "short")]
    assert form.control("reload").isEnabled()


def test_advanced_fields_stay_folded_until_used(make):
    form = make(HouseRules)
    assert named(form, "Standard pace") is None
    form.set_values({"pace": 30})
    assert named(form, "Standard pace").text() == "30′"


def test_text_that_is_too_long_is_refused_and_not_cut(make):
    form = make(Trait)
    form.control("reminder").setPlainText("x" * 501)
    assert form.edits == []
    assert "500" in form.refusals()[0]


def test_references_are_chosen_by_typing_then_reordered_and_removed(make):
    form = make(Loadout, entries=lambda kind: GEAR)
    choose(named(form, "Add weapon"), "epee")
    choose(named(form, "Add weapon"), "bow")
    retype(named(form, "Ammunition", 1), "20")
    click(named(form, "Move this weapon up"))
    assert form.values()["weapons"] == [{"weapon": "w3", "ammo": 20}, {"weapon": "w2", "ammo": None}]
    click(named(form, "Remove this weapon"))
    assert form.values()["weapons"] == [{"weapon": "w2", "ammo": None}]


def test_without_a_provider_a_reference_is_a_copy_edited_in_place(make):
    form = make(Loadout)
    click(named(form, "Add armor"))
    retype(named(form, "Armor Value"), "4")
    click(named(form, "Add weapon"))
    retype(named(form, "Reach"), "3")
    loadout = build(Loadout, form.values())
    assert (loadout.armor.av, loadout.weapons[0].weapon.reach) == (4, 3)


def test_a_fight_supplies_the_options_and_the_counts(make):
    form = make(Fighter, {"ammo": {"Bow": 5}}, options=lambda source: {"k": f"Kest of the {source}"})
    choose(form.control("momentum"), "kest")
    retype(named(form, "Bow"), "2")
    assert form.edits == [("momentum", "k"), ("ammo", {"Bow": 2})]
    assert form.control("momentum").currentText() == "Kest of the combatants"


def test_a_difference_from_the_base_has_a_reset_button(make, qtbot):
    form = make(Creature, {"health": 12})
    form.set_base({}, "Bandit")
    assert named(form, "Reset Toughness") is None
    with qtbot.waitSignal(form.reset_requested) as asked:
        click(named(form, "Reset Health"))
    assert asked.args == ["health"]


def test_passing_through_mixed_fields_changes_nothing(make, qtbot):
    form = make(Creature, dict.fromkeys((field.name for field in fields_of(Creature)), MIXED))
    for _ in range(20):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    assert form.edits == []
    click(form.control("committed"))
    assert form.edits == [("committed", True)]


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.key)
def test_every_record_of_every_game_fits_a_narrow_pane(make, system):
    for record in (
        system.catalog.loadout,
        system.combat.combatant,
        system.combat.side,
        system.catalog.scene,
        *(each.record for each in system.catalog.kinds),
    ):
        assert make(record).minimumSizeHint().width() <= 280
