"""High ground, ledges, stairs and falls on hexes."""

import pytest

from tests.support.aquila import AQUILA, befalls, fought, kinds, pair, ready, terms, texts
from tiltyard.rules.aquila.play import measure, movement, totals
from tiltyard.rules.core.engine.questions import Sum
from tiltyard.rules.core.schema.results import Check, Result

BOLD = {"traits": [{"name": "Bold", "immune": ["fear"]}]}


def raised(feet, *fighters):
    return [{"feet": feet, "squares": [each["at"] for each in fighters]}]


def facing_off(feet, weapon="Sword", apart=1, stairs=False):
    """A stands so many feet above B."""
    fighters = pair(weapon, weapon, apart)
    terrain = {"stairs": [fighters[0]["at"]]} if stairs else {}
    battle = ready(fighters, heights=raised(feet, fighters[0]), terrain=terrain)
    return battle, battle.find("A"), battle.find("B")


@pytest.mark.parametrize(("feet", "bonuses"), [(3, [0, 0]), (5, [10, 0]), (-5, [0, 10])])
def test_high_ground_helps_the_higher_to_hit(feet, bonuses):
    battle, a, b = facing_off(feet)
    sums = (totals.hit_chance(battle, one, other, one.weapon, Sum("", {})) for one, other in ((a, b), (b, a)))
    assert [each.terms.get("High ground", 0) for each in sums] == bonuses


@pytest.mark.parametrize(
    ("ground", "reaches"), [((5,), True), ((10,), False), ((10, "Spear", 2), False), ((10, "Sword", 1, True), True)]
)
def test_no_weapon_reaches_across_a_ledge_unless_by_stairs(ground, reaches):
    battle, a, b = facing_off(*ground)
    assert (measure.reaches(battle, a, b), measure.reaches(battle, b, a)) == (reaches, reaches)


def test_a_move_says_how_far_it_goes_down():
    battle, a, _ = facing_off(5, apart=6)
    assert {to.rise for end, to in movement.destinations(battle, a, 1).items() if end != a.at} == {-5}


def test_a_fall_is_a_smash_that_leaves_them_on_the_ground():
    fighters = pair(b=BOLD)
    played = fought(fighters, [], heights=raised(10, *fighters), edits=[befalls("B", {"push": 1}, source="A")])
    assert "B falls 3 m." in texts(played)
    assert (terms(played, "Energy"), played.fight.find("B").prone) == ({"Amount": 120}, True)


@pytest.mark.parametrize(("feet", "falls"), [(5, False), (10, True)])
def test_the_odds_of_a_push_say_whether_it_ends_in_a_fall(feet, falls):
    fighters = pair(b=BOLD)
    battle = ready(fighters, heights=raised(feet, *fighters))
    warnings = AQUILA.combat.checks.warnings(
        battle, Check(results=(Result(push=1),)), battle.find("A"), battle.find("B")
    )
    played = fought(fighters, [], heights=raised(feet, *fighters), edits=[befalls("B", {"push": 1}, source="A")])
    assert (warnings, "goes-over" in kinds(played)) == (["pushes B over a ledge"] * falls, falls)
