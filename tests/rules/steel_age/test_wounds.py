"""Fatigue, Wounded, Last Push, Trauma and bleeding."""

import pytest

from tests.support.skirmish import (
    BOW,
    SYSTEM,
    ann,
    answer,
    being,
    bo,
    cy,
    edit,
    first_question,
    opening,
    over,
    play,
    press,
    refusal,
    shot,
)

STRIKER = ann(now=over("Bo"))
LAST_PUSH = {"last_push": True}
PUSH = answer("Ann", "last-push", do="push")


def test_fatigue_comes_off_totals_but_not_off_the_margin_or_resilience():
    out = play([ann(now=over("Bo", fatigue=1)), bo(now={"fatigue": 3})], press("Ann", "Bo", 9, 7))
    assert (out.totals("Ann, Press"), out.totals("Bo, Defense"), out.bo.health) == ([8], [4], 8)


def test_fatigue_gained_in_a_round_is_felt_only_in_the_next():
    twice = [press("Ann", "Bo", 8, 7), press("Cy", "Bo", 7, 7)]
    out = play([STRIKER, cy(now=over("Bo")), bo(armor=9)], twice, twice)
    assert out.totals("Bo, Defense") == [7, 7, 6, 6]


@pytest.mark.parametrize(("health", "wounded"), [(5, False), (4, True), (0, False)])
def test_wounded_is_half_health_or_less_but_above_zero(health, wounded):
    assert ("wounded" in play([ann(health=9, now={"health": health})]).conditions("Ann")) == wounded


def test_wounded_fatigue_starts_in_the_following_round():
    out = play([ann(missile=BOW), bo((4, 0))], shot("Ann", "Bo", 10, 7), [])
    assert [each.terms for each in out.sums("Fatigue gained")] == [{"Hit": 1}, {"Wounded": 1}]


def test_someone_healed_during_the_round_gains_no_wounded_fatigue():
    healed = edit("change", who="Ann", values={"health": 9}, phase="closing")
    assert play([ann(now={"health": 2})], [healed]).ann.fatigue == 0


def test_last_push_ignores_fatigue_for_a_round_even_in_opening_order_and_pace_and_then_adds_one():
    run = opening("Ann", "move", path=[[1, 0], [2, 0], [3, 0]])
    options = LAST_PUSH | {"fatigue_slows": True}
    out = play([ann(now={"fatigue": 6})], [PUSH, "Ann order 7", run], options=options, order=None)
    assert (out.totals("Ann, Opening Order"), out.ann.fatigue) == ([7], 7)


def test_nothing_prevents_the_fatigue_of_a_last_push():
    assert play([ann(tireless=True)], [PUSH], options=LAST_PUSH).ann.fatigue == 1


def test_last_push_is_open_once_until_a_new_day():
    assert first_question([ann()], [PUSH], options=LAST_PUSH).ask == "opening"
    assert first_question([ann()], [PUSH], [edit("new-day", phase="closing")], options=LAST_PUSH).ask == "last-push"


@pytest.mark.parametrize(("dice", "conditions"), [(4, {"incapacitated", "bleeding", "prone"}), (5, {"dead"})])
def test_the_trauma_check_must_not_exceed_toughness_less_the_wound_margin_whatever_the_fatigue(dice, conditions):
    alrik = bo(toughness=8, now={"health": 1, "fatigue": 2})
    out = play([STRIKER, alrik], [press("Ann", "Bo", 10, 5), f"Bo trauma {dice}"])
    assert (out.bo.health, out.conditions("Bo"), out.ann.momentum) == (0, conditions, "")


def test_exactly_zero_health_still_needs_the_check():
    assert "“trauma” has no answer" in refusal([STRIKER, bo(now={"health": 1})], press("Ann", "Bo", 8, 7))


def test_below_a_threshold_of_two_death_needs_no_roll():
    assert play([STRIKER, bo(now={"health": 1})], press("Ann", "Bo", 12, 2)).bo.dead


def test_bleeding_starts_in_the_same_round_and_replaces_wounded_fatigue():
    out = play([STRIKER, bo(now={"health": 1})], [press("Ann", "Bo", 8, 7), "Bo trauma 2"])
    assert out.terms("Fatigue gained") == {"Hit": 1, "Bleeding": 1}


def test_the_bleeding_die_when_their_fatigue_reaches_toughness_and_the_gm_is_warned_first():
    line_up = [ann(now=being("bleeding", fatigue=8))]
    assert SYSTEM.combat.warnings(play(line_up).fight) == []
    assert "Ann will bleed to death" in SYSTEM.combat.warnings(play(line_up, []).fight)[0]
    assert play(line_up, [], []).ann.dead


@pytest.mark.parametrize("now", [being("stabilized"), {}])
def test_fatigue_kills_neither_the_stabilized_nor_the_standing(now):
    out = play([ann(now=now | {"fatigue": 12})], [])
    assert (out.ann.dead, out.ann.fatigue) == (False, 12)


def test_a_trauma_threshold_of_exactly_two_is_still_rolled_for():
    out = play([STRIKER, bo(now={"health": 1})], [press("Ann", "Bo", 11, 2), "Bo trauma 2"])
    assert (out.totals("Trauma threshold"), out.bo.dead) == ([2], False)


def test_whoever_falls_is_no_longer_restrained_unaware_or_in_cover():
    victim = ann(now=being("restrained", "unaware", cover="solid"))
    out = play([victim], [edit("harm", who="Ann", loss=10), "Ann trauma 2"])
    assert (out.conditions("Ann"), out.ann.cover) == ({"incapacitated", "bleeding", "prone"}, "")


@pytest.mark.parametrize(("hits", "gained"), [(1, {"Hit": 1}), (2, {"Hits": 2})])
def test_each_hit_is_1_fatigue(hits, gained):
    assert play([ann()], [edit("harm", who="Ann")] * hits).terms("Fatigue gained") == gained


def test_the_dead_gain_no_fatigue_and_cannot_be_struck_again():
    assert play([ann()], [edit("harm", who="Ann", loss=30)]).ann.fatigue == 0
    assert "already dead" in refusal([ann(now=being("dead"))], [edit("helpless", who="Ann")])
    assert "already at 0" in refusal([ann(now=being("bleeding"))], [edit("harm", who="Ann")])


@pytest.mark.parametrize(
    ("who", "on"), [("Ann", "damage"), ("Bo", "resilience"), ("Bo", "trauma"), ("Bo", "shot-defense")]
)
def test_a_one_off_modifier_is_spent_by_the_sum_that_it_changes(who, on):
    line_up = [ann(missile=BOW), bo((4, 0), now={"health": 3})]
    out = play(line_up, [edit("modifier", who=who, on=on), shot("Ann", "Bo", 9, 5), "Bo trauma 2"])
    assert out.fight.find(who).modifiers == ()


def test_becoming_wounded_is_told_once():
    assert play([ann()], [edit("harm", who="Ann", loss=5), edit("harm", who="Ann")]).who("wounded") == ["Ann"]


def test_only_the_bleeding_are_warned_that_fatigue_will_kill_them():
    assert play([ann(now={"fatigue": 10}), bo((8, 0), now=being("bleeding", fatigue=9))], []).who("will-bleed-out") == [
        "Bo"
    ]


def test_one_who_has_escaped_gains_no_more_fatigue():
    assert play([ann()], [edit("harm", who="Ann"), edit("yield", side="a", fate="escaped")]).ann.fatigue == 0


def test_becoming_wounded_is_told_with_the_blow_that_does_it():
    assert [play([ann()], [edit("harm", who="Ann", loss=loss)]).who("wounded") for loss in (4, 5)] == [[], ["Ann"]]
