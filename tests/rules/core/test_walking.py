"""Boards, and finding a way across them."""

from itertools import product
from random import Random

import pytest

from tests.support.random_fights import random_lineup
from tests.support.skirmish import SYSTEM, ann, play
from tiltyard.rules.core.board import Board, Bounds
from tiltyard.rules.core.field import Move
from tiltyard.rules.core.squares import STEPS
from tiltyard.rules.core.walking import Ground


def legal_ends(field, mover, pace, path=()):
    """By trying every path."""
    ends = set() if field.problem(mover, Move(path=path), pace) else {(mover.at, *path)[-1]}
    if len(path) < pace // 5:
        x, y = (mover.at, *path)[-1]
        for across, down in STEPS:
            ends |= legal_ends(field, mover, pace, (*path, (x + across, y + down)))
    return ends


@pytest.mark.parametrize("seed", range(20))
def test_the_routes_found_are_legal_and_reach_every_square_that_a_legal_path_does(seed):
    fight = SYSTEM.begin(random_lineup(Random(seed), mapped=True))
    for mover in (each for each in fight.in_order() if each.standing):
        routes = fight.field.routes(mover, 15)
        assert routes.keys() == legal_ends(fight.field, mover, 15)
        assert not any(fight.field.problem(mover, Move(path=route.path), route.cost) for route in routes.values())


def test_the_cheapest_route_goes_round_difficult_ground():
    out = play([ann()], terrain={"difficult": [[1, 0]]})
    assert out.fight.field.routes(out.ann, 15)[2, 0].cost == 10


def test_painting_replaces_only_terrain_of_the_same_layer_and_stays_on_the_map():
    board = Board(Bounds(0, 0, 2, 2))
    for terrain in ("difficult", "lit", "obstructed"):
        board.paint(terrain, [(0, 0), (5, 5)])
    assert board.terrain == {"lit": [(0, 0)], "obstructed": [(0, 0)]}
    board.paint(None, [(0, 0)])
    assert board.terrain == {}


def test_the_nearest_free_square_is_on_the_map_and_unobstructed():
    board = Board(Bounds(0, 0, 3, 3), {"obstructed": [(2, 2), (2, 1)]})
    assert Ground(board).free_near((9, 9)) == (1, 2)
    board.paint("obstructed", list(product(range(3), repeat=2)))
    assert Ground(board).free_near((1, 1)) is None
