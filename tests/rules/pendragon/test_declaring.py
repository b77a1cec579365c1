import pytest

from tests.support.pendragon import RIDER, being, does, play_rounds, rolls, scenario
from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.table import AutoTable
from tiltyard.rules.pendragon.play.actions import Action
from tiltyard.rules.pendragon.play.d20 import roll_attempts
from tiltyard.rules.pendragon.play.declaring import Declaration
from tiltyard.rules.pendragon.play.pairing import combat_roll
from tiltyard.services.fight.scenarios import set_up

MISS = rolls(19, 19)
DAI_MISSES = ["Aled skill Dai 19", "Dai skill Aled 19"]
HELD = being(held_by="Bran")


def declaration(**knights):
    battle = set_up(scenario(**knights))
    return Declaration(battle, battle.find("Aled"), battle.foes_of(battle.find("Aled")))


def offered(do, **knights):
    return [each for each in declaration(**knights).options() if each.answer.do == do]


@pytest.mark.parametrize(
    ("action", "aled", "why"),
    [
        (Action("sing"), {}, "sing"),
        (Action("attack", "Cai"), {}, "not an enemy"),
        (Action("attack", ignore=("Bran",)), {}, "cannot ignore Bran"),
        (Action("attack", "Dai", ("Dai",)), {}, "cannot ignore Dai"),
        (Action("attack", ignore=("Nobody",)), {}, "cannot ignore"),
        (Action("attack", "Dai"), HELD, "not an enemy"),
        (Action("evade"), HELD, "is held"),
        (Action("prudent"), {"reckless": 21}, "Exalted"),
        (Action("charge"), {}, "not mounted"),
        (Action("dodge"), RIDER, "is mounted"),
        (Action("set-spear"), {}, "no spear"),
        (Action("set-spear"), being("disarmed") | {"weapon": "spear"}, "no spear"),
        (Action("set-spear"), being("prone") | {"weapon": "spear"}, "on the ground"),
        (Action("mount"), {}, "no horse"),
        (Action("get-up"), {}, "not on the ground"),
        (Action("get-up"), being("prone", "major-wound"), "Major Wound"),
        (Action("rearm"), RIDER | being("disarmed"), "no other weapon"),
        (Action("rearm", weapon="axe"), {"weapons": ["dagger"]}, "axe"),
        (Action("call-squire"), {}, "no squire"),
    ],
)
def test_a_declaration_that_breaks_a_rule_is_refused_with_the_rule(action, aled, why):
    assert why in declaration(aled=aled, cai={}, dai={}).problem(action)


@pytest.mark.parametrize(
    ("action", "aled"),
    [
        (Action("attack", "Dai", ("Bran",)), {}),
        (Action("attack", ignore=("Dai",)), {}),
        (Action("defend"), {"reckless": 21}),
        (Action("hold"), {"reckless": 21}),
        (Action("flee"), {}),
        (Action("bind"), {"str": 15}),
    ],
)
def test_a_declaration_within_the_rules_is_taken(action, aled):
    assert declaration(aled=aled, dai={}).problem(action) == ""


def test_each_foe_can_be_attacked_and_with_several_attacked_alone():
    assert [each.answer for each in offered("attack")] == [Action("attack", "Bran")]
    assert [(each.target, each.answer.ignore) for each in offered("attack", dai={})] == [
        ("Bran", ()), ("Dai", ()), ("Bran", ("Dai",)), ("Dai", ("Bran",)),
    ]  # fmt: skip


def test_riders_actions_are_offered_to_those_with_a_horse_and_a_bind_only_on_a_tie():
    assert [len(offered("charge", aled=aled)) for aled in ({}, RIDER)] == [0, 1]
    assert offered("bind", aled={"str": 15}) == []


def test_an_action_that_is_not_open_is_shown_with_its_cause():
    assert [each.problem for each in offered("get-up") + offered("evade")] == ["Aled is not on the ground", ""]


def test_each_spare_is_offered_and_the_one_named_is_drawn():
    aled = {"weapons": ["dagger", "mace"]}
    assert [each.answer.weapon for each in offered("rearm", aled=aled)] == ["dagger", "mace"]
    assert play_rounds([does("Aled", "rearm", weapon="mace"), *MISS], aled=aled).aled.weapon.name == "mace"


def test_a_broken_weapon_is_never_taken_up_again():
    rearm = [does("Aled", "rearm"), *MISS]
    with pytest.raises(TiltyardError, match="no other weapon"):
        play_rounds(rolls(20, 19), rearm, rearm, aled={"weapon": "axe", "weapons": ["dagger"]})


@pytest.mark.parametrize(
    ("do", "aled", "warned"),
    [
        ("attack", {"reckless": 16}, True),
        ("attack", {}, False),
        ("reckless", {"reckless": 16}, False),
        ("defend", {"reckless": 16}, False),
        ("attack", {"reckless": 16} | HELD, False),
    ],
)
def test_the_famous_are_warned_of_the_roll_that_another_attack_takes(do, aled, warned):
    assert (offered(do, aled=aled)[0].hint == "Needs a Prudent roll.") == warned


def test_the_famous_roll_nothing_to_defend_or_to_struggle():
    assert play_rounds([does("Aled", "defend"), *MISS], aled={"reckless": 16}).needs("Aled") == [25]
    assert play_rounds(MISS, aled={"reckless": 16, "brawling": 8} | HELD).needs("Aled") == [8]


def test_an_action_with_no_target_keeps_the_foe_whom_they_had():
    first = [does("Aled", "attack", target="Dai"), *MISS, *DAI_MISSES]
    assert play_rounds(first, [does("Aled", "wait"), *MISS, *DAI_MISSES], dai={}).aled.target == "Dai"
    assert play_rounds(first, [*MISS, *DAI_MISSES], dai={}).aled.target == "Bran"


def test_picking_a_foe_gives_away_the_hidden():
    assert not play_rounds(MISS, aled=being(hidden=True)).aled.hidden


def test_evading_holds_against_every_attacker_and_must_beat_them_all():
    def evade(against_dai):
        answers = [does("Aled", "evade"), *rolls(9, 3), f"Aled skill Dai {against_dai}", "Dai skill Aled 19"]
        return play_rounds(answers, dai={})

    assert (evade(9).needs("Aled"), evade(9).aled.away, evade(19).aled.away) == ([13, 13], True, False)


def test_an_action_aimed_at_one_foe_is_a_plain_attack_against_the_rest():
    assert play_rounds([does("Aled", "target-weakness"), *MISS, *DAI_MISSES], dai={}).needs("Aled") == [5, 10]


def test_a_spear_is_set_only_against_a_charge_at_its_bearer():
    answers = [does("Bran", "charge", target="Cai"), does("Aled", "set-spear"), does("Cai", "wait"), *rolls(9, 1)]
    answers += ["Bran skill Cai 1", "Cai skill Bran 2", "Aled damage Bran 5"]
    assert play_rounds(answers, aled={"weapon": "spear"}, bran=RIDER, cai={}).dice("Aled") == ["5d6"]


@pytest.mark.parametrize(
    ("do", "skill", "goal"),
    [
        ("attack", 0, "Sword 0: cannot succeed"),
        ("attack", 1, "Sword 1 or less"),
        ("attack", 20, "Sword 20 or less"),
        ("attack", 23, "Sword 23: the die gains 3"),
        ("target-weakness", 15, "Sword 10: critical on 9–11"),
    ],
)
def test_a_roll_says_what_it_needs(do, skill, goal):
    assert first_roll(do, skill).goal == goal


def first_roll(do, skill):
    battle = set_up(scenario(aled={"skill": skill}))
    aled, bran = battle.in_order()
    made = combat_roll(battle, aled, bran, do, 1)
    roll_attempts(AutoTable("1"), "", [made])
    return made.roll


def test_waiting_does_not_give_away_the_hidden():
    assert play_rounds([does("Aled", "wait"), does("Bran", "wait")], aled=being(hidden=True)).aled.hidden
