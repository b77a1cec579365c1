"""Targets, the Engagement Clash, rear attacks and Swarmed."""

import pytest

from tests.support.skirmish import ann, bo, clash, cy, declares, di, over, play, press, refusal, tie

HELD = press("Ann", "Bo", 7, 7)


def test_the_clash_adds_melee_prowess_and_reach_and_the_winner_gains_momentum():
    out = play(
        [ann(melee=1, prowess=2, weapon={"reach": 3}), bo()], [clash("Ann", "Bo", 2, 7), press("Ann", "Bo", 4, 7)]
    )
    assert out.terms("Ann, Clash") == {"Melee": 1, "Prowess": 2, "Reach": 3}
    assert out.terms("Ann, Press") == {"Melee": 1, "Prowess": 2}
    assert out.ann.momentum == "Bo"


def test_a_tied_clash_gives_nobody_momentum():
    out = play([ann(), bo()], tie())
    assert out.ann.momentum == out.bo.momentum == ""


def test_carried_momentum_skips_the_clash():
    assert len(play([ann(), bo()], [clash("Ann", "Bo", 8, 7), HELD], HELD).sums("Ann, Clash")) == 1


def test_changing_target_gives_up_momentum():
    out = play([ann(now=over("Bo")), bo(), di()], [declares("Ann", "Di"), tie(), tie("Ann", "Di")])
    assert out.ann.momentum == ""


def test_the_default_target_is_the_last_one_else_the_first_adjacent_in_the_order():
    both = [tie(), tie("Ann", "Di")]
    assert play([ann(), di(), bo()], both).ann.target == "Di"
    assert play([ann(), di(), bo()], [declares("Ann", "Bo"), both], both).ann.target == "Bo"


def test_one_can_target_only_an_engaged_enemy():
    assert "not Engaged with Di" in refusal([ann(), bo(), di((5, 5))], [declares("Ann", "Di")])


def test_neighbors_who_both_target_others_do_not_clash():
    answers = [declares("Cy", "Di"), declares("Di", "Cy"), tie(), tie("Cy", "Di")]
    assert len(play([ann(), bo(), cy(), di()], answers).who("clash-tied")) == 2


def test_beating_someone_who_is_not_your_target_gains_nothing():
    assert play([ann(), bo(), di()], [tie(), clash("Ann", "Di", 12, 2)]).ann.momentum == ""


def test_losing_a_third_partys_clash_does_not_break_momentum():
    answers = [clash("Ann", "Di", 2, 12), HELD, press("Di", "Ann", 9, 9)]
    assert play([ann(now=over("Bo")), bo(), di()], answers).ann.momentum == "Bo"


@pytest.mark.parametrize("own_roll", ["Ann clash 7", "Ann clash Bo 7", "Ann clash Di 7"])
def test_with_one_clash_roll_a_single_roll_serves_every_pairing(own_roll):
    out = play([ann(), bo(), di()], [own_roll, "Bo clash 7", "Di clash Ann 7"], options={"one_clash_roll": True})
    assert len(out.who("clash-tied")) == 2


@pytest.mark.parametrize("facing", ["ne", "e", "se"])
def test_an_attacker_in_the_three_squares_behind_wins_without_a_roll(facing):
    out = play([ann(), bo(facing=facing, shield=2)], press("Ann", "Bo", 9, 7))
    assert out.who("clash-rear") == ["Ann"]
    assert out.terms("Bo, Defense") == {"Shield": 2}


def test_a_flank_is_not_the_rear():
    assert play([ann(), bo(facing="n")], tie()).who("clash-rear") == []


def test_two_who_stand_back_to_back_and_target_each_other_roll():
    assert play([ann(facing="w"), bo(facing="e")], tie()).who("clash-tied") == ["Ann"]


def test_as_melee_ends_everyone_turns_to_their_target_even_if_it_fell():
    out = play([ann(facing="n", now=over("Bo")), bo(now={"health": 1})], [press("Ann", "Bo", 8, 7), "Bo trauma 2"])
    assert out.ann.facing == "e"


def test_losing_a_clash_to_one_of_two_attackers_costs_one_fatigue():
    answers = [clash("Ann", "Bo", 2, 7), clash("Ann", "Di", 2, 7), press("Bo", "Ann", 7, 7), press("Di", "Ann", 7, 7)]
    out = play([ann(), bo(), di()], answers)
    assert out.terms("Fatigue gained") == {"Swarmed": 1}


def test_a_clash_lost_without_a_roll_also_swarms():
    assert play([ann(), bo(), di((-1, 0), "e")], [tie(), press("Di", "Ann", 7, 7)]).ann.fatigue == 1


def test_ties_and_carried_momentum_do_not_swarm():
    assert play([ann(), bo(now=over("Ann")), di()], [tie("Ann", "Di"), press("Bo", "Ann", 7, 7)]).ann.fatigue == 0


def test_any_hit_waives_swarmed():
    out = play([ann(), bo(), di()], [tie(), clash("Ann", "Di", 2, 7), press("Di", "Ann", 8, 7)])
    assert out.terms("Fatigue gained") == {"Hit": 1}


def test_wounded_does_not_waive_swarmed():
    out = play([ann(now={"health": 5}), bo(), di()], [tie(), clash("Ann", "Di", 2, 7), press("Di", "Ann", 7, 7)])
    assert out.terms("Fatigue gained") == {"Swarmed": 1, "Wounded": 1}
