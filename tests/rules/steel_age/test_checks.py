"""Checks that the GM calls for, stunts, free dice and notes."""

import pytest

from tests.support.skirmish import (
    SYSTEM,
    ann,
    answer,
    bo,
    clash,
    cy,
    di,
    edit,
    opening,
    over,
    play,
    press,
    refusal,
    tie,
)
from tiltyard.rules.core.schema.fields import build

FAR = bo((20, 0))
STAKES = {"name": "Leap", "results": [{"harm": 1}], "failure": [{"harm": 2}]}
TRIP = {
    "name": "Trip",
    "attribute": "prowess",
    "against": {"attribute": "prowess"},
    "results": [{"condition": "prone"}],
}


def check(who="Ann", **keys):
    return edit("call-check", who=who, **keys)


def test_a_check_adds_a_skill_and_an_attribute_less_fatigue():
    line_up = [ann(acrobatics=2, toughness_mod=3, now={"fatigue": 1}), FAR]
    out = play(line_up, [check(skill="acrobatics", attribute="toughness"), "Ann check 7"])
    assert out.terms("Ann, Check") == {"Acrobatics": 2, "Toughness": 3, "Fatigue": -1}


@pytest.mark.parametrize(("dice", "health"), [(10, 9), (9, 8)])
def test_it_must_beat_its_cm_and_with_no_target_its_maker_has_the_results(dice, health):
    assert play([ann(), FAR], [check(cm=9, **STAKES), f"Ann check {dice}"]).ann.health == health


@pytest.mark.parametrize(("resist", "healths"), [(6, (10, 9)), (7, (8, 10))])
def test_an_opposed_check_must_beat_its_target_who_has_the_results(resist, healths):
    out = play([ann(), FAR], [check(target="Bo", against={}, **STAKES), "Ann check 7", f"Bo resist {resist}"])
    assert (out.ann.health, out.bo.health) == healths


def test_it_costs_nothing():
    out = play([ann(), FAR], [check(), "Ann check 7", opening("Ann", "move", path=[[1, 0]])])
    assert out.ann.at == (1, 0)


@pytest.mark.parametrize("who", [["Ann", "Cy"], "a"])
def test_several_or_a_side_each_make_their_own(who):
    out = play([ann(), FAR, cy()], [check(who, **STAKES), "Ann check 12", "Cy check 2"])
    assert (out.ann.health, out.cy.health, out.bo.health) == (9, 8, 10)


def test_a_scenarios_checks_are_made_in_the_order_written():
    edits = [check(results=[{"amount": 3, "on": "check"}]), check(cm=9, results=[{"harm": 1}])]
    assert play([ann(), FAR], [edits, "Ann check 9", "Ann check 7"]).ann.health == 9


def test_an_opposed_check_needs_a_target():
    assert "needs someone else as its target" in refusal([ann(), FAR], [check(against={})])


@pytest.mark.parametrize(("keys", "chance"), [({"cm": 8}, 15 / 36), ({"against": {}}, 721 / 1296), ({"cm": 13}, 0)])
def test_the_odds_are_exact(keys, chance):
    out, checks = play([ann(prowess=1), FAR]), SYSTEM.combat.checks
    stunt = build(checks.record, {"attribute": "prowess"} | keys)
    assert checks.odds(out.fight, stunt, out.ann, out.bo) == pytest.approx(chance)


def test_the_unengaged_spend_their_turn_on_a_stunt():
    hide = opening("Ann", "stunt", name="Dive", cm=6, results=[{"condition": "solid-cover"}])
    out = play([ann(), FAR], [hide, "Ann check 7"])
    assert (out.ann.cover, out.who("passes")) == ("solid", ["Bo", "Ann", "Bo"])


def declares_trip(**keys):
    return answer("Ann", "target", target="Bo", **TRIP | (keys or {"intent": "stunt"}))


@pytest.mark.parametrize("keys", [{"intent": "stunt"}, {"do": "stunt"}])
def test_the_engaged_make_one_in_place_of_a_press(keys):
    out = play([ann(), bo()], [declares_trip(**keys), clash("Ann", "Bo", 9, 5), "Ann check 8", "Bo resist 7"])
    assert (out.bo.prone, out.bo.health, out.bo.fatigue, out.ann.momentum) == (True, 10, 0, "Bo")


def test_its_failure_ends_momentum():
    out = play([ann(now=over("Bo")), bo()], [declares_trip(), "Ann check 7", "Bo resist 7"])
    assert (out.bo.prone, out.ann.momentum) == (False, "")


def test_without_momentum_there_is_no_stunt():
    assert not play([ann(), bo()], [declares_trip(), tie()]).bo.prone


def test_a_higher_press_that_hits_cancels_it():
    line_up = [ann(now=over("Bo")), bo(), di(now=over("Ann"))]
    out = play(line_up, [declares_trip(), "Ann check 8", press("Di", "Ann", 9, 8)])
    assert (out.bo.prone, out.who("press-cancelled")) == (False, ["Ann"])


def test_free_dice_are_open_or_secret():
    edits = [edit("roll-dice", who="Ann", dice="3d6+2", secret=secret) for secret in (False, True)]
    open_, secret = play([ann(), FAR], [edits, "Ann dice 10", "Ann dice 3"]).log[:2]
    assert (open_.aloud.text, secret.text, secret.aloud) == (
        "Ann rolls 3d6+2: 12.",
        "Ann rolls 3d6+2, in secret: 5.",
        None,
    )


def test_the_gms_own_dice_belong_to_nobody():
    out = play(
        [ann(), FAR], [edit("roll-dice", dice="1d8+1d4"), {"ask": "dice", "dice": 8}, {"ask": "dice", "dice": 1}]
    )
    assert out.log[0].text == "Rolled 1d8+1d4: 9."


def test_a_note_stays_text():
    (line, *_) = play([ann(), FAR], [edit("note", text="{who} [x] <b>", open=True)]).log
    assert line.text == line.aloud.text == "{who} [x] <b>"
