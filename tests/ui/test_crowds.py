"""What the windows do in parts when there is too much to do at once. The sizes that count as that are made small."""

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from tests.support.builder import add, library_window, new_encounter
from tests.support.fight_window import clearing_road
from tests.support.widgets import shown
from tiltyard.rules.core.space.board import Board, Bounds
from tiltyard.ui.encounter import controller
from tiltyard.ui.shell import progress, waiting
from tiltyard.ui.theme import theme
from tiltyard.ui.theme.palettes import DARK, LIGHT
from tiltyard.ui.widgets import long_list
from tiltyard.ui.widgets.labels import ElidingLabel
from tiltyard.ui.widgets.map import MapView, Token, scene


@pytest.fixture
def home(qtbot, library):
    return library_window(qtbot, library)


@pytest.fixture
def page(home, monkeypatch):
    page = new_encounter(home, "Host")
    add(page, "Bandit", 3)
    monkeypatch.setattr(controller, "CROWD", 2)
    return page


@pytest.fixture
def cancel(monkeypatch):
    def cancel_the_next_work():
        monkeypatch.setattr(progress, "PATIENCE", 0)
        monkeypatch.setattr(waiting, "_BETWEEN_REPORTS", 0)
        QTimer.singleShot(0, lambda: QApplication.activeModalWidget().reject())

    return cancel_the_next_work


def test_a_crowd_that_is_drawn_in_turns_ends_as_if_drawn_at_once(qtbot, monkeypatch):
    first = [Token(f"t{n}", f"Wolf {n}", n % 2, (n, 1)) for n in range(7)]
    second = [each._replace(square=(each.square[0], 3), facing="s") for each in first[2:]]

    view = shown(qtbot, MapView())
    view.set_board(Board(Bounds(width=8, height=5)))
    view.set_tokens(second)
    qtbot.wait(50)
    whole = view.grab().toImage()
    monkeypatch.setattr(scene, "_MOST_AT_ONCE", 2)
    for tokens in ([], first, second):
        view.set_tokens(tokens)
    assert [each.square for each in view.tokens.values()] == [each.square for each in second]
    assert view.grab().toImage() != whole
    qtbot.waitUntil(lambda: view.grab().toImage() == whole)


def test_no_step_is_lost_while_a_crowded_builder_catches_up(qtbot, page):
    row = page.controller.plan.rows[0]
    page.controller.do(page.controller.encounters.place, row.id, (0, 0))
    page.controller.select([row.id])
    for _ in range(3):
        page.builder.combatants.steps[1].trigger()
    assert page.builder.map.view.tokens[row.id].square == row.at
    qtbot.waitUntil(lambda: page.builder.map.view.tokens[row.id].square == (3, 0))


def test_a_crowded_builder_shows_at_once_who_has_come_or_gone(page):
    first, *others = [row.id for row in page.controller.plan.rows]
    page.controller.select([first])
    page.builder.combatants.left.trigger()
    page.builder.combatants.remove.trigger()
    assert (list(page.builder.map.view.tokens), page.controller.selection) == (others, [])


def test_an_edit_of_an_encounter_that_is_cancelled_changes_nothing(page, cancel):
    before = page.controller.encounters.plan(page.controller.id)
    page.builder.combatants.select_all.trigger()
    cancel()
    page.builder.combatants.duplicate.trigger()
    assert page.controller.encounters.plan(page.controller.id) == before


def test_a_long_summary_shows_more_when_asked(qtbot, library, monkeypatch):
    monkeypatch.setattr(long_list, "AT_ONCE", 4)
    window = clearing_road(qtbot, library)
    window.show_summary()
    everyone = window.drawer.panel.findChild(long_list.LongList)
    more = everyone.findChild(QPushButton)
    assert (len(everyone.findChildren(ElidingLabel)), more.text()) == (4, "Show more (2 left)")
    more.click()
    assert (len(everyone.findChildren(ElidingLabel)), more.isHidden()) == (6, True)


def test_a_summary_can_be_cancelled(qtbot, library, cancel):
    window = clearing_road(qtbot, library)
    cancel()
    window.show_summary()
    assert (window.drawer.panel, window.updatesEnabled()) == (None, True)


def test_a_change_of_theme_reaches_what_shows_at_once_and_the_rest_in_turns(qtbot, home):
    def colors_of(page):
        captions = [each for each in page.findChildren(QLabel) if each.property("role") == "caption"]
        shown = [each for each in captions if each.isVisibleTo(page) and each.isEnabled()]
        return {each.palette().windowText().color().name() for each in shown}

    theme().set_mode("light")
    hidden, showing = home.show_page("weapons"), home.show_page("armor")
    theme().set_mode("dark")
    assert (colors_of(showing), colors_of(hidden)) == ({DARK.muted.name()}, {LIGHT.muted.name()})
    qtbot.waitUntil(lambda: colors_of(hidden) == {DARK.muted.name()})
    theme().set_mode("system")


def test_deleted_things_are_sorted_and_restored_by_their_rows(home):
    names = dict(list(home.library.entries.names(home.system, "weapons").items())[:3])
    home.library.entries.delete(list(names))
    page = home.show_page("deleted")
    for _ in range(2):
        QTest.mouseClick(page.tree.header().viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, 5))
    model = page.tree.model()
    assert [model.index(row, 0).data() for row in range(3)] == sorted(names.values(), reverse=True)
    page.tree.setCurrentIndex(model.index(2, 0))
    page.actions()[0].trigger()
    assert [name for id, name in names.items() if home.library.entries.find_active(id)] == [min(names.values())]
