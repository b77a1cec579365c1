import json
import subprocess
import sys

import pytest

from tests.support.maps import export, picture, saved
from tiltyard.errors import TiltyardError
from tiltyard.files.maps import read_map
from tiltyard.rules.core.space.board import Board, Bounds, Picture, Wall
from tiltyard.rules.registry import system_named
from tiltyard.services.library.report import report
from tiltyard.services.maps import Maps, import_map
from tiltyard.services.sharing import export_pack, import_pack
from tiltyard.services.sharing.checks import check_board

SYSTEM = system_named("steel-age")


@pytest.fixture
def maps(empty_library):
    return Maps(empty_library)


@pytest.fixture
def keep(empty_library, tmp_path):
    return import_map(empty_library, SYSTEM, saved(tmp_path, "Old keep.dd2vtt", export())).id


@pytest.fixture
def moor(empty_library, tmp_path):
    """1000 × 300 pixels, guessed to be 20 × 6 squares of 50."""
    return import_map(empty_library, SYSTEM, saved(tmp_path, "moor.png", picture(1000, 300))).id


def placed(maps, id):
    found = maps.plan(id).board.picture
    return pytest.approx((found.left, found.top, found.width, found.height))


def test_a_map_becomes_an_encounter_named_after_its_file(empty_library, keep):
    [listed] = report(empty_library, SYSTEM, "encounters")
    assert (listed["name"], listed["map"]) == ("Old keep", {"width": 8, "height": 6, "walls": 2, "doors": 1})


def test_importing_again_adds_nothing_unless_the_first_was_deleted(empty_library, keep, tmp_path):
    path = tmp_path / "Old keep.dd2vtt"
    assert not import_map(empty_library, SYSTEM, path).is_new
    empty_library.entries.delete(keep)
    assert [import_map(empty_library, SYSTEM, path).is_new for _ in range(2)] == [True, False]


def test_the_picture_and_the_walls_travel_in_the_encounter_file(empty_library, library, maps, keep, tmp_path):
    export_pack(empty_library, SYSTEM, [keep], tmp_path / "keep.tiltyard")
    import_pack(library, tmp_path / "keep.tiltyard")
    board = Maps(library).plan(keep).board
    assert (board, library.images.get(board.picture.id)) == (maps.plan(keep).board, picture())


@pytest.mark.parametrize(
    "board",
    [
        Board(walls=(Wall(0, 0, 1e9, 0),)),
        Board(walls=(Wall(1, 1, 1, 1),)),
        Board(walls=(Wall(0, 0, 1, 0, "door"),)),
        Board(doors=(Wall(0, 0, 1, 0, "hatch"),)),
        Board(picture=Picture("a" * 64, 0, 0, 0, 5)),
        Board(picture=Picture("../elsewhere", 0, 0, 5, 5)),
    ],
)
def test_a_shared_board_is_checked(board):
    with pytest.raises(TiltyardError, match="board"):
        check_board(board)


def test_a_typed_size_keeps_the_proportions_and_takes_the_walls_along(empty_library, maps, moor):
    maps.draw(moor, "wall", (2, 0, 2, 4))
    maps.set_squares(moor, 35)
    assert placed(maps, moor) == (0, 0, 35, 10.5)
    assert (maps.plan(moor).board.bounds, maps.plan(moor).board.walls) == (
        Bounds(0, 0, 35, 11),
        (Wall(3.5, 0, 3.5, 7),),
    )
    empty_library.undo()
    assert placed(maps, moor) == (0, 0, 20, 6)


def test_an_unsteady_drag_over_three_squares_does_not_drift_across_a_hundred(maps, moor):
    maps.align_to_box(moor, (4.005, 1.0, 4.595, 1.59), 3)
    assert placed(maps, moor) == (0, 0, 100, 30)


def test_a_picture_with_a_margin_is_moved_onto_the_grid(maps, moor):
    maps.align_to_box(moor, (2.4, 2.1, 0.3, 0.35), 3)
    assert placed(maps, moor) == (4 / 7, 0.5, 20 / 0.7, 6 / 0.7)


def test_an_alignment_that_makes_too_many_squares_changes_nothing(maps, moor):
    with pytest.raises(TiltyardError, match="500 squares"):
        maps.align_to_box(moor, (0, 0, 0.01, 0.01), 3)
    assert placed(maps, moor) == (0, 0, 20, 6)


def test_another_picture_of_the_same_shape_keeps_the_grid_and_the_walls(empty_library, maps, keep, tmp_path):
    night = picture(400, 300, color="black")
    assert maps.set_picture(keep, read_map(saved(tmp_path, "night.png", night)))
    board = maps.plan(keep).board
    assert (empty_library.images.get(board.picture.id), board.picture.width, len(board.walls)) == (night, 8, 2)


def test_resizing_keeps_the_picture_and_cuts_the_walls(maps, keep):
    maps.resize(keep, 8, 4)
    assert maps.plan(keep).board.walls[1] == Wall(4, 3, 4, 4)
    assert placed(maps, keep) == (0, 0, 8, 6)


def test_newcomers_are_drawn_up_on_their_own_side_of_a_wall(maps, keep):
    assert all(row.at[0] >= 4 for row in maps.add_places(keep, 12, at=(4, 2)))


def test_the_command_line_imports_a_map_without_any_widget(tmp_path):
    code = "import sys, atexit, tiltyard.cli as c; atexit.register(lambda: print('PySide6.QtWidgets' in sys.modules))"
    arguments = ["--library", tmp_path / "mine", "import", saved(tmp_path, "a.webp", picture(format="WEBP")), "--json"]
    done = subprocess.run([sys.executable, "-c", f"{code}; c.main()", *arguments], capture_output=True, text=True)
    report, _, widgets = done.stdout.strip().rpartition("\n")
    assert (json.loads(report)["added"], widgets, done.stderr) == (1, "False", "")


@pytest.mark.parametrize(("key", "dark", "radius"), [("steel-age", "visibility", 15), ("aquila", "dark", 10)])
def test_a_dark_file_makes_a_dark_scene_whose_lights_are_counted(empty_library, maps, tmp_path, key, dark, radius):
    lights, environment = [{"position": {"x": 11.5, "y": 21.5}, "range": 3}], {"ambient_light": "ff000000"}
    path = saved(tmp_path, "Crypt.dd2vtt", export(lights=lights, environment=environment))
    made = import_map(empty_library, system_named(key), path)
    plan = maps.plan(made.id)
    assert made.summary.endswith("1 door and 1 light.")
    assert (plan.scene[dark] in ("none", True), [each.radius for each in plan.board.lights]) == (True, [radius])


def test_lights_move_with_the_picture_and_are_lost_beyond_the_edge(maps, moor):
    maps.set_light(moor, (2, 1), 20)
    maps.set_light(moor, (15, 1), 10)
    maps.set_squares(moor, 40)
    maps.resize(moor, 20, 12)
    assert [(each.square, each.radius) for each in maps.plan(moor).board.lights] == [((5, 3), 20)]
