"""A skill for each weapon, drawing after the charge, blows at horses, shots, yielding, and the Reckless critical."""

import pytest

from tests.support.pendragon import RIDER, being, does, play_rounds, rolls
from tiltyard.errors import TiltyardError

MISSES = rolls(19, 19)
LANCER = RIDER | {"weapons": ["sword"], "lance_skill": 12, "sword_skill": 14}
SHOT = [does("Aled", "shoot", target="Bran"), does("Bran", "wait")]


@pytest.mark.parametrize(("weapon", "needs"), [("sword", 17), ("axe", 9), ("mace", 9), ("spear", 15)])
def test_each_kind_of_weapon_has_its_skill_and_the_rest_use_the_one_skill(weapon, needs):
    assert play_rounds(MISSES, aled={"weapon": weapon, "sword_skill": 17, "hafted_skill": 9}).needs("Aled") == [needs]


@pytest.mark.parametrize(("top", "weapon", "needs"), [({"defaults": "app"}, "sword", 14), ({}, "lance", 12)])
def test_a_rider_draws_after_the_charge_at_no_cost_but_in_a_scenario_only_if_it_asks(top, weapon, needs):
    second = [*rolls(9, 19), "Aled damage Bran 12"]
    played = play_rounds([does("Aled", "charge"), *MISSES], second, aled=LANCER, bran={"mounted": True}, top=top)
    assert (played.aled.weapon.family, played.needs("Aled"), played.bran.health) == (weapon, [17, needs], 26)


def test_a_broken_lance_costs_no_round_either():
    played = play_rounds(
        MISSES, aled=LANCER | {"now": {"grip": "broken"}}, bran={"mounted": True}, top={"defaults": "app"}
    )
    assert played.says("Aled draws their sword.")


@pytest.mark.parametrize(("damage", "before", "falls"), [(16, 0, False), (17, 0, True), (10, 30, True)])
def test_a_horse_is_struck_and_falls_at_a_wound_of_its_con_or_from_loss_of_blood(damage, before, falls):
    answers = [does("Aled", "strike-horse"), "Aled skill Bran 9", "Bran skill Aled 2", f"Aled damage Bran {damage}"]
    played = play_rounds([*answers, *["Bran fall 3"] * falls], bran={"mounted": True, "now": {"horse_harm": before}})
    bran = played.bran
    assert (bran.horse_harm, bran.horse_down, bran.prone, bran.health) == (
        before + damage - 5,
        falls,
        falls,
        28 - 3 * falls,
    )


@pytest.mark.parametrize(
    ("do", "aled", "why"),
    [
        ("strike-horse", {}, "Bran is not mounted"),
        ("mount", {"mounted": True, "now": {"horse_down": True}}, "has no horse"),
        ("shoot", {}, "no bow or javelin"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(do, aled, why):
    with pytest.raises(TiltyardError, match=why):
        play_rounds([does("Aled", do)], aled=aled)


@pytest.mark.parametrize(("die", "dice"), [(9, "3d6"), (15, "7d6")])
def test_a_bow_shoots_unopposed_and_no_shield_counts(die, dice):
    played = play_rounds([*SHOT, f"Aled skill Bran {die}", "Aled damage Bran 14"], aled={"weapon": "bow"})
    assert (played.bran.health, list(map(str, played.dice("Aled")))) == (24, [dice])


def test_a_javelin_is_gone_hit_or_miss_and_the_next_weapon_comes_to_hand():
    played = play_rounds([*SHOT, "Aled skill Bran 19"], aled={"weapon": "javelin", "weapons": ["sword"]})
    assert (played.aled.weapon.family, played.aled.left_behind) == ("sword", {"1": "thrown"})


def test_an_archer_who_is_reached_brawls_and_cannot_shoot_again():
    archer = {"weapon": "bow", "brawling": 7}
    first = [does("Aled", "shoot"), "Aled skill Bran 19", *MISSES]
    assert play_rounds(first, aled=archer).needs("Aled") == [15, 7]
    with pytest.raises(TiltyardError, match="is engaged"):
        play_rounds(first, [does("Aled", "shoot")], aled=archer)


@pytest.mark.parametrize("wins", [False, True])
def test_a_house_rule_says_whether_a_reckless_critical_needs_a_clear_lead(wins):
    answers = [does("Aled", "reckless"), *rolls(20, 17), "Aled damage Bran 12", *["Bran damage Aled 10"] * (not wins)]
    played = play_rounds(answers, bran={"skill": 18}, top={"options": {"reckless_critical": wins}})
    assert (played.says("Aled beats Bran"), played.says("tie")) == (wins, not wins)


@pytest.mark.parametrize(("takes_prisoners", "fate"), [(False, "surrendered"), (True, "captured")])
def test_whoever_yields_is_struck_no_more(takes_prisoners, fate):
    sides = {"sides": {"b": {"takes_prisoners": takes_prisoners}}}
    assert play_rounds([does("Aled", "yield")], aled=being("prone"), top=sides).aled.fate == fate


def test_the_log_says_whose_the_partial_success_is():
    played = play_rounds([*rolls(12, 6), "Aled damage Bran 14"])
    assert played.says("Aled beats Bran: 12 against 6, with a partial success for Bran.")
