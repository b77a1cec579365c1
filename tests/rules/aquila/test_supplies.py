"""Items, areas and zones on hexes, gear that changes hands, and what tactics make of them."""

from dataclasses import replace

import pytest

from tests.support.aquila import AQUILA, befalls, carrying, fought, man, pair, ready, roll, terms, turn, turn_of
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.core.engine.running import play_round
from tiltyard.rules.core.engine.table import AutoTable
from tiltyard.rules.core.space import hexes

FAR = man("B", (18, 4), "w", "Sword", tactic="wait")
DISARMED = [befalls("A", {"disarm": True})]
FIRE = {"name": "Fire", "results": [{"harm": 5}]}
NO_ARMS = [{"place": f"{hand} forearm", "effect": "limb"} for hand in ("Left", "Right")]


def a(*weapons, **more):
    return man("A", (4, 4), "e", *weapons, **more)


def hurt(pain):
    return {"wounds": [{"pain": pain}]}


def flask(shape, size, **more):
    return [{"name": "Flask", "range": 6, "area": {"shape": shape, "size": size}, "results": [{"harm": 5}], **more}]


def lying(fight):
    return [(each.piece.name, each.at) for each in fight.ground]


def covered(shape, size, at, **more):
    choice = turn_of([a(items=flask(shape, size)), FAR], **more)
    (option,) = (each for each in choice.options() if each.aimed)
    return set(choice.coverage(replace(option.answer, at=at)).squares)


def test_a_draught_costs_four_points_and_brings_a_neighbor_round():
    use = turn("A", "use-item", "A2", item="Poppy draught")
    answers = [use, roll("A", "amount", 5), use, roll("A", "amount", 5), turn("B", "pass")]
    fight = fought([a(**carrying("Poppy draught", count=3)), man("A2", (5, 4), "e", now=hurt(90)), FAR], answers).fight
    assert (fight.find("A2").pain, fight.find("A2").standing, fight.find("A").uses) == (50, True, {"Poppy draught": 1})


@pytest.mark.parametrize(
    ("ours", "use", "problem"),
    [
        (carrying("Bandage"), {"item": "Bandage", "target": "B"}, "B is 14 m away, and A's Bandage reaches 1 m"),
        (carrying("Bandage", count=0), {"item": "Bandage"}, "A has no Bandage left"),
        (carrying("Bandage"), {"item": "Bandages"}, "Bandage"),
        (carrying("Bandage") | {"now": {"wounds": NO_ARMS}}, {"item": "Bandage"}, "both of A's arms are useless"),
        (
            carrying("Fire pot"),
            {"item": "Fire pot", "at": (13, 4)},
            "[13, 4] is 9 m away, and A's Fire pot reaches 8 m",
        ),
    ],
)
def test_an_item_that_cannot_be_used_says_why(ours, use, problem):
    assert problem in turn_of([a(**ours), FAR]).problem(Action("use-item", **use))


def test_areas_are_shaped_on_hexes():
    assert covered("burst", 1, (8, 5)) == {(8, 5), *hexes.neighbors((8, 5))}
    assert len(covered("burst", 2, (8, 4))) == 19
    assert covered("line", 3, (5, 6)) == {(4, 5), (5, 6), (5, 7)}
    assert covered("cone", 2, (5, 4)) == {(5, 4), (6, 4), (5, 3), (5, 5)}


def test_a_wall_stops_an_area():
    assert covered("line", 5, (5, 4), walls={"wall": [[7, 0, 7, 9]]}) == {(5, 4), (6, 4)}


def test_a_burst_takes_friend_and_foe():
    fighters = [a(items=flask("burst", 1)), man("A2", (7, 4), "e"), man("B", (9, 4), "w"), man("B2", (10, 4), "w")]
    fight = fought(fighters, [turn("A", "use-item", item="Flask", at=[8, 4])]).fight
    assert [each.pain for each in fight.in_order()] == [0, 5, 5, 0]


def test_a_thrown_zone_acts_as_each_of_its_rounds_ends():
    fighters = [a(items=flask("burst", 1, zone_rounds=2)), man("B", (9, 4), "w")]
    fight = fought(fighters, [turn("A", "use-item", item="Flask", at=[9, 4])], [], []).fight
    assert (fight.find("B").pain, fight.zones) == (10, ())


def test_a_hidden_trap_springs_once_on_whoever_crosses_it():
    spike = [{"damage": 5, "damage_type": "thrust", "location": "thighs"}]
    trap = {"name": "Spike", "squares": [[5, 4]], "results": spike, "hidden": True, "once": True}
    fight = fought([a(), FAR], [turn("A", "move", path=[[5, 4], [6, 4]])], zones=[trap]).fight
    assert ([(each.place, each.what) for each in fight.find("A").wounds], fight.zones) == ([("Left thigh", "stab")], ())


def test_a_zone_slows_and_smoke_hides_all_but_a_neighbor():
    zones = [{"name": "Smoke", "squares": [[5, 4]], "difficult": True, "blocks_sight": True}]
    assert turn_of([a(), FAR], zones=zones).destinations()[5, 4].cost == 2
    answers = [turn("A", "thrust", "B"), roll("A", "hit", 100)]
    assert terms(fought(pair("Spear", apart=2), answers, zones=zones), "Chance to hit")["Unseen foe"] == -30
    assert "Unseen foe" not in terms(fought(pair(), answers, zones=zones), "Chance to hit")


def test_the_disarmed_are_empty_handed_until_they_draw():
    fight = fought([a("Sword", "Dagger"), FAR], [], edits=DISARMED).fight
    assert (lying(fight), [each.name for each in fight.find("A").ready_weapons]) == ([("Sword", (4, 4))], ["Fist"])
    fight = fought([a("Sword", "Dagger"), FAR], [turn("A", "draw", weapon="Dagger")], edits=DISARMED).fight
    assert fight.find("A").weapon.name == "Dagger"


def test_teeth_cannot_be_lost_and_armor_stays_on():
    assert lying(fought([a("Fangs"), FAR], [], edits=DISARMED).fight) == []
    options = turn_of([a("Fangs", "Dagger", armor=["Gambeson"], shield=True), FAR]).options()
    assert [each.detail for each in options if each.group == "Gear"] == ["Drop Dagger", "Drop Shield"]


def test_dropping_is_free_and_picking_up_takes_four_points_and_fills_the_hand():
    drop, pick_up = turn("A", "drop", item="Sword"), turn("A", "pick-up", item="Sword")
    fight = fought([a("Sword", "Dagger"), FAR], [drop, pick_up, drop, pick_up, turn("B", "pass")]).fight
    assert (fight.find("A").weapon.name, lying(fight)) == ("Sword", [])


def test_what_lies_two_hexes_off_is_out_of_reach():
    choice = turn_of([a("Sword"), FAR])
    AQUILA.combat.gear.drop(choice.battle, choice.battle.find("B"), "Sword")
    assert choice.problem(Action("pick-up", item="Sword")) == "no Sword lies within A's reach"


def test_gear_is_handed_over_and_taken_from_the_fallen():
    fallen = man("B2", (3, 4), "e", "Axe", now={"conditions": ["dead"]})
    answers = [turn("A", "hand-over", "A2", item="Sword"), turn("A", "take", "B2", item="Axe")]
    fight = fought([a("Sword"), man("A2", (5, 4), "e"), fallen, FAR], answers).fight
    assert [each.weapon and each.weapon.name for each in fight.in_order()] == ["Axe", "Sword", None, "Sword"]


@pytest.mark.parametrize(("rule", "dropped"), [(True, [("Sword", (4, 4)), ("Shield", (4, 4))]), (False, [])])
def test_the_fallen_drop_what_they_hold(rule, dropped):
    edits, options = [befalls("A", {"harm": 80})], {"fallen_drop": rule}
    assert lying(fought([a("Sword", "Dagger", shield=True), FAR], [], edits=edits, options=options).fight) == dropped


@pytest.mark.parametrize(
    ("item", "now", "uses"),
    [
        ("Poppy draught", hurt(39), False),
        ("Poppy draught", hurt(40), True),
        ("Poppy draught", {"bleeding": {"Neck": 1500}}, False),
        ("Bandage", {"bleeding": {"Neck": 1500}}, True),
        ("Bandage", {"bleeding": {"Chest": 60}}, False),
    ],
)
def test_tactics_use_what_helps_the_badly_hurt(item, now, uses):
    for patient, fighters in {
        "A": [a(now=now, **carrying(item))],
        "A2": [a(**carrying(item)), man("A2", (4, 5), "e", now=now)],
    }.items():
        assert (turn_of([*fighters, FAR]).advice() == Action("use-item", patient, item=item)) == uses


def test_tactics_end_a_venom_with_its_antidote():
    venom = befalls("A", {"name": "Venom", "harm": 5, "lingers": True, "rounds": 4})
    fight = fought([a(**carrying("Antidote")), FAR], [], edits=[venom]).fight
    play_round(AQUILA.combat, fight, AutoTable("1"))
    assert (fight.find("A").pain, fight.find("A").ongoing) == (5, ())


def test_tactics_throw_at_the_most_enemies_and_at_no_friend():
    foes = [man("B", (9, 4), "w"), man("B2", (11, 4), "w")]
    choice = turn_of([a("Sword", **carrying("Fire pot")), man("A2", (8, 4), "e"), *foes])
    assert choice.coverage(choice.advice()).caught == ("B", "B2")


def test_tactics_take_up_a_lost_weapon_or_else_draw_another():
    def weapon_after(**more):
        fight = fought([a("Sword", "Dagger"), FAR], [], edits=DISARMED, **more).fight
        play_round(AQUILA.combat, fight, AutoTable("1"))
        return fight.find("A").weapon.name

    assert (weapon_after(), weapon_after(options={"gear_cost": 9})) == ("Sword", "Dagger")


def test_tactics_snatch_up_a_weapon_on_the_way_out_of_a_fire():
    fire = {"edit": "add-zone", "squares": [[4, 4], *hexes.neighbors((4, 4))], **FIRE}
    fight = fought([a("Sword", "Dagger"), FAR], [], edits=[*DISARMED, fire]).fight
    play_round(AQUILA.combat, fight, AutoTable("1"))
    assert (fight.find("A").weapon.name, fight.find("A").pain) == ("Sword", 5)


def test_tactics_leave_a_harmful_zone_and_go_round_one():
    zones = [FIRE | {"squares": [[4, 4], [5, 4], [7, 3], [7, 4], [7, 5]]}]
    fight = ready([a("Sword"), FAR], zones=zones)
    play_round(AQUILA.combat, fight, AutoTable("1"))
    assert (fight.find("A").pain, fight.find("A").at[0] > 7) == (0, True)


@pytest.mark.parametrize(("rounds", "crosses"), [({"rounds": 9}, False), ({}, True)])
def test_tactics_wait_out_a_zone_that_bars_the_way_unless_it_will_never_end(rounds, crosses):
    fight = ready([a("Sword"), FAR], zones=[FIRE | rounds | {"squares": [[7, y] for y in range(10)]}])
    for _ in range(2):
        play_round(AQUILA.combat, fight, AutoTable("1"))
    assert (fight.find("A").at[0] > 7, fight.find("A").pain) == (crosses, 5 * crosses)
