"""Riding, and carrying the fallen."""

import pytest

from tests.support.skirmish import (
    ann,
    being,
    bo,
    clash,
    closing,
    cy,
    declares,
    edit,
    fighter,
    first_question,
    opening,
    play,
    press,
    refusal,
    tie,
)  # fmt: skip

FAR = bo((30, 0))


def horse(at=(0, 0), **keys):
    return fighter("Horse", "a", at, **{"size": 2, "pace": 30} | keys)


def rider(at=(0, 0), **keys):
    return ann(at, rides="Horse", **keys)


def east(first, last):
    return [[x, 0] for x in range(first, last + 1)]


def happens(who, **result):
    return edit("apply-results", who=who, source="Bo", results=[result])


def is_on_foot_beside_the_horse(out):
    return not out.ann.rides and out.ann.size == 1 and out.fight.space.distance(out.ann, out.horse) == 5


def test_they_move_as_one_on_the_riders_turn_at_the_mounts_pace():
    out = play([rider(), horse(), FAR], [opening("Ann", "move", path=east(1, 6), face="s")])
    assert [(each.at, each.facing, each.size) for each in (out.ann, out.horse)] == [((6, 0), "s", 2)] * 2
    assert "Horse" not in out.who("passes")


@pytest.mark.parametrize("line_up", [[rider(None), horse((4, 4))], [rider((4, 4)), horse(None)]])
def test_a_scenario_may_place_either(line_up):
    out = play([*line_up, FAR])
    assert out.ann.at == out.horse.at == (4, 4)


def test_the_mount_picks_no_target_and_the_rider_has_the_high_ground():
    out = play([rider(), horse(), bo((2, 1))], clash("Ann", "Bo", 6, 7))
    assert (out.totals("Ann, Clash"), out.horse.target) == ([7], "")


@pytest.mark.parametrize(("order", "rolls"), [(["Bo", "Ann"], []), (None, ["Ann order 3", "Bo order 9"])])
def test_a_ridden_mount_comes_last_in_the_order_without_a_roll(order, rolls):
    assert play([horse(), rider(), FAR], rolls, order=order).fight.order == ["Bo", "Ann", "Horse"]


def test_the_mount_may_be_targeted():
    answers = [
        declares("Bo", "Horse"),
        *clash("Ann", "Bo", 6, 7),
        *clash("Bo", "Horse", 9, 5),
        *press("Bo", "Horse", 9, 5),
    ]
    assert play([rider(), horse(), bo((2, 1))], answers).horse.health == 6


@pytest.mark.parametrize(("steps", "damage"), [(2, 2), (3, 4)])
def test_a_charge_of_fifteen_feet_adds_to_the_first_hit(steps, damage):
    blow = [*press("Ann", "Bo", 9, 7)]
    charge = [opening("Ann", "move", path=east(1, steps)), *clash("Ann", "Bo", 9, 5), *blow]
    assert play([rider(), horse(), bo((steps + 2, 0), health=20)], charge, blow).totals("Damage") == [damage, 2]


def test_mounting_and_dismounting_are_actions():
    up = [opening("Ann", "mount", target="Horse")]
    out = play([ann((2, 0)), horse(), FAR], up)
    assert (out.ann.rides, out.ann.at, out.ann.size) == ("Horse", (0, 0), 2)
    out = play([ann((2, 0)), horse(), FAR], [*up, closing("Ann", "dismount")])
    assert is_on_foot_beside_the_horse(out)
    assert not out.ann.prone
    assert "not beside" in refusal([ann((3, 0)), horse(), FAR], up)


@pytest.mark.parametrize(
    ("who", "result"),
    [("Horse", {"condition": "dead"}), ("Horse", {"condition": "prone"}), ("Ann", {"condition": "prone"}),
     ("Ann", {"push": 1}), ("Ann", {"condition": "incapacitated"})],
)  # fmt: skip
def test_a_rider_is_thrown_prone_on_the_nearest_free_square(who, result):
    out = play([rider(), horse(), FAR], [happens(who, **result)])
    assert (is_on_foot_beside_the_horse(out), out.ann.prone, out.horse.at) == (True, True, (0, 0))


def test_a_knockdown_unhorses():
    answers = [
        *clash("Ann", "Bo", 2, 12),
        *press("Bo", "Ann", 12, 2),
        {"who": "Bo", "ask": "knockdown", "do": "knockdown"},
    ]
    out = play([rider(), horse(), bo((2, 1))], answers, options={"knockdown": True})
    assert (out.who("unhorsed"), out.ann.prone, out.bo.momentum) == (["Ann"], True, "")


def test_a_pushed_mount_takes_its_rider_along():
    out = play([rider(), horse(), bo((9, 0))], [happens("Horse", push=2)])
    assert (out.ann.rides, out.ann.at, out.horse.at) == ("Horse", (-2, 0), (-2, 0))


@pytest.mark.parametrize("who", ["Ann", "Horse"])
def test_the_gm_moves_both_by_either(who):
    out = play([rider(), horse(), FAR], [edit("place", who=who, at=[1, 1], facing="n")])
    assert [(each.at, each.facing) for each in (out.ann, out.horse)] == [((1, 1), "n")] * 2


def test_they_arrive_and_escape_together():
    assert play([rider(arrives=1), horse(reserve=True), FAR], ["Ann order 7", "Horse order 7"]).ann.rides == "Horse"
    line_up = [rider(now=being("panicked")), horse(), bo((6, 0))]
    out = play(line_up, [], map={"width": 8, "height": 2})
    assert (out.ann.fate, out.horse.fate) == ("escaped", "escaped")


def test_a_rider_whose_mount_is_removed_is_on_foot():
    out = play([rider(), horse(), FAR], [edit("remove", who="Horse")])
    assert (out.ann.rides, out.ann.size) == ("", 1)


def test_without_a_map_they_are_engaged_together():
    line_up = [rider(None), horse(None), bo(None)]
    out = play(line_up, [opening("Bo", "move", target="Ann"), *clash("Ann", "Bo", 6, 7)])
    assert out.fight.space.engaged(out.bo) == [out.ann, out.horse]


@pytest.mark.parametrize(
    ("line_up", "words"),
    [
        ([ann(rides="Hors"), horse(), FAR], "Horse"),
        ([rider(size=3), horse(), FAR], "too small"),
        ([rider(), horse(rides="Ann"), FAR], "cannot be ridden"),
        ([rider(), cy(rides="Horse"), horse(), FAR], "already rides"),
        ([rider(), horse(reserve=True), FAR], "both be in reserve"),
    ],
)
def test_an_impossible_ride_is_refused(line_up, words):
    assert words in refusal(line_up)


FALLEN = cy(now=being("stabilized"))
LIFT = opening("Ann", "lift", target="Cy")


@pytest.mark.parametrize(("pace", "steps"), [(5, 1), (15, 1), (30, 3)])
def test_a_bearer_moves_at_half_pace_and_at_least_five_feet(pace, steps):
    line_up = [ann(pace=pace), FALLEN, FAR]
    assert play(line_up, [LIFT, closing("Ann", "move", path=east(1, steps))]).cy.at == (steps, 0)
    assert "that move costs" in refusal(line_up, [LIFT, closing("Ann", "move", path=east(1, steps + 1))])


def test_a_bearer_sets_the_fallen_down_when_engaged():
    out = play([ann(), FALLEN, bo((3, 0))], [LIFT, opening("Bo", "move", path=[[2, 0], [1, 0]]), *tie()])
    assert (out.cy.carried_by, out.cy.at, out.who("sets-down")) == ("", (0, 0), ["Ann"])


def test_setting_down_is_free():
    out = play([ann(), FALLEN, FAR], [LIFT, closing("Ann", "set-down"), closing("Ann", "move", path=east(1, 3))])
    assert (out.cy.at, out.ann.at) == ((0, 0), (3, 0))


def test_someone_who_is_revived_gets_a_square_of_their_own():
    out = play([ann(), FALLEN, FAR], [LIFT], [happens("Cy", heal=3)])
    assert (out.cy.carried_by, out.ann.at, out.fight.space.distance(out.ann, out.cy)) == ("", (0, 0), 5)


def test_they_are_offered_only_where_they_can_be_done():
    def offered(*line_up):
        return {each.group for each in first_question([*line_up, FAR]).options()} & {"Mount", "Dismount", "Lift"}

    assert offered(ann(), cy()) == set()
    assert offered(ann(), FALLEN, horse((1, 0))) == {"Mount", "Lift"}
    assert offered(rider(), horse()) == {"Dismount"}
