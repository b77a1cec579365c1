import pytest

from tiltyard.rules.pendragon.catalog.stats import Creature, follow_temper
from tiltyard.rules.pendragon.play.d20 import CRITICAL, FAILURE, FUMBLE, SUCCESS, result_of


@pytest.mark.parametrize(
    ("die", "value", "grade", "score"),
    [
        (14, 15, SUCCESS, 14), (15, 15, CRITICAL, 20), (16, 15, FAILURE, 0), (20, 15, FUMBLE, 0),
        (19, 20, SUCCESS, 19), (20, 20, CRITICAL, 20),
        (1, 25, SUCCESS, 6), (14, 25, SUCCESS, 19), (15, 25, CRITICAL, 20), (20, 25, CRITICAL, 20),
        (1, 0, FAILURE, 0), (19, 0, FAILURE, 0), (17, -2, FAILURE, 0), (18, -2, FUMBLE, 0),
    ],
)  # fmt: skip
def test_a_d20_is_judged_against_its_value(die, value, grade, score):
    assert result_of(die, value) == (grade, score)


def test_derived_numbers_round_halves_up():
    stats = Creature(siz=14, con=12, strength=13, dex=10)
    assert (stats.hit_points, stats.unconscious, stats.damage, stats.move) == (26, 7, 5, 17)


def test_prudent_follows_reckless_until_it_is_set_apart():
    assert follow_temper({"reckless": 10, "prudent": 10}, {"reckless": 16, "prudent": 10}) == {"prudent": 4}
    assert follow_temper({"reckless": 10, "prudent": 12}, {"reckless": 16, "prudent": 12}) == {}
