"""Checks, results, items and gear in Clash styles."""

import pytest

from tests.support.clash_styles import draw, duellists, exchange, fighter, played, scenario, state_of
from tiltyard.rules.clash_styles.combat import COMBAT
from tiltyard.rules.clash_styles.play.declaring import Declaration, StyleChoice
from tiltyard.rules.core.schema.fields import build
from tiltyard.services.fight.scenarios import play, set_up

TIE = [draw("Hero", 4), draw("Foe", 4)]
FREE = {"options": {"level_fatigue": 0, "minus_1_fatigue": 0}}  # so that only a result changes anything
DRAUGHT = {"name": "Draught", "results": [{"heal": 3}]}
SWORD = {"weapon": {"name": "Sword", "weight": "heavy"}}


def befalls(*results, hero=None, answers=TIE):
    edit = {"edit": "apply-results", "who": "Hero", "results": list(results)}
    return played(duellists(hero), {"edits": [edit], "answers": answers}, **FREE)


def declares(do, who="Hero", **keys):
    return {"who": who, "ask": "style", "do": do, **keys}


def choice(hero, **top):
    fight = set_up(scenario(duellists(hero), **top))
    return fight, StyleChoice(fight, fight.find("Hero"), fight.find("Foe"))


@pytest.mark.parametrize(
    ("check", "chance"),
    [
        ({}, 0.5),
        ({"skill": "base", "cm": 8}, 0.3),
        ({"attribute": "position"}, 0.6),
        ({"against": {}}, 0.45),
        ({"skill": "base", "against": {}}, 0.64),
    ],
)
def test_a_check_is_a_card_that_must_beat_a_difficulty_or_another_card(check, chance):
    fight, _ = choice({"now": {"position": 1}})
    made = build(COMBAT.checks.record, check)
    assert COMBAT.checks.odds(fight, made, fight.find("Hero"), fight.find("Foe")) == pytest.approx(chance)


def test_the_card_of_a_check_goes_back_into_the_deck():
    call, card = {"edit": "call-check", "who": "Hero"}, {"who": "Hero", "ask": "check", "power": 9}
    fight = play(scenario(duellists(), {"edits": [call], "answers": [card, *TIE]})).fight
    assert len(fight.sides["a"].discards) == 1


@pytest.mark.parametrize(("power", "position"), [(5, 0), (4, -1)])
def test_a_stunt_comes_before_the_draw_and_costs_2_of_the_total(power, position):
    shove = declares("stunt", target="Foe", results=[{"push": 1}])
    assert exchange(4, 4, shove, {"who": "Hero", "ask": "check", "power": power})["Hero"]["position"] == position


def test_what_being_busy_costs_is_a_house_rule():
    drinks, hero = declares("use-item", item="Draught"), {"items": [DRAUGHT], "now": {"health": 1}}
    assert state_of(exchange(6, 4, drinks, hero=hero)["Hero"]) == (0, 1, 4, "none")
    assert state_of(exchange(6, 4, drinks, hero=hero, options={"busy": 0})["Hero"]) == (1, 0, 4, "none")


@pytest.mark.parametrize(
    ("result", "state"),
    [
        ({"damage": 1}, (0, 4, 6, "damaged")),
        ({"damage": 3}, (0, 4, 4, "broken")),
        ({"harm": 3}, (0, 4, 3, "intact")),
        ({"fatigue": 3}, (0, 5, 4, "intact")),
        ({"fatigue": -9}, (0, 0, 6, "intact")),
        ({"push": 1}, (-1, 4, 6, "intact")),
    ],
)
def test_each_result_is_in_the_games_own_terms(result, state):
    assert state_of(befalls(result, hero={"armor": "intact", "now": {"fatigue": 4}})["Hero"]) == state


def test_someone_who_is_put_out_is_announced_and_healing_brings_them_back():
    result = befalls({"harm": 9}, {"heal": 2})
    assert result["Hero"]["health"] == 2
    assert "Hero is out." in result["log"]


def test_the_dice_of_an_amount_are_written_as_their_sum():
    assert befalls({"harm": "1d4"}, answers=[{"who": "Hero", "ask": "amount", "dice": 3}, *TIE])["Hero"]["health"] == 3


def test_the_unaware_draw_no_card():
    assert befalls({"condition": "unaware"}, answers=[draw("Foe", 1)])["Hero"]["position"] == -1


@pytest.mark.parametrize(
    ("power", "armor", "health"), [(4, "none", 6), (5, "none", 5), (9, "intact", 5), (9, "none", 1)]
)
def test_a_won_clash_is_a_hit_and_an_unblocked_wound_is_a_wound(power, armor, health):
    hero = {"weapon": {"on_hit": [{"harm": 1}], "on_wound": [{"harm": 2}]}}
    assert exchange(power, 4, hero=hero, foe={"armor": armor})["Foe"]["health"] == health


def test_a_zone_acts_on_those_who_are_ticked_as_each_round_ends():
    zone = {"name": "Smoke", "caught": ["Foe"], "results": [{"harm": 1}], "rounds": 2}
    result = played(duellists(), TIE, TIE, TIE, zones=[zone])
    assert (result["Hero"]["health"], result["Foe"]["health"]) == (6, 4)


def test_the_disarmed_lose_their_base_and_tactics_pick_the_weapon_up():
    pair = [{"name": "Hero", "side": "a", **SWORD}, fighter("Foe", "b")]
    disarm = {"edits": [{"edit": "apply-results", "who": "Hero", "results": [{"disarm": True}]}], "answers": TIE}
    fight = play(scenario(pair, disarm)).fight
    assert fight.find("Hero").position == -1
    assert StyleChoice(fight, fight.find("Hero"), fight.find("Foe")).advice() == Declaration("pick-up", item="Sword")
    fight = play(scenario(pair, disarm, [declares("pick-up", item="Sword"), draw("Hero", 5), draw("Foe", 4)])).fight
    assert (fight.find("Hero").loadout.weapon.name, fight.ground) == ("Sword", ())


def test_dropping_is_free_and_a_used_shield_stays_used():
    answers = [declares("drop", item="Shield"), declares("press"), *TIE]
    pair = duellists({"shield": True, "now": {"shield_used": True}})
    result = played(pair, answers, [declares("pick-up", "Foe", item="Shield"), *TIE])
    assert "Hero declares Press the Attack." in result["log"]
    assert ("Foe picks up the Shield." in result["log"], result["Foe"]["shield"]) == (True, False)


@pytest.mark.parametrize(("health", "do"), [(4, "ordinary"), (3, "use-item")])
def test_tactics_drink_at_half_health_even_with_styles_off(health, do):
    _, asked = choice({"items": [DRAUGHT], "now": {"health": health}}, styles=False)
    assert (asked.settled(), asked.advice().do) == (None, do)


def test_the_odds_of_a_busy_clash_say_what_they_leave_out():
    fight, asked = choice({})
    stunt = asked.with_stunt(COMBAT.checks.record(), "")
    assert COMBAT.forecast(fight, asked, stunt) == (
        "Succeeds 50%. Wins 28%, ties 8%, loses 64% against an ordinary Clash, leaving out what this does"
    )
