import pytest

from tests.support.pendragon import being, does, play_rounds, rolls
from tiltyard.errors import TiltyardError

MISS, HURT = rolls(19, 19), "Bran damage Aled 14"
DOWN = being("prone")


@pytest.mark.parametrize(
    ("dex", "hit", "conditions"),
    [(11, False, []), (9, False, ["prone"]), (12, True, ["prone"]), (20, True, ["prone", "disarmed"])],
)
def test_dodge(dex, hit, conditions):
    aled = play_rounds([does("Aled", "dodge"), f"Aled dex Bran {dex}", "Bran skill Aled 5", *[HURT] * hit]).aled
    assert (aled.health, aled.conditions()) == (28 - 4 * hit, conditions)


@pytest.mark.parametrize(
    ("ask", "die", "conditions"), [("move", 17, ["disengaged"]), ("skill", 19, []), ("move", 20, ["prone"])]
)
def test_evade_rolls_move(ask, die, conditions):
    fight = play_rounds([does("Aled", "evade"), f"Aled {ask} Bran {die}", "Bran skill Aled 19"])
    assert (fight.needs("Aled"), fight.aled.conditions()) == ([18], conditions)


def test_on_foot_it_is_fight_or_move_so_the_disengaged_can_flee():
    evade = [does("Aled", "evade"), *rolls(9, 3)]
    assert play_rounds(evade, [does("Aled", "flee")]).aled.fate == "escaped"
    assert play_rounds(evade, [does("Aled", "wait")]).says("Bran closes with Aled")


def test_a_rider_moves_and_fights():
    fight = play_rounds([does("Aled", "flee"), *rolls(19, 1), HURT], aled=being("disengaged"), bran={"mounted": True})
    assert (fight.aled.fate, fight.aled.health) == ("", 24)


def test_the_engaged_cannot_simply_flee():
    with pytest.raises(TiltyardError, match="must Evade first"):
        play_rounds(MISS, [does("Aled", "flee")])


def test_in_heavy_armor_the_fallen_fight_from_the_ground():
    fight = play_rounds([*rolls(19, 1), HURT], aled=DOWN)
    assert (fight.needs("Aled"), fight.needs("Bran"), fight.aled.prone) == ([10], [20], True)


@pytest.mark.parametrize(("dex", "value"), [(9, 15), (2, 10)])
@pytest.mark.parametrize(("armor", "action"), [(5, []), (10, [does("Aled", "get-up")])])
def test_opposed_dex_decides_whether_they_are_up_before_the_attack_or_after(armor, action, dex, value):
    answers = [*action, f"Aled dex Bran {dex}", "Bran dex Aled 5", *rolls(19, 1), "Bran damage Aled 5"]
    fight = play_rounds(answers, aled=DOWN | {"armor": armor})
    assert (fight.needs("Aled"), fight.aled.prone) == ([11, value], False)


def test_a_major_wound_keeps_them_down():
    assert play_rounds([*rolls(19, 1), HURT], aled=being("prone", "major-wound") | {"armor": 5}).aled.prone


@pytest.mark.parametrize(("die", "brawls"), [(14, [15, 15]), (9, [8, 15]), (15, [8, 8])])
def test_call_squire_helps_now_on_a_critical_and_next_round_on_a_success(die, brawls):
    aled = being("disarmed") | {"squire": 14, "brawling": 8}
    assert (
        play_rounds([does("Aled", "call-squire"), f"Aled squire {die}", *MISS], MISS, aled=aled).needs("Aled")[1:]
        == brawls
    )


def test_rearm_picks_up_what_was_dropped_but_draws_a_spare_for_what_broke():
    rearm = [does("Aled", "rearm"), *MISS]
    assert play_rounds(rolls(20, 19), rearm, aled={"weapons": ["dagger"]}).aled.weapon.name == "sword"
    assert play_rounds(rolls(20, 19), rearm, aled={"weapon": "axe", "weapons": ["dagger"]}).aled.weapon.name == "dagger"


def test_after_a_close_up_both_brawl_until_one_evades():
    rounds = [does("Aled", "close-up"), *rolls(9, 3)], MISS, [does("Bran", "evade"), *rolls(19, 9)], MISS
    fight = play_rounds(*rounds, aled={"brawling": 7}, bran={"brawling": 6})
    assert (fight.needs("Aled"), fight.needs("Bran"), fight.health) == ([15, 7, 7, 15], [15, 6, 18, 15], (28, 28))


@pytest.mark.parametrize(
    ("do", "beaten", "state"), [("disarm", 15, "disarmed"), ("hold", 14, "held"), ("tackle", 11, "prone")]
)
@pytest.mark.parametrize("over", [0, 1])
def test_a_grapples_damage_dice_must_exceed_what_resists_it(do, beaten, state, over):
    fight = play_rounds([does("Aled", do), *rolls(9, 3), f"Aled damage Bran {beaten + over}"], aled={"brawling": 12})
    assert (fight.needs("Aled"), fight.bran.conditions(), fight.bran.health) == ([12], [state] * over, 28)


def test_the_held_break_free_with_a_win():
    fight = play_rounds(rolls(3, 9), bran=being(held_by="Aled"))
    assert (fight.bran.held_by, fight.health) == ("", (28, 28))


@pytest.mark.parametrize("blow", [[HURT], ["Bran damage Aled 15", "Aled dex 3"]])
def test_a_scenario_without_the_opposed_dex_has_them_up_after_the_attack(blow):
    fight = play_rounds([*rolls(19, 1), *blow], aled=DOWN | {"armor": 5})
    assert (fight.needs("Aled")[0], fight.needs("Bran"), fight.aled.prone) == (10, [20], False)


def test_a_skill_under_0_fumbles_more_often():
    assert [play_rounds(rolls(die, 19), aled={"skill": -2}).aled.conditions() for die in (17, 18)] == [[], ["disarmed"]]


@pytest.mark.parametrize(("aled", "bran"), [("dodge", "attack"), ("attack", "dodge")])
def test_a_critical_dodge_avoids_even_a_critical(aled, bran):
    dice = [11 if do == "dodge" else 15 for do in (aled, bran)]
    assert play_rounds([does("Aled", aled), does("Bran", bran), *rolls(*dice)]).health == (28, 28)


def test_a_critical_dodge_from_the_ground_ends_ready():
    assert not play_rounds([does("Aled", "dodge"), *rolls(6, 1)], aled=DOWN | {"armor": 5}).aled.prone


def test_the_held_use_brawling_and_are_free_once_the_holder_turns_away():
    held = being(held_by="Bran") | {"brawling": 7}
    assert play_rounds(MISS, aled=held).needs("Aled") == [7]
    turning = [does("Bran", "attack", target="Cai"), *MISS, "Bran skill Cai 19", "Cai skill Bran 19"]
    assert play_rounds(turning, aled=held, cai={}).needs("Aled") == [15]


def test_after_a_hold_the_holder_brawls_too():
    hold = [does("Aled", "hold"), *rolls(9, 3), "Aled damage Bran 15"]
    assert play_rounds(hold, MISS, aled={"brawling": 12}).needs("Aled") == [12, 12]


def test_a_hold_and_a_brawl_end_when_the_holder_is_out():
    hold = [does("Aled", "hold"), *rolls(9, 3), "Aled damage Bran 15"]
    fight = play_rounds(hold, [{"edit": "harm", "who": "Aled", "loss": 14}])
    assert (fight.bran.held_by, fight.bran.close, fight.aled.close) == ("", [], [])


def test_the_held_cannot_get_up():
    assert play_rounds([*rolls(19, 1), HURT], aled=being("prone", held_by="Bran") | {"armor": 5}).aled.prone


def test_level_dex_rolls_leave_them_down_for_the_attack():
    answers = ["Aled dex Bran 5", "Bran dex Aled 5", *rolls(19, 1), "Bran damage Aled 5"]
    assert play_rounds(answers, aled=DOWN | {"armor": 5}).needs("Aled") == [11, 10]


@pytest.mark.parametrize(("bran", "action"), [(DOWN, []), ({"skill": 15}, [does("Bran", "wait")])])
def test_with_no_attacker_standing_over_them_they_are_up_at_once(bran, action):
    fight = play_rounds([*action, *rolls(19, 19)], aled=DOWN | {"armor": 5, "skill": 10}, bran=bran)
    assert fight.needs("Aled") == [15 if bran is DOWN else 10]


def test_one_who_is_knocked_down_while_getting_up_stays_down():
    assert play_rounds([*rolls(19, 1), "Bran damage Aled 29"], aled=DOWN | {"armor": 9, "con": 40}).aled.prone


def test_a_squire_gives_a_hand_up_even_after_a_major_wound_and_comes_only_when_called():
    aled = being("prone", "major-wound") | {"squire": 14}
    fight = play_rounds([does("Aled", "call-squire"), "Aled squire 14", *MISS], rolls(20, 19), MISS, aled=aled)
    assert fight.aled.conditions() == ["major-wound", "disarmed"]


def test_a_squires_critical_leaves_time_to_strike():
    answers = [does("Aled", "call-squire"), "Aled squire 14", *rolls(9, 19), "Aled damage Bran 14"]
    assert play_rounds(answers, aled=being("disarmed") | {"squire": 14}).bran.health == 24


def test_two_who_go_to_meet_fight_at_once_and_one_alone_spends_the_round_closing():
    assert not play_rounds(MISS, aled=being("disengaged")).aled.away
    for knights in ({"aled": being("disengaged")}, {"bran": being("disengaged")}):
        fight = play_rounds([does("Aled", "wait")], **knights)
        assert (fight.says("Bran closes with Aled"), fight.aled.away, fight.bran.away) == (True, False, False)


def test_whoever_has_no_opponent_left_standing_may_flee():
    answers = [does("Dai", "wait"), *MISS]
    leaving = [{"edit": "harm", "who": "Bran", "loss": 14}, does("Aled", "flee"), does("Dai", "wait")]
    assert play_rounds(answers, leaving, dai={}).aled.fate == "escaped"


def test_evading_two_ends_a_brawl_with_either():
    closing = [does("Aled", "close-up"), *rolls(9, 3)]
    fight = play_rounds(closing, [does("Aled", "evade"), does("Bran", "wait")])
    assert (fight.aled.close, fight.bran.close, fight.aled.away) == ([], [], True)


@pytest.mark.parametrize(("aled", "bran", "blow"), [(3, 9, [HURT]), (9, 9, [HURT]), (19, 19, [])])
def test_an_evade_that_does_not_win_does_not_disengage(aled, bran, blow):
    assert not play_rounds([does("Aled", "evade"), *rolls(aled, bran), *blow]).aled.away


def test_an_evade_won_against_a_brawler_ends_the_brawl_even_if_another_foe_keeps_them():
    dai = ["Aled skill Dai 19", "Dai skill Aled 19"]
    fight = play_rounds(
        [does("Aled", "close-up"), *rolls(9, 3), *dai], [does("Aled", "evade"), *rolls(9, 3), *dai], dai={}
    )
    assert (fight.aled.close, fight.aled.away) == ([], False)


def test_one_who_dodges_from_the_ground_does_not_try_to_rise_first():
    assert play_rounds([does("Aled", "dodge"), *rolls(5, 1)], aled=DOWN | {"armor": 5}, bran={"skill": 10}).needs(
        "Aled"
    ) == [6]


def test_those_on_their_feet_are_not_said_to_get_up_and_the_prone_not_to_fall():
    assert not play_rounds(MISS, aled={"armor": 5}).says("gets up")
    floored = [*rolls(19, 1), "Bran damage Aled 29"]
    told = [[line.kind for line in play_rounds(floored, aled=each | {"armor": 25}).log] for each in ({}, DOWN)]
    assert ["flattened" in each for each in told] == [True, False]


def test_a_round_leaves_nothing_of_its_action_for_the_next():
    fight = play_rounds([does("Aled", "defend"), *MISS], [{"edit": "yield", "side": "b"}])
    assert fight.aled.turn.do == ""


def test_a_tie_is_not_told_as_a_partial_success():
    fight = play_rounds([does("Aled", "defend"), does("Bran", "defend"), *rolls(2, 2)])
    assert [line.kind for line in fight.log if line.kind in ("tie", "partial")] == ["tie"]
