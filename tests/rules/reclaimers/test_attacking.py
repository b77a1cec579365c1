from random import Random

import pytest

from tests.support.reclaimers import after, ash, attack, bex, played, rolls, says, scenario, terms
from tiltyard.errors import TiltyardError
from tiltyard.rules.reclaimers.play.dice import DICE
from tiltyard.services.fight.scenarios import play


@pytest.mark.parametrize(
    ("kind", "skill"),
    [("melee", "Physique"), ("thrown", "Physique"), ("ranged", "Coordination"), ("magic", "Ascendancy")],
)
def test_each_kind_of_attack_tests_its_own_skill(kind, skill):
    result = played([ash(weapon={"kind": kind}, coordination=4, ascendancy=4), bex()], attack())
    assert terms(result) == {skill: 4}


@pytest.mark.parametrize(("dice", "injury"), [((4, 2), 3), ((4, 1), 0)])
def test_ten_hits_and_nine_is_mitigated(dice, injury):
    assert after(played([ash(), bex()], attack(dice)))["injury"] == injury


def test_a_skill_adds_to_its_attribute_and_the_untrained_lose_2():
    assert terms(played([ash(strength=3), bex()], attack())) == {"Strength": 3, "Physique": 1}
    untrained = played([ash(strength=3, physique="untrained"), bex()], attack())
    assert terms(untrained) == {"Strength": 3, "Untrained Physique": -2}


def test_double_six_always_hits_with_a_point_more_and_in_the_vitals():
    assert after(played([ash(physique=-9), bex()], attack((6, 6))))["injury"] == 3 + 1 + 2


def test_double_one_always_fails():
    assert after(played([ash(physique=12), bex()], attack((1, 1))))["injury"] == 0


@pytest.mark.parametrize(("dice", "injury"), [((3, 3), 5), ((2, 2), 0)])
def test_doubles_strike_the_vitals_if_they_hit(dice, injury):
    assert after(played([ash(), bex()], attack(dice)))["injury"] == injury


def test_extra_damage_costs_the_weapons_penalty_each_time_and_vitals_cost_2():
    result = played([ash(physique=9), bex()], attack(extra=2, vitals=True))
    assert terms(result) == {"Physique": 9, "Extra Damage": -4, "Vitals": -2}
    assert after(result)["injury"] == 3 + 2 + 2


@pytest.mark.parametrize(
    ("weapon", "penalty"),
    [({}, -3), ({"kind": "thrown"}, -2), ({"kind": "magic"}, -2), ({"kind": "ranged", "range": "short"}, -1)],
)
def test_each_band_past_the_range_is_a_distance_penalty(weapon, penalty):
    assert terms(played([ash(weapon=weapon), bex()], attack(), distance="far"))["Distance Penalty"] == penalty


@pytest.mark.parametrize(("agility", "penalty"), [(1, -4), (2, -3), (3, -2), (4, -1), (5, 0)])
def test_each_band_moved_beyond_the_free_move_costs_1(agility, penalty):
    result = played([ash(agility=agility), bex()], attack(move="reach"), distance="far")
    assert terms(result).get("Moving", 0) == penalty
    assert after(result, "Ash")["zone"] == after(result)["zone"]


def test_moving_and_the_distance_penalty_can_be_mixed():
    result = played([ash(agility=3), bex()], attack(move="close"), distance="far")
    assert terms(result) == {"Physique": 4, "Moving": -1, "Distance Penalty": -1}


def test_a_whole_turn_moves_with_no_test_and_the_prone_must_stand_first():
    back = says("Ash", "action", do="move", target="Bex", move="short")
    result = played([ash(), bex()], [back], attack())
    assert terms(result)["Distance Penalty"] == -2
    floored = [ash(now={"prone": True}), bex()]
    with pytest.raises(TiltyardError, match="must stand"):
        played(floored, [back])
    assert after(played(floored, [says("Ash", "action", do="stand")], [back]), "Ash")["zone"] == 1


def test_an_unaware_target_gives_4_once():
    fighters = [ash(), bex(unaware=True)]
    assert terms(played(fighters, attack()))["Unaware target"] == 4
    assert "Unaware target" not in terms(played(fighters, attack(), attack()))


@pytest.mark.parametrize(("ours", "theirs", "bonus"), [(2, 2, 0), (2, 1, 1), (4, 2, 1), (3, 1, 2), (5, 2, 2)])
def test_an_outnumbered_target_gives_1_or_beyond_two_to_one_2(ours, theirs, bonus):
    others = [*(ash(f"A{n}") for n in range(1, ours)), *(bex(f"B{n}") for n in range(1, theirs))]
    assert terms(played([ash(), bex(), *others], attack())).get("Outnumbered target", 0) == bonus


@pytest.mark.parametrize(("options", "bonus"), [({"crowding": True}, 0), ({}, 1)])
def test_with_crowding_only_those_within_reach_outnumber(options, bonus):
    result = played([ash(), ash("Al"), bex()], attack(), distance="close", options=options)
    assert terms(result).get("Outnumbered target", 0) == bonus


def test_a_scenario_may_give_a_player_as_a_rank():
    assert after(played([ash(weapon={"damage": 4}), bex(rank="player")], attack()))["conditions"] == ["wounded"]


def test_a_manoeuvre_takes_the_same_modifiers_and_deals_nothing():
    result = played([ash(physique=6), bex()], attack(do="manoeuvre", vitals=True))
    assert terms(result) == {"Physique": 6, "Vitals": -2}
    assert (result.log[-2].kind, after(result)["injury"]) == ("manoeuvre", 0)


@pytest.mark.parametrize(
    ("how", "dice", "injury"), [("avoid", (5, 2), 0), ("avoid", (5, 1), 3), ("parry", (5, 3), 0), ("parry", (5, 2), 3)]
)
def test_a_reaction_cancels_the_hit_and_is_spent_either_way(how, dice, injury):
    answers = [*attack(), says("Bex", "reaction", do=how), rolls("Bex", how, *dice)]
    end = after(played([ash(), bex(reflexes=3, physique=4, reactions=2)], answers))
    assert (end["injury"], end["reactions"]) == (injury, 1)


@pytest.mark.parametrize("state", [{"reactions": 0}, {"prone": True}])
def test_nobody_reacts_while_prone_or_with_an_empty_pool(state):
    wish = says("Bex", "reaction", do="avoid")
    assert play(scenario([ash(), bex(reactions=1, now=state)], [*attack(), wish])).unused == [wish]


def test_only_melee_can_be_parried():
    with pytest.raises(TiltyardError, match="only a melee attack"):
        played([ash(weapon={"kind": "thrown"}), bex(reactions=1)], [*attack(), says("Bex", "reaction", do="parry")])


def test_a_weapons_trait_helps_that_weapon_alone():
    keen = {"traits": [{"name": "Keen", "effects": [{"amount": 1, "on": "test"}]}]}
    assert terms(played([ash(weapon=keen), bex()], attack()))["Keen"] == 1
    assert "Keen" not in terms(played([ash(weapon=keen), bex()], attack(weapon="Unarmed")))


def test_dice_are_typed_and_thrown_as_two_faces():
    rng = Random(1)
    assert (DICE.worth(DICE.typed()["43"]), DICE.show(43)) == (7, "4+3")
    assert {DICE.throw(rng) for _ in range(999)} == set(DICE.typed().values())


@pytest.mark.parametrize("dice", [7, [7, 1], [0, 3], [4], [4, 3, 2], ["4", 3], [True, 3]])
def test_a_scenario_is_refused_dice_that_are_not_two_faces(dice):
    with pytest.raises(TiltyardError, match="two faces"):
        played([ash(), bex()], [attack()[0], says("Ash", "test", dice=dice)])


def test_the_fallen_count_for_nothing_in_outnumbering():
    fallen = ash("Amy", now={"conditions": ["defeated"]})
    assert "Outnumbered target" not in terms(played([ash(), fallen, bex()], attack()))
