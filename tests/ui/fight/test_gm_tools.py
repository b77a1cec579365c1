import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.support import mouse
from tests.support.fight_window import (
    Key,
    clearing_road,
    click_on,
    combatant,
    command,
    dice,
    keys,
    skirmish,
    title,
    window_on,
    written,
)
from tests.support.sessions import accept
from tests.support.skirmish import BOW, ann, bo, cy, di, over
from tests.support.widgets import CTRL, choose, click, named, press, retype, words
from tiltyard.rules.core.edits.combatant_edits import Change, Remove
from tiltyard.rules.core.edits.edit import ON_SIDE
from tiltyard.rules.core.edits.fates import Capture
from tiltyard.rules.registry import DEFAULT_SYSTEM as SYSTEM
from tiltyard.services.fight.players_view import PlayersViewBuilder
from tiltyard.services.fight.runner import FightRunner
from tiltyard.ui.fight.panels.edits import EditPanel


def test_any_number_can_be_edited_in_mid_sheet_and_undone(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(now={"player": True}), bo()])
    keys("9")
    click_on(window, "Bo")
    press(Key.Key_F2)
    retype(named(window.drawer, "Health now"), "4")
    keys("\n")
    click(named(window.drawer, "Prone"))
    assert (combatant(window, "Bo").health, combatant(window, "Bo").prone) == (4, True)
    assert (title(window), written(window)[0]) == ("Opening Order", 9)
    press(Key.Key_Escape)
    press(Key.Key_Z, CTRL)
    press(Key.Key_Z, CTRL)
    assert (combatant(window, "Bo").health, combatant(window, "Bo").prone) == (10, False)


def test_dragging_someone_out_of_turn_is_an_edit_and_a_taken_square_is_refused(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(), bo()])
    mouse.drag(window.field, (1, 0), (2, 0), (3, 1))
    assert combatant(window, "Bo").at == (3, 1)
    mouse.drag(window.field, (3, 1), (2, 0), (0, 0))
    assert (combatant(window, "Bo").at, window.notices.text()) == ((3, 1), "Ann already stands at [0, 0].")


def test_a_selected_group_braces_as_one(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(), cy(), bo((6, 0))])
    dice(12, 11, 2)
    click_on(window, "Ann")
    press(Key.Key_A, CTRL)
    command(window, "combatant", "Give orders")
    keys("\n")
    assert [each.this_round.braced for each in window.controller.fight.in_order()] == [True, True, False]
    assert title(window) == "Bo: Opening action"


def test_a_selected_group_heads_for_a_square_in_formation(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(), cy((0, 2)), bo((8, 0))])
    dice(12, 11, 2)
    window.controller.select(["Ann", "Cy"])
    mouse.click(window.field, (3, 1), mouse.RIGHT)
    menu = QApplication.activePopupWidget()
    menu.actions()[0].trigger()
    menu.close()
    assert [combatant(window, name).at for name in ("Ann", "Cy")] == [(3, 0), (3, 2)]


@pytest.mark.parametrize("edit", [each for each in SYSTEM.combat.edits if each.offered], ids=lambda edit: edit.key)
def test_every_offered_edit_is_in_a_menu_and_its_form_can_be_applied_as_it_opens(qtbot, empty_library, edit):
    modified = ann(None, traits=[{"name": "Luck", "uses": 2}])
    window = skirmish(qtbot, empty_library, [modified, bo(None), di(None, arrives=5)], options={"last_push": True})
    if edit.key in ("ride", "carry"):  # as they open, they undo what has been done
        window.controller.edit(Change(who="Bo", values={"side": "a", "stabilized": edit.key == "carry"}))
        window.controller.edit(edit(who="Ann", **{"mount" if edit.key == "ride" else "target": "Bo"}))
    window.controller.select(["Ann"])
    if edit.key == "clear-modifiers":
        keys("a+")
    menu = {"side": "sides", "fight": "fight"}.get(edit.offered, "combatant")
    command(window, menu, f"a > {edit.label}" if edit.offered == ON_SIDE else edit.label)
    if isinstance(window.drawer.panel, EditPanel):
        click(window.drawer.panel.primary)
    assert (window.notices.text(), window.controller.session.undo_label) == ("", edit.label)


def test_a_roll_is_corrected_from_the_log_after_a_look_at_what_would_change(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(now=over("Bo")), bo()])
    dice(12, 2)
    keys("\n")
    dice(9)
    dice(6)
    entry = window.controller.session.revisions[-1].number
    window.log.anchorClicked.emit(QUrl(f"line:{entry}/0"))
    assert "Ann, Press: 9 on 2d6" in window.log.toPlainText()
    window.log.anchorClicked.emit(QUrl(f"fix:{entry}/0/0"))
    keys("7")
    assert "Bo: 7/10 → 9/10" in words(window.drawer)
    assert combatant(window, "Bo").health == 7
    keys("\n")
    assert (combatant(window, "Bo").health, window.controller.session.undo_label) == (9, "Correction")


def test_reinforcements_come_from_the_bestiary_or_are_made_on_the_spot(qtbot, library):
    window = clearing_road(qtbot, library)
    dice(7, 7, 7, 7, 7, 7)
    press(Key.Key_N, CTRL)
    choose(named(window.drawer, "Creature"), "wolf")
    retype(named(window.drawer, "Count"), "2")
    keys("\n")
    press(Key.Key_N, CTRL)
    window.drawer.panel.reinforcements.tabs.setCurrentIndex(1)
    retype(named(window.drawer, "Toughness"), "12")
    keys("\n")
    assert [row.name for row in window.controller.session.sheet.rows] == ["Wolf 1", "Wolf 2", "Stranger"]
    assert (combatant(window, "Stranger").health, combatant(window, "Stranger").side) == (
        12,
        combatant(window, "Kest").side,
    )


def test_a_changed_source_is_marked_and_can_be_taken(qtbot, library):
    window = clearing_road(qtbot, library)
    library.entries.update(combatant(window, "Kest").source.creature, {"melee": 3})
    assert "Changed" in window.roster.model().index(3).data()
    press(Key.Key_U, CTRL)
    assert combatant(window, "Kest").stats.melee == 3
    assert "Changed" not in window.roster.model().index(3).data()


def test_without_a_map_the_gm_says_who_engages_whom_and_how_far_a_shot_is(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(None, missile=BOW), cy(None), bo(None)])
    dice(12, 8, 2)
    view, start, end = window.field, window.field.box_of("Cy").center(), window.field.box_of("Bo").center()
    QTest.mousePress(view, mouse.LEFT, pos=start)
    QTest.mouseMove(view, start + QPoint(30, 0))
    QTest.mouseRelease(view, mouse.LEFT, Qt.KeyboardModifier.ShiftModifier, end)
    assert window.controller.fight.bearings.rear == [("Cy", "Bo")]
    keys("r")
    QTest.keyClicks(named(window.sheet, "Range band"), "Med")
    keys("\n")
    assert window.controller.session.sheet.rows[1].question.terms == {"Medium": 2, "In melee": 2}


def test_the_end_is_offered_and_the_party_carries_its_wounds_home(qtbot, library, tmp_path, monkeypatch):
    window = clearing_road(qtbot, library)
    click_on(window, "Freyja")
    command(window, "improvise", "Harm, past armor")
    keys("\n")
    command(window, "sides", f"{window.controller.fight.name_of(combatant(window, 'Kest').side)} > Surrender")
    keys("\n")
    assert window.banner.text().startswith("Left standing")
    click(named(window.banner, "End the fight…"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "road.md"), ""))
    click(named(window.drawer, "Save the log…"))
    click(named(window.drawer, "End the fight"))
    assert (tmp_path / "road.md").read_text(encoding="utf-8").startswith("# The Clearing Road")
    assert library.entries.get(combatant(window, "Freyja").source.creature).now == {"health": 8}
    assert (window.banner.text(), window.sheet.isVisible()) == ("This fight is over.", False)
    assert [window.commands.end.iconText(), window.close_command.iconText()] == ["Summary", "Close"]


def test_the_gm_is_warned_before_someone_bleeds_to_death(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(), cy(now={"health": 0, "fatigue": 9}), bo((9, 0))])
    assert window.banner.text() == "Cy will bleed to death in this Aftermath unless Stabilized."


def test_an_unexpected_error_gives_a_plain_notice_and_a_log_file_and_loses_nothing(qtbot, empty_library, monkeypatch):
    window = skirmish(qtbot, empty_library, [ann(), bo()])
    before = written(window)
    monkeypatch.setattr(FightRunner, "_record", lambda *_: 1 / 0)
    keys("\n")
    assert window.notices.text().startswith("Something went wrong")
    assert "ZeroDivisionError" in (empty_library.folder / "errors.log").read_text("utf-8")
    assert (title(window), written(window)) == ("Opening Order", before)


def test_typing_into_a_tool_that_has_just_opened_replaces_its_first_number(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(now={"player": True}), bo()])
    click_on(window, "Bo")
    press(Key.Key_F2)
    keys("4\n")
    assert combatant(window, "Bo").health == 4


def test_the_log_stays_at_its_end_through_any_new_layout_unless_scrolled_back(qtbot, library):
    window = clearing_road(qtbot, library)
    for _ in range(12):
        accept(window.controller.session)
    window = window_on(qtbot, library, window.controller.session)
    bar, before = window.log.verticalScrollBar(), window.log.verticalScrollBar().maximum()
    window.log.document().setDocumentMargin(40)
    qtbot.waitUntil(lambda: bar.value() == bar.maximum() > before)
    bar.setValue(5)
    window.resize(1366, 640)
    QApplication.processEvents()
    assert bar.value() < bar.maximum() / 2


def test_the_notes_on_an_encounter_and_its_creatures_are_one_key_away(qtbot, library):
    library.entries.set_notes(library.entries.named(SYSTEM, "creatures", "Kest").id, "Owes <b>Viktor</b> money")
    window = clearing_road(qtbot, library)
    press(Key.Key_I, CTRL)
    assert "The trees draw back" in words(window.drawer)
    assert "Owes <b>Viktor</b> money" in words(window.drawer)


def test_reinforcements_come_with_the_loadout_that_is_picked(qtbot, empty_library):
    guard = empty_library.entries.create(SYSTEM, "creatures", "Guard").id
    empty_library.creatures.add_loadout(guard, "Night watch")
    window = skirmish(qtbot, empty_library, [ann(now={"player": True}), bo()])
    press(Key.Key_N, CTRL)
    choose(named(window.drawer, "Creature"), "guard")
    named(window.drawer, "Loadout").setCurrentText("Loadout: Night watch")
    click(named(window.drawer, "Add"))
    assert empty_library.entries.get(guard).loadout(combatant(window, "Guard").source.loadout).name == "Night watch"


def test_a_won_field_is_announced_though_a_foe_still_bleeds(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(now={"player": True}), bo(now={"health": 0})])
    assert window.banner.text().endswith("Still dying: Bo.")
    click(named(window.banner, "End the fight…"))
    assert window.drawer.panel.title == "Summary"


def test_a_fight_fits_a_small_screen_at_150_percent(qtbot, library):
    window = clearing_road(qtbot, library)
    dice(7, 7, 7, 7, 7, 7)
    window.resize(910, 490)
    QApplication.processEvents()
    assert window.width() == 910


def test_a_prisoner_is_taken_with_one_command_and_the_players_hear_of_it(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(now={"player": True}), bo(), di()])
    click_on(window, "Bo")
    command(window, "combatant", "Take prisoner")
    assert (combatant(window, "Bo").fate, combatant(window, "Bo").standing) == ("captured", False)
    assert PlayersViewBuilder(window.controller.session).view().results[-1].text == "Bo is taken prisoner."
    window.controller.edit(Change(who="Di", values={"health": 0, "dead": True}))
    assert not any(window.controller.edit(Capture(who=who)) for who in ("Bo", "Di"))


def point_in_log(window, text):
    cursor = window.log.document().find(text)
    cursor.setPosition(cursor.selectionStart() + 1)
    return window.log.cursorRect(cursor).center()


def test_the_log_begins_with_the_text_to_read_aloud(qtbot, library):
    assert clearing_road(qtbot, library).log.toPlainText().startswith("The trees draw back from the road")


def test_a_line_stays_put_as_it_unfolds_and_its_sums_have_its_menu(qtbot, library):
    window = clearing_road(qtbot, library)
    dice(7, 7, 7, 7, 7, 7)
    window.log.setFixedHeight(400)
    while not window.log.verticalScrollBar().maximum():
        press(Key.Key_R, CTRL)
        keys("\n")
    before = point_in_log(window, "Opening Order:")
    QTest.mouseClick(window.log.viewport(), Qt.MouseButton.LeftButton, pos=before)
    assert point_in_log(window, "Opening Order:") == before
    at = point_in_log(window, "7 on 2d6")
    window.log.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    offered = {each.text(): each for each in QApplication.activePopupWidget().actions()}
    QApplication.activePopupWidget().close()
    assert "Go back to before this" in offered
    offered["Correct Tomas, Opening Order…"].trigger()
    assert "Tomas, Opening Order: 7 on 2d6" in words(window.drawer)


def test_the_map_shows_whose_roll_is_wanted_and_where_a_reserve_waits(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(now={"player": True}), bo(), di(reserve=True)])
    field, reserve = window.field, window.controller.fight.reserves[0].at

    def looks():
        places = (combatant(window, "Ann").at, combatant(window, "Bo").at, reserve)
        return [field.viewport().grab(field._box_of(each).adjusted(9, 0, -9, 0)).toImage() for each in places]

    first = looks()
    press(Key.Key_Down)
    assert window.sheet.rolling() == ("Bo",)
    assert [one != other for one, other in zip(first[:2], looks(), strict=False)] == [True, True]
    field.set_overlay("reserves", None)
    assert looks()[2] != first[2]


def test_scrolling_past_the_top_of_the_log_shows_earlier_lines(qtbot, empty_library):
    window = skirmish(qtbot, empty_library, [ann(), bo()])
    for number in range(45):
        window.controller.session.edit(Change(who="Ann", values={"fatigue": 1 + number % 2}))
    window.controller.edit(Change(who="Ann", values={"fatigue": 0}))
    assert "Round 1" not in window.log.toPlainText()
    window.log.verticalScrollBar().setValue(0)
    at, keys = QPointF(20, 20), Qt.KeyboardModifier.NoModifier
    turn = QWheelEvent(
        at, at, QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(window.log.viewport(), turn)
    assert "Round 1" in window.log.toPlainText()


def test_undo_brings_back_someone_who_was_removed_on_their_own_turn(qtbot, library):
    window = clearing_road(qtbot, library)
    controller = window.controller
    while not controller.acting:
        controller.session.roll()
        controller.resolve()
    who = controller.acting
    controller.edit(Remove(who=who))
    window.commands.undo.trigger()
    assert (controller.acting, bool(window.field.reachable)) == (who, True)
