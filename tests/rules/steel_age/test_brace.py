"""Brace: +1 on the first roll of the round's Melee."""

from tests.support.skirmish import BOW, ann, bo, clash, closing, declares, di, opening, play, press, refusal, shot, tie

BRACE = opening("Ann", "brace")
CHARGE = opening("Bo", "move", path=[[1, 0]])
FLANK = opening("Di", "move", path=[[1, 1]], face="nw")


def test_brace_goes_on_the_clash_and_not_on_the_press_that_follows():
    out = play([ann(), bo((2, 0))], [BRACE, CHARGE, tie(), press("Ann", "Bo", 7, 7)])
    assert out.totals("Ann, Clash") == [8]
    assert out.totals("Ann, Press") == [7]


def test_brace_goes_on_the_clash_with_ones_own_target_first():
    answers = [BRACE, CHARGE, FLANK, declares("Ann", "Di"), tie(), clash("Ann", "Di", 6, 7)]
    assert play([ann(), bo((2, 0)), di((2, 1))], answers).who("clash-tied") == ["Ann", "Bo"]


def test_brace_goes_to_ones_own_target_even_from_last_in_the_order():
    waits = [opening("Bo", "wait"), opening("Di", "wait")]
    answers = [waits, BRACE, CHARGE, FLANK, declares("Ann", "Di"), tie(), clash("Ann", "Di", 6, 7)]
    assert sorted(play([bo((2, 0)), di((2, 1)), ann()], answers).who("clash-tied")) == ["Bo", "Di"]


def test_with_no_clash_to_roll_brace_goes_on_the_attack():
    backs_in = opening("Bo", "move", path=[[1, 0]], face="e")
    assert play([ann(), bo((2, 0))], [BRACE, backs_in, press("Ann", "Bo", 6, 7)]).totals("Ann, Press") == [7]


def test_with_no_clash_or_attack_brace_goes_on_the_first_defense():
    out = play([ann(facing="w"), bo((2, 0))], [BRACE, CHARGE, press("Bo", "Ann", 7, 7)])
    assert out.terms("Ann, Defense") == {"Brace": 1}


def test_an_unused_brace_expires_with_the_round():
    assert play([ann(), bo((2, 0))], [BRACE], [CHARGE, tie()]).totals("Ann, Clash") == [7]


def test_brace_does_not_help_against_a_shot():
    assert play([ann(), bo((4, 0), missile=BOW)], [BRACE, shot("Bo", "Ann", 2, 7)]).terms("Ann, Defense") == {}


def test_brace_cannot_be_taken_in_closing():
    assert "Opening phase only" in refusal([ann(), bo((5, 0))], [closing("Ann", "brace")])
