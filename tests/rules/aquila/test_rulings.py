"""The house rules that a new library has on and a plain scenario has off, and what the table is told."""

import pytest

from tests.support.aquila import (
    APP,
    AQUILA,
    choice,
    fought,
    kinds,
    man,
    pair,
    ready,
    roll,
    stock,
    terms,
    texts,
    turn,
    turn_of,
)
from tiltyard.rules.aquila.play import totals
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.strike_choices import FreeBlow
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.errors import IllegalError
from tiltyard.ui.fight.sheet.dice_entry import DiceEntry

BOTH = pytest.mark.parametrize(
    ("rules", "is_on"), [(APP, True), ({}, False)], ids=["a new library", "a plain scenario"]
)


@BOTH
@pytest.mark.parametrize("line", ["high", ""])
def test_naming_a_line_costs_5(rules, is_on, line):
    played = fought(pair(), [turn("A", "cut", "B", line=line), roll("A", "hit", 99)], **rules)
    assert terms(played, "Chance to hit").get("Line named", 0) == -5 * (is_on and bool(line))


@BOTH
def test_a_held_parry_adds_40_or_20(rules, is_on):
    answers = [turn("A", "hold"), turn("B", "cut", "A"), choice("A", "answer", "parry"), roll("B", "hit", 99)]
    assert terms(fought(pair(), answers, **rules), "Defense")["Held parry"] == (40 if is_on else 20)


@BOTH
def test_a_dagger_lunges_only_out_of_a_grip(rules, is_on):
    cut = Action("cut", "B")
    assert bool(turn_of(pair("Dagger"), **rules).problem(cut)) == is_on
    gripping = [*pair("Dagger", a={"now": {"grip": "B2"}}), man("B2", (3, 4), "e")]
    assert not turn_of(gripping, **rules).problem(cut)


@BOTH
def test_spears_surround_from_their_own_measure(rules, is_on):
    spears = [man(f"B{n}", at, "w", "Spear") for n, at in enumerate([(6, 4), (2, 4), (4, 2), (4, 6)])]
    played = fought([man("A", (4, 4), "e", "Sword"), *spears], [roll("A", "nerve", 99)] * is_on, **rules)
    assert ("nerve-fails" in kinds(played)) == is_on


@BOTH
def test_tiring_takes_off_25_at_most(rules, is_on):
    fight = ready(pair(a={"now": {"tiring": 120_000}}), **rules)
    assert totals.tiring_penalty(fight, fight.find("A")) == (-25 if is_on else -40)


@pytest.mark.parametrize(
    ("is_on", "dented", "breaks"), [(True, False, False), (True, True, True), (False, False, True)]
)
def test_a_pollaxe_breaks_a_skull_only_through_a_helm_that_was_dented_before(is_on, dented, breaks):
    blow = {"weapon": stock("weapons", "Pollaxe"), "armor": stock("armor", "Full plate"), "mode": "smash"}
    blow |= {"zone": "head", "strength": 12, "dented": dented}
    assert ("breaks the skull" in AQUILA.combat.test_blow(blow, {"dent_absorbs": is_on}).sentence) == breaks


def test_the_field_is_left_from_ones_own_edge_only():
    fighters, sides = [man("A", (0, 4), "w"), man("B", (9, 4), "w")], {"A": {"edge": "w"}}
    assert fought(fighters, [turn("A", "leave")], sides=sides).fight.find("A").fate == "escaped"
    assert "own edge" in turn_of(pair(), sides=sides).problem(Action("leave"))


@pytest.mark.parametrize(("keys", "dice"), [("00", 100), ("07", 7), ("100", 100), ("42", 42)])
def test_a_d100_is_typed_as_it_is_read(keys, dice):
    entry = DiceEntry(Roll("A", "hit", "", {}, totals.D100), as_total=False)
    assert [entry.press(key) for key in keys] == [None] * (len(keys) - 1) + [dice]


def test_a_lone_0_is_no_roll():
    entry = DiceEntry(Roll("A", "hit", "", {}, totals.D100), as_total=False)
    entry.press("0")
    with pytest.raises(IllegalError, match="0 is impossible"):
        entry.finish()


@pytest.mark.parametrize(("was", "is_told"), [("", True), ("ochs", False)])
def test_a_guard_that_changes_with_a_strike_is_logged(was, is_told):
    played = fought(pair(a={"now": {"guard": was}}), [turn("A", "cut", "B", guard="ochs"), roll("A", "hit", 99)])
    assert ("A ends the blow in Ochs." in texts(played)) == is_told


@pytest.mark.parametrize(("to", "why"), [([5, 4], "steps inside the measure"), ([3, 4], "is leaving the measure")])
def test_a_step_inside_a_spear_is_not_told_as_leaving_its_measure(to, why):
    played = fought(pair(theirs="Spear", apart=2), [turn("A", "move", path=[to]), roll("B", "hit", 99)])
    assert f"B has a free blow at A, who {why}." in texts(played)


def test_the_offer_of_a_free_blow_says_why():
    fight = ready(pair())
    offer = FreeBlow(fight, fight.find("A"), fight.find("B"), "who tries to close")
    assert offer.describe(Action()) == "A free blow at B, who tries to close. Let it go"
