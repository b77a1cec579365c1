import pytest

from tiltyard.rules.core import hexes

CELLS = [(0, 0), (3, 1), (-2, -1), (-5, 4)]


@pytest.mark.parametrize("cell", CELLS)
def test_each_neighbour_is_one_step_off_in_its_own_facing(cell):
    for facing, there in zip(hexes.FACINGS, hexes.neighbours(cell), strict=True):
        assert (hexes.distance(cell, there), hexes.facing_toward(cell, there)) == (1, facing)
        assert hexes.facing_toward(there, cell) == hexes.turned(facing, 3)


@pytest.mark.parametrize("cell", CELLS)
def test_the_second_ring_has_twelve_hexes(cell):
    ring = {far for near in hexes.neighbours(cell) for far in hexes.neighbours(near)} - {cell, *hexes.neighbours(cell)}
    assert [hexes.distance(cell, far) for far in ring] == [2] * 12


@pytest.mark.parametrize("cell", CELLS)
def test_a_point_just_inside_each_corner_is_in_the_hex(cell):
    x, y = hexes.centre(cell)
    assert {hexes.cell_at((x + 0.95 * (a - x), y + 0.95 * (b - y))) for a, b in hexes.corners(cell)} == {cell}


def test_north_and_south_become_facings_that_hexes_have():
    assert [hexes.nearest_facing(each) for each in ("n", "s", "e")] == ["ne", "sw", "e"]
