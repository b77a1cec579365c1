"""Opening Order, and whose turn it is."""

import pytest

from tests.support.skirmish import BOW, ann, bo, closing, cy, edit, opening, over, play, press, shot, tie

FAR = [ann(), bo((9, 0))]


def test_opening_order_adds_mind_and_command_and_takes_off_fatigue():
    out = play([ann(mind=1, command=2, now={"fatigue": 1}), bo((9, 0))], ["Ann order 5", "Bo order 8"], order=None)
    assert out.terms("Ann, Opening Order") == {"Mind": 1, "Command": 2, "Fatigue": -1}
    assert out.fight.order == ["Bo", "Ann"]


def test_a_tie_goes_to_the_higher_mind_and_then_to_the_one_listed_first():
    out = play([ann(), bo((9, 0), mind=1), cy()], ["Cy order 7", "Bo order 6", "Ann order 7"], order=None)
    assert out.fight.order == ["Bo", "Ann", "Cy"]


def test_the_order_is_rolled_once_and_holds_for_later_rounds():
    assert play(FAR, ["Ann order 2", "Bo order 3"], [], order=None).who("passes") == ["Bo", "Ann"] * 4


@pytest.mark.parametrize(("rolls", "order"), [([], ["Ann", "Cy"]), (["Cy order 9"], ["Cy", "Ann"])])
def test_someone_who_starts_fallen_rolls_only_if_the_scenario_lists_the_roll(rolls, order):
    assert play([cy(now={"health": 0}), ann()], ["Ann order 5", rolls], order=None).fight.order == order


def test_the_engaged_act_in_neither_opening_nor_closing():
    assert play([ann(), bo(), cy((-5, 0))], tie()).who("passes") == ["Cy", "Cy"]


def test_engagement_is_judged_as_each_turn_comes_up():
    assert play([ann(), bo((2, 0))], [opening("Ann", "move", path=[[1, 0]]), tie()]).who("passes") == []


def test_felling_ones_only_enemy_frees_ones_closing_turn():
    out = play([ann(now=over("Bo")), bo(now={"health": 1})], [press("Ann", "Bo", 8, 7), "Bo trauma 2"])
    assert out.who("passes") == ["Ann"]


def test_waiters_act_last_and_keep_their_relative_order_for_one_phase():
    out = play([ann(), cy(), bo((9, 0))], [opening("Ann", "wait"), opening("Cy", "wait")])
    assert out.who("passes") == ["Bo", "Ann", "Cy", "Ann", "Cy", "Bo"]


def test_waiting_again_does_nothing_that_phase():
    out = play(FAR, [opening("Ann", "wait"), opening("Ann", "wait"), closing("Ann", "wait")])
    assert out.who("waits") == ["Ann", "Ann"]
    assert out.who("passes") == ["Bo", "Ann", "Bo", "Ann"]


def test_sella_waits_and_takes_the_shot():
    out = play(
        [ann(missile=BOW), bo((5, 0))], [opening("Ann", "wait"), opening("Bo", "brace"), shot("Ann", "Bo", 9, 5)]
    )
    kinds = [line.kind for line in out.log]
    assert kinds.index("braces") < kinds.index("shot-hit")


def test_a_waiter_who_becomes_engaged_loses_the_action():
    out = play([ann(), bo((2, 0))], [opening("Ann", "wait"), opening("Bo", "move", path=[[1, 0]]), tie()])
    assert out.who("passes") == []


def test_a_reserve_arrives_on_its_round_and_rolls_into_the_order():
    out = play([*FAR, cy(arrives=2)], ["Ann order 9", "Bo order 4"], ["Cy order 6"], order=None)
    assert out.who("passes") == ["Ann", "Bo"] * 2 + ["Ann", "Cy", "Bo"] * 2


def test_a_reserve_whose_square_is_taken_stands_beside_it():
    out = play([*FAR, cy((0, 0), arrives=1)], ["Cy order 6"])
    assert out.fight.space.distance(out.ann, out.cy) == 5


def test_a_reserve_with_no_round_waits_until_it_is_called():
    assert play([*FAR, cy(reserve=True)], [], []).fight.order == ["Ann", "Bo"]
    assert "Cy" in play([*FAR, cy(reserve=True)], [edit("call-up"), "Cy order 6"]).who("passes")
