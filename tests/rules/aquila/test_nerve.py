import pytest

from tests.support.aquila import AQUILA, choice, fought, kinds, man, pair, ready, roll, terms, turn
from tiltyard.rules.aquila.play import nerve, totals
from tiltyard.rules.aquila.play.measure import is_threatened
from tiltyard.rules.core.engine.ledger import LedgerTable, Unanswered
from tiltyard.rules.core.engine.table import Table

STAB = [turn("A", "thrust", "B"), roll("A", "hit", 1)]
ROUTED = {"now": {"nerve": "routed"}}
LAMED = {"now": {"wounds": [{"effect": "spine"}]}}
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
    assert AQUILA.combat.ending(ready(pair(b=ROUTED))) == "Still willing to fight: A."
    assert not AQUILA.combat.ending(ready(pair()))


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


@pytest.mark.parametrize(("dice", "step"), [(50, "steady"), (51, "wavering")])
def test_a_roll_of_exactly_their_nerve_holds(dice, step):
    assert fought([*pair(), man("B2", (3, 4), "e")], [roll("A", "nerve", dice)]).fight.find("A").nerve == step


@pytest.mark.parametrize(("dice", "step"), [(60, "breaking"), (61, "routed")])
def test_a_roll_of_exactly_their_nerve_rallies(dice, step):
    assert fought(pair(b=ROUTED, apart=3), [roll("B", "rally", dice)]).fight.find("B").nerve == step


def test_two_in_front_do_not_surround_and_three_do():
    two = [*pair(), man("B2", (4, 3), "sw")]
    assert kinds(fought(two, [])) == ["round"]
    assert "surrounded" in fought([*two, man("B3", (4, 5), "nw")], [roll("A", "nerve", 1)]).log[-1].text


def test_the_fearless_are_never_tested():
    fearless = {"traits": [{"name": "Grim", "immune": ["fear"]}]}
    assert kinds(fought([*pair(a=fearless), man("B2", (3, 4), "e")], [])) == ["round"]


@pytest.mark.parametrize(("friend", "tested"), [({}, []), (LAMED, ["B", "B2"]), (ROUTED, ["B"])])
def test_the_lamed_are_alone_unless_a_willing_friend_is_on_their_feet(friend, tested):
    fighters = [*pair(b=LAMED), man("B2", (19, 9), "e", **friend)]
    played = fought(fighters, [roll(who, "nerve", 1) for who in tested], options={"forsaken": True})
    assert [line.about[0] for line in played.log if line.kind == "nerve-holds"] == tested


def test_the_lamed_have_nothing_to_fear_once_no_foe_is_willing():
    assert kinds(fought(pair(a={"now": {"dead": True}}, b=LAMED), [], options={"forsaken": True})) == ["round"]


def test_a_wound_that_does_not_kill_heartens_nobody():
    assert not fought(pair(), [*STAB, roll("B", "nerve", 1)]).fight.find("A").heartened


def test_a_friend_who_is_lamed_tests_nerve_then_and_not_again_on_passing_out():
    friend = man("B2", (8, 4), "w")
    cut = [turn("A", "cut", "B", line="low"), roll("A", "hit", 1), roll("B2", "nerve", 1)]
    assert kinds(fought([*pair(), friend], cut))[-2:] == ["lamed", "nerve-holds"]
    fading = {"now": LAMED["now"] | {"blood_lost": 1950, "bleeding": {"Chest": 200}}}
    assert kinds(fought([*pair(b=fading), friend], [], [])) == ["round", "faints", "round"]


def test_the_routed_who_are_down_get_up_and_run_with_what_is_left():
    played = fought(pair(b={"now": {"nerve": "routed", "prone": True}}, apart=3), [roll("B", "rally", 100)])
    assert (kinds(played)[1:3], played.fight.find("B").at[0]) == (["rises", "flees"], 11)


def test_running_through_an_enemys_measure_allows_no_rally_that_round():
    fighters = [*pair(b=ROUTED, apart=3), man("A2", (10, 2), "se", "Spear")]
    corridor = {"obstructed": [[x, y] for x in range(6, 20) for y in (3, 5)]}
    played = fought(fighters, [choice("A2", "free-blow", "pass")] * 2, terrain=corridor, sides={"B": {"edge": "e"}})
    assert "runs-on" not in kinds(played)


@pytest.mark.parametrize(("edge", "axis", "end"), [("w", 0, 0), ("e", 0, 19), ("n", 1, 0), ("s", 1, 9)])
def test_the_routed_leave_by_the_edge_that_is_their_sides(edge, axis, end):
    fighters = [man("A", (10, 0), "e", now={"dead": True}), man("B", (4 if edge == "w" else 15, 4), "e", **ROUTED)]
    runner = fought(fighters, [], sides={"B": {"edge": edge}}).fight.find("B")
    assert (runner.fate, runner.at[axis]) == ("escaped", end)


def test_the_gm_can_call_for_a_test_of_nerve():
    played = fought(pair(), [roll("A", "nerve", 61)], edits=[{"edit": "frighten", "who": "A"}])
    assert played.fight.find("A").nerve == "wavering"


def test_the_routed_surround_nobody_and_the_fallen_are_no_friends_at_the_shoulder():
    fight = ready([*pair(), man("B2", (3, 4), "e", **ROUTED)])
    nerve.try_the_lonely(fight, Table())
    assert [task for task in fight.tasks if task[0] == "try_nerve"] == []
    alone = [*pair(), man("B2", (3, 4), "e"), man("A2", (4, 5), "e", now={"dead": True})]
    assert "surrounded" in fought(alone, [roll("A", "nerve", 1)]).log[-1].text


def test_a_friend_who_is_only_wounded_tests_nobody_elses_nerve():
    assert kinds(fought([*pair(), man("B2", (8, 4), "w")], [*STAB, roll("B", "nerve", 1)])).count("nerve-holds") == 1


@pytest.mark.parametrize(("base", "asked"), [(0, False), (1, True), (99, True), (100, False)])
def test_the_die_is_asked_for_just_when_nerve_is_from_1_to_99(base, asked):
    fight = ready(pair(), options={"base_nerve": base})
    with pytest.raises(Unanswered) as stop:
        nerve.try_nerve(fight, LedgerTable(fight, {}), "a shock", "A")
    assert (not stop.value.needed[0].usual) == asked


def test_one_whom_the_gm_routs_while_lamed_yields_at_once():
    rout = [{"edit": "change", "who": "B", "values": {"nerve": "routed"}}]
    assert kinds(fought(pair(b=LAMED), [], [], edits=rout)).count("yields") == 1


def test_one_who_is_killed_while_leaving_the_field_has_not_escaped():
    fighters = [man("A", (1, 4), "w", "Sword"), man("B", (0, 4), "w", now=ROUTED["now"] | AT_DEATHS_DOOR["now"])]
    fallen = fought(fighters, [roll("A", "hit", 1)], sides={"B": {"edge": "w"}}).fight.find("B")
    assert (fallen.standing, fallen.fate) == (False, "")


def test_a_foe_who_is_routed_too_keeps_nobody_from_rallying():
    fight = ready(pair(a=ROUTED, b=ROUTED))
    assert not is_threatened(fight, fight.find("B"))
