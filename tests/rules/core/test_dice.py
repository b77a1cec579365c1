"""Plain dice, and their exact chances."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from tiltyard.rules.core.engine.dice import TWO_D6, Dice, two_d6_throws
from tiltyard.rules.core.engine.odds import contest, margins, ways
from tiltyard.rules.core.engine.questions import WAIVED, Roll


@pytest.mark.parametrize(("die", "low", "high"), [(Dice(1, 20), 1, 20), (Dice(2, 6), 2, 12), (Dice(3, 4), 3, 12)])
def test_dice_throw_and_accept_every_sum_that_they_have_and_no_other(die, low, high):
    rng, sums = Random(1), set(range(low, high + 1))
    assert {die.throw(rng) for _ in range(1000)} == {each for each in range(30) if not die.problem(each)} == sums
    assert die.how_to_type.endswith(f"from {low} to {high}")
    assert die.problem(float(low)).endswith(f"from {low} to {high}")


def test_only_a_roll_that_may_be_declined_can_be_waived():
    assert [bool(Roll("Ann", "attack", "", {}, Dice(2, 6), waiver=each).problem(WAIVED)) for each in ("", "No")] == [
        True,
        False,
    ]


def test_2d6_come_to_7_in_six_ways_and_two_throws_tie_in_146():
    assert ways(Dice(2, 6)) == {total: 6 - abs(7 - total) for total in range(2, 13)}
    assert [margins(Dice(2, 6))[lead] for lead in (-10, 0, 10)] == [1, 146, 1]


def test_a_contest_counts_the_ways_in_which_nobody_wins():
    assert contest(4, 2, 1, 3) == "Wins 40%, ties 20%, loses 10%"


def test_a_roll_that_may_be_declined_still_takes_only_its_dice():
    assert "cannot roll 13" in Roll("Ann", "attack", "", {}, Dice(2, 6), waiver="No").problem(13)


def test_two_d6_from_a_seed_are_fair_and_repeatable():
    thrown = list(islice(two_d6_throws("1"), 36_000))
    assert thrown[:100] == list(islice(two_d6_throws("1"), 100)) != list(islice(two_d6_throws("2"), 100))
    assert Counter(thrown) == pytest.approx({total: 1000 * count for total, count in ways(TWO_D6).items()}, rel=0.08)
