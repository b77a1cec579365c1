"""Distances, facings and rears."""

from itertools import product
from math import atan2, degrees

import pytest

from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.rules.core.space.squares import FACINGS, facing_toward, feet_between, is_behind


@pytest.mark.parametrize(
    ("square", "plain", "long"), [((0, 4), 20, 20), ((1, 1), 5, 5), ((2, -2), 10, 15), ((-5, 3), 25, 30)]
)
def test_a_diagonal_is_five_feet_or_alternately_five_and_ten(square, plain, long):
    assert (feet_between((0, 0), square), feet_between((0, 0), square, True)) == (plain, long)


@pytest.mark.parametrize("facing", FACINGS)
def test_the_rear_is_135_degrees_or_more_from_the_facing(facing):
    ahead = degrees(atan2(*FACINGS[facing]))
    for square in set(product(range(-6, 7), repeat=2)) - {(0, 0)}:
        angle = abs((degrees(atan2(*square)) - ahead + 180) % 360 - 180)
        assert is_behind(square, (0, 0), facing) == (round(angle, 6) >= 135)


@pytest.mark.parametrize(("square", "facing"), [((0, -1), "n"), ((9, 1), "e"), ((-4, 5), "sw"), ((-1, -9), "n")])
def test_one_faces_the_nearest_of_the_eight_ways(square, facing):
    assert facing_toward((0, 0), square) == facing


def test_turning_wraps_round():
    assert (SQUARES.turned("nw", 2), SQUARES.turned("n", -1)) == ("ne", "nw")


def test_the_eight_facings_are_the_eight_steps():
    assert set(FACINGS.values()) == set(product((-1, 0, 1), repeat=2)) - {(0, 0)}


def test_nobody_is_behind_someone_on_the_same_square():
    assert not is_behind((2, 2), (2, 2), "n")
