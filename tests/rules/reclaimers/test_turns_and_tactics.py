import pytest

from tests.support.reclaimers import ash, attack, begun, bex, played, says
from tiltyard.rules.core.engine.combatants import creature_figures
from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.reclaimers.play.actions import Turn
from tiltyard.rules.reclaimers.play.answers import Action
from tiltyard.rules.registry import system_named

SYSTEM = system_named("reclaimers")
FIVE = [ash(), ash("Al"), ash("Amy"), bex(rank="fodder"), bex("Bo")]
ALTERNATE = {"alternate": True}


def turns(result):
    return [line.about[0] for line in result.log if line.kind in ("passes", "hits")]


def turn_of(fight, who="Ash"):
    return Turn(fight, fight.combatants[who])


def test_a_scenario_acts_in_file_order():
    assert turns(played(FIVE, [])) == ["Ash", "Al", "Amy", "Bex", "Bo"]


def test_the_sides_alternate_from_whoever_started():
    assert turns(played(FIVE, [], options=ALTERNATE)) == ["Ash", "Bex", "Al", "Bo", "Amy"]
    started = played(FIVE, [], options=ALTERNATE, sides={"b": {"starts": True}})
    assert turns(started) == ["Bex", "Ash", "Bo", "Al", "Amy"]


def test_a_side_keeps_its_turn_when_its_next_member_falls():
    assert turns(played(FIVE, attack(), options=ALTERNATE)) == ["Ash", "Bo", "Al", "Amy"]


def test_a_side_may_send_someone_else_first():
    result = played(FIVE, [says("Ash", "action", do="hand-over", target="Amy")], options=ALTERNATE)
    assert turns(result) == ["Amy", "Bex", "Ash", "Bo", "Al"]


def test_the_forecast_counts_the_36_throws():
    # Needing 6, 26 throws hit. Four are doubles, which reach the vitals and Wound.
    turn = turn_of(begun([ash(), bex()]))
    assert turn.forecast(Action(target="Bex")) == "Hits 72%, injures 72%, Wounds 11%"


def test_tactics_close_in_and_buy_just_enough_damage_to_wound():
    advice = turn_of(begun([ash(physique=6, agility=3), bex(rank="elite")], distance="close")).advice()
    assert (advice.move, advice.extra + 2 * advice.vitals) in [("range", 1), ("range", 2)]


def test_tactics_take_no_risk_against_fodder_and_ignore_the_hidden():
    fight = begun([ash(), bex("Lurker", now={"hidden": True}), bex(rank="fodder")])
    assert turn_of(fight).advice() == Action("attack", "Bex", "weapon")


def test_the_card_reads_integrity_over_a_bar_that_empties_only_when_they_are_out():
    states = [{}, {"integrity": 0}, {"integrity": 0, "wounded": True}, {"integrity": 0, "defeated": True}]
    fight = begun([bex(f"B{n}", armor={"integrity": 3}, now=now) for n, now in enumerate(states)])
    cards = [SYSTEM.combat.card(fight, each) for each in fight.in_order()]
    assert [card.health for card in cards] == [7, 4, 1, 0]
    assert [card.numbers for card in cards[:2]] == ["Int 3/3", "Int 0/3"]


def test_once_the_foes_are_down_only_someone_on_fire_is_asked_for_a_turn():
    fight = begun([ash(), ash("Al", now={"burning": True}), bex(now={"defeated": True})])
    assert turn_of(fight).settled() == Action("pass")
    assert (turn_of(fight, "Al").settled(), turn_of(fight, "Al").advice()) == (None, Action("douse"))


def test_derived_figures_follow_the_house_rules():
    stats = {"strength": 3, "physique": None}
    parries = [
        next(each.value for each in creature_figures(SYSTEM.combat, rules, stats, {}) if each.label == "Parry")
        for rules in ({}, {"parry": -1, "untrained": 0})
    ]
    assert parries == ["−1", "+2"]


def test_a_scenario_cannot_start_with_more_reactions_than_the_pool():
    with pytest.raises(FieldError, match="3 is more than the 1"):
        begun([ash(), bex(reactions=1, now={"reactions": 3})])


@pytest.mark.parametrize(("rank", "odds"), [("fodder", "defeats 72%"), ("elite", "injures 72%, defeats 11%")])
def test_the_forecast_says_what_defeats_someone_of_that_rank(rank, odds):
    assert turn_of(begun([ash(), bex(rank=rank)])).forecast(Action(target="Bex")) == f"Hits 72%, {odds}"


def test_nobody_is_said_to_pass_once_the_foes_are_down():
    assert turns(played([ash(), bex(now={"conditions": ["dead"]})], [])) == []


@pytest.mark.parametrize("condition", ["defeated", "surrendered", "captured"])
def test_whoever_is_out_of_the_fight_is_drawn_as_down(condition):
    fight = begun([ash(), bex(now={"conditions": [condition]})])
    assert [SYSTEM.combat.card(fight, each).pose for each in fight.in_order()] == ["", "down"]
