import pytest

from tests.support.pendragon import RIDER, being, does, play_rounds, rolls
from tiltyard.errors import TiltyardError

CHARGE, HIT = does("Aled", "charge"), "Aled damage Bran 14"


def test_a_rider_has_the_height_and_horsemanship_caps_the_skill_first():
    fight = play_rounds(rolls(19, 19), aled=RIDER | {"horsemanship": 12})
    assert (fight.needs("Aled"), fight.needs("Bran")) == ([17], [10])


def test_a_two_handed_spear_cancels_a_riders_height():
    fight = play_rounds(rolls(19, 19), aled=RIDER, bran={"weapon": "two-handed spear"})
    assert (fight.needs("Aled"), fight.needs("Bran")) == ([15], [15])


@pytest.mark.parametrize(("weapon", "dice"), [("lance", "8d6"), ("spear", "8d6"), ("sword", "6d6")])
def test_a_charge_adds_5_and_deals_the_horses_damage_or_one_more_die(weapon, dice):
    fight = play_rounds([CHARGE, *rolls(9, 3), HIT], aled={"horse": {"damage": 8}, "weapon": weapon}, bran=RIDER)
    assert (fight.needs("Aled"), fight.dice("Aled"), fight.aled.grip) == ([20], [dice], "")


@pytest.mark.parametrize(("weapon", "grip"), [("lance", "broken"), ("mace", "broken"), ("sword", "")])
def test_a_chargers_partial_success_breaks_a_hafted_weapon(weapon, grip):
    fight = play_rounds([CHARGE, *rolls(3, 9), "Bran damage Aled 14"], aled=RIDER | {"weapon": weapon}, bran=RIDER)
    assert fight.aled.grip == grip


def test_two_lances_break_on_a_tied_charge():
    answers = [CHARGE, does("Bran", "charge"), *rolls(9, 9), HIT, "Bran damage Aled 14"]
    fight = play_rounds(answers, aled=RIDER, bran=RIDER)
    assert (fight.aled.grip, fight.bran.grip) == ("broken", "broken")


@pytest.mark.parametrize(
    ("die", "fall", "unhorsed"), [(10, [], False), (9, ["1d6"], False), (11, ["2d6"], True), (20, ["3d6"], True)]
)
def test_a_fumbled_charge_breaks_the_lance_and_calls_for_horsemanship(die, fall, unhorsed):
    answers = [CHARGE, *rolls(20, 19), f"Aled horsemanship {die}", *["Aled fall 5"] * len(fall)]
    fight = play_rounds(answers, aled=RIDER | {"horsemanship": 10}, bran=RIDER)
    assert [each.die for each in fight.sums("Aled, fall")] == fall
    assert (fight.aled.grip, fight.aled.afoot, fight.aled.health) == ("broken", unhorsed, 28 - 5 * len(fall))


def test_a_rider_who_fails_dex_falls_for_a_die_and_drops_the_weapon():
    fight = play_rounds([*rolls(9, 3), "Aled damage Bran 16", "Bran dex 12", "Bran fall 4"], aled=RIDER, bran=RIDER)
    assert (fight.bran.health, fight.bran.conditions()) == (24, ["prone", "disarmed"])


def test_a_set_spear_deals_the_chargers_own_damage():
    answers = [CHARGE, does("Bran", "set-spear"), *rolls(1, 9), "Bran damage Aled 14"]
    fight = play_rounds(answers, aled=RIDER | {"horse": {"damage": 8}}, bran={"weapon": "spear"})
    assert fight.dice("Bran") == ["8d6"]


def test_a_spear_set_against_no_charge_is_a_plain_attack():
    fight = play_rounds(
        [does("Bran", "set-spear"), *rolls(1, 9), "Bran damage Aled 14"], aled=RIDER, bran={"weapon": "spear"}
    )
    assert fight.dice("Bran") == ["5d6"]


def test_control_mount_succeeds_and_the_rider_goes_on_to_attack():
    fight = play_rounds([does("Aled", "control-mount"), "Aled horsemanship 3", *rolls(9, 19), HIT], aled=RIDER)
    assert fight.bran.health == 24


def test_failing_to_control_an_unruly_horse_loses_the_action():
    fight = play_rounds(["Aled horsemanship 16", *rolls(9, 19)], aled=RIDER | being(unruly=True))
    assert (fight.bran.health, fight.aled.unruly) == (28, True)


def test_fumbling_control_mount_throws_the_rider():
    fight = play_rounds(["Aled horsemanship 20", *rolls(19, 1), "Bran damage Aled 5", "Aled fall 3"],
                 aled={"horse": {"skittish": True}})  # fmt: skip
    assert (fight.aled.health, fight.aled.conditions()) == (25, ["prone", "disarmed"])


def test_mounting_and_dismounting_take_the_action():
    assert play_rounds([does("Aled", "dismount"), *rolls(9, 19)], aled=RIDER).aled.afoot
    assert play_rounds([does("Aled", "mount"), *rolls(9, 19)], aled={"horse": {}, "mounted": False}).aled.mount


@pytest.mark.parametrize("weapon", ["lance", "sword"])
def test_a_tied_charge_deals_the_riders_own_damage(weapon):
    answers = [does("Aled", "charge"), *rolls(9, 9), "Aled damage Bran 10", "Bran damage Aled 10"]
    assert play_rounds(answers, aled=RIDER | {"weapon": weapon}, bran=RIDER).dice("Aled") == ["5d6"]


def test_a_rider_over_someone_prone_has_the_height_only_once():
    fight = play_rounds([*rolls(1, 19), HIT], aled=RIDER, bran=being("prone"))
    assert (fight.needs("Aled"), fight.needs("Bran")) == ([20], [10])


def test_an_unruly_horse_once_controlled_needs_no_more_rolls():
    rider = RIDER | being(unruly=True) | {"skill": 10, "horsemanship": 10}
    assert not play_rounds(["Aled horsemanship 3", *rolls(19, 19)], rolls(19, 19), aled=rider).aled.unruly


def test_a_controlled_horse_carries_out_the_charge():
    answers = [CHARGE, "Aled horsemanship 3", *rolls(9, 19), HIT]
    assert play_rounds(answers, aled=RIDER | being(unruly=True), bran=RIDER).dice("Aled") == ["6d6"]


def test_with_no_foe_left_an_unruly_horse_calls_for_no_roll():
    assert play_rounds([], aled=RIDER | being(unruly=True), bran=being("dead")).needs("Aled") == []


@pytest.mark.parametrize(("do", "weapon", "grip"), [("charge", "sword", "dropped"), ("attack", "lance", "broken")])
def test_only_a_fumbled_charge_with_a_lance_calls_for_horsemanship(do, weapon, grip):
    fight = play_rounds([does("Aled", do), *rolls(20, 19)], aled=RIDER | {"weapon": weapon, "skill": 10}, bran=RIDER)
    assert (fight.aled.grip, fight.aled.afoot) == (grip, False)


def test_a_chargers_lance_is_whole_after_a_plain_failure():
    answers = [CHARGE, *rolls(19, 9), "Bran damage Aled 14"]
    assert play_rounds(answers, aled=RIDER | {"skill": 10}, bran=RIDER).aled.grip == ""


def test_a_rider_evades_with_the_horses_move():
    assert play_rounds([does("Aled", "evade"), *rolls(9, 3)], aled=RIDER, bran=RIDER).needs("Aled") == [16]


def test_a_rider_who_is_about_to_pass_out_still_rolls_to_keep_the_saddle():
    fight = play_rounds([*rolls(9, 19), "Aled damage Bran 24", "Bran dex 1"], aled=RIDER, bran=RIDER)
    assert fight.bran.conditions() == ["unconscious", "major-wound", "mounted"]


def test_there_is_no_charge_in_a_cramped_scene():
    with pytest.raises(TiltyardError, match="no room"):
        play_rounds([CHARGE], aled=RIDER, top={"cramped": True})


def test_horsemanship_caps_nothing_on_foot_and_never_raises_a_skill():
    assert play_rounds(rolls(19, 19), aled={"horsemanship": 5}).needs("Aled") == [15]
    assert play_rounds(rolls(19, 19), aled=RIDER | {"horsemanship": 18}, bran=RIDER).needs("Aled") == [15]
    weakness = [does("Aled", "target-weakness"), *rolls(19, 19)]
    assert play_rounds(weakness, aled={"horsemanship": 5}).needs("Aled") == [10]


@pytest.mark.parametrize("weapon", ["spear", "two-handed sword"])
def test_no_other_weapon_than_a_two_handed_spear_cancels_a_riders_height(weapon):
    assert play_rounds(rolls(19, 19), aled=RIDER | {"skill": 10}, bran={"weapon": weapon}).needs("Aled") == [15]


def test_a_rider_who_is_thrown_lies_there_for_the_round_even_in_light_armor():
    answers = ["Aled horsemanship 20", *rolls(19, 1), "Bran damage Aled 5", "Aled fall 3"]
    assert play_rounds(answers, aled={"horse": {"skittish": True}, "armor": 5}).aled.prone


def test_one_who_is_knocked_down_does_not_mount():
    answers = [does("Aled", "mount"), *rolls(19, 9), "Bran damage Aled 15", "Aled dex 12"]
    assert play_rounds(answers, aled={"horse": {}, "mounted": False}).aled.conditions() == ["prone"]


def test_a_famous_rider_who_controls_the_horse_attacks_in_their_own_style():
    answers = [does("Aled", "control-mount"), "Aled horsemanship 3", *rolls(19, 19)]
    assert play_rounds(answers, aled=RIDER | {"skill": 10, "reckless": 16}, bran=RIDER).needs("Aled") == [10, 15]


def test_a_chargers_sword_survives_a_tie():
    answers = [CHARGE, *rolls(9, 9), HIT, "Bran damage Aled 14"]
    assert play_rounds(answers, aled={"mounted": True}, bran=RIDER).aled.grip == ""


@pytest.mark.parametrize("name", ["Sword", "Charge", "Two-handed", "Critical", "Mace against mail", "for STR and SIZ"])
def test_a_weapons_dice_do_not_depend_on_its_name(name):
    weapon = {"name": name, "family": "sword", "dice": 1}
    fight = play_rounds([CHARGE, *rolls(9, 3), HIT], aled={"horse": {"damage": 8}, "weapon": weapon}, bran=RIDER)
    assert fight.dice("Aled") == ["7d6"]
