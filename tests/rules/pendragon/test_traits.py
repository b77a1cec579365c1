import pytest

from tests.support.pendragon import RIDER, being, does, play_rounds, rolls

MISS, WIN = rolls(19, 19), rolls(9, 19)


def gifted(amount=1, uses=None, **effect):
    limit = {"uses": uses} if uses else {}
    return {"traits": [{"name": "Gift", "effects": [{"amount": amount, **effect}], **limit}]}


def immune(to):
    return {"traits": [{"name": "Stout", "immune": [to]}]}


def once(who, on, amount):
    return {"edit": "modifier", "who": who, "on": on, "amount": amount, "name": "Luck"}


@pytest.mark.parametrize(
    ("when", "aled", "bran", "holds"),
    [
        ("mounted", RIDER, RIDER, True),
        ("mounted", {}, {}, False),
        ("afoot", {}, {}, True),
        ("afoot", RIDER, RIDER, False),
        ("charging", RIDER, RIDER, False),
        ("wounded", being(health=14), {}, True),
        ("wounded", being(health=15), {}, False),
        ("foe-mounted", {}, RIDER, True),
        ("foe-mounted", {}, {}, False),
        ("foe-prone", {}, being("prone"), True),
        ("foe-prone", {}, {}, False),
        ("foe-notable", {}, {"renown": "notable"}, True),
        ("foe-notable", {}, {}, False),
    ],
)
def test_a_trait_counts_only_in_its_circumstance(when, aled, bran, holds):
    fight = play_rounds(MISS, aled=aled | gifted(when=when) | {"skill": 5}, bran=bran | {"skill": 5})
    assert ("Gift" in fight.sums("Aled needs")[0].terms) == holds


@pytest.mark.parametrize("when", ["foe-mounted", "foe-prone", "foe-notable"])
def test_a_trait_against_a_kind_of_foe_adds_nothing_to_a_roll_against_nobody(when):
    aled = gifted(on="rolls", when=when) | {"squire": 14}
    assert play_rounds([does("Aled", "call-squire"), "Aled squire 19", *MISS], aled=aled).needs("Aled") == [14, 15]


def test_a_trait_for_every_d20_leaves_damage_alone():
    assert play_rounds([*WIN, "Aled damage Bran 12"], aled=gifted(on="rolls")).bran.wounds == (2,)


def test_a_limited_trait_changes_damage_or_protection_until_it_is_used_up():
    blow = [*WIN, "Aled damage Bran 12"]
    assert play_rounds(blow, blow, aled=gifted(on="damage", uses=1)).bran.wounds == (3, 2)
    assert play_rounds(blow, blow, bran=gifted(on="protection", uses=1)).bran.wounds == (1, 2)


def test_a_one_off_modifier_goes_on_the_first_of_two_rolls_made_together():
    answers = [once("Aled", "skill", 2), *MISS, "Aled skill Dai 19", "Dai skill Aled 19"]
    assert play_rounds(answers, dai={}).needs("Aled") == [12, 10]


def test_a_one_off_modifier_on_a_shield_or_a_fall_is_spent_by_it():
    axe = [once("Bran", "shield", -6), *rolls(9, 3), "Aled damage Bran 12", "Bran shield Aled 1"]
    bran = play_rounds(axe, aled={"weapon": "axe"}).bran
    assert (bran.wounds, bran.modifiers) == ((2,), ())
    thrown = [once("Aled", "fall", -6), "Aled horsemanship 20", *rolls(19, 1), "Bran damage Aled 5", "Aled fall 3"]
    aled = play_rounds(thrown, aled=RIDER | being(unruly=True)).aled
    assert (aled.health, aled.wounds, aled.modifiers) == (28, (), ())


@pytest.mark.parametrize("damage", [15, 29])
def test_nothing_knocks_down_one_who_is_immune_to_it(damage):
    assert not play_rounds([*WIN, f"Aled damage Bran {damage}"], bran=immune("knockdown") | {"armor": 25}).bran.prone


def test_one_who_takes_no_major_wounds_fights_on_after_a_wound_of_con():
    bran = play_rounds([*WIN, "Aled damage Bran 24", "Bran dex 1"], bran=immune("major-wound")).bran
    assert (bran.health, bran.conditions()) == (14, [])


def test_one_who_never_falls_unconscious_fights_on_until_dying():
    def after(health, *dex):
        return play_rounds([*WIN, "Aled damage Bran 15", *dex], bran=immune("unconscious") | being(health=health)).bran

    assert (after(6, "Bran dex 1").standing, after(5, "Bran dex 1").standing) == (True, False)


def test_a_weapons_trait_leaves_with_it_and_comes_back_with_it():
    aled = {"weapon": {"name": "Heirloom"} | gifted(2), "brawling": 8}
    assert play_rounds(rolls(20, 19), [does("Aled", "rearm"), *MISS], MISS, aled=aled).needs("Aled") == [17, 8, 17]


def test_a_horses_trait_is_left_behind_with_the_horse():
    aled = {"horse": gifted(2), "skill": 5}
    assert play_rounds([does("Aled", "dismount"), *MISS], MISS, aled=aled).needs("Aled") == [12, 5]


def test_a_reminder_is_given_in_its_round():
    aled = {"traits": [{"name": "Vow", "reminder": "He turns for home.", "at_round": 2}]}
    assert [play_rounds(*[MISS] * rounds, aled=aled).says("turns for home") for rounds in (1, 2)] == [False, True]


def test_dropping_a_weapon_does_not_refill_its_limited_trait():
    aled = {"weapon": {"name": "Heirloom"} | gifted(2, uses=1)}
    assert play_rounds(rolls(20, 19), [does("Aled", "rearm"), *MISS], MISS, aled=aled).needs("Aled") == [17, 15, 15]


def test_a_weapon_that_a_squire_brings_has_its_trait():
    aled = {"weapon": {"name": "Heirloom"} | gifted(2), "squire": 14} | being("disarmed")
    assert play_rounds([does("Aled", "call-squire"), "Aled squire 14", *MISS], aled=aled).needs("Aled") == [14, 17]


def test_a_horses_trait_is_lost_in_a_fall_from_it():
    thrown = ["Aled horsemanship 20", *rolls(19, 1), "Bran damage Aled 5", "Aled fall 3"]
    aled = {"horse": gifted(2) | {"skittish": True}, "weapon": "natural"}
    assert play_rounds(thrown, aled=aled).needs("Aled") == [15, 10]
