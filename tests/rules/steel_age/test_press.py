"""The Momentum Press, its order, Damage Resolution and Knockdown."""

import pytest

from tests.support.skirmish import ann, answer, being, bo, clash, cy, edit, over, play, press, refusal, tie

DUEL = [ann(now=over("Bo")), bo()]
CHAIN = [ann(now=over("Bo")), bo(facing="s", now=over("Cy")), cy()]
KNOCKDOWN = {"knockdown": True}


@pytest.mark.parametrize(("defense", "momentum", "fatigue"), [(6, "Bo", 1), (7, "Bo", 0), (8, "", 0)])
def test_a_press_hits_when_higher_keeps_momentum_on_a_tie_and_collapses_when_lower(defense, momentum, fatigue):
    out = play(DUEL, press("Ann", "Bo", 7, defense))
    assert (out.ann.momentum, out.bo.fatigue) == (momentum, fatigue)


def test_the_defense_adds_melee_prowess_and_shield_but_not_reach_or_armor():
    guard = bo(melee=1, prowess=2, shield=2, armor=5, weapon={"reach": 2})
    out = play([DUEL[0], guard], press("Ann", "Bo", 7, 7))
    assert out.terms("Bo, Defense") == {"Melee": 1, "Prowess": 2, "Shield": 2}


def test_a_higher_press_that_hits_cancels_the_defenders_own():
    assert play(CHAIN, [press("Ann", "Bo", 9, 8), "Bo attack 8"]).who("press-cancelled") == ["Bo"]


def test_a_lower_press_comes_too_late_to_cancel():
    out = play(CHAIN, [press("Ann", "Bo", 8, 7), press("Bo", "Cy", 9, 7)])
    assert (out.cy.health, out.bo.momentum) == (8, "")


def test_tied_press_totals_go_in_opening_order():
    assert play(CHAIN, [press("Ann", "Bo", 8, 7), "Bo attack 8"]).who("press-cancelled") == ["Bo"]
    assert play(CHAIN[::-1], [press("Ann", "Bo", 8, 7), press("Bo", "Cy", 8, 7)]).who("wound") == ["Bo", "Ann"]


def test_freyja_and_rodek_both_press_viktor_and_each_hit_tires_him():
    out = play([*DUEL, cy(now=over("Bo"))], [press("Cy", "Bo", 10, 8), press("Ann", "Bo", 12, 8)])
    assert out.who("wound") == ["Ann", "Cy"]
    assert out.bo.fatigue == 2


def test_a_press_on_someone_who_has_fallen_is_cancelled():
    line_up = [ann(now=over("Bo")), cy(now=over("Bo")), bo(now={"health": 1})]
    assert play(line_up, [press("Ann", "Bo", 9, 8), "Bo trauma 2", "Cy attack 8"]).who("press-cancelled") == ["Cy"]


def test_a_holder_may_decline_to_press_and_keep_momentum():
    assert play(DUEL, [answer("Ann", "attack", do="decline")]).ann.momentum == "Bo"


def test_damage_is_the_raw_margin_plus_prowess_and_lethality_against_toughness_and_armor():
    hadrik = ann(melee=2, prowess=2, weapon={"reach": 2, "lethality": 2}, now=over("Bo"))
    out = play([hadrik, bo(melee=1, prowess=1, shield=2, toughness_mod=1, armor=3)], press("Ann", "Bo", 9, 6))
    assert out.terms("Damage") == {"Margin": 3, "Prowess": 2, "Lethality": 2}
    assert out.terms("Resilience") == {"Toughness": 1, "Armor": 3}
    assert out.bo.health == 7


def test_damage_that_only_equals_resilience_tires_without_wounding():
    out = play([DUEL[0], bo(armor=2)], press("Ann", "Bo", 9, 7))
    assert (out.bo.health, out.bo.fatigue) == (10, 1)


@pytest.mark.parametrize(("floor", "health"), [(False, 9), (True, 7)])
def test_a_negative_margin_stays_negative_unless_floor_margin_is_on(floor, health):
    master = ann(melee=3, weapon={"lethality": 3}, now=over("Bo"))
    assert play([master, bo()], press("Ann", "Bo", 5, 7), options={"floor_margin": floor}).bo.health == health


def test_a_knockdown_trades_damage_for_prone_and_keeps_momentum():
    out = play(DUEL, [press("Ann", "Bo", 11, 3), answer("Ann", "knockdown", do="knockdown")], options=KNOCKDOWN)
    assert (out.bo.health, out.bo.fatigue, out.bo.prone, out.ann.momentum) == (10, 1, True, "Bo")


def test_the_attacker_deals_damage_unless_they_choose_the_knockdown():
    assert play(DUEL, press("Ann", "Bo", 11, 3), options=KNOCKDOWN).bo.health == 2


@pytest.mark.parametrize(("attack", "options"), [(10, KNOCKDOWN), (11, {})])
def test_knockdown_needs_the_option_and_a_raw_margin_of_eight(attack, options):
    out = play([ann(melee=5, now=over("Bo")), bo()], press("Ann", "Bo", attack, 3), options=options)
    assert out.who("knockdown-open") == []


def test_declaring_a_target_gives_away_the_hidden():
    assert not play([ann(now={"hidden": True}), bo()], tie()).ann.hidden


def test_one_who_began_melee_prone_and_has_fallen_does_not_stand():
    harm = edit("harm", who="Bo", loss=10, phase="melee")
    assert play([ann(), bo(now=being("prone"))], [harm, "Bo trauma 2"]).bo.prone


def test_a_one_off_modifier_is_spent_by_a_defense():
    answers = [edit("modifier", who="Bo", on="defense"), press("Ann", "Bo", 8, 7)]
    assert play([ann(now=over("Bo")), bo()], answers).bo.modifiers == ()


def test_a_roll_is_2d6():
    assert "2d6 cannot roll 13" in refusal([ann(), bo()], clash("Ann", "Bo", 13, 7))
