from math import cos, sin, tau
from random import Random

import pytest

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.space.board import DOOR, PARAPET, WINDOW, Board, Bounds, Wall
from tiltyard.rules.core.space.wall_editing import add_wall, remove_walls
from tiltyard.rules.core.space.walls import BLOCKED, CLEAR, SCREENED, room_around, wall_index_of


def board(*walls, doors=()):
    return Board(Bounds(0, 0, 12, 12), walls=tuple(Wall(*each) for each in walls), doors=doors)


def parted(made, here, there):
    return wall_index_of(made).parts(made, here, there)


def test_a_board_without_walls_has_no_index_and_like_boards_share_one():
    doors = (Wall(1, 1, 1, 2, DOOR),)
    assert wall_index_of(Board()) is None
    assert wall_index_of(board((1, 0, 1, 1), doors=doors)) is wall_index_of(
        board((1, 0, 1, 1), doors=doors).with_door(0, True)
    )


@pytest.mark.parametrize("end", [1, 0.8, 1.2])
def test_nobody_slips_diagonally_past_the_end_of_a_wall(end):
    made = board((1, 0, 1, end))
    assert parted(made, (0, 0), (1, 1))
    assert parted(made, (1, 0), (0, 1))
    assert not parted(made, (0, 1), (1, 1))


def test_a_hairline_gap_between_segments_lets_nothing_through():
    made = board((3, 0, 3, 4.47), (3, 4.53, 3, 12))
    assert len(room_around(made, (0, 0))) == 36
    assert wall_index_of(made).line_of_fire(made, (0, 4), (8, 4)) == BLOCKED


@pytest.mark.parametrize("line", [(2.5, 0, 2.5, 12), (0, 0, 12, 12), (0, 12, 12, 0)])
def test_a_wall_through_the_middle_of_squares_leaves_each_on_one_side(line):
    made = board(line)
    assert len(room_around(made, (0, 5))) + len(room_around(made, (11, 5))) == 144


def test_any_ring_of_walls_keeps_in_both_feet_and_shots():
    rng = Random(3)
    for _ in range(40):
        count, turn = rng.randint(5, 30), rng.random()
        radii = [rng.uniform(2.5, 4.9) for _ in range(count)]
        ring = [(6 + r * cos(turn + tau * n / count), 6 + r * sin(turn + tau * n / count)) for n, r in enumerate(radii)]
        made = board(*((*ring[n - 1], *ring[n]) for n in range(count)))
        inside, outside = room_around(made, (6, 6)), room_around(made, (0, 0))
        assert not inside & outside
        for here, there in zip(sorted(inside), rng.sample(sorted(outside), 20), strict=False):
            assert wall_index_of(made).line_of_fire(made, here, there) == BLOCKED


@pytest.mark.parametrize(("top", "bottom"), [(4, 5), (4.5, 5.5), (4.6, 5.3)])
def test_a_door_joins_two_rooms_only_while_open_wherever_it_sits_on_the_grid(top, bottom):
    made = board((3, 0, 3, top), (3, bottom, 3, 12), doors=(Wall(3, top, 3, bottom, DOOR),))
    assert len(room_around(made, (0, 0))) == 36
    assert len(room_around(made.with_door(0, True), (0, 0))) == 144


def test_the_worst_thing_on_a_line_of_fire_counts():
    made = board((2, 0, 2, 1, PARAPET), (9, 0, 9, 1))
    shots = [wall_index_of(made).line_of_fire(made, (0, 0), (x, 0)) for x in (1, 2, 8, 9)]
    assert shots == [CLEAR, SCREENED, SCREENED, BLOCKED]


def test_a_room_on_open_ground_ends_past_the_last_wall():
    assert (9, 9) not in room_around(Board(None, walls=(Wall(1, 0, 1, 2),)), (0, 0))


def test_what_is_drawn_along_a_wall_takes_its_place_and_what_crosses_it_does_not():
    made = add_wall(add_wall(board((3, 0, 3, 12)), Wall(3, 4, 3, 5, DOOR)), Wall(2, 8, 20, 8, WINDOW))
    assert made.walls == (Wall(3, 0, 3, 4), Wall(3, 5, 3, 12), Wall(2, 8, 12, 8, WINDOW))
    assert remove_walls(made, {(3, 4, 3, 5)}).doors == ()
    with pytest.raises(FieldError, match="off the map"):
        add_wall(made, Wall(20, 0, 21, 0))
