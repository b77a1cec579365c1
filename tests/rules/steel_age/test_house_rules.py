"""The constants that a set of house rules can change."""

import pytest

from tests.support.skirmish import BOW, ann, answer, bo, declares, opening, over, play, press, refusal, shot

DUEL = [ann(now=over("Bo")), bo()]


def test_the_wounded_threshold_can_move():
    assert play([ann(now={"health": 7})], [], options={"wounded_at": 70}).ann.fatigue == 1
    assert play([ann(now={"health": 1})], [], options={"wounded_at": 0}).ann.fatigue == 0


def test_the_knockdown_margin_can_move():
    answers = [press("Ann", "Bo", 9, 7), answer("Ann", "knockdown", do="knockdown")]
    assert play(DUEL, answers, options={"knockdown": True, "knockdown_margin": 2}).bo.prone


def test_the_restraint_margin_can_move():
    answers = [declares("Ann", "Bo", "restrain"), press("Ann", "Bo", 9, 7)]
    assert play(DUEL, answers, options={"restraint_margin": 2}).bo.restrained


def test_the_pace_and_the_disengage_move_can_change():
    assert "Ann has 5′" in refusal([ann()], [opening("Ann", "move", path=[[1, 0], [2, 0]])], options={"pace": 5})
    assert play(DUEL, [declares("Ann", "Bo", "disengage")], options={"withdrawal": 20}).ann.at[0] == -4


@pytest.mark.parametrize(("taken", "terms"), [("", {"Shield": 3}), ("partial", {"Solid cover": 5})])
def test_the_worth_of_cover_can_change(taken, terms):
    line_up = [ann(missile=BOW), bo((4, 0), shield=2, now={"cover": taken})]
    out = play(line_up, shot("Ann", "Bo", 2, 7), options={"partial_cover": 3, "solid_cover": 5})
    assert out.terms("Bo, Defense") == terms


@pytest.mark.parametrize("band", range(5))
def test_the_range_bands_can_move(band):
    options = {"point_blank": 10, "short": 20, "medium": 30, "long": 40, "extreme": 50}
    out = play([ann(missile={"range": "extreme"}), bo((2 + 2 * band, 0))], shot("Ann", "Bo", 2, 7), options=options)
    assert out.totals("Bo, Defense") == [7 + band]
