"""Inputs that take long, in a fight's window."""

import pytest
from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtWidgets import QApplication, QProgressBar

from tests.support.fight_window import keys, skirmish
from tests.support.sessions import state
from tests.support.skirmish import ann, bo
from tests.support.widgets import press
from tiltyard.ui.shell import progress, waiting
from tiltyard.ui.widgets import staged_task

HARDY = {"health": 300, "tireless": True}


@pytest.fixture
def window(qtbot, empty_library, monkeypatch):
    window = skirmish(qtbot, empty_library, [ann(**HARDY), bo(**HARDY)])
    window.sheet.play_on()
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(waiting, "_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(staged_task, "SLICE", 0)
    return window


@pytest.mark.parametrize("command", ["play_on", "undo"])
def test_a_long_input_can_be_cancelled_and_then_given_again(window, command):
    session = window.controller.session
    before = state(session)
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().reject())
    getattr(window.commands, command).trigger()
    assert (state(session), window.notices.isVisible(), window.updatesEnabled()) == (before, False, True)
    getattr(window.commands, command).trigger()
    assert state(session) != before


def test_the_windows_timers_wait_until_a_long_input_is_done(qtbot, window):
    rounds, timer = [], QTimer(window, singleShot=True)
    timer.timeout.connect(lambda: rounds.append(window.controller.fight.round))
    timer.start(0)
    window.sheet.play_on()
    qtbot.waitUntil(lambda: bool(rounds))
    assert rounds == [3]


def begin_a_correction(window):
    revision = next(each for each in window.controller.session.revisions if each.answers)
    place = next(place for place, line in enumerate(revision.lines) if line.sums)
    window.log.anchorClicked.emit(QUrl(f"fix:{revision.number}/{place}/0"))
    QApplication.processEvents()
    window.drawer.panel.dice.setText("2")
    return window.drawer.panel


def test_a_long_preview_shows_progress_and_enter_makes_the_correction_once_it_is_ready(qtbot, window):
    panel = begin_a_correction(window)
    assert panel.findChild(QProgressBar).isVisible()
    panel.primary.click()
    assert window.controller.session.undo_label != "Correction"
    qtbot.waitUntil(lambda: window.drawer.panel is None)
    assert window.controller.session.undo_label == "Correction"


def test_closing_the_panel_drops_a_correction_that_is_still_being_worked_out(qtbot, window):
    begin_a_correction(window).primary.click()
    press(Qt.Key.Key_Escape)
    qtbot.wait(50)
    assert (window.drawer.panel, window.controller.session.undo_label == "Correction") == (None, False)


def test_typing_on_replaces_a_preview_that_is_still_being_worked_out(qtbot, window):
    panel = begin_a_correction(window)
    panel.primary.click()
    keys("2")
    qtbot.waitUntil(lambda: not panel.primary.isEnabled())
    assert window.controller.session.undo_label != "Correction"
