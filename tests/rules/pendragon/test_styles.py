import pytest

from tests.support.pendragon import SYSTEM, does, play_rounds, rolls, scenario
from tiltyard.errors import TiltyardError
from tiltyard.services.fight.scenarios import play

HIT, TRADE = "Aled damage Bran 14", ["Aled damage Bran 14", "Bran damage Aled 14"]
STRONG = {"str": 16}


def test_defend_adds_10_and_deals_no_damage():
    fight = play_rounds([does("Aled", "defend"), *rolls(9, 12)])
    assert (fight.needs("Aled"), fight.health) == ([25], (28, 28))


def test_defend_deals_no_damage_on_a_tie_either():
    assert play_rounds([does("Aled", "defend"), *rolls(7, 12), "Bran damage Aled 14"]).dice("Aled") == []


@pytest.mark.parametrize(("aled", "bran", "dice"), [(14, 9, "6d6"), (3, 16, "5d6"), (5, 16, "6d6"), (20, 9, "11d6")])
def test_a_reckless_attack_gains_dice_for_a_clear_lead(aled, bran, dice):
    assert play_rounds([does("Aled", "reckless"), *rolls(aled, bran), HIT]).dice("Aled") == [dice]


def test_a_narrow_reckless_lead_is_a_tie_with_parries_but_no_shields():
    assert play_rounds([does("Aled", "reckless"), *rolls(13, 9), *TRADE]).health == (27, 27)


def test_a_reckless_attacker_who_is_narrowly_behind_just_loses():
    assert play_rounds([does("Aled", "reckless"), *rolls(8, 9), "Bran damage Aled 14"]).health == (27, 28)


@pytest.mark.parametrize(("bran", "dice"), [(7, "4d6"), (6, "5d6")])
def test_a_prudent_win_by_5_or_less_loses_a_die(bran, dice):
    assert play_rounds([does("Aled", "prudent"), *rolls(12, bran), HIT]).dice("Aled") == [dice]


def test_prudence_is_6_more_armor_even_on_a_failure_and_steadies_dex():
    fight = play_rounds([does("Aled", "prudent"), *rolls(17, 9), "Bran damage Aled 20", "Aled dex 15"])
    assert (fight.aled.health, fight.aled.prone) == (24, False)


def test_prudence_steadies_the_foe_too():
    assert not play_rounds([does("Aled", "prudent"), *rolls(12, 1), "Aled damage Bran 20", "Bran dex 15"]).bran.prone


@pytest.mark.parametrize(("die", "dice"), [(8, "5d6"), (9, "9d6"), (10, "9d6"), (11, "9d6")])
def test_target_weakness_at_15_is_critical_from_9_to_11(die, dice):
    assert play_rounds([does("Aled", "target-weakness"), *rolls(die, 16), HIT]).dice("Aled") == [dice]


def test_target_weakness_at_15_fails_on_12():
    assert play_rounds([does("Aled", "target-weakness"), *rolls(12, 16)]).health == (28, 28)


@pytest.mark.parametrize(
    ("do", "aled", "why"),
    [
        ("target-weakness", {"skill": 14}, "skill of 15"), ("bash", {"siz": 11}, "SIZ"), ("bind", {}, "STR"),
        ("charge", {}, "not mounted"), ("dodge", {"mounted": True}, "is mounted"), ("set-spear", {}, "no spear"),
        ("call-squire", {}, "no squire"), ("prudent", {"reckless": 21}, "Exalted"), ("lunge", {}, "unknown action"),
    ],
)  # fmt: skip
def test_an_action_that_is_not_open_says_why(do, aled, why):
    with pytest.raises(TiltyardError, match=why):
        play_rounds([does("Aled", do)], aled=aled)


@pytest.mark.parametrize(("dex", "conditions"), [(5, []), (18, ["prone"]), (19, ["prone", "disarmed"])])
def test_a_bash_loses_a_die_and_forces_dex_with_a_wider_fumble(dex, conditions):
    fight = play_rounds([does("Aled", "bash"), *rolls(9, 3), "Aled damage Bran 4", f"Bran dex {dex}"])
    assert (fight.dice("Aled"), fight.bran.conditions()) == (["4d6"], conditions)


def test_a_bash_loses_ties():
    assert play_rounds([does("Aled", "bash"), *rolls(9, 9), "Bran damage Aled 14"]).says("Bran beats Aled")


@pytest.mark.parametrize(
    ("aled", "bran", "grips"), [(9, 4, ("", "dropped")), (9, 5, ("", "")), (18, 5, ("dropped", ""))]
)
def test_a_bind_replaces_a_ties_damage_and_a_lead_of_5_disarms(aled, bran, grips):
    bind = {"who": "Aled", "ask": "bind", "do": "bind"}
    fight = play_rounds([*rolls(8, 8), bind, f"Aled str {aled}", f"Bran str {bran}"], aled=STRONG)
    assert (fight.aled.grip, fight.bran.grip) == grips


def test_a_bind_is_not_taken_unless_it_is_asked_for():
    assert play_rounds([*rolls(8, 8), *TRADE], aled=STRONG).dice("Aled") == ["5d6"]
    assert play_rounds([does("Aled", "bind"), *rolls(8, 8), "Aled str 2", "Bran str 2"], aled=STRONG).says(
        "strain in a Bind"
    )


@pytest.mark.parametrize("reckless", [16, 21])
def test_the_famous_and_exalted_attack_in_their_own_way(reckless):
    assert play_rounds([*rolls(1, 19), HIT], aled={"reckless": reckless}).needs("Aled") == [20]


@pytest.mark.parametrize(("die", "value"), [(4, 15), (5, 20)])
def test_the_famously_reckless_attack_otherwise_only_on_a_prudent_roll(die, value):
    fight = play_rounds([does("Aled", "attack"), f"Aled prudent {die}", *rolls(1, 19), HIT], aled={"reckless": 16})
    assert fight.needs("Aled") == [4, value]


def test_the_exalted_get_no_roll():
    fight = play_rounds([does("Aled", "attack"), *rolls(1, 19), HIT], aled={"prudent": 22})
    assert fight.says("cannot help being prudent")


@pytest.mark.parametrize(
    ("do", "die", "bran", "checks"),
    [
        ("attack", 15, {}, []), ("attack", 15, {"renown": "notable"}, ["Aled: Sword"]),
        ("reckless", 9, {"renown": "notable"}, []),
        ("reckless", 20, {"renown": "fearsome"}, ["Aled: Sword and Reckless"]),
        ("prudent", 9, {}, ["Aled: Prudent"]), ("prudent", 9, {"renown": "notable"}, []),
        ("prudent", 9, {"renown": "notable", "skill": 14}, ["Aled: Prudent"]),
    ],
)  # fmt: skip
def test_experience_checks_are_listed_after_the_fight(do, die, bran, checks):
    fight = play_rounds([does("Aled", do), *rolls(die, 19), HIT], bran=bran).fight
    assert SYSTEM.combat.takeaways(fight)["Experience checks"] == checks


def test_a_table_can_change_a_constant():
    assert play_rounds([does("Aled", "defend"), *rolls(1, 19)], top={"options": {"defend": 3}}).needs("Aled") == [18]


def test_a_bash_loses_a_tie_to_whoever_picked_the_fight_too():
    assert play_rounds([does("Bran", "bash"), *rolls(8, 8), HIT], bran={"armor": 0}).health == (28, 20)


def test_two_bashes_that_tie_both_lose():
    assert play_rounds([does("Aled", "bash"), does("Bran", "bash"), *rolls(8, 8)]).health == (28, 28)


def test_a_siz_of_12_is_enough_to_bash():
    assert play_rounds([does("Aled", "bash"), *rolls(19, 19)], aled={"siz": 12}).says("declares Bash")


def test_a_trait_of_20_is_famous_and_not_yet_exalted():
    fight = play_rounds([does("Aled", "attack"), "Aled prudent 3", *rolls(19, 19)], aled={"reckless": 20, "prudent": 5})
    assert fight.needs("Aled") == [5, 15]


def test_defend_holds_against_every_opponent():
    both = [*rolls(19, 19), "Aled skill Dai 19", "Dai skill Aled 19"]
    assert play_rounds([does("Aled", "defend"), *both], dai={}).needs("Aled") == [20, 20]


@pytest.mark.parametrize(
    ("aled", "bran"),
    [({"str": 14}, {}), ({"str": 15, "weapon": "natural"}, {}), ({"str": 15}, {"weapon": "natural"})],
    ids=["too weak", "with claws", "against claws"],
)
def test_a_bind_takes_str_15_and_two_weapons(aled, bran):
    bind = {"who": "Aled", "ask": "bind", "do": "bind"}
    assert (
        play_rounds([bind, *rolls(9, 9), "Aled str Bran 9", "Bran str Aled 3"], aled={"str": 15}).bran.grip == "dropped"
    )
    tie = [bind, *rolls(9, 9), "Aled damage Bran 5", "Bran damage Aled 5"]
    assert len(play(scenario(tie, aled=aled, bran=bran)).unused) == 1


def test_a_bash_is_fumbled_on_19_whatever_the_dex():
    answers = [does("Aled", "bash"), *rolls(9, 19), "Aled damage Bran 5", "Bran dex 19"]
    assert play_rounds(answers, bran={"dex": 20}).bran.conditions() == ["prone", "disarmed"]


def test_a_reckless_lead_of_1_is_a_tie_but_against_a_failure_a_win_whoever_picked_the_fight():
    blows = ["Aled damage Bran 5", "Bran damage Aled 5"]
    assert play_rounds([does("Aled", "reckless"), *rolls(4, 3), *blows]).dice("Bran") == ["5d6"]
    assert play_rounds([does("Bran", "reckless"), *rolls(19, 2), blows[1]]).dice("Bran") == ["5d6"]


def test_a_fearsome_foe_earns_no_check_for_a_plain_attack_or_a_critical_evade():
    fearsome = {"renown": "fearsome"}
    assert play_rounds(rolls(19, 19), bran=fearsome).aled.checks == ()
    assert play_rounds([does("Aled", "evade"), *rolls(18, 19)], bran=fearsome).aled.checks == ()
