"""The chapter's worked examples, sum by sum. The longer ones are files in tests/scenarios."""

from tests.support.skirmish import (
    BOW,
    ann,
    answer,
    being,
    bo,
    clash,
    cy,
    declares,
    di,
    edit,
    opening,
    over,
    play,
    press,
    shot,
)

SPEAR = {"reach": 2, "lethality": 2}
HADRIK = {"melee": 2, "prowess": 2, "weapon": SPEAR}
BANDIT = {"melee": 1, "prowess": 1, "toughness_mod": 1, "armor": 3, "shield": 2, "weapon": {"reach": 1}}
TOMAS = {"ranged": 2, "mind": 2, "missile": BOW}
SENTRY = {"toughness_mod": 1, "armor": 1, "now": being("unaware")}


def test_hadrik_braces_wins_the_clash_14_to_10_and_presses_13_to_10_for_3_health():
    approach = [opening("Ann", "brace"), opening("Bo", "move", path=[[1, 0]])]
    out = play([ann(**HADRIK), bo((2, 0), **BANDIT)], [approach, clash("Ann", "Bo", 7, 7), press("Ann", "Bo", 9, 6)])
    labels = ("Ann, Clash", "Bo, Clash", "Ann, Press", "Bo, Defense", "Damage", "Resilience")
    assert [out.totals(label)[0] for label in labels] == [14, 10, 13, 10, 7, 4]
    assert out.bo.health == 7


def test_kest_presses_7_against_freyjas_14_and_loses_momentum():
    out = play([ann(melee=1, prowess=1, now=over("Bo")), bo(melee=1, prowess=2, shield=2)], press("Ann", "Bo", 5, 9))
    assert (out.totals("Ann, Press"), out.totals("Bo, Defense"), out.ann.momentum) == ([7], [14], "")


def test_sella_disengages_11_to_7():
    answers = [declares("Ann", "Bo", "disengage"), clash("Ann", "Bo", 9, 5)]
    out = play([ann(melee=1, prowess=1), bo(melee=1, prowess=1)], answers)
    assert (out.totals("Ann, Clash"), out.totals("Bo, Clash"), out.who("disengaged")) == ([11], [7], ["Ann"])


def test_tomas_shoots_the_unaware_sentry_at_45_feet_for_7_health():
    out = play([ann(**TOMAS), bo((9, 0), **SENTRY)], [opening("Ann", "release", target="Bo"), "Ann shot 9"])
    assert (out.totals("Ann, Shot"), out.totals("Damage"), out.bo.health, out.bo.fatigue) == ([13], [9], 3, 1)


def test_tomas_shoots_at_9_in_poor_visibility():
    assert play([ann(**TOMAS), bo((5, 0))], shot("Ann", "Bo", 7, 9), visibility="poor").totals("Ann, Shot") == [9]


def test_sella_knifes_the_unaware_sentry_for_6_health():
    out = play([ann(prowess=2, weapon={"lethality": 1}), bo(facing="e", **SENTRY)], ["Ann attack 9"])
    assert (out.totals("Damage"), out.bo.health, out.bo.fatigue) == ([8], 4, 1)


def test_the_knocked_down_bandit_loses_the_next_rounds_clash_without_a_roll():
    floors = [press("Ann", "Bo", 11, 3), answer("Ann", "knockdown", do="knockdown")]
    line_up = [ann(**HADRIK, now=over("Bo")), bo(melee=1, prowess=1), cy()]
    next_round = [press("Ann", "Bo", 3, 7), press("Cy", "Bo", 7, 7)]
    out = play(line_up, [floors, clash("Cy", "Bo", 7, 5)], next_round, options={"knockdown": True})
    assert (out.totals("Ann, Press")[0], out.totals("Bo, Defense")[0]) == (15, 5)
    assert out.who("clash-unopposed") == ["Cy"]


def test_the_warbands_best_surviving_voice_rolls_7_against_10():
    sides = {"b": {"morale": "organized", "leader": "Bo", "cm": 10}}
    out = play([ann((-9, 0)), bo(), di(command=2, charm=1)], [edit("helpless", who="Bo"), "b morale 6"], sides=sides)
    assert (out.totals("b, Morale"), out.di.nerve) == ([7], "panicked")
