import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox

from tiltyard.errors import TiltyardError
from tiltyard.ui import app
from tiltyard.ui.failures import LOG_NAME, explain, reporting


def test_a_library_that_cannot_be_opened_gives_a_plain_message(qapp, empty_library, monkeypatch):
    said = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: said.append(box.text()))
    assert app.run(empty_library.folder) == 1
    assert "cannot open this library" in said[0]
    assert "Traceback" not in said[0]


def test_an_exception_in_a_slot_is_logged_and_told_plainly(qtbot, tmp_path):
    told, hook = [], sys.excepthook
    with reporting(tmp_path, told.append):
        QTimer.singleShot(0, lambda: 1 / 0)
        qtbot.waitUntil(lambda: bool(told))
    assert LOG_NAME in told[0]
    assert "ZeroDivisionError" in (tmp_path / LOG_NAME).read_text()
    assert sys.excepthook is hook


def test_a_refusal_is_told_in_its_own_words_and_not_logged(tmp_path):
    assert explain(TiltyardError("the disk is full"), tmp_path) == "the disk is full"
    assert not (tmp_path / LOG_NAME).exists()
