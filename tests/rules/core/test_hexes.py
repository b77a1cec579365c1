from math import cos, radians, sin, sqrt

import pytest

from tiltyard.rules.core.space import hexes
from tiltyard.rules.core.space.grid import HEXES, SQUARES

CELLS = [(0, 0), (3, 1), (-2, -1), (-5, 4)]


@pytest.mark.parametrize("cell", CELLS)
def test_each_neighbor_is_one_step_off_in_its_own_facing(cell):
    for facing, there in zip(hexes.FACINGS, hexes.neighbors(cell), strict=True):
        assert (hexes.distance(cell, there), hexes.facing_toward(cell, there)) == (1, facing)
        assert hexes.facing_toward(there, cell) == HEXES.turned(facing, 3)


@pytest.mark.parametrize("cell", CELLS)
def test_the_second_ring_has_twelve_hexes(cell):
    ring = {far for near in hexes.neighbors(cell) for far in hexes.neighbors(near)} - {cell, *hexes.neighbors(cell)}
    assert [hexes.distance(cell, far) for far in ring] == [2] * 12


@pytest.mark.parametrize("cell", CELLS)
def test_a_point_just_inside_each_corner_is_in_the_hex(cell):
    x, y = hexes.center(cell)
    assert {hexes.cell_at((x + 0.95 * (a - x), y + 0.95 * (b - y))) for a, b in hexes.corners(cell)} == {cell}


def test_north_and_south_become_facings_that_hexes_have():
    assert [hexes.nearest_facing(each) for each in ("n", "s", "e")] == ["ne", "sw", "e"]


def test_a_hex_is_regular_on_the_ground():
    x, y = hexes.center((0, 0))
    corners = [(a - x, (b - y) * hexes.ROW) for a, b in hexes.corners((0, 0))]
    turns = [radians(60 * sixth) for sixth in range(6)]
    assert corners == [pytest.approx((sin(turn) / sqrt(3), -cos(turn) / sqrt(3))) for turn in turns]


def test_a_hex_between_two_directions_counts_as_the_nearer_the_front():
    assert [hexes.sixths_off((0, 0), "e", far) for far in ((1, 1), (0, 2), (-2, 1), (0, -2))] == [0, 1, 2, 1]


def test_a_notch_is_a_sixth_on_hexes_and_an_eighth_on_squares():
    assert [grid.turned("nw", 1) for grid in (HEXES, SQUARES)] == ["ne", "n"]
    assert [grid.facing_toward((0, 0), (0, 1)) for grid in (HEXES, SQUARES)] == ["se", "s"]
    assert [grid.row_depth for grid in (HEXES, SQUARES)] == [pytest.approx(sqrt(3) / 2), 1]
