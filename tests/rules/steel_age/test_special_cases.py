"""The Committed, Prone, Blind, Helpless and Unaware."""

import pytest

from tests.support.skirmish import (
    BOW,
    ann,
    being,
    bo,
    cy,
    declares,
    di,
    edit,
    opening,
    over,
    play,
    press,
    refusal,
    shot,
)
from tiltyard.rules.steel_age.play.sight import darkness
from tiltyard.rules.steel_age.play.totals import defense_roll

GUARD = {"melee": 3, "prowess": 1, "shield": 2}


def test_a_committed_foe_who_loses_a_press_takes_damage_on_the_same_dice():
    line_up = [ann(committed=True, armor=1, now=over("Bo")), bo(prowess=1, weapon={"lethality": 2})]
    out = play(line_up, press("Ann", "Bo", 5, 8))
    assert (out.ann.health, out.ann.fatigue, out.ann.momentum) == (5, 1, "")


def test_the_margin_against_a_committed_foe_is_at_least_zero():
    line_up = [ann(committed=True, now=over("Bo")), bo(melee=5, weapon={"lethality": 2})]
    assert play(line_up, press("Ann", "Bo", 8, 5)).ann.health == 8


def test_a_tie_costs_a_committed_foe_nothing_and_it_keeps_its_momentum():
    out = play([ann(committed=True, now=over("Bo")), bo()], press("Ann", "Bo", 7, 7))
    assert (out.ann.fatigue, out.ann.momentum) == (0, "Bo")


def test_momentum_over_a_committed_foe_ends_with_the_round():
    out = play([ann(now=over("Bo")), bo(committed=True)], press("Ann", "Bo", 8, 7))
    assert (out.bo.health, out.ann.momentum) == (9, "")


def test_the_committed_never_disengage():
    assert "never Disengages" in refusal([ann(committed=True), bo()], [declares("Ann", "Bo", "disengage")])


def test_a_creature_may_be_marked_as_gaining_no_fatigue():
    assert play([ann(now=over("Bo")), bo(tireless=True, now={"health": 5})], press("Ann", "Bo", 8, 7)).bo.fatigue == 0


@pytest.mark.parametrize(
    ("condition", "terms"),
    [("prone", {"Prowess": 1, "Shield": 2}), ("blind", {"Melee": 3, "Prowess": 1}), ("restrained", {"Prowess": 1})],
)
def test_the_hampered_lose_momentum_and_the_clash_and_defend_with_less(condition, terms):
    out = play([ann(), bo(**GUARD, now=being(condition, momentum="Ann"))], press("Ann", "Bo", 12, 6))
    assert out.who("clash-unopposed") == ["Ann"]
    assert out.terms("Bo, Defense") == terms


@pytest.mark.parametrize(("defense", "prone"), [(6, True), (7, False), (8, False)])
def test_the_prone_stand_as_melee_ends_unless_a_press_hit_them(defense, prone):
    assert play([ann(), bo(now=being("prone"))], press("Ann", "Bo", 7, defense)).bo.prone == prone


def test_a_tied_press_hits_the_blind():
    assert play([ann(), bo(now=being("blind"))], press("Ann", "Bo", 7, 7)).bo.fatigue == 1


def test_the_blind_cannot_aim_and_shoot_at_minus_two():
    line_up = [ann(missile=BOW, now=being("blind")), bo((4, 0))]
    assert "cannot see Bo" in refusal(line_up, [opening("Ann", "aim", target="Bo")])
    assert play(line_up, shot("Ann", "Bo", 7, 7), visibility="poor").terms("Ann, Shot") == {"Shooting blind": -2}


def test_blindness_may_last_a_stated_number_of_rounds():
    line_up = [ann(now=being("blind", blind_for=2))]
    assert (play(line_up, []).ann.blind, play(line_up, [], []).ann.blind) == (True, False)


def test_in_darkness_two_unlit_fighters_cannot_fight():
    assert not play([ann(), bo()], [], visibility="none").sums("Ann, Clash")


@pytest.mark.parametrize("line_up", [[ann(sees_in_dark=True), bo()], [ann(), bo(), di((2, 0), now={"lit": True})]])
def test_in_darkness_one_is_blind_only_toward_those_one_cannot_see(line_up):
    assert play(line_up, press("Ann", "Bo", 7, 7), visibility="none").who("graze") == ["Ann"]


def test_the_gm_kills_the_helpless_or_calls_for_a_trauma_check():
    assert play([ann()], [edit("helpless", who="Ann")]).ann.dead
    out = play([ann()], [edit("helpless", who="Ann", wound_margin=6), "Ann trauma 4"])
    assert (out.totals("Trauma threshold"), out.ann.bleeding) == ([4], True)


def test_the_unaware_take_no_actions():
    assert play([ann(), bo((4, 0), now=being("unaware"))], []).who("passes") == ["Ann", "Ann"]


def test_a_press_on_the_unaware_always_hits_against_a_flat_four():
    out = play([ann(weapon={"lethality": 3}), bo(**GUARD, now=being("unaware", fatigue=2))], ["Ann attack 2"])
    assert (out.bo.health, out.bo.unaware, out.ann.momentum) == (9, False, "Bo")


def test_only_the_first_attack_gets_the_flat_four():
    out = play([ann(), cy(), bo(now=being("unaware"))], ["Ann attack 8", press("Cy", "Bo", 7, 7)])
    assert out.who("press-tied") == ["Cy"]


@pytest.mark.parametrize(("dice", "health"), [(4, 10), (5, 7)])
def test_a_shot_at_the_unaware_meets_four_with_no_band_or_cover_and_alerts_them_even_if_it_misses(dice, health):
    sentry = bo((20, 0), shield=2, now=being("unaware", cover="solid"))
    out = play([ann(missile=BOW), sentry], [opening("Ann", "release", target="Bo"), f"Ann shot {dice}"])
    assert out.bo.health == health
    assert out.who("passes") == ["Bo", "Ann", "Bo"]


def test_the_dark_is_drawn_with_a_pool_round_each_light_that_is_still_on_the_field():
    line_up = [ann(now={"lit": True}), bo((8, 0), now=being("escaped", lit=True)), cy((0, 8))]
    fight = play(line_up, visibility="none", terrain={"lit": [[5, 5]]}).fight
    assert darkness(fight, fight.in_order()).lit == {(5, 5), *((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))}
    assert darkness(play(line_up).fight, []) is None


def test_the_unaware_have_no_use_of_a_shield():
    out = play([ann(shield=2, now=being("unaware")), bo()])
    assert "Shield" not in defense_roll(out.fight, out.ann, out.bo).terms


def test_the_log_says_why_the_unaware_have_no_turn():
    assert play([ann(), bo((9, 0), now=being("unaware"))], []).who("oblivious") == ["Bo"]
