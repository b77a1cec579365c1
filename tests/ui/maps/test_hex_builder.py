import json
from math import sqrt

import pytest
from PySide6.QtCore import QLineF, Qt

from tests.support import mouse
from tests.support.builder import pick, row_named, saved
from tests.support.hex_windows import AQUILA, editing, entry
from tests.support.maps import picture
from tests.support.maps import saved as written
from tests.support.widgets import click, named, press
from tiltyard.errors import TiltyardError
from tiltyard.rules.core.space import hexes
from tiltyard.rules.core.space.grid import HEXES
from tiltyard.services.maps import Maps, import_map
from tiltyard.services.maps.importing import read_map_for
from tiltyard.services.printing import compose
from tiltyard.ui.printing.pdf import render
from tiltyard.ui.widgets.map.grid_layouts import HEX_LAYOUT

FORD = "The Toll at the Ford"


@pytest.fixture
def page(qtbot, library):
    page = editing(qtbot, library, "encounters", FORD)
    click(named(page, "Edit"))
    qtbot.wait(1)
    return page


def test_keys_turn_by_sixths_and_step_to_a_neighbor(page):
    start = row_named(page, "Raider").at
    mouse.click(page.builder.map.view, start)
    press(Qt.Key.Key_E)
    press(Qt.Key.Key_E)
    press(Qt.Key.Key_Up)
    raider = row_named(page, "Raider")
    assert (raider.facing, raider.at) == ("ne", (start[0], start[1] - 1))
    assert named(page, "Facing").count() == 6


def test_nobody_is_placed_facing_a_corner(library):
    maps, id = Maps(library), entry(library, "encounters", FORD).id
    maps.face(id, maps.plan(id).rows[0].id, "n")
    assert {row.facing for row in maps.plan(id).rows} <= set(hexes.FACINGS)


def test_a_picture_of_hexes_is_aligned_by_a_drag_along_a_row(page, library, tmp_path):
    """Its hexes are 50 pixels wide, and the middle of one is at (180, 240)."""
    Maps(library).set_picture(page.entry.id, read_map_for(AQUILA, written(tmp_path, "moor.png", picture(1000, 600))))
    view = page.builder.map.view

    def on_map(x, y):
        laid = saved(page).board.picture
        return laid.left + laid.width * x / 1000, laid.top + laid.height * y / 600

    page.builder.map.align()
    pick(named(page, "How the picture is ruled"), "h")
    named(page, "Squares dragged over").setValue(14)
    for _ in range(2):  # the second time, it is stretched already
        mouse.drag(view, *(view.mapFromScene(view.grid_layout.to_scene(on_map(x, 240))) for x in (180, 880)))
        for middle in (on_map(180, 240), on_map(805, 240 + 5 * 25 * sqrt(3)), on_map(30, 240 - 4 * 25 * sqrt(3))):
            assert middle == pytest.approx(hexes.center(hexes.cell_at(middle)), abs=0.06)
    with pytest.raises(TiltyardError, match="along a row"):
        Maps(library).align_to_hexes(page.entry.id, (1, 1, 1, 5), 3, 0.6)


def test_a_printed_sheet_is_ruled_in_hexes(qapp, library):
    printout = compose(library, AQUILA, "encounters", [entry(library, "encounters", FORD).id])
    assert printout.pages[0].grid == HEXES
    assert render(printout)[1] >= 1


def test_hexes_are_drawn_regular():
    middle = HEX_LAYOUT.center((3, 3))
    assert {round(QLineF(middle, HEX_LAYOUT.center(each)).length(), 6) for each in hexes.neighbors((3, 3))} == {48}


def test_a_map_of_squares_keeps_its_shape_and_its_walls_stay_on_the_picture(library, tmp_path):
    wall = [{"x": 2, "y": 13}, {"x": 5, "y": 13}]
    export = {"resolution": {"map_size": {"x": 10, "y": 26}}, "line_of_sight": [wall]}
    made = import_map(library, AQUILA, written(tmp_path, "hall.dd2vtt", json.dumps(export).encode()))
    assert "10 × 30 hexes" in made.summary
    assert HEX_LAYOUT.to_scene(made.found.board.walls[0].ends[0]).toPoint().toTuple() == (2 * 48, 13 * 48)


def test_a_picture_of_squares_is_never_stretched_by_aligning_it(library, tmp_path):
    maps, id = Maps(library), entry(library, "encounters", FORD).id

    def drawn():
        laid = maps.plan(id).board.picture
        return HEX_LAYOUT.to_scene((laid.width, laid.height)).toPoint().toTuple()

    maps.set_picture(id, read_map_for(AQUILA, written(tmp_path, "moor.png", picture(1000, 600))))
    maps.set_squares(id, 20)
    assert drawn() == (20 * 48, 12 * 48)
    maps.align_to_box(id, (0, 0, 1, 4 / hexes.ROW), 2)
    assert drawn() == (10 * 48, 6 * 48)
    maps.set_squares(id, 30, 18)
    assert drawn() == (30 * 48, 18 * 48)
