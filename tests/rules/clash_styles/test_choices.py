"""What is suggested, offered and refused before and after the draw."""

from random import Random

import pytest

from tests.support.bouts import does, draw, duellists, exchange, fighter, played, scenario
from tiltyard.errors import TiltyardError
from tiltyard.rules.clash_styles import odds
from tiltyard.rules.clash_styles.deck import Draw, card, deck_from
from tiltyard.rules.clash_styles.declaring import StyleChoice
from tiltyard.rules.clash_styles.drawing import KeepChoice, RedrawChoice
from tiltyard.rules.clash_styles.edits import Concede, SetPosition
from tiltyard.rules.clash_styles.resolving import Clash, ShieldChoice
from tiltyard.rules.clash_styles.state import Hand
from tiltyard.rules.core.questions import Roll
from tiltyard.services.rules.scenarios import play, set_up

TIE = [draw("Hero", 4), draw("Foe", 4)]


def bout(hero=None, foe=None, **top):
    made = set_up(scenario(duellists(hero, foe), **top))
    return made, made.find("Hero"), made.find("Foe")


def holding(ours, theirs, **setting):
    made, hero, foe = bout(**setting)
    hero.hand, foe.hand = Hand("Foe", {}, list(deck_from(ours))), Hand("Hero", {}, list(deck_from(theirs)))
    return made, hero, foe


def edited(*edits, answers=TIE):
    return {"edits": [{"edit": key, "who": "Hero", **keys} for key, keys in edits], "answers": answers}


@pytest.mark.parametrize(
    ("position", "fatigue", "base", "armor", "style"),
    [
        (1, 0, 3, "intact", "work-the-armor"),
        (1, 0, 3, "broken", "press"),
        (1, 0, 2, "intact", "press"),
        (1, 2, 2, "none", "press"),
        (1, 3, 2, "none", "ordinary"),
        (1, 5, 2, "none", "ordinary"),
        (0, 0, 3, "intact", "ordinary"),
        (0, 4, 2, "none", "ordinary"),
        (0, 5, 2, "none", "brace"),
        (-1, 5, 2, "none", "brace"),
    ],
)
def test_an_npc_works_the_armor_or_presses_when_ahead_and_otherwise_braces_when_spent(
    position, fatigue, base, armor, style
):
    hero = {"base": base, "now": {"position": position, "fatigue": fatigue}}
    assert StyleChoice(*bout(hero, {"armor": armor})).advice().do == style


def test_a_creature_keeps_to_its_own_style_wherever_there_is_one_to_be_had():
    advice = [StyleChoice(*bout({"tactic": "press"}, {"unaware": unaware})).advice().do for unaware in (False, True)]
    assert advice == ["press", "ordinary"]


@pytest.mark.parametrize(("ours", "theirs", "do"), [("4", "4", "redraw"), ("4", "3", "keep"), ("5", "9", "keep")])
def test_a_redraw_is_suggested_for_a_low_card_that_is_not_winning(ours, theirs, do):
    assert RedrawChoice(*holding(ours, theirs)).advice().do == do


@pytest.mark.parametrize(("cards", "kept"), [("3 8", "second"), ("7M 3", "first"), ("2! 7M", "second"), ("2! 8", None)])
def test_favor_asks_which_card_to_keep_only_when_the_lower_alone_bears_a_trigger(cards, kept):
    choice = KeepChoice(*holding(cards, "4")[1:])
    assert (choice.settled() and choice.settled().do) == kept
    assert [each.key for each in choice.options()] == ["F", "S"]


@pytest.mark.parametrize(
    ("theirs", "do", "details"),
    [("9", "use", ["fall to −2", "fall to −1"]), ("2", "keep", ["fall to −1", "stay at 0"])],
)
def test_a_shield_is_suggested_only_against_a_wound(theirs, do, details):
    made, hero, foe = holding("1", theirs, hero={"shield": True})
    choice = ShieldChoice(made, Clash(made, hero, foe))
    assert (choice.advice().do, [each.detail for each in choice.options()]) == (do, details)


@pytest.mark.parametrize(
    ("hero", "foe", "style", "chances"),
    [
        ({}, {}, "ordinary", "Wins 25%, ties 50%, loses 25%"),
        ({"base": 0}, {"base": 0}, "brace", "Wins 0%, ties 50%, loses 50%"),
        ({"favor": True}, {}, "ordinary", "Wins 50%, ties 50%, loses 0%"),
        ({"unaware": True}, {}, "ordinary", "Wins 0%, ties 50%, loses 50%"),
    ],
)
def test_the_odds_on_a_deck_of_0_and_1_count_the_floor_favor_and_the_unaware(hero, foe, style, chances):
    assert odds.forecast(*bout(hero, foe, options={"deck": "0 1"}), style).startswith(chances)


def test_a_typed_card_has_a_power_from_0_to_the_decks_highest_and_perhaps_a_trigger():
    die = Draw(deck=deck_from("0 5"))
    assert set(die.typed()) == {f"{mark}{power}" for mark in ("", "!", "m") for power in range(10)}
    assert {dice for dice in range(-1, 40) if not die.problem(dice)} == set(die.typed().values())
    assert die.problem(float(card(5)))


def test_a_reshuffle_leaves_out_the_cards_on_the_table():
    deck = deck_from("1 2")
    on_table = Roll("Hero", "draw", "Foe", {}, Draw(deck=deck))
    on_table.dice = card(1)
    assert {Draw(deck=deck, dealt=[on_table]).throw(Random(seed)) for seed in range(20)} == {card(2)}


@pytest.mark.parametrize(("deck", "why"), [("", "at least one card"), ("1 x", "not a card")])
def test_a_deck_that_cannot_be_read_is_refused(deck, why):
    with pytest.raises(TiltyardError, match=why):
        bout(options={"deck": deck})


@pytest.mark.parametrize(
    ("when", "hero", "foe", "holds"),
    [
        ("ahead", {"now": {"position": 1}}, {}, True),
        ("ahead", {}, {}, False),
        ("behind", {"now": {"position": -1}}, {}, True),
        ("behind", {}, {}, False),
        ("hurt", {"now": {"health": 3}}, {}, True),
        ("hurt", {"now": {"health": 4}}, {}, False),
        ("foe-unarmored", {}, {"armor": "broken"}, True),
        ("foe-unarmored", {}, {"armor": "damaged"}, False),
    ],
)
def test_a_trait_counts_only_in_its_circumstance(when, hero, foe, holds):
    gifted = hero | {"traits": [{"name": "Gift", "effects": [{"amount": 1, "when": when}]}]}
    start = hero.get("now", {}).get("position", 0)
    assert exchange(4, 4, hero=gifted, foe=foe)["Hero"]["position"] == start + holds


def test_the_gms_modifier_changes_one_clash():
    assert played(duellists(), edited(("modifier", {"on": "draw", "amount": 1})), TIE)["Hero"]["position"] == 1


def test_the_gms_modifier_changes_one_fatigue_or_one_wound():
    assert played(duellists(), edited(("modifier", {"on": "fatigue", "amount": 1})), TIE)["Hero"]["fatigue"] == 3
    ahead = duellists({"now": {"position": 2}})
    assert played(ahead, edited(("modifier", {"on": "wound", "amount": 1})), TIE)["Foe"]["health"] == 1


def test_the_unaware_have_no_card_to_redraw():
    end = played(duellists({"unaware": True}), edited(("redraw", {}), answers=[draw("Foe", 1)]))
    assert end["Hero"]["position"] == -1


def test_a_granted_redraw_is_offered_once():
    fight = play(scenario(duellists(), edited(("redraw", {})))).fight
    assert not fight.find("Hero").redraw


def test_the_gm_sets_a_position_on_the_track_and_the_opponents_mirrors_it():
    assert played(duellists(), edited(("position", {"position": 2})))["Foe"]["position"] == -2
    with pytest.raises(TiltyardError, match="on the track"):
        played(duellists(), edited(("position", {"position": 3})))


def test_one_who_waits_has_no_position_to_set():
    three = [*duellists(), fighter("Odd", "b")]
    fight = set_up(scenario(three))
    assert [SetPosition(who=who).is_offered(fight) for who in ("Foe", "Odd")] == [True, False]
    with pytest.raises(TiltyardError, match="no opponent"):
        played(three, edited(("position", {"who": "Odd", "position": 1})))


def test_only_one_who_is_in_the_fight_and_has_not_drawn_may_concede():
    assert not Concede(who="Hero").is_offered(holding("1", "2")[0])
    with pytest.raises(TiltyardError, match="only while in the fight"):
        played(duellists(), edited(("concede", {}), ("concede", {})))


def test_pairing_two_who_are_paired_leaves_their_track_alone():
    assert played(duellists({"now": {"position": 1}}), edited(("pair", {"target": "Foe"})))["Hero"]["position"] == 1


def test_one_who_is_left_for_another_waits_with_no_opponent_and_no_position():
    three = [*duellists({"now": {"position": 1}}), fighter("Odd", "b")]
    end = played(three, edited(("pair", {"target": "Odd"}), answers=[draw("Hero", 4), draw("Odd", 4)]))
    assert (bool(end["Foe"]["opponent"]), end["Foe"]["position"], end["Hero"]["position"]) == (False, 0, 0)


@pytest.mark.parametrize(("ours", "steps"), [(5, "one step"), (8, "two steps")])
def test_the_log_says_how_far_the_track_shifts(ours, steps):
    assert steps in str(exchange(ours, 4)["log"])


@pytest.mark.parametrize(
    ("costs", "armor", "last"),
    [
        ({}, "none", 0),
        ({"minus_2_fatigue": 1}, "none", 1),
        ({"minus_2_wounds": 1}, "intact", 1),
        ({"minus_2_wounds": 1}, "none", 1),
    ],
)
def test_fatigue_and_wounds_even_if_blocked_keep_a_fight_from_counting_as_quiet(costs, armor, last):
    options = {"minus_2_fatigue": 0, "minus_2_wounds": 0} | costs
    two = duellists({"now": {"position": 2}}, {"armor": armor})
    assert play(scenario(two, TIE, options=options)).fight.last_blood == last


def test_a_reserve_arrives_and_pairs_off_in_its_round():
    three = [*duellists(), fighter("Late", "b", arrives=2)]
    end = played(three, [does("Foe", "style", "concede")], [draw("Hero", 4), draw("Late", 4)])
    assert end["Hero"]["opponent"] == "Late"
