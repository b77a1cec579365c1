import pytest

from tests.support.aquila import man, pair, ready
from tiltyard.rules.aquila.play.measure import side_struck
from tiltyard.rules.aquila.play.turns import Turn
from tiltyard.rules.aquila.tactics.footwork import circle
from tiltyard.rules.core.space import hexes

PLATE = {"armor": ["Full plate"]}


def advice(combatants):
    """For the first of them, at the start of a round."""
    fight = ready(combatants)
    fight.to_act = fight.order.copy()
    return Turn(fight, fight.in_order()[0]).advice(), fight


def test_a_foe_whom_a_friend_keeps_busy_is_circled():
    fighters = [
        man("A", (4, 3), "se", "Sword"),
        man("A2", (4, 4), "e", "Sword"),
        man("B", (5, 4), "w", "Sword", **PLATE),
    ]
    action, fight = advice(fighters)
    assert side_struck(fight, fight.find("B"), action.path[-1]) == "rear"
    assert {hexes.distance(at, (5, 4)) for at in action.path} == {1}
    assert advice(fighters[::2])[0].do != "move"


def test_nobody_gives_up_a_strike_to_circle_a_foe_who_is_easy_to_hit():
    assert (
        advice([man("A", (4, 3), "se", "Sword"), man("A2", (4, 4), "e", "Sword"), man("B", (5, 4), "w")])[0].do
        != "move"
    )


@pytest.mark.parametrize(("friend", "stops_at"), [({}, 1), (PLATE, 2)], ids=["bare", "as well armored"])
def test_a_man_in_plate_baits_a_blow_for_a_friend_who_has_more_to_fear(friend, stops_at):
    others = [man("A2", (10, 7), "ne", "Sword", **friend), man("B", (10, 4), "w", "Sword")]
    action, _ = advice([man("A", (3, 4), "e", "Sword", **PLATE), *others])
    assert hexes.distance(action.path[-1], (10, 4)) == stops_at


def test_alber_is_taken_against_foes_whose_blows_can_do_little():
    assert advice(pair(a=PLATE))[0].guard == "alber"
    assert advice(pair(theirs="Mace", a={"armor": ["Gambeson"]}))[0].guard != "alber"


def test_a_move_says_whom_it_reaches_and_costs_nothing_for_turning():
    fight = ready(pair(apart=3, facing="e"))
    behind = Turn(fight, fight.find("A")).destinations()[6, 4]
    assert (behind.verb, behind.engages, behind.rears, bool(behind.answer.face)) == ("Reaches", ("B",), ("B",), False)


@pytest.mark.parametrize(
    ("friend", "others", "terrain"),
    [
        ({"now": {"nerve": "routed"}}, [], {}),
        ({}, [], {"obstructed": [[5, 3]]}),
        ({}, [man("B2", (6, 2), "sw", "Sword")], {}),
    ],
    ids=["the friend is routed", "the way is shut", "it would invite a blow"],
)
def test_a_foe_is_circled_only_when_kept_busy_and_by_a_way_that_is_open_and_safe(friend, others, terrain):
    three = [
        man("A", (4, 3), "se", "Sword"),
        man("A2", (4, 4), "e", "Sword", **friend),
        man("B", (5, 4), "w", "Sword", **PLATE),
    ]
    fight = ready([*three, *others], terrain=terrain)
    assert circle(fight, fight.find("A"), fight.find("B")) is None
