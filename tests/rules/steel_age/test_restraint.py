"""Restraint, Coordinated Control and breaking free."""

import pytest

from tests.support.skirmish import (
    ann,
    answer,
    being,
    bo,
    cy,
    declares,
    di,
    edit,
    fighter,
    over,
    play,
    press,
    refusal,
    tie,
)

GRAB = declares("Ann", "Bo", "restrain")
AHEAD = [ann(now=over("Bo")), bo()]
CAPTIVE = bo(now=being("restrained"))
HELD = [ann(now=over("Bo", holding="Bo")), CAPTIVE]
STRUGGLE = ["Bo break-free 7", "Ann hold 7"]


def test_a_restrainer_has_no_reach_in_the_clash():
    assert play([ann(weapon={"reach": 2}), bo()], [GRAB, tie()]).totals("Ann, Clash") == [7]


def test_a_margin_of_eight_on_the_whole_totals_restrains_with_no_damage_or_fatigue():
    out = play([ann(melee=4, now=over("Bo")), bo()], [GRAB, press("Ann", "Bo", 9, 5)])
    assert (out.conditions("Bo"), out.bo.health, out.bo.fatigue) == ({"restrained"}, 10, 0)


@pytest.mark.parametrize("defense", [3, 10])
def test_short_of_eight_ties_included_there_is_no_hit_and_momentum_collapses(defense):
    out = play(AHEAD, [GRAB, press("Ann", "Bo", 10, defense)])
    assert (out.conditions("Bo"), out.bo.fatigue, out.ann.momentum) == (set(), 0, "")


def test_beating_off_a_restraint_is_not_a_failed_defense():
    line_up = [ann(now=over("Bo")), bo(now=over("Cy")), cy()]
    assert play(line_up, [GRAB, press("Ann", "Bo", 10, 3), press("Bo", "Cy", 7, 7)]).bo.momentum == "Cy"


def test_the_unaware_resist_with_a_flat_four():
    assert play([ann(), bo(now=being("unaware"))], [GRAB, "Ann attack 12"]).conditions("Bo") == {"restrained"}


def test_against_the_unaware_the_whole_total_counts_and_not_the_dice_alone():
    assert play([ann(melee=2), bo(now=being("unaware"))], [GRAB, "Ann attack 10"]).conditions("Bo") == {"restrained"}


def test_coordinated_control_needs_no_roll_and_comes_before_presses():
    line_up = [*AHEAD, cy(now=over("Bo")), fighter("Ed", "a", (0, -1), now=over("Bo"))]
    line_up[1] = bo(melee=3, shield=2)
    out = play(line_up, [GRAB, declares("Cy", "Bo", "restrain"), press("Ed", "Bo", 7, 7)])
    assert (out.ann.holding, out.cy.holding, out.terms("Bo, Defense")) == ("Bo", "Bo", {})


def test_a_restrainer_holds_without_pressing_and_a_tied_struggle_holds():
    out = play(HELD, STRUGGLE)
    assert (out.bo.restrained, out.sums("Ann, Press")) == (True, [])


def test_a_restrainer_may_strike_and_armor_still_counts():
    line_up = [HELD[0], bo(armor=2, now=being("restrained"))]
    out = play(line_up, [declares("Ann", "Bo", "strike"), press("Ann", "Bo", 10, 7), STRUGGLE])
    assert (out.bo.health, out.bo.restrained) == (9, True)


def test_breaking_free_grants_no_momentum():
    out = play(HELD, ["Bo break-free 8", "Ann hold 7"])
    assert (out.bo.restrained, out.bo.momentum, out.ann.holding) == (False, "", "")


def test_several_restrainers_roll_the_best_prowess_and_add_one_each():
    out = play([*HELD, cy(prowess=1, now={"holding": "Bo"})], ["Bo break-free 7", "Cy hold 7"])
    assert out.terms("Cy, Hold") == {"Prowess": 1, "Restrainers": 2}


@pytest.mark.parametrize(
    "answers",
    [
        [edit("helpless", who="Ann")],
        [edit("remove", who="Ann")],
        [edit("place", who="Ann", at=[-5, 0])],
        [edit("change", who="Ann", values={"holding": ""}), press("Ann", "Bo", 7, 7)],
        [declares("Ann", "Bo", "disengage")],
    ],
)
def test_the_hold_ends_when_the_restrainer_falls_leaves_or_lets_go(answers):
    assert not play(HELD, answers).bo.restrained


def test_the_hold_ends_when_the_restrainer_changes_target():
    assert not play([*HELD, di()], [declares("Ann", "Di"), tie("Ann", "Di")]).bo.restrained


def test_the_gm_can_declare_a_hold_between_the_engaged():
    hold = edit("change", who="Ann", values={"holding": "Bo"})
    assert play([ann(), bo()], [hold, STRUGGLE]).bo.restrained
    assert "cannot Restrain Bo" in refusal([ann(), bo((5, 0))], [hold])


def test_someone_who_starts_restrained_is_held_by_whoever_has_a_roll_to_hold_them():
    assert play([AHEAD[0], CAPTIVE], STRUGGLE).ann.holding == "Bo"
    assert play([AHEAD[0], CAPTIVE], press("Ann", "Bo", 7, 7)).ann.holding == ""


@pytest.mark.parametrize("holder", ["Ann", "Cy"])
def test_either_of_two_equal_restrainers_may_roll(holder):
    out = play([*HELD, cy(now={"holding": "Bo"})], ["Bo break-free 9", f"{holder} hold 7"])
    assert out.totals(f"{holder}, Hold") == [9]


def test_a_one_off_modifier_is_spent_by_a_struggle_or_a_hold():
    lucky = [edit("modifier", who="Bo", on="break-free"), edit("modifier", who="Ann", on="hold")]
    out = play(HELD, [lucky, STRUGGLE])
    assert out.ann.modifiers == out.bo.modifiers == ()


def test_a_captive_stays_restrained_while_one_holder_is_left():
    line_up = [HELD[0], CAPTIVE, cy(now=over("Bo", holding="Bo"))]
    assert play(line_up, [edit("remove", who="Cy"), STRUGGLE]).bo.restrained


def test_a_hold_ends_when_the_gm_frees_the_captive():
    freed = [edit("change", who="Bo", values={"restrained": False}), answer("Ann", "attack", do="decline")]
    assert play(HELD, freed).ann.holding == ""


def test_two_who_mean_to_restrain_need_momentum_for_coordinated_control():
    answers = [GRAB, declares("Cy", "Bo", "restrain"), tie(), tie("Cy", "Bo")]
    assert not play([ann(), bo(), cy()], answers).bo.restrained


def test_coordinated_control_wakes_the_unaware():
    out = play([ann(), bo(now=being("unaware")), cy()], [GRAB, declares("Cy", "Bo", "restrain")])
    assert out.conditions("Bo") == {"restrained"}
