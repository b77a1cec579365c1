"""Morale checks, Panic, Rout and escape."""

import pytest

from tests.support.skirmish import (
    ann,
    answer,
    being,
    bo,
    clash,
    closing,
    cy,
    declares,
    di,
    edit,
    fighter,
    opening,
    play,
    refusal,
)

LED = {"b": {"morale": "organized", "leader": "Bo"}}
BAND = [ann((-9, 0)), bo(), di()]
FALLS = edit("helpless", who="Bo")
SHOCK = edit("morale", side="b")
BEATEN = [ann((-9, 0)), cy((-9, 1)), bo(now=being("dead")), di()]
BEASTS = {"b": {"morale": "beast"}}
AWAY = [[2, 0], [3, 0], [4, 0]]


@pytest.mark.parametrize(("dice", "nerve"), [(10, ""), (9, "panicked"), (6, "panicked"), (5, "routed")])
def test_a_check_must_exceed_nine_and_missing_by_four_is_a_rout(dice, nerve):
    out = play(BAND, [SHOCK, f"b morale {dice}"], sides=LED)
    assert out.bo.nerve == out.di.nerve == nerve


def test_a_standing_leader_rolls_command_and_charm():
    out = play([BAND[0], bo(command=1, charm=-1), di(command=3)], [SHOCK, "b morale 12"], sides=LED)
    assert out.terms("b, Morale") == {"Command": 1, "Charm": -1}


def test_when_the_leader_falls_the_best_with_any_command_leads_and_rolls_at_minus_two():
    line_up = [*BAND[:2], di(command=1, charm=1), fighter("Ed", "b", (5, 5), charm=3)]
    out = play(line_up, [FALLS, "b morale 12"], [SHOCK, "b morale 12"], sides=LED)
    assert out.totals("b, Morale") == [12, 14]
    assert out.fight.sides["b"].leader == "Di"


def test_charm_counts_with_command_in_choosing_the_new_leader():
    line_up = [*BAND[:2], di(command=2), fighter("Ed", "b", (5, 5), command=1, charm=2)]
    assert play(line_up, [FALLS, "b morale 12"], sides=LED).fight.sides["b"].leader == "Ed"


def test_with_nobody_to_lead_the_best_charm_rolls():
    out = play([*BAND, fighter("Ed", "b", (5, 5), charm=3)], [FALLS, "b morale 12"], sides=LED)
    assert out.terms("b, Morale") == {"Charm": 3, "Leader fell": -2}


def test_several_triggers_mean_a_check_each_and_the_worst_stands():
    out = play([*BAND, cy((-9, 1))], [FALLS, "b morale 7", "b morale 12"], sides=LED)
    assert (out.totals("b, Morale"), out.di.nerve) == ([5, 10], "routed")


def test_the_casualty_trigger_fires_once():
    assert len(play(BEATEN, ["b morale 12"], [], sides=BEASTS).sums("b, Morale")) == 1


def test_half_losses_need_odds_of_two_to_one_as_well():
    assert not play(BEATEN[1:], [], sides=BEASTS).sums("b, Morale")


def test_the_captured_count_as_casualties():
    assert play([*BEATEN[:2], bo(now=being("captured")), di()], ["b morale 9"], sides=BEASTS).di.nerve == "panicked"


def test_the_escaped_are_no_casualties_but_count_toward_the_sides_number():
    gone = fighter("Ed", "b", (5, 5), now=being("escaped"))
    assert not play([*BEATEN, gone], [], sides=BEASTS).sums("b, Morale")


def test_beasts_roll_their_best_toughness_and_do_not_mourn_a_leader():
    line_up = [BAND[0], bo(), di(toughness_mod=2, command=3), fighter("Ed", "b", (5, 5), toughness_mod=1)]
    out = play(line_up, [FALLS, SHOCK, "b morale 12"], sides={"b": {"morale": "beast", "leader": "Bo"}})
    assert out.terms("b, Morale") == {"Toughness": 2}


@pytest.mark.parametrize("kind", ["none", "mindless"])
def test_some_sides_make_no_checks(kind):
    assert not play(BEATEN, [], sides={"b": {"morale": kind}}).sums("b, Morale")


def test_fatigue_gained_this_round_does_not_touch_the_check():
    out = play([BAND[0], bo(now={"health": 1, "fatigue": 1})], [SHOCK, "b morale 12"], sides=LED)
    assert (out.bo.fatigue, out.terms("b, Morale")) == (2, {"Fatigue": -1})


def test_the_committed_ignore_panic_and_rout():
    assert play([*BAND[:2], di(committed=True)], [SHOCK, "b morale 2"], sides=LED).di.nerve == ""


def test_allies_do_not_share_a_morale_check():
    sides = LED | {"c": {"allied": ["b"]}}
    assert play([*BAND, fighter("Ed", "c", (2, 0))], [SHOCK, "b morale 2"], sides=sides).ed.nerve == ""


def test_the_panicked_withdraw_in_each_phase_and_may_do_little_else():
    line_up = [ann(), bo((2, 0), now=being("panicked"))]
    assert play(line_up, []).bo.at[0] == 8
    assert "must withdraw" in refusal(line_up, [opening("Bo", "brace")])


@pytest.mark.parametrize("ask", ["withdraw", "flee"])
def test_a_scenario_may_name_a_panicked_move_either_way(ask):
    answers = [answer("Bo", ask, path=[[3, 0]]), closing("Bo", "move", path=[[4, 0]])]
    assert play([ann(), bo((2, 0), now=being("panicked"))], answers).bo.at == (4, 0)


def test_the_engaged_and_panicked_must_try_to_disengage():
    line_up = [ann(), bo(now=being("panicked"))]
    assert "must try to Disengage" in refusal(line_up, [declares("Bo", "Ann", "strike")])
    assert play(line_up, clash("Ann", "Bo", 2, 7)).conditions("Bo") == {"panicked"}


def test_failing_to_disengage_routs_them_and_they_flee_in_closing_under_a_parting_blow():
    line_up = [ann(prowess=1, weapon={"lethality": 1}), bo(now=being("panicked"))]
    out = play(line_up, [clash("Ann", "Bo", 6, 7), "Ann parting Bo 5", answer("Bo", "flee", path=AWAY)])
    assert (out.conditions("Bo"), out.bo.health, out.bo.fatigue, out.bo.at) == ({"routed"}, 7, 1, (4, 0))


def test_parting_blows_come_in_opening_order_until_the_fugitive_falls():
    out = play([cy(), ann(), bo(now=being("routed", health=1))], ["Cy parting 5", "Bo trauma 2"])
    assert (out.who("parting-blow"), out.bo.at) == (["Cy"], (1, 0))


def test_only_those_able_to_press_strike_a_parting_blow():
    assert play([ann(now=being("prone")), bo(now=being("routed"))], []).who("parting-blow") == []


def test_one_who_flees_off_the_map_has_escaped():
    out = play([ann(), bo((3, 0), now=being("routed"))], [], map={"width": 5, "height": 1})
    assert out.who("escapes") == ["Bo"]


@pytest.mark.parametrize(("start", "fate"), [(17, ""), (18, "escaped")])
def test_one_who_flees_to_120_feet_from_every_enemy_has_escaped(start, fate):
    assert play([ann(), bo((start, 0), now=being("routed"))], []).bo.fate == fate


def test_the_routed_who_are_prone_spend_their_turn_standing():
    out = play([ann(now=being("routed", "prone")), bo((8, 0))], [])
    assert [line.kind for line in out.log if line.about == ("Ann",)] == ["stands", "moves"]


def test_the_routed_who_cannot_get_away_give_up_momentum_and_any_captive_as_melee_begins():
    cornered = ann(pace=0, now=being("routed", momentum="Bo", holding="Bo"))
    out = play([cornered, bo(now=being("restrained"))], [clash("Ann", "Bo", 7, 7), "Bo parting 2"])
    assert (out.ann.momentum, out.bo.restrained) == ("", False)


def test_the_committed_cannot_be_made_to_panic():
    assert play([ann(committed=True)], [edit("change", who="Ann", values={"nerve": "panicked"})]).ann.nerve == ""
