"""A scenario may list a roll that the rules can do without. These are the ones that they cannot."""

import pytest

from tests.support.pendragon import RIDER, being, does, play_rounds, rolls
from tiltyard.errors import TiltyardError

WIN, HEAVY = rolls(9, 19), "Aled damage Bran 15"
STOUT = {"traits": [{"name": "Stout", "immune": ["unconscious"]}]}
AXE = {"weapon": "axe"}


@pytest.mark.parametrize(
    ("ask", "answers", "knights"),
    [
        ("dex", [*WIN, HEAVY], {}),
        ("dex", [*WIN, HEAVY], {"bran": being(health=12)}),
        ("dex", [*WIN, HEAVY], {"bran": STOUT | being(health=8)}),
        ("dex", [*WIN, HEAVY], {"aled": RIDER, "bran": RIDER | being(health=8)}),
        ("dex", [does("Aled", "bash"), *WIN, "Aled damage Bran 5"], {"bran": being("prone")}),
        ("shield", [*rolls(9, 3), "Aled damage Bran 12"], {"aled": AXE}),
        ("horsemanship", [does("Aled", "charge"), *rolls(20, 19)], {"aled": RIDER | {"skill": 10}, "bran": RIDER}),
        ("prudent", [does("Aled", "attack"), *rolls(19, 19)], {"aled": {"reckless": 16}}),
    ],
)
def test_the_roll_is_asked_for(ask, answers, knights):
    with pytest.raises(TiltyardError, match=f"“{ask}”.* has no answer"):
        play_rounds(answers, **knights)


def test_no_dex_is_asked_of_the_prone_and_no_shield_die_of_one_who_failed():
    assert play_rounds([*WIN, HEAVY], bran=being("prone")).bran.wounds == (5,)
    assert play_rounds([*WIN, "Aled damage Bran 12"], aled=AXE).bran.wounds == (2,)


def test_a_shields_die_that_is_listed_is_taken_and_is_a_d6():
    assert play_rounds([*rolls(9, 3), "Aled damage Bran 5", "Bran shield Aled 6"], aled=AXE).bran.wounds == ()
    with pytest.raises(TiltyardError, match="1d6 cannot roll 7"):
        play_rounds([*rolls(9, 3), "Aled damage Bran 12", "Bran shield Aled 7"], aled=AXE)


def test_horsemanship_that_is_listed_follows_any_fumbled_charge():
    answers = [does("Aled", "charge"), *rolls(20, 19), "Aled horsemanship 16", "Aled fall 2"]
    assert play_rounds(answers, aled={"mounted": True, "skill": 10, "horsemanship": 10}, bran=RIDER).aled.afoot


def test_a_prudent_roll_that_is_listed_turns_a_famous_reckless_attack_into_a_plain_one():
    assert play_rounds(["Aled prudent 2", *rolls(19, 19)], aled={"reckless": 16}).needs("Aled") == [4, 15]
    prudently = [does("Aled", "prudent"), "Aled prudent 2", *rolls(19, 9), "Bran damage Aled 14"]
    assert play_rounds(prudently, aled={"reckless": 16}).aled.health == 28
