import pytest

from tests.support.clash_styles import does, draw, duellists, exchange, played, state_of
from tiltyard.errors import TiltyardError

PRESS, BRACE, WORK = (does("Hero", "style", each) for each in ("press", "brace", "work-the-armor"))
ARMORED = {"armor": "intact"}


def test_the_texts_example_is_8_to_5_one_step_and_then_1_fatigue():
    end = exchange(5, 3, PRESS)
    assert "Hero beats Foe: 8 to 5, a margin of 3." in end["log"]
    assert (state_of(end["Hero"]), state_of(end["Foe"])) == ((1, 1, 6, "none"), (-1, 1, 6, "none"))


@pytest.mark.parametrize(("theirs", "position", "fatigue"), [(0, 2, 1), (5, 0, 2), (6, -1, 2), (9, -2, 3)])
def test_press_the_attack_costs_1_more_fatigue_win_lose_or_tie(theirs, position, fatigue):
    assert state_of(exchange(4, theirs, PRESS)["Hero"])[:2] == (position, fatigue)


def test_press_the_attack_checks_spillover_again():
    end = exchange(4, 5, PRESS, hero={"now": {"fatigue": 5}})
    assert state_of(end["Hero"]) == (0, 5, 4, "none")
    assert sum("spills over" in line for line in end["log"]) == 2


def test_brace_takes_1_from_the_total_and_from_position_fatigue_before_spillover():
    assert state_of(exchange(5, 4, BRACE, hero={"now": {"fatigue": 5}})["Hero"]) == (0, 5, 6, "none")


def test_brace_gives_no_fatigue_back_when_ahead():
    assert state_of(exchange(7, 4, BRACE, hero={"now": {"fatigue": 2}})["Hero"])[:2] == (1, 2)


def test_brace_reduces_neither_a_wound_nor_a_trigger():
    assert state_of(exchange(0, (7, True), BRACE, hero={"armor": "damaged"})["Hero"]) == (-2, 1, 4, "broken")


@pytest.mark.parametrize("style", [BRACE, WORK])
def test_a_total_never_falls_below_0(style):
    assert exchange(0, 0, style, hero={"base": 0}, foe={"base": 0})["Hero"]["position"] == 0


@pytest.mark.parametrize(("ours", "armor"), [(6, "damaged"), (5, "intact"), (4, "intact")])
def test_work_the_armor_needs_a_strict_win(ours, armor):
    assert exchange(ours, 4, WORK, foe=ARMORED)["Foe"]["armor"] == armor


def test_work_the_armor_and_a_trigger_take_one_step_and_blocking_a_wound_another():
    assert exchange((7, True), 4, WORK, foe=ARMORED)["Foe"]["armor"] == "damaged"
    assert state_of(exchange((7, True), 0, WORK, foe=ARMORED)["Foe"]) == (-2, 2, 6, "broken")


def test_armor_broken_by_the_style_no_longer_blocks_that_exchanges_wound():
    assert state_of(exchange(9, 0, WORK, foe={"armor": "damaged"})["Foe"]) == (-2, 2, 4, "broken")


@pytest.mark.parametrize("armor", ["none", "broken"])
def test_work_the_armor_does_nothing_to_the_unarmored_or_broken(armor):
    assert state_of(exchange(6, 4, WORK, foe={"armor": armor})["Foe"]) == (-1, 1, 6, armor)


def test_when_both_work_the_armor_only_the_winner_gains_but_the_losers_trigger_works():
    both = (WORK, does("Foe", "style", "work-the-armor"))
    for card, armor in ((2, "intact"), ((2, "momentum"), "damaged")):
        end = exchange(4, card, *both, hero=ARMORED, foe=ARMORED)
        assert (end["Hero"]["armor"], end["Foe"]["armor"]) == (armor, "damaged")


def test_the_log_follows_the_order_of_resolution():
    hero = {"armor": "damaged", "shield": True, "now": {"fatigue": 4, "position": -1}}
    lines = exchange(0, (7, True), PRESS, does("Hero", "shield", "use"), hero=hero)["log"][4:]
    marks = ["beats", "armor", "Shield", "drives", "tires", "wounds", "spills", "Press the Attack", "spills"]
    assert all(mark in line for mark, line in zip(marks, lines, strict=True))


def test_a_style_lasts_for_one_exchange():
    cards = [draw("Hero", 4), draw("Foe", 4)]
    assert state_of(played(duellists(), [PRESS, *cards], cards)["Hero"])[:2] == (1, 1)


def test_styles_can_be_switched_off():
    assert exchange(5, 3, options={"styles": False})["Hero"]["position"] == 1
    with pytest.raises(TiltyardError, match="switched off"):
        exchange(5, 3, PRESS, options={"styles": False})


def test_a_shield_that_stops_the_shift_does_not_stop_work_the_armor():
    answers = does("Hero", "style", "work-the-armor"), does("Foe", "shield", "use")
    assert state_of(exchange(5, 3, *answers, foe={"armor": "intact", "shield": True})["Foe"]) == (0, 1, 6, "damaged")
