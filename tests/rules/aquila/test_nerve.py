import pytest

from tests.support.lists import AQUILA, choice, fought, kinds, man, pair, ready, roll, terms, turn
from tiltyard.rules.aquila import totals

STAB = [turn("A", "thrust", "B"), roll("A", "hit", 1)]
ROUTED = {"now": {"nerve": "routed"}}
AT_DEATHS_DOOR = {"now": {"wounds": [{"pain": 79}]}}


@pytest.mark.parametrize(("was", "now"), [("steady", "wavering"), ("wavering", "breaking"), ("breaking", "routed")])
def test_a_grave_wound_tests_nerve_and_a_failure_is_one_step_down(was, now):
    fighters = pair(b={"now": {"nerve": was}, "quickness": 20})
    assert fought(fighters, [*STAB, roll("B", "nerve", 100)]).fight.find("B").nerve == now
    assert fought(fighters, [*STAB, roll("B", "nerve", 1)]).fight.find("B").nerve == was


@pytest.mark.parametrize(("step", "penalty"), [("wavering", -5), ("breaking", -15)])
def test_the_shaken_strike_worse(step, penalty):
    played = fought(pair(a={"now": {"nerve": step}}), [turn("A", "cut", "B"), roll("A", "hit", 100)])
    assert terms(played, "Chance")[step.capitalize()] == penalty


def test_a_friend_who_falls_nearby_tests_nerve_and_a_kill_heartens_those_who_see_it():
    others = [man("B2", (8, 4), "w"), man("B3", (9, 4), "w"), man("A2", (1, 1), "e"), man("A3", (19, 9), "e")]
    played = fought([*pair(b=AT_DEATHS_DOOR), *others], [*STAB, roll("B2", "nerve", 1)])
    heartened = [each.id for each in played.fight.in_order() if "A kill" in totals.nerve(played.fight, each).terms]
    assert heartened == ["A", "A2"]


def test_a_lone_fighter_who_is_surrounded_is_tested():
    surrounded = [*pair(), man("B2", (3, 4), "e")]
    assert "surrounded" in fought(surrounded, [roll("A", "nerve", 1)]).log[-1].text
    assert kinds(fought([*surrounded, man("A2", (4, 5), "e")], [])) == ["round"]


def test_numbers_friends_and_kit_help_and_pain_and_blood_hurt():
    hurt = {"armor": ["Gambeson"], "now": {"wounds": [{"pain": 7}], "blood_lost": 490}}
    fight = ready([*pair(a=hurt), man("A2", (3, 4), "e")])
    assert totals.nerve(fight, fight.find("A")).terms == {
        "Base": 60, "Friends at the shoulder": 5, "Numbers": 10, "Better kit": 5, "Pain": -7, "Blood lost": -10,
    }  # fmt: skip
    assert totals.nerve(fight, fight.find("B")).terms == {"Base": 60, "Numbers": -10}


def test_the_routed_run_for_their_own_edge_and_invite_free_blows_on_the_way():
    played = fought(pair(b=ROUTED), [roll("A", "hit", 100)], [])
    assert kinds(played) == ["round", "flees", "free-blow", "miss", "round", "flees", "escapes"]
    assert played.fight.find("B").at[0] == 19


def test_they_leave_the_field_at_their_edge():
    assert fought(pair(a=ROUTED, apart=9), []).fight.find("A").fate == "escaped"


def test_the_routed_rally_to_breaking_only_after_a_round_out_of_all_measure():
    assert fought(pair(b=ROUTED), [choice("A", "free-blow", "pass")]).fight.find("B").nerve == "routed"
    assert fought(pair(b=ROUTED, apart=3), [roll("B", "rally", 1)]).fight.find("B").nerve == "breaking"


def test_a_side_with_no_one_willing_to_fight_has_lost():
    assert AQUILA.ending(ready(pair(b=ROUTED))) == "Still willing to fight: A."
    assert not AQUILA.ending(ready(pair()))


def test_the_lamed_who_are_left_alone_are_tested_and_yield_rather_than_run():
    lamed = {"now": {"nerve": "breaking", "wounds": [{"effect": "spine"}]}}
    played = fought(pair(b=lamed), [roll("B", "nerve", 100)], options={"forsaken": True})
    assert played.fight.find("B").fate == "surrendered"
    assert kinds(fought(pair(b=lamed), [])) == ["round"]


@pytest.mark.parametrize(("hardy", "step"), [({"courage": -50}, "wavering"), ({"courage": 50, "mass": 300}, "steady")])
def test_no_die_is_asked_for_a_test_that_can_go_only_one_way(hardy, step):
    played = fought(pair(a={"strength": 20}, b=hardy), STAB, options={"base_nerve": 200 * (step == "steady")})
    assert played.fight.find("B").nerve == step
    assert kinds(played)[-1].startswith("nerve")


@pytest.mark.parametrize(("rounds_later", "bonus"), [(3, 10), (4, None)])
def test_the_heart_that_a_kill_gives_lasts_three_more_rounds(rounds_later, bonus):
    fight = fought(pair(b=AT_DEATHS_DOOR), STAB, *[[]] * (rounds_later - 1)).fight
    assert totals.nerve(fight, fight.find("A")).terms.get("A kill") == bonus
