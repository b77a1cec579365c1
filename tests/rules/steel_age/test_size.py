"""Bodies of several squares."""

from random import Random

import pytest

from tests.support.skirmish import SYSTEM, ann, bo, cy, edit, first_question, opening, play, refusal, tie
from tiltyard.rules.core.engine.running import play_round
from tiltyard.rules.core.engine.table import AutoTable
from tiltyard.rules.core.space.space import Move

FAR = bo((30, 0))
GAP = {"wall": [[3, -9, 3, 0], [3, 1, 3, 9]]}  # open along the row y = 0


def ogre(at=(0, 0), **keys):
    return ann(at, **{"size": 2} | keys)


def problem(path, *others, size=2, pace=60, **top):
    fight = play([ogre(size=size), *(others or [FAR])], **top).fight
    return fight.space.move_problem(fight.combatants["Ann"], Move(path=tuple(path)), pace)


def east(steps):
    return [(x, 0) for x in range(1, steps + 1)]


@pytest.mark.parametrize(("at", "feet"), [((2, 1), 5), ((2, 2), 5), ((-1, -1), 5), ((3, 1), 10), ((0, 6), 25)])
def test_distance_is_between_the_nearest_squares(at, feet):
    out = play([ogre(), bo(at)])
    assert out.fight.space.distance(out.ann, out.bo) == feet
    assert out.fight.space.is_engaged(out.ann) == (feet == 5)


@pytest.mark.parametrize(("at", "is_rear"), [((-1, 0), True), ((-1, 2), True), ((0, 2), False), ((2, 1), False)])
def test_rear_is_judged_between_the_middles(at, is_rear):
    out = play([ogre(), bo(at)])
    assert out.fight.space.at_rear(out.bo, out.ann) == is_rear


def test_size_adds_nothing_to_a_roll():
    assert play([ogre(size=4), bo((4, 1))], tie()).totals("Ann, Clash") == [7]


def test_a_step_pays_for_the_worst_square_that_it_enters():
    assert "costs 15′" in problem(east(2), pace=10, terrain={"difficult": [[2, 1]]})


def test_a_gap_one_too_narrow_costs_double_and_is_no_place_to_stop():
    assert "costs 20′" in problem(east(3), pace=15, walls=GAP)
    assert not problem(east(3), pace=20, walls=GAP)
    assert "too narrow" in problem(east(2), walls=GAP)
    assert "no room" in problem(east(3), size=3, walls=GAP)


def test_a_gap_between_obstacles_is_passed_likewise():
    rocks = {"obstructed": [[3, -1], [3, 1]]}
    assert "costs 30′" in problem(east(4), pace=25, terrain=rocks)


def test_no_wall_is_passed_by_straddling_it():
    fight = play([ogre(), FAR], walls={"wall": [[3, -40, 3, 40]]}).fight
    assert max(x for x, _ in fight.space.routes(fight.combatants["Ann"], 60)) == 1


def test_any_part_is_stopped_by_an_enemy_and_kept_off_a_friend():
    assert "must stop at [1, 0], beside Bo" in problem(east(2), bo((3, 2)))
    assert "where Cy stands" in problem(east(1), cy((2, 1)), FAR)
    assert "off the map" in problem([(0, 1)], bo((5, 0)), map={"width": 6, "height": 2})


def test_a_large_enemy_who_is_already_beside_them_does_not_stop_them():
    fight = play([ann(), bo((1, 0), size=3)]).fight
    assert not fight.space.move_problem(fight.combatants["Ann"], Move(path=((0, 1), (0, 2), (0, 3))), 15)


def test_bodies_may_not_overlap_or_hang_off_the_map():
    assert "both at [1, 1]" in refusal([ogre(), bo((1, 1))])
    assert "off the map" in refusal([ogre((3, 0)), bo((0, 0))], map={"width": 4, "height": 4})
    assert "Bo already stands at [5, 1]" in refusal([ogre(), bo((5, 1))], [edit("place", who="Ann", at=[4, 0])])


def test_an_area_strikes_a_body_once():
    flask = {"name": "Flask", "range": "short", "area": {"size": 10}, "results": [{"harm": 2}]}
    out = play([ann(items=[flask]), bo((5, 0), size=3)], [opening("Ann", "use-item", item="Flask", at=[6, 1])])
    assert out.bo.health == 8


def test_a_zone_catches_any_part():
    fire = [{"name": "Fire", "squares": [[1, 1]], "results": [{"harm": 2}]}]
    assert play([ogre(), FAR], [], zones=fire).ann.health == 8


def test_a_push_stops_when_any_part_meets_something():
    shove = edit("apply-results", who="Bo", source="Ann", results=[{"push": 3}])
    assert play([ann(), bo(size=2)], [shove], terrain={"obstructed": [[4, 1]]}).bo.at == (2, 0)


def test_someone_who_grows_is_given_room():
    out = play([ann(), bo()], [edit("change", who="Ann", values={"stats": {"size": 2}}), *tie()])
    assert (out.ann.size, out.bo.at in out.ann.footprint.squares) == (2, False)


def test_tactics_take_the_rear_of_a_large_body():
    action = first_question([ann((0, 0), pace=30), bo((3, 0), "s", size=2)]).advice()
    assert action.path[-1][1] == -1


@pytest.mark.parametrize("seed", range(12))
def test_large_bodies_find_each_other_through_a_gateway(seed):
    rng = Random(seed)
    sizes, gate = [rng.randint(1, 4) for _ in "ab"], rng.randint(1, 12)
    walls = {"wall": [[12, 0, 12, gate], [12, gate + 4, 12, 18]]}
    line_up = [ann((rng.randint(0, 6), rng.randint(0, 14)), size=sizes[0]), bo((20, rng.randint(0, 14)), size=sizes[1])]
    fight = play(line_up, walls=walls, map={"width": 24, "height": 18}).fight
    table = AutoTable(str(seed))
    while not fight.space.beside(fight.combatants["Ann"]) and fight.round < 9:
        play_round(SYSTEM.combat, fight, table)
    assert fight.round < 9
