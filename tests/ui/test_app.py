import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer

from tiltyard.errors import TiltyardError
from tiltyard.ui.failures import LOG_NAME, explain, reporting_errors


def test_an_exception_in_a_slot_is_logged_and_told_plainly(qtbot, tmp_path):
    told, hook = [], sys.excepthook
    with reporting_errors(lambda error: told.append(explain(error, tmp_path))):
        QTimer.singleShot(0, lambda: 1 / 0)
        qtbot.waitUntil(lambda: bool(told))
    assert LOG_NAME in told[0]
    assert "ZeroDivisionError" in (tmp_path / LOG_NAME).read_text("utf-8")
    assert sys.excepthook is hook


def test_a_refusal_is_told_in_its_own_words_and_not_logged(tmp_path):
    assert explain(TiltyardError("the disk is full"), tmp_path) == "the disk is full"
    assert not (tmp_path / LOG_NAME).exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_command_says_so(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    program = [sys.executable, "-c", "from tiltyard.cli import main; main()", "--library", tmp_path / "new"]
    done = subprocess.run(program, capture_output=True, text=True, check=False)
    assert (done.returncode, "no display" in done.stderr, (tmp_path / "new").exists()) == (2, True, False)


FIRST_WINDOW = """
import gc, os, sys
from PySide6.QtCore import QTimer
from tiltyard.cli import main
from tiltyard.ui.library.window import LibraryWindow

def report():
    print(gc.isenabled(), *sys.modules, flush=True)
    os._exit(0)

LibraryWindow.show_at_start = lambda window: QTimer.singleShot(0, report)
main()
"""


def test_the_first_window_is_made_without_the_slow_imports(empty_library):
    empty_library.settings.set("window.library", {"welcomed": True})
    empty_library.close()
    program = [sys.executable, "-c", FIRST_WINDOW, "--library", empty_library.folder]
    collects_anywhere, *modules = subprocess.check_output(program, text=True, timeout=60).split()
    slow = {"click", "peewee", "tiltyard.rules.core.engine.fight", "tiltyard.services.fight.fights"}
    slow |= {"tiltyard.services.formats", "tiltyard.ui.shell.dialog", "tiltyard.ui.widgets.map"}
    slow |= {"difflib", "tiltyard.rules.core.display.cards", "tiltyard.ui.widgets.chooser"}
    assert (collects_anywhere, slow & set(modules)) == ("False", set())
