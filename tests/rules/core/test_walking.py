"""Boards, and finding a way across them."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.support.balance import set_out
from tests.support.random_fights import random_lineup
from tests.support.skirmish import SYSTEM, ann, bo, cy, di, fighter, play
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.space.board import Board, Bounds, Wall
from tiltyard.rules.core.space.footprints import squares_filled
from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.rules.core.space.pathfinding.long_ways import long_way
from tiltyard.rules.core.space.pathfinding.terrain_index import terrain_index_of
from tiltyard.rules.core.space.pathfinding.walking import Movement, Position
from tiltyard.rules.core.space.placement import nearest_free_square
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import STEPS


def legal_ends(space, mover, pace, path=()):
    """By trying every path."""
    ends = set() if space.move_problem(mover, Move(path=path), pace) else {(mover.at, *path)[-1]}
    if len(path) < pace // 5:
        x, y = (mover.at, *path)[-1]
        for across, down in STEPS:
            ends |= legal_ends(space, mover, pace, (*path, (x + across, y + down)))
    return ends


@pytest.mark.parametrize("seed", range(20))
def test_the_routes_found_are_legal_and_reach_every_square_that_a_legal_path_does(seed):
    fight = start_fight(SYSTEM.combat, random_lineup(Random(seed), mapped=True))
    for mover in (each for each in fight.in_order() if each.standing):
        routes = fight.space.routes(mover, 15)
        assert routes.keys() == legal_ends(fight.space, mover, 15)
        assert not any(fight.space.move_problem(mover, Move(path=route.path), route.cost) for route in routes.values())


def test_the_cheapest_route_goes_round_difficult_ground():
    out = play([ann()], terrain={"difficult": [[1, 0]]})
    assert out.fight.space.routes(out.ann, 15)[2, 0].cost == 10


def test_painting_replaces_only_terrain_of_the_same_layer_and_stays_on_the_map():
    board = Board(Bounds(0, 0, 2, 2))
    for terrain in ("difficult", "lit", "obstructed"):
        board.paint(terrain, [(0, 0), (5, 5)])
    assert board.terrain == {"lit": [(0, 0)], "obstructed": [(0, 0)]}
    board.paint(None, [(0, 0)])
    assert board.terrain == {}


def test_the_nearest_free_square_is_on_the_map_and_unobstructed():
    board = Board(Bounds(0, 0, 3, 3), {"obstructed": [(2, 2), (2, 1)]})
    assert nearest_free_square(board, (9, 9), board.terrain["obstructed"]) == (1, 2)
    board.paint("obstructed", list(product(range(3), repeat=2)))
    assert nearest_free_square(board, (1, 1), board.terrain["obstructed"]) is None


def way(board, start, goal):
    return tuple(long_way(terrain_index_of(board, SQUARES), Movement(SQUARES, 5), Position(start), goal))


def test_the_way_across_empty_ground_is_the_cheapest_and_of_those_the_straightest():
    assert way(Board(), (0, 1), (4, 1)) == ((1, 1), (2, 1), (3, 1), (4, 1))
    mud = Board(terrain={"difficult": [(2, 0), (2, 1), (3, 0), (3, 1), (1, 0), (1, 1)]})
    assert way(mud, (0, 1), (4, 1)) == ((1, 2), (2, 2), (3, 2), (4, 1))


def test_the_way_to_someone_walled_off_ends_as_near_to_them_as_it_can():
    assert way(Board(Bounds(0, 0, 9, 9), walls=(Wall(3, 0, 3, 9),)), (0, 0), (7, 5))[-1] == (2, 5)


@pytest.mark.parametrize(("gate", "reaches"), [("door", True), ("open_portcullis", True), ("portcullis", False)])
def test_a_foe_behind_a_door_can_be_reached_and_one_behind_a_portcullis_cannot(gate, reaches):
    walls = {"wall": [[3, 1, 3, 3]], gate: [[3, 0, 3, 1]]}
    out = play([ann(), bo((6, 0))], walls=walls, map={"width": 8, "height": 3})
    assert out.fight.space.can_reach(out.ann, out.bo) == reaches


def test_a_door_that_is_opened_is_at_once_a_way_through():
    out = play([ann((2, 0)), bo((6, 0))], walls={"door": [[3, 0, 3, 1]]}, map={"width": 8, "height": 1})
    space = out.fight.space
    assert space.approach(out.ann, out.bo, 15) is None
    space.open_doors(out.ann, (3, 0))
    assert space.approach(out.ann, out.bo, 15).path == ((3, 0), (4, 0), (5, 0))


def test_a_long_way_round_a_wall_is_followed_at_full_pace_and_stops_on_nobody():
    def stride(*friends):
        out = play(
            [ann((10, 0)), bo((11, 0)), *friends], walls={"wall": [[11, 0, 11, 25]]}, map={"width": 22, "height": 26}
        )
        return out.fight.space.advance(out.ann, out.bo, 15).path

    assert stride() == ((10, 1), (10, 2), (10, 3))
    assert stride(cy((10, 3)))[-1] == (9, 3)


def test_an_advance_on_someone_out_of_reach_stops_as_near_as_it_can():
    hedge = {"obstructed": [[3, y] for y in range(5)]}
    out = play([ann(), bo((5, 2))], terrain=hedge, map={"width": 7, "height": 5})
    assert out.fight.space.advance(out.ann, out.bo, 30).path[-1] == (2, 2)


def test_a_square_meets_the_standing_enemies_beside_it_in_their_order():
    out = play(
        [ann(), di((4, 1)), bo((4, 0)), fighter("Ed", "b", (4, -1), now={"health": 0})], order=["Bo", "Di", "Ann", "Ed"]
    )
    assert out.fight.space.contacts(out.ann, (3, 0))[0] == [out.bo, out.di]


def test_the_fallen_are_not_counted_among_the_allies_beside_a_target():
    out = play([ann(), bo((8, 0)), cy((9, 0), now={"health": 0})])
    assert out.fight.space.allies_beside(out.bo, of=out.ann) == []


def test_closing_on_someone_who_is_surrounded_ends_just_outside_the_ring():
    ring = [fighter(f"Friend {place}", "a", (6 + across, down)) for place, (across, down) in enumerate(STEPS)]
    fight = set_out(ann(), bo((6, 0)), *ring)
    assert fight.space.advance(fight.combatants["Ann"], fight.combatants["Bo"], 60).path[-1] == (4, 0)


@pytest.mark.parametrize("seed", range(40))
def test_a_retreat_leaves_the_map_or_ends_as_far_from_the_enemy_as_any_route_would(seed):
    rng = Random(seed)
    fight = start_fight(SYSTEM.combat, replace(random_lineup(rng, mapped=True), zones=[]))
    space = fight.space
    for mover in (each for each in fight.in_order() if each.standing and space.enemies(each)):
        pace, may_leave = rng.choice((5, 15, 30)), rng.random() < 0.5
        threats = [each.at for each in space.enemies(mover)]

        def safety(at, threats=threats, size=mover.size):
            is_away = not all(map(fight.board.holds, squares_filled(at, size)))
            return is_away, min(max(abs(at[0] - x), abs(at[1] - y)) for x, y in threats)

        move = space.retreat(mover, pace, may_leave)
        assert not space.move_problem(mover, move, pace, may_leave)
        chosen, best = safety((mover.at, *move.path)[-1]), max(map(safety, space.routes(mover, pace, may_leave)))
        if may_leave and not best[0]:  # they may be making for an exit, but not into a foe's reach
            assert chosen[1] >= min(safety(mover.at)[1], pace // 5 + 2)
        else:
            assert chosen == best


def test_a_distant_foe_is_made_straight_for_only_over_clear_ground():
    def stride(**terrain):
        fight = set_out(ann(), bo((20, 2)), terrain=terrain)
        return fight.space.advance(fight.combatants["Ann"], fight.combatants["Bo"], 15).path

    assert stride() == ((1, 1), (2, 2), (3, 2))
    assert stride(obstructed=[[4, y] for y in range(-2, 30)]) == ((1, -1), (2, -2), (3, -3))


def battle_line(length):
    """Friends and foes toe to toe, with Ann three squares behind the middle."""
    files = range(-(length // 2), length // 2 + 1)
    ranks = [fighter(f"{side} {y}", side, (x, y)) for side, x in (("a", 3), ("b", 4)) for y in files]
    fight = set_out(ann(), *ranks)
    return fight.space.advance(fight.combatants["Ann"], fight.combatants["b 0"], 15).path[-1]


def test_one_goes_round_a_short_battle_line_but_waits_behind_a_long_one():
    assert abs(battle_line(3)[1]) >= 2
    assert battle_line(21) == (2, 0)


def test_a_maze_of_obstructed_squares_is_threaded_however_far_round_the_way_is():
    hedge = {"obstructed": [[40, y] for y in range(79)]}
    out = play([ann((39, 0)), bo((41, 0))], terrain=hedge, map={"width": 80, "height": 80})
    space = out.fight.space
    for _ in range(28):
        space.move(out.ann, space.advance(out.ann, out.bo, 30) or Move())
    assert space.is_engaged(out.ann)


def test_a_foe_farther_off_than_any_map_is_wide_is_made_straight_for():
    fight = set_out(ann(), bo((9999, -9999)))
    assert fight.space.advance(fight.combatants["Ann"], fight.combatants["Bo"], 15).path == ((1, -1), (2, -2), (3, -3))
