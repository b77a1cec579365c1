import pytest

from tests.support.reclaimers import after, ash, attack, bex, played, rolls, says, terms
from tiltyard.errors import TiltyardError

PIERCING = ["piercing"]
WOUNDED = {"conditions": ["wounded"]}


def struck(armor, weapon=(), **how):
    end = after(played([ash(weapon=weapon, physique=6), bex(armor=armor)], attack(**how)))
    return end["integrity"], end["injury"]


def hit_for(damage, *more, **target):
    return played([ash(weapon={"damage": damage}), bex(**target)], [*attack(), *more])


def test_the_example_of_3_piercing_on_weak_armour_with_2_integrity():
    assert struck({"integrity": 2, "weak": PIERCING}) == (0, 2)


def test_resistance_takes_1_unless_the_weapon_is_penetrating():
    armor = {"integrity": 5, "resist": PIERCING}
    assert (struck(armor), struck(armor, {"penetrating": True})) == ((3, 0), (2, 0))


def test_the_vitals_have_their_own_weaknesses():
    armor = {"integrity": 9, "resist": PIERCING, "vitals_resist": [], "vitals_weak": PIERCING}
    assert (struck(armor), struck(armor, vitals=True)) == ((7, 0), (5, 0))


def test_vitals_and_injuring_add_only_when_something_gets_through():
    injuring = {"traits": ["Injuring"]}
    assert struck({"integrity": 3}, injuring, vitals=True) == (0, 0)
    assert struck({"integrity": 2}, injuring, vitals=True) == (0, 1 + 2 + 1)


def test_sundering_adds_1_while_integrity_remains():
    assert [struck({"integrity": left}, {"sundering": True}) for left in (5, 0)] == [(1, 0), (0, 3)]


def test_damage_never_mends_armour():
    assert struck({"integrity": 2, "resist": PIERCING}, {"damage": 0}) == (2, 0)


@pytest.mark.parametrize(
    ("injury", "conditions"),
    [(3, []), (4, ["wounded", "stunned"]), (7, ["wounded", "maimed"]), (8, ["dead"]), (10, ["dead", "obliterated"])],
)
def test_injury_buys_the_first_effect_at_the_highest_cost_by_default(injury, conditions):
    result = played([bex(), ash(weapon={"damage": injury})], attack())
    assert (after(result)["conditions"], after(result)["hindered"]) == (conditions, injury < 4)


@pytest.mark.parametrize(
    ("effect", "condition"),
    [("prone", "prone"), ("on fire", "burning"), ("drop", "disarmed"), ("slowed", "slowed"), ("arm", "one_armed")],
)
def test_the_attacker_may_choose_another_effect(effect, condition):
    assert condition in after(hit_for(5, says("Ash", "injury", effect=effect)))["conditions"]


def test_what_is_left_over_buys_lesser_effects_but_nothing_is_bought_on_credit():
    both = says("Ash", "injury", effect="slowed", also=["prone"])
    assert after(hit_for(5, both))["conditions"] == ["wounded", "slowed", "prone"]
    with pytest.raises(TiltyardError, match="costs 5 Injury, and the hit dealt 4"):
        hit_for(4, both)


def test_injury_does_not_add_up_across_hits_but_its_penalties_do():
    result = played([ash(), bex()], attack(), [*attack(), *attack(who="Bex", target="Ash")])
    assert (after(result)["injury"], after(result)["conditions"]) == (6, [])
    assert terms(result, "Bex, Attack")["Injured"] == -2


@pytest.mark.parametrize(("dice", "falls"), [((5, 2), False), ((5, 1), True)])
def test_the_wounded_are_defeated_after_an_action_unless_they_endure(dice, falls):
    result = played([ash(endurance=3, now=WOUNDED), bex()], [*attack(), rolls("Ash", "endurance", *dice)])
    assert (after(result)["injury"], "defeated" in after(result, "Ash")["conditions"]) == (3, falls)


def test_a_pass_needs_no_endurance_test_but_takes_one_that_is_listed():
    assert after(played([ash(), bex(now=WOUNDED)], []))["conditions"] == ["wounded"]
    assert "defeated" in after(played([ash(), bex(now=WOUNDED)], [rolls("Bex", "endurance", 1, 2)]))["conditions"]


def test_endurance_is_tested_again_after_each_action_if_the_table_says_so():
    fight = ([ash(now=WOUNDED), bex()], [*attack(), rolls("Ash", "endurance", 6, 5)], attack())
    assert after(played(*fight))["injury"] == 6
    with pytest.raises(TiltyardError, match=r"round 2.*endurance"):
        played(*fight, options={"endure_again": True})


def test_fodder_fall_to_any_damage_and_elites_when_wounded():
    assert after(hit_for(1, rank="fodder", armor={"integrity": 3}))["conditions"] == ["defeated"]
    assert after(hit_for(3, rank="elite"))["conditions"] == []
    assert "defeated" in after(hit_for(4, rank="elite"))["conditions"]
    assert "defeated" not in after(hit_for(4, rank="elite", now={"player": True}))["conditions"]


def test_whoever_drops_their_weapon_fights_unarmed_until_they_pick_it_up():
    fighters = [ash(now={"disarmed": True}), bex()]
    assert after(played(fighters, attack()))["injury"] == 1
    assert after(played(fighters, [says("Ash", "action", do="pick-up")], attack()))["injury"] == 3


def test_the_stunned_lose_one_turn():
    result = played([ash(now={"stunned": True}), bex()], [], attack(), options={"stun_skips": True})
    assert (result.log[1].kind, after(result)["injury"]) == ("stunned", 3)


def test_fire_burns_each_turn_until_it_is_put_out():
    fighters = [ash(), bex(armor={"integrity": 5}, now={"burning": True})]
    result = played(fighters, [], [], [says("Bex", "action", do="douse")], [], options={"burn": 1})
    assert after(result)["integrity"] == 3


def test_the_gm_can_deal_damage_apply_an_effect_set_a_range_and_refill():
    edits = [
        {"edit": "damage", "who": "Bex", "amount": 6},
        {"edit": "inflict", "who": "Bex", "effect": "prone"},
        {"edit": "range", "who": "Bex", "target": "Ash", "band": "far"},
        {"edit": "refill", "who": "Bex", "repair": True},
    ]
    end = after(played([ash(), bex(armor={"integrity": 2}, reactions=2, now={"reactions": 0})], {"edits": edits}))
    assert (end["injury"], end["conditions"]) == (4, ["wounded", "prone"])
    assert (end["zone"], end["reactions"], end["integrity"]) == (6, 2, 2)


def test_fodder_stand_when_resistance_leaves_no_damage_at_all():
    fodder = bex(rank="fodder", armor={"resist": PIERCING})
    assert after(played([ash(weapon={"damage": 1}), fodder], attack()))["conditions"] == []


def test_a_new_wound_calls_for_a_new_endurance_test():
    fighters, swing = [ash(weapon={"damage": 4}), bex()], attack((1, 2), "Bex", "Ash")
    with pytest.raises(TiltyardError, match="round 2: Bex's “endurance” has no answer"):
        played(fighters, [*attack(), *swing, rolls("Bex", "endurance", 6, 5)], [*attack(), *swing])


def test_a_weapon_that_is_named_like_a_term_keeps_its_damage():
    assert struck({"integrity": 5}, {"name": "Sundering", "sundering": True}) == (1, 0)
