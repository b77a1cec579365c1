from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

from tests.support.balance import ROAD, source_of
from tests.support.fight_window import clearing_road
from tests.support.library_window import names, type_text
from tests.support.widgets import CTRL, press, shown
from tiltyard.rules.registry import system_named
from tiltyard.ui.balance.window import BalanceWindow
from tiltyard.ui.help.command_palette import CommandPalette
from tiltyard.ui.help.commands import commands_of
from tiltyard.ui.widgets.actions import action

Key = Qt.Key


def find(text):
    press(Key.Key_K, CTRL)
    finder = QApplication.activePopupWidget()
    assert isinstance(finder, CommandPalette)
    type_text(text)
    return finder


def commands(finder):
    return [(hit.name, hit.place, hit.command.keys) for hit in finder.results.hits if hit.command]


def test_words_in_any_order_find_a_command_and_enter_runs_it(home):
    before = len(names(home))
    finder = find("CREAT new")
    assert commands(finder) == [("New creature", "Bestiary", "Ctrl+N")]
    press(Key.Key_Return)
    assert len(names(home)) == before + 1
    assert QApplication.activePopupWidget() is None


def test_the_arrows_choose_and_escape_runs_nothing(home):
    finder = find("go")
    press(Key.Key_Down)
    assert finder.results.current.name == "Weapons"
    press(Key.Key_Escape)
    assert (QApplication.activePopupWidget(), home.page_key) == (None, "creatures")


def test_accents_and_ampersands_are_read_as_a_person_would(home):
    ran = []
    home.menus["view"].addAction(action(home, "&Épée && dague", lambda: ran.append(True)))
    assert commands(find("epee &")) == [("Épée & dague", "View", "")]
    press(Key.Key_Return)
    assert ran == [True]


def test_a_disabled_command_says_so_and_does_not_run(home):
    finder = find("undo edit")
    assert not finder.results.current.enabled
    assert "not available now" in finder.results.currentIndex().data()
    press(Key.Key_Return)
    assert finder.isVisible()
    finder.close()


def test_menus_that_are_filled_as_they_open_are_listed_too(qtbot, library):
    window = clearing_road(qtbot, library)
    while not window.sheet.decision.choice:
        window.sheet.roll_the_rest()
        window.sheet.confirm()
    side = next(iter(window.controller.fight.sides.values())).name
    listed = {(each.name, each.menus, each.keys) for each in commands_of(window)}
    assert {("Brace", ("Action",), "B"), ("Resolve", ("Play",), "Enter")} <= listed
    assert any(menus == ("Sides", side) for _, menus, _ in listed)
    who = window.sheet.decision.choice.who
    find("brace")
    press(Key.Key_Return)
    assert window.controller.fight.combatants[who].this_round.braced


def test_what_a_disabled_menu_holds_is_disabled(home):
    closed = home.menus["view"].addMenu("Closed")
    closed.addAction("Inner")
    closed.setEnabled(False)
    assert [each.enabled for each in commands_of(home) if each.name == "Inner"] == [False]


def test_a_term_of_the_present_game_opens_the_manual_at_its_row(home, manual):
    home.set_system(system_named("reclaimers"))
    finder = find("sundering")
    assert finder.results.current.text == home.system.combat.glossary.explain("Sundering")
    press(Key.Key_Return)
    assert manual().reader.page == "terms-of-reclaimers"
    assert manual().reader.textCursor().block().text() == "Sundering"


def test_it_finds_the_manuals_pages_but_not_another_games_terms(home):
    finder = find("backups library")
    assert "library.md#backups" in [hit.address for hit in finder.results.hits]
    finder.field.setText("sundering")
    assert finder.results.hits == []
    assert finder.hint.text().startswith("Nothing")
    finder.close()


def test_every_main_window_ends_in_the_same_help_menu(qtbot, library, home, manual, monkeypatch):
    monkeypatch.setattr(
        "tiltyard.ui.balance.controller.BalanceController.restart", lambda controller, new_dice=False: None
    )
    press(Key.Key_F1)
    balance = shown(qtbot, BalanceWindow(library, source_of(library, ROAD)))
    for window in (home, manual(), balance, clearing_road(qtbot, library)):
        assert QMenu.menuInAction(window.menuBar().actions()[-1]).title().replace("&", "") == "Help"
        keys = [each.keys for each in commands_of(window)]
        assert [keys.count(key) for key in ("Ctrl+K", "F1", "Shift+F1")] == [1, 1, 1]
