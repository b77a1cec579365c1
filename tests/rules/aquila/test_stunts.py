"""Checks on a d100, and stunts, which cost action points."""

from itertools import product

import pytest

from tests.support.aquila import AQUILA, fought, pair, ready, roll, stock, terms, texts, turn, turn_of
from tiltyard.rules.core.schema.fields import build

CHECKS = AQUILA.combat.checks
STURDY = {"strength": 12, "skill": 25, "mass": 80, "quickness": 14, "courage": 5, "armor": ["Full plate"]}


def call(**keys):
    return [{"edit": "call-check", "who": "A", "name": "Leap", **keys}]


@pytest.mark.parametrize(
    ("using", "added"),
    [
        ({}, {}),
        ({"attribute": "strength"}, {"Strength": 36}),
        ({"attribute": "speed"}, {"Speed": 30}),
        ({"attribute": "courage"}, {"Courage": 35}),
        ({"attribute": "mass", "skill": "fighting"}, {"Mass": 40, "Skill": 25}),
        ({"skill": "wrestling"}, {"Skill": 25, "Weight": 57}),
    ],
)
def test_a_check_adds_its_skill_and_attribute(using, added):
    assert terms(fought(pair(a=STURDY), [roll("A", "check", 50)], edits=call(**using)), "A, Check") == added


def test_pain_tiring_lost_blood_and_modifiers_count():
    now = {"wounds": [{"pain": 20}], "tiring": 6000, "blood_lost": 800}
    lucky = [{"name": "Lucky", "effects": [{"amount": 4, "on": "check"}, {"amount": 1, "on": "rolls"}]}]
    played = fought(pair(a={"now": now, "traits": lucky}), [roll("A", "check", 50)], edits=call())
    assert terms(played, "A, Check") == {"Tiring": -2, "Pain": -5, "Blood lost": -5, "Lucky": 5}


@pytest.mark.parametrize(
    ("dice", "line", "pain"), [(50, "Leap: A fails, 80 to 80.", 7), (51, "Leap: A succeeds, 81 to 80.", 0)]
)
def test_a_check_must_exceed_its_difficulty(dice, line, pain):
    played = fought(pair(), [roll("A", "check", dice)], edits=call(attribute="strength", failure=[{"harm": 7}]))
    assert (line in texts(played), played.fight.find("A").pain) == (True, pain)


@pytest.mark.parametrize(("dice", "prone"), [(40, False), (41, True)])
def test_the_target_of_an_opposed_check_wins_a_tie(dice, prone):
    edits = call(target="B", skill="fighting", against={"attribute": "strength"}, results=[{"condition": "prone"}])
    played = fought(pair(), [roll("A", "check", dice), roll("B", "resist", 30)], edits=edits)
    assert played.fight.find("B").prone == prone


@pytest.mark.parametrize(
    ("keys", "odds"),
    [
        ({"cm": 80}, 0.5),
        ({"cm": 30}, 1),
        ({"cm": 130}, 0),
        ({"against": {"attribute": "speed"}}, 0.495),
        ({"against": {}}, 0.7515),
    ],
)
def test_the_odds_are_those_of_the_dice(keys, odds):
    fight, check = ready(pair()), build(CHECKS.record, {"attribute": "strength", **keys})
    ours, theirs = CHECKS.rolls(fight, check, *fight.in_order())
    wins = 0
    for ours.dice, dice in product(range(1, 101), repeat=2):
        if theirs:
            theirs.dice = dice
        wins += CHECKS.succeeds(fight, check, ours, theirs)
    assert CHECKS.odds(fight, check, *fight.in_order()) == wins / 10_000 == odds


def test_a_stunt_costs_four_points_and_the_turn_goes_on():
    shove = [turn("A", "stunt", "B", **stock("stunts", "Shove")), roll("A", "check", 60), roll("B", "resist", 40)]
    walk = turn("A", "move", path=[[4, 3], [4, 2], [4, 1], [4, 0]])
    played = fought(pair(), [*shove, walk])
    assert [each.at for each in played.fight.in_order()] == [(4, 0), (7, 4)]


def test_a_turn_gives_a_stunts_cost_and_odds_and_refuses_one_that_it_cannot_afford():
    shove = build(CHECKS.record, stock("stunts", "Shove"))
    choice = turn_of(pair(a={"strength": 20}))
    answer = choice.with_stunt(shove, "B")
    assert (choice.describe(answer), choice.problem(answer)) == ("Shove: B (4 points)", "")
    assert AQUILA.combat.forecast(choice.battle, choice, answer) == "Succeeds 75%"
    assert "needs someone else" in choice.problem(choice.with_stunt(shove, ""))
    assert turn_of(pair(), options={"stunt_cost": 9}).problem(answer) == "Stunt takes 9 points, and A has 8"
