"""Painting and editing zones in the builder."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton, QTabBar

from tests.support import mouse
from tests.support.builder import add, library_window, new_encounter, open_tab, saved
from tests.support.screens import run
from tests.support.widgets import click, named, press, retype


@pytest.fixture
def window(qtbot, library):
    return library_window(qtbot, library)


@pytest.fixture
def page(window):
    return new_encounter(window, "Cellar")


def zones(page):
    return [(each["name"], each["squares"]) for each in saved(page).zones]


def has_tab(page):
    bar = page.findChild(QTabBar)
    return bar.isTabVisible(bar.count() - 1)


def take_brush(page):
    page.builder.map.view.setFocus()
    press(Qt.Key.Key_Z)
    return page.builder.map.view


def test_a_first_stroke_lays_a_trap_and_each_stroke_is_an_undo(page):
    assert not has_tab(page)
    view = take_brush(page)
    mouse.drag(view, (2, 2), (4, 2))
    mouse.drag(view, (4, 2), (4, 3))
    mouse.click(view, (2, 2))
    assert zones(page) == [("Trap", [[3, 2], [4, 2], [4, 3]])]
    assert (view.zones[0].hidden, view.board.terrain) == (True, {})
    for count in (4, 3):
        page.library.undo()
        assert len(view.zones[0].squares) == count
    page.library.undo()
    open_tab(page, "Sides")
    assert (view.zones, view.brush, has_tab(page)) == ([], None, False)


def test_a_zone_is_added_by_its_kind_found_on_the_map_renamed_and_removed(window, page):
    run(window, "Add a zone")
    pane, view = page.builder.zones, page.builder.map.view
    for kind, square in ((0, (1, 1)), (1, (5, 5))):
        click(pane.kinds.buttons[kind])
        mouse.click(view, square)
    open_tab(page, "Sides")
    QTest.mouseDClick(view.viewport(), mouse.LEFT, pos=view.point_of((1, 1)))
    retype(pane.form.control("name"), "Brazier")
    click(named(pane, "Difficult ground"))
    assert zones(page) == [("Brazier", [[1, 1]]), ("Smoke", [[5, 5]])]
    assert [each.looks for each in view.zones] == [("slow", "fire"), ("smoke",)]
    click(next(each for each in pane.findChildren(QPushButton) if each.text() == "Remove"))
    assert zones(page) == [("Smoke", [[5, 5]])]


def test_a_zone_that_a_smaller_map_has_cut_can_still_be_painted(page):
    view = take_brush(page)
    mouse.drag(view, (7, 2), (8, 2))
    page.controller.encounters.resize(page.entry.id, 8, 8)
    mouse.click(view, (6, 2))
    assert (zones(page), view.zones[0].squares) == ([("Trap", [[6, 2], [7, 2], [8, 2]])], ((6, 2), (7, 2)))


def test_without_a_map_those_in_it_are_ticked(window, page):
    add(page, "Bandit")
    page.controller.encounters.set_map(page.entry.id, None)
    run(window, "Add a zone")
    click(page.builder.zones.kinds.buttons[0])
    page.builder.zones.form.control("caught").setFocus()
    press(Qt.Key.Key_Space)
    assert saved(page).zones[0]["caught"] == [saved(page).rows[0].id]
