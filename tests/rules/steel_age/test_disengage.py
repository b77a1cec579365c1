"""Disengagement."""

import pytest

from tests.support.skirmish import ann, answer, bo, clash, cy, declares, di, edit, over, play, press, refusal, tie

TRY = declares("Ann", "Bo", "disengage")
WIN = [TRY, clash("Ann", "Bo", 9, 5)]


def withdraw(*path):
    return answer("Ann", "withdraw", path=list(path))


def test_the_winner_gives_up_the_press_and_her_closing_turn_and_withdraws_last():
    out = play([ann(), bo(), cy((-5, 5))], [WIN, withdraw([-1, 0], [-2, 0])])
    assert (out.ann.at, out.ann.momentum) == ((-2, 0), "")
    assert [line.about for line in out.log[-2:]] == [("Cy",), ("Ann",)]


def test_with_no_path_given_she_withdraws_away_from_the_enemy():
    out = play([ann(), bo()], WIN)
    assert out.fight.space.distance(out.ann, out.bo) == 15


def test_a_tie_fails():
    assert play([ann(), bo()], [TRY, tie()]).who("disengage-failed") == ["Ann"]


def test_one_who_wins_only_some_clashes_fails_but_may_still_press():
    out = play([ann(), bo(), di()], [WIN, tie("Ann", "Di"), press("Ann", "Bo", 9, 7)])
    assert (out.ann.at, out.bo.health) == ((0, 0), 8)


def test_an_enemys_carried_momentum_prevents_it():
    assert play([ann(), bo(now=over("Ann"))], [TRY, press("Bo", "Ann", 2, 12)]).who("disengage-failed") == ["Ann"]


def test_with_no_clash_to_roll_it_succeeds():
    assert play([ann(now=over("Bo")), bo()], [TRY]).who("disengaged") == ["Ann"]


def test_the_winner_may_stay_and_press_instead():
    out = play([ann(), bo()], [WIN, answer("Ann", "disengage", do="press"), press("Ann", "Bo", 7, 7)])
    assert (out.ann.at, out.ann.momentum) == ((0, 0), "Bo")


def test_the_withdrawal_ignores_enemies_adjacent_at_its_start_and_may_end_beside_them():
    assert play([ann(), bo()], [WIN, withdraw([1, 1], [2, 0])]).ann.at == (2, 0)


def test_the_withdrawal_stops_on_reaching_a_new_enemy():
    assert "beside Di" in refusal([ann(), bo(), di((-2, 1))], [WIN, withdraw([-1, 0], [-2, -1])])


def test_the_withdrawal_is_ten_feet_and_pays_terrain():
    cause = refusal([ann(), bo()], [WIN, withdraw([-1, 0], [-2, 0])], terrain={"difficult": [[-1, 0]]})
    assert "costs 15′, and Ann has 10′" in cause


@pytest.mark.parametrize("condition", ["prone", "restrained"])
def test_one_who_is_brought_down_or_held_after_winning_does_not_withdraw(condition):
    brought_down = edit("change", who="Ann", values={condition: True}, phase="closing")
    out = play([ann(), bo()], [WIN, brought_down])
    assert (out.who("disengaged"), out.ann.at) == (["Ann"], (0, 0))


@pytest.mark.parametrize("values", [{"fate": "surrendered"}, {"prone": True}, {"restrained": True}])
def test_one_who_has_disengaged_does_not_withdraw_once_out_prone_or_restrained(values):
    stopped = edit("change", who="Ann", values=values, phase="closing")
    assert play([ann(), bo()], [declares("Ann", "Bo", "disengage"), clash("Ann", "Bo", 9, 2), stopped]).ann.at == (0, 0)
