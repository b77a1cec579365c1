"""What is suggested, offered and refused before and after the draw."""

from random import Random

import pytest

from tests.support.clash_styles import does, draw, duellists, exchange, fighter, played, scenario
from tiltyard.errors import TiltyardError
from tiltyard.rules.clash_styles import odds
from tiltyard.rules.clash_styles.catalog.deck import card, parse_deck
from tiltyard.rules.clash_styles.play.dealing import Draw
from tiltyard.rules.clash_styles.play.declaring import StyleChoice
from tiltyard.rules.clash_styles.play.drawing import KeepChoice, RedrawChoice, clashing
from tiltyard.rules.clash_styles.play.edits import Concede, SetPosition, pair_enemies
from tiltyard.rules.clash_styles.play.resolving import Clash, ShieldChoice
from tiltyard.rules.clash_styles.play.state import Hand
from tiltyard.rules.core.engine.ledger import LedgerTable, Unanswered
from tiltyard.rules.core.engine.questions import Roll, Someone
from tiltyard.rules.core.engine.running import run_step
from tiltyard.rules.core.schema.fields import values_of
from tiltyard.rules.registry import system_named
from tiltyard.services.fight.scenarios import play, set_up

SYSTEM = system_named("clash-styles")
TIE = [draw("Hero", 4), draw("Foe", 4)]


def duel(hero=None, foe=None, **top):
    made = set_up(scenario(duellists(hero, foe), **top))
    return made, made.find("Hero"), made.find("Foe")


def holding(ours, theirs, **setting):
    made, hero, foe = duel(**setting)
    hero.hand, foe.hand = Hand("Foe", {}, list(parse_deck(ours))), Hand("Hero", {}, list(parse_deck(theirs)))
    return made, hero, foe


def edited(*edits, answers=TIE):
    return {"edits": [{"edit": key, "who": "Hero", **keys} for key, keys in edits], "answers": answers}


def test_a_creature_keeps_to_its_own_style_wherever_there_is_one_to_be_had():
    advice = [StyleChoice(*duel({"tactic": "press"}, {"unaware": unaware})).advice().do for unaware in (False, True)]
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
    assert odds.forecast(*duel(hero, foe, options={"deck": "0 1"}), style).startswith(chances)


def test_a_typed_card_has_a_power_from_0_to_the_decks_highest_and_perhaps_a_trigger():
    die = Draw(deck=parse_deck("0 5"))
    assert set(die.typed()) == {f"{power}{mark}" for mark in ("", "!", "m") for power in range(10)}
    assert {dice for dice in range(-1, 40) if not die.problem(dice)} == set(die.typed().values())
    assert die.problem(float(card(5)))


def test_a_reshuffle_leaves_out_the_cards_on_the_table():
    deck = parse_deck("1 2")
    on_table = Roll("Hero", "draw", "Foe", {}, Draw(deck=deck))
    on_table.dice = card(1)
    assert {Draw(deck=deck, dealt=[on_table]).throw(Random(seed)) for seed in range(20)} == {card(2)}


@pytest.mark.parametrize(("deck", "why"), [("", "at least one card"), ("1 x", "not a card")])
def test_a_deck_that_cannot_be_read_is_refused(deck, why):
    with pytest.raises(TiltyardError, match=why):
        duel(options={"deck": deck})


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


def told(*rounds, combatants=None, **top):
    return [line.kind for line in play(scenario(combatants or duellists(), *rounds, **top)).log]


def stopped_at(title, fight):
    """Take every default, and draw 4s, until that sheet would be up."""
    given = {}
    while True:
        try:
            run_step(SYSTEM.combat, fight, table := LedgerTable(fight, given))
            table.close()
        except Unanswered as stop:
            if stop.title == title:
                return stop.needed
            given |= {
                each.key: card(4) if isinstance(each, Roll) else values_of(each.default()) for each in stop.needed
            }


def test_a_trigger_that_no_card_bears_is_refused():
    with pytest.raises(TiltyardError, match="not “joker”"):
        exchange((4, "joker"), 4)


def test_the_log_tells_a_style_but_not_an_ordinary_clash():
    assert told([does("Hero", "style", "press"), does("Foe", "style", "brace"), *TIE]).count("style") == 2
    assert "style" not in told(TIE)


def test_favor_is_said_to_cancel_only_when_both_have_it():
    for hero, foe, second in (({"favor": True}, {}, "Hero"), ({}, {"favor": True}, "Foe")):
        assert "favor-cancels" not in told([*TIE, draw(second, 1)], combatants=duellists(hero, foe))
    assert told(TIE, combatants=duellists({"favor": True}, {"favor": True})).count("favor-cancels") == 1


def test_the_unaware_have_no_favor_with_which_to_cancel_another():
    two = duellists({"favor": True}, {"favor": True, "unaware": True})
    assert played(two, [draw("Hero", 0), draw("Hero", 1)])["Hero"]["position"] == 1


def test_a_trigger_does_nothing_to_armor_that_is_not_there():
    assert "armor-breaks" not in told([draw("Hero", 4, True), draw("Foe", 4)])


def test_a_deck_is_reshuffled_only_when_a_card_is_wanted_and_none_is_left():
    assert [told(*[TIE] * rounds, options={"deck": "4 4"}).count("reshuffle") for rounds in (2, 3)] == [0, 2]
    typing = duellists({"now": {"player": True}})
    assert told(TIE, TIE, TIE, combatants=typing, options={"deck": "4 4"}).count("reshuffle") == 1


@pytest.mark.parametrize(("player", "chances"), [(False, "Wins 50%, ties 50%"), (True, "Wins 25%, ties 50%")])
def test_the_odds_count_what_is_left_of_the_apps_deck_and_a_real_one_as_whole(player, chances):
    made, hero, foe = duel({"now": {"player": player}}, options={"deck": "0 1"})
    made.sides["a"].discards = [card(0)]
    assert odds.forecast(made, hero, foe, "ordinary").startswith(chances)


def test_a_pair_made_after_the_draw_waits_for_the_next_exchange():
    made = set_up(scenario([*duellists({"now": {"redraw": True}}), fighter("Ann", "a"), fighter("Bo", "b")]))
    stopped_at("Redraws", made)
    assert (made.phase, len(clashing(made))) == ("draw", 2)
    pair_enemies(made, made.find("Hero"), made.find("Bo"))
    assert clashing(made) == []
    assert [(made.find(who).opponent, made.find(who).position) for who in ("Foe", "Ann")] == [("", 0), ("", 0)]
    stopped_at("Styles", made)
    assert (made.round, made.phase, made.find("Hero").fatigue) == (2, "declare", 0)


def test_a_player_with_a_choice_of_free_enemies_is_asked_and_only_they_can_be_picked():
    foes = fighter("Cy", "b", health=1, now={"fatigue": 5}), fighter("Di", "b"), fighter("Ed", "b")
    (choice,) = stopped_at("Opponents", set_up(scenario([fighter("Hero", "a", now={"player": True}), *foes])))
    assert [each.target for each in choice.options()] == ["Di", "Ed"]
    assert [bool(choice.problem(Someone(who))) for who in ("Cy", "Di")] == [True, False]


def test_a_shield_never_turns_a_loss_into_a_gain():
    end = exchange(3, 4, does("Hero", "shield", "use"), hero={"shield": True}, options={"shield_steps": 2})
    assert end["Hero"]["position"] == 0


def test_a_trait_for_every_draw_changes_the_clash_and_not_its_fatigue():
    end = exchange(3, 4, hero={"traits": [{"name": "Gift", "effects": [{"on": "rolls"}]}]})
    assert (end["Hero"]["position"], end["Hero"]["fatigue"]) == (0, 1)


def test_a_reminder_is_given_in_its_round():
    two = duellists({"traits": [{"name": "Vow", "reminder": "Yields.", "at_round": 2}]})
    assert [told(*[TIE] * rounds, combatants=two).count("reminder") for rounds in (1, 2)] == [0, 1]


def test_an_exchange_that_costs_nothing_is_quiet_even_when_braced_down_to_it():
    braced = [does("Hero", "style", "brace"), does("Foe", "style", "brace"), *TIE]
    assert play(scenario(duellists(), braced)).fight.last_blood == 0
