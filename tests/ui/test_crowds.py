"""What the windows do in parts when there is too much to do at once. The sizes that count as that are made small."""

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QTabWidget, QWidget

from tests.support.balance import ROAD, id_of
from tests.support.builder import add, library_window, new_encounter
from tests.support.fight_window import clearing_road
from tests.support.widgets import shown
from tiltyard.rules.core.edits.combatant_edits import Change, Remove
from tiltyard.rules.core.space.board import Board, Bounds
from tiltyard.ui.app import make_window
from tiltyard.ui.balance.opener import BalanceOpener
from tiltyard.ui.encounter import controller
from tiltyard.ui.encounter.roster import Roster
from tiltyard.ui.encounter.sides import SideCard
from tiltyard.ui.fight.launcher import Launcher
from tiltyard.ui.shell import progress, waiting
from tiltyard.ui.shell.progress_box import ProgressBox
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


def test_rows_that_join_a_crowded_builder_are_selected_before_they_show(qtbot, page):
    first = [row.id for row in page.controller.plan.rows]
    page.builder.combatants.select_all.trigger()
    page.builder.combatants.duplicate.trigger()
    copies, view = page.controller.selection, page.builder.map.view
    assert (len(copies), set(copies) & set(first), list(view.tokens)) == (3, set(), first)
    qtbot.waitUntil(lambda: list(view.tokens) == first + copies)
    assert view.selection == copies
    assert len(page.builder.findChild(Roster).selectedItems()) == 3


def test_the_sides_tab_follows_what_changed_while_it_was_closed(page):
    page.controller.do(page.controller.encounters.add_side)
    assert not page.builder.findChildren(SideCard)
    page.builder.findChild(QTabWidget).setCurrentIndex(1)
    assert len(page.builder.findChildren(SideCard)) == 3


def test_a_crowded_map_follows_the_sheet_unless_someone_has_come_or_gone(qtbot, library, monkeypatch):
    window = clearing_road(qtbot, library)
    monkeypatch.setattr("tiltyard.ui.fight.controller.CROWD", 2)
    first, second, *_ = window.controller.fight.order
    window.controller.edit(Change(who=first, values={"hidden": True}))
    assert not window.field.tokens[first].hidden
    qtbot.waitUntil(lambda: window.field.tokens[first].hidden)
    window.controller.edit(Remove(who=second))
    assert second not in window.field.tokens


def test_a_crowded_map_does_not_read_the_fight_in_the_middle_of_the_next_input(qtbot, library, monkeypatch):
    window = clearing_road(qtbot, library)
    monkeypatch.setattr("tiltyard.ui.fight.controller.CROWD", 2)
    window.controller.edit(Change(who=window.controller.fight.order[0], values={"hidden": True}))
    were_free = []
    window.controller.field_changed.connect(lambda: were_free.append(window.updatesEnabled()))
    QApplication.processEvents()  # after which the map is next in line
    monkeypatch.setattr(progress, "PATIENCE", 0)
    window.controller.do(window.controller.session.undo)
    qtbot.waitUntil(lambda: bool(were_free))
    assert all(were_free)


class Painted(QWidget):
    times = 0

    def paintEvent(self, event):
        self.times += 1


def test_the_result_of_a_long_input_is_drawn_a_turn_later(qtbot, monkeypatch):
    window = shown(qtbot, Painted())
    qtbot.waitUntil(lambda: window.times > 0)
    before = window.times
    monkeypatch.setattr(progress, "PATIENCE", 0)
    with waiting.drawing_later(window):
        window.update()
    QApplication.sendPostedEvents()
    assert window.times == before
    qtbot.waitUntil(lambda: window.times > before)


def test_a_window_that_was_held_still_with_something_to_draw_is_drawn_again(qtbot):
    window = shown(qtbot, Painted())
    qtbot.waitUntil(lambda: window.times > 0)
    window.update()
    with waiting._still(window):
        QApplication.processEvents()
    before = window.times
    qtbot.waitUntil(lambda: window.times > before)


@pytest.fixture
def app(qtbot, library):
    return shown(qtbot, make_window(library))


def test_a_start_that_is_cancelled_once_its_window_is_made_leaves_no_fight(app, monkeypatch):
    launcher, report = app.findChild(Launcher), ProgressBox.report

    def cancel_there(box, doing, done, total):
        if "Laying out the window" in seen:
            box.reject()
        seen.append(doing)
        report(box, doing, done, total)

    seen = []
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(ProgressBox, "report", cancel_there)
    launcher._start(id_of(app.library, ROAD), None)
    assert (launcher.windows, launcher.fights.headings()) == ({}, [])


def test_opening_balance_for_a_crowd_can_be_cancelled(app, cancel, monkeypatch):
    monkeypatch.setattr("tiltyard.services.balance.sources._MANY_COMBATANTS", 2)
    cancel()
    app.balance_requested.emit(id_of(app.library, ROAD))
    assert app.findChild(BalanceOpener).windows == {}


def test_cancelling_a_fresh_run_of_balance_keeps_the_last(app, cancel):
    app.balance_requested.emit(id_of(app.library, ROAD))
    (window,) = app.findChild(BalanceOpener).windows.values()
    before = [*window.controller.cases], window.controller.seed
    cancel()
    window.rerun.trigger()
    assert (window.controller.cases, window.controller.seed) == before
    window.close()


def test_deleted_things_follow_a_large_change_in_a_later_turn(qtbot, home, monkeypatch):
    monkeypatch.setattr("tiltyard.ui.library.pages.deleted_page._MANY", 2)
    model = home.show_page("deleted").tree.model()
    home.library.entries.delete(list(home.library.entries.names(home.system, "weapons"))[:3])
    assert model.rowCount() == 0
    qtbot.waitUntil(lambda: model.rowCount() == 3)


def test_a_crowded_builder_follows_a_moment_later_while_the_gm_is_in_another_window(qtbot, page):
    first, *others = [row.id for row in page.controller.plan.rows]
    other = shown(qtbot, QWidget())
    other.activateWindow()
    qtbot.waitUntil(other.isActiveWindow)
    page.controller.encounters.remove(page.controller.id, [first])
    assert first in page.builder.map.view.tokens
    qtbot.waitUntil(lambda: list(page.builder.map.view.tokens) == others)


def test_a_what_if_can_be_cancelled(app, cancel):
    app.balance_requested.emit(id_of(app.library, ROAD))
    (window,) = app.findChild(BalanceOpener).windows.values()
    cancel()
    window.what_if.one_more()
    assert len(window.controller.cases) == 1
    window.close()
