import pytest

from tests.support.pendragon import SYSTEM, being, does, play_rounds, rolls
from tiltyard.errors import TiltyardError
from tiltyard.rules.pendragon.play.experience import takeaways

TRADE = ["Aled damage Bran 14", "Bran damage Aled 14"]


def test_two_failures_come_to_nothing():
    assert play_rounds(rolls(16, 17)).health == (28, 28)


def test_a_loser_who_failed_has_armor_alone():
    assert play_rounds([*rolls(3, 16), "Aled damage Bran 14"]).bran.wounds == (4,)


def test_without_a_shield_a_partial_success_parries():
    assert play_rounds([*rolls(9, 3), "Aled damage Bran 14"], bran={"shield": 0}).health == (28, 27)


def test_two_criticals_tie_with_normal_damage_and_shields():
    fight = play_rounds([*rolls(15, 15), *TRADE])
    assert (fight.dice("Aled"), fight.dice("Bran"), fight.health) == (["5d6"], ["5d6"], (28, 28))


def test_damage_that_the_dice_cannot_give_is_refused():
    with pytest.raises(TiltyardError, match="5d6 cannot roll 31"):
        play_rounds([*rolls(9, 3), "Aled damage Bran 31"])


@pytest.mark.parametrize(("weapon", "grip"), [("sword", "dropped"), ("dagger", "dropped"), ("spear", "broken")])
def test_a_fumble_loses_the_weapon_even_when_both_fail(weapon, grip):
    assert play_rounds(rolls(20, 17), aled={"weapon": weapon}).aled.grip == grip


@pytest.mark.parametrize(("weapon", "grip"), [("sword", ""), ("dagger", ""), ("spear", "broken")])
def test_on_a_tie_a_sword_breaks_all_but_blades(weapon, grip):
    assert play_rounds([*rolls(8, 8), *TRADE], bran={"weapon": weapon}).bran.grip == grip


def test_a_weapon_that_has_just_broken_parries_nothing():
    assert play_rounds([*rolls(8, 8), *TRADE], bran={"weapon": "spear", "parry": 2, "shield": 0}).bran.health == 24


def test_a_shield_stops_only_a_die_of_an_axe():
    assert play_rounds([*rolls(9, 3), "Aled damage Bran 14", "Bran shield 1"], aled={"weapon": "axe"}).bran.health == 25


@pytest.mark.parametrize(("mail", "dice"), [(True, "6d6"), (False, "5d6")])
def test_a_mace_gains_a_die_against_mail(mail, dice):
    fight = play_rounds([*rolls(9, 3), "Aled damage Bran 14"], aled={"weapon": "mace"}, bran={"mail": mail})
    assert fight.dice("Aled") == [dice]


def test_a_two_handed_weapon_gains_two_dice_and_gives_up_the_shield():
    fight = play_rounds([*rolls(8, 8), *TRADE], aled={"weapon": "great sword"})
    assert (fight.dice("Aled"), fight.aled.health) == (["7d6"], 27)


@pytest.mark.parametrize(("dex", "prone"), [(11, False), (12, True)])
def test_a_blow_over_siz_calls_for_dex(dex, prone):
    assert play_rounds([*rolls(9, 3), "Aled damage Bran 15", f"Bran dex {dex}"]).bran.prone == prone


def test_a_blow_over_twice_siz_floors_with_no_roll():
    assert play_rounds([*rolls(9, 3), "Aled damage Bran 29"]).bran.conditions() == ["prone"]


@pytest.mark.parametrize("dex", [[], ["Bran dex 3"]])
def test_a_wound_of_con_is_major_and_dex_is_then_beside_the_point(dex):
    assert play_rounds([*rolls(9, 16), "Aled damage Bran 24", *dex]).bran.conditions() == ["unconscious", "major-wound"]


@pytest.mark.parametrize(("health", "conditions"), [(17, []), (16, ["unconscious"]), (9, ["dying", "unconscious"])])
def test_loss_of_blood_fells(health, conditions):
    bran = play_rounds([*rolls(9, 16), "Aled damage Bran 10"], bran=being(health=health) | {"armor": 0}).bran
    assert (bran.health, bran.conditions()) == (health - 10, conditions)


def test_wounds_are_recorded_one_by_one_and_listed_afterwards():
    fight = play_rounds([*rolls(9, 16), "Aled damage Bran 13"], [*rolls(9, 16), "Aled damage Bran 25"]).fight
    assert SYSTEM.combat.takeaways(fight)["Wounds to treat"] == ["Bran: 3, 15 (Major)"]


def test_whoever_is_struck_down_still_lands_their_blow():
    assert play_rounds([*rolls(8, 8), "Aled damage Bran 30", "Bran damage Aled 30"]).health == (14, 14)


def test_the_disarmed_punch_for_a_fixed_amount():
    fight = play_rounds(rolls(9, 16), aled=being("disarmed") | {"brawling": 12}, bran={"armor": 0})
    assert (fight.needs("Aled"), fight.bran.health) == ([12], 23)


def test_each_further_opponent_is_5_off_every_roll():
    fight = play_rounds([*rolls(16, 16), "Aled skill Dai 16", "Dai skill Aled 16"], dai={})
    assert (fight.needs("Aled"), fight.needs("Dai")) == ([10, 10], [15])


def test_an_ignored_foe_rolls_unopposed():
    answers = [does("Aled", "attack", ignore=["Dai"]), *rolls(16, 16), "Dai skill Aled 1", "Dai damage Aled 14"]
    fight = play_rounds(answers, dai={})
    assert (fight.needs("Aled"), fight.aled.health) == ([15], 24)


def test_one_fall_spares_the_second_dex_roll():
    skills = [*rolls(16, 5), "Aled skill Dai 16", "Dai skill Aled 5"]
    fight = play_rounds([*skills, "Bran damage Aled 15", "Dai damage Aled 16", "Aled dex 19"], dai={})
    assert (fight.aled.wounds, fight.aled.prone) == ((5, 6), True)


def test_traits_and_the_gms_modifiers_change_the_value():
    inspired = {"traits": [{"name": "Inspired", "effects": [{"amount": 2, "when": "first-round"}]}]}
    mud = {"edit": "modifier", "who": "Aled", "on": "rolls", "amount": -1, "name": "Mud"}
    assert play_rounds([mud, *rolls(19, 19)], rolls(19, 19), aled=inspired).needs("Aled") == [16, 15]


def test_a_blow_of_exactly_twice_siz_still_allows_dex():
    assert not play_rounds([*rolls(9, 3), "Aled damage Bran 28", "Bran dex 1"]).bran.prone


def test_an_axes_die_never_makes_a_shield_better_than_it_is():
    blow = [*rolls(9, 3), "Aled damage Bran 14", "Bran shield Aled 6"]
    assert play_rounds(blow, aled={"weapon": "axe"}, bran={"armor": 0, "shield": 4}).bran.wounds == (10,)


@pytest.mark.parametrize(("damage", "dex"), [(24, "Bran dex 12"), (15, "Bran dex 3")])
def test_a_listed_dex_roll_is_taken_even_where_it_could_be_spared(damage, dex):
    start = {} if damage == 24 else being("prone")
    assert play_rounds([*rolls(9, 17), f"Aled damage Bran {damage}", dex], bran=start).bran.prone


@pytest.mark.parametrize(("bran", "is_partial"), [(3, True), (16, False)])
def test_the_log_names_a_partial_success(bran, is_partial):
    assert play_rounds([*rolls(9, bran), "Aled damage Bran 14"]).says("a partial success") == is_partial


def test_knockdowns_are_rolled_in_the_order_of_the_blows():
    fight = play_rounds([*rolls(8, 8), "Aled damage Bran 20", "Bran damage Aled 15", "Aled dex 1", "Bran dex 1"])
    assert [line.text.split()[0] for line in fight.log if "DEX" in line.text] == ["Bran", "Aled"]


def test_no_die_is_asked_of_a_shield_that_would_stop_the_axe_whatever_it_showed():
    assert play_rounds([*rolls(9, 3), "Aled damage Bran 11"], aled={"weapon": "axe"}).health == (28, 28)
    with pytest.raises(TiltyardError, match="“shield” against Aled has no answer"):
        play_rounds([*rolls(9, 3), "Aled damage Bran 12"], aled={"weapon": "axe"})


@pytest.mark.parametrize(("weapon", "dice"), [("flail", "5d6"), ("great-hammer", "7d6"), ("two-handed", "7d6")])
def test_a_scenario_may_name_other_hafted_weapons(weapon, dice):
    fight = play_rounds([*rolls(8, 8), *TRADE], bran={"weapon": weapon})
    assert (fight.dice("Bran"), fight.bran.grip) == ([dice], "broken")


def test_one_who_keeps_their_feet_rolls_again_for_a_second_heavy_blow():
    answers = [*rolls(19, 9), "Aled skill Dai 19", "Dai skill Aled 9", "Bran damage Aled 16", "Dai damage Aled 15"]
    assert play_rounds([*answers, "Aled dex 1", "Aled dex 12"], dai={}).aled.prone


@pytest.mark.parametrize(("health", "dex", "conditions"), [(11, [], ["unconscious"]), (12, ["Bran dex 12"], ["prone"])])
def test_dex_is_not_asked_of_one_whom_loss_of_blood_is_about_to_fell(health, dex, conditions):
    fight = play_rounds([*rolls(9, 19), "Aled damage Bran 15", *dex], bran=being(health=health))
    assert fight.bran.conditions() == conditions


def test_natural_weapons_are_never_lost():
    assert play_rounds(rolls(20, 19), aled={"weapon": "natural"}).aled.grip == ""


def test_a_blow_that_armor_just_stops_leaves_no_wound():
    fight = play_rounds([*rolls(9, 19), "Aled damage Bran 10"])
    assert (fight.bran.wounds, fight.log[-1].kind) == ((), "turned")


def test_at_exactly_0_hit_points_they_are_dying():
    assert "dying" in play_rounds([*rolls(9, 19), "Aled damage Bran 20"], bran=being(health=10)).bran.conditions()


def test_a_wound_of_exactly_con_is_listed_as_major_and_only_the_players_sheets_are_kept():
    blows = [*rolls(9, 9), "Aled damage Bran 17", "Bran dex 1", "Bran damage Aled 20", "Aled dex 1"]
    fight = play_rounds(blows, aled=being(player=True) | {"con": 4, "siz": 14, "str": 16}).fight
    assert takeaways(fight)["Wounds to treat"] == ["Aled: 4 (Major)"]


def test_one_who_grapples_has_no_weapon_to_parry_with():
    answers = [does("Bran", "hold"), *rolls(9, 3), "Aled damage Bran 14"]
    assert play_rounds(answers, bran={"shield": 0}).bran.wounds == (4,)


def test_a_mace_gains_nothing_against_the_unarmored():
    assert play_rounds([*rolls(9, 19), "Aled damage Bran 5"], aled={"weapon": "mace"}, bran={"armor": 0}).dice(
        "Aled"
    ) == ["5d6"]


def test_a_weapons_own_dice_are_named_after_it():
    fight = play_rounds([*rolls(9, 19), "Aled damage Bran 6"], aled={"weapon": {"name": "Brand", "dice": 1}})
    assert fight.sums("Damage dice")[0].terms == {"for STR and SIZ": 5, "Brand": 1}


def test_only_a_sword_breaks_another_weapon_on_a_tie_and_only_on_a_tie():
    hafted, blows = {"weapon": "spear"}, ["Aled damage Bran 5", "Bran damage Aled 5"]
    assert play_rounds([*rolls(9, 9), *blows], aled=hafted, bran=hafted).aled.grip == ""
    assert play_rounds([*rolls(3, 9), blows[1]], aled=hafted).aled.grip == ""


def test_a_fumbled_dex_roll_after_a_plain_blow_is_only_a_fall():
    assert play_rounds([*rolls(9, 19), "Aled damage Bran 15", "Bran dex 20"]).bran.conditions() == ["prone"]


def test_no_check_is_earned_against_a_foe_who_is_ignored():
    answers = [does("Aled", "reckless", ignore=["Dai"]), *rolls(1, 1), "Aled damage Bran 5", "Bran damage Aled 5"]
    fight = play_rounds([*answers, "Dai skill Aled 19"], dai={"renown": "fearsome"})
    assert fight.aled.checks == ()


def test_a_reserve_arrives_in_its_round():
    late = [*rolls(19, 19), "Aled skill Dai 19", "Dai skill Aled 19"]
    assert play_rounds(rolls(19, 19), late, dai={"arrives": 2}).needs("Aled") == [15, 10, 10]
