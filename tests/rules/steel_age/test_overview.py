"""What the GM is shown: offered actions, cards, derived numbers, and the offer to end."""

import pytest

from tests.support.skirmish import BOW, SYSTEM, ann, being, bo, cy, first_question, over, play
from tiltyard.rules.core.engine.combatants import creature_figures


def badges(out, name):
    return [badge.text for badge in SYSTEM.combat.card(out.fight, out.fight.combatants[name]).badges]


def test_an_action_that_is_not_open_is_offered_with_the_reason():
    turn = first_question([ann(missile=BOW, now={"loading": 1}), bo((9, 0))])
    problems = {option.group: option.problem for option in turn.options()}
    assert (problems["Release"], problems["Brace"]) == ("Ann's bow is not ready", "")


def test_a_shot_into_melee_is_offered_with_its_odds_and_its_risk():
    turn = first_question([ann(missile=BOW, ranged=1), bo((9, 0)), cy((9, 1))])
    hint = next(option.hint for option in turn.options() if option.group == "Release")
    assert hint == "45′ away: +1 against +3. A miss by more than 4 strikes Cy."


def test_a_card_shows_momentum_conditions_fatigue_and_the_missile():
    out = play([ann(missile=BOW | {"ammo": 3}, now=over("Bo", health=5, fatigue=2)), bo()])
    assert SYSTEM.combat.card(out.fight, out.ann).arrow == "Bo"
    assert badges(out, "Ann") == ["Wounded", "Fatigue 2", "bow ready ×3"]


def test_a_card_shows_the_fatigue_that_aftermath_will_bring():
    assert badges(play([ann(now=being("bleeding"))]), "Ann") == ["Bleeding, dies in 10", "Fatigue 0, +1 coming"]


def test_a_creatures_derived_numbers_are_those_of_a_fight():
    loadout = {"weapons": [{"weapon": {"reach": 2, "lethality": 2}}], "armor": {"av": 2}, "shield": {"bonus": 2}}
    figures = {
        each.label: each.value for each in creature_figures(SYSTEM.combat, {}, {"melee": 1, "prowess": 2}, loadout)
    }
    assert figures == {"Clash": "+5", "Press": "+3", "Defense": "+5", "Damage": "margin +4", "Resilience": "3"}


def test_health_and_its_modifier_follow_toughness_until_they_are_set_apart():
    follow, before = SYSTEM.catalog.kind("creatures").follow, {"toughness": 8, "health": 8, "toughness_mod": 1}
    assert follow(before, before | {"toughness": 5}) == {"health": 5, "toughness_mod": -1}
    assert follow(before | {"health": 20}, before | {"toughness": 10, "health": 20}) == {"toughness_mod": 2}


@pytest.mark.parametrize(
    ("others", "offer"),
    [
        ([bo(now=being("dead"))], "Left standing: a."),
        ([bo(now=being("surrendered"))], "Left standing: a."),
        ([bo(now=being("bleeding"))], ""),
        ([bo(arrives=3)], ""),
        ([bo()], ""),
    ],
)
def test_ending_is_offered_when_one_side_stands_and_nobody_bleeds(others, offer):
    assert SYSTEM.combat.ending(play([ann(), *others]).fight) == offer


def test_ending_is_offered_after_ten_rounds_with_no_health_lost():
    line_up = [ann(), bo((9, 0))]
    assert SYSTEM.combat.ending(play(line_up, *[[]] * 9).fight) == ""
    assert SYSTEM.combat.ending(play(line_up, *[[]] * 10).fight) == "Nobody has been hurt for 10 rounds."
