import pytest

from tests.support.clash_styles import draw, fighter, played, scenario
from tiltyard.errors import TiltyardError
from tiltyard.services.fight.scenarios import play

FOUR = [fighter("Ann", "a"), fighter("Bo", "a"), fighter("Cy", "b"), fighter("Di", "b")]
FRAIL = [fighter("Ann", "a"), fighter("Cy", "b", health=2), fighter("Di", "b"), fighter("Ed", "b")]
FELLS_CY = [draw("Ann", 9), draw("Cy", 0)]
CARDS = [draw("Ann", 9), draw("Bo", 3), draw("Cy", 4), draw("Di", 4)]


def test_enemies_pair_off_in_order_and_each_pair_has_its_own_track():
    end = played(FOUR, CARDS)
    assert [(end[who]["opponent"], end[who]["position"]) for who in ("Ann", "Bo")] == [("Cy", 2), ("Di", -1)]


def test_a_scenario_may_name_the_first_pairs_with_vs():
    assert played(FOUR, [draw("Ann", 9, vs="Di"), *CARDS[1:]])["Di"]["position"] == -2


def test_whoever_waits_steps_in_on_a_fresh_track():
    end = played(FRAIL, FELLS_CY, [draw("Ann", 4), draw("Di", 4)])
    assert (end["Ann"]["opponent"], end["Ann"]["position"], end["Ed"]["fatigue"]) == ("Di", 0, 0)


def test_the_next_opponent_can_be_chosen():
    choice = {"who": "Ann", "ask": "opponent", "target": "Ed"}
    assert played(FRAIL, FELLS_CY, [choice, draw("Ann", 4), draw("Ed", 4)])["Ann"]["opponent"] == "Ed"


def test_those_whom_the_gm_leaves_without_an_opponent_pair_off():
    end = played(FOUR, CARDS, {"edits": [{"edit": "pair", "who": "Ann", "target": "Di"}], "answers": CARDS})
    assert (end["Bo"]["opponent"], end["Bo"]["position"]) == ("Cy", -1)


def test_friends_cannot_be_paired():
    with pytest.raises(TiltyardError, match="two enemies"):
        played(FOUR, {"edits": [{"edit": "pair", "who": "Ann", "target": "Bo"}]})


def test_the_tracks_marker_is_driven_toward_whoever_is_behind():
    end = play(scenario(FOUR, CARDS))
    first, second = end.system.combat.links(end.fight)
    assert (first.one, first.step, first.label) == ("Ann", 4, "−2 costs 2 Fatigue and a Wound")
    assert (second.one, second.step, second.track[1]) == ("Bo", 1, "−1")
