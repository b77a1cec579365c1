import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from tests.support.builder import library_window
from tests.support.widgets import CTRL, choose, click, named, press, retype, words
from tiltyard.services.encounter import Adventures

ROAD, WOLVES = "The Clearing Road", "Wolves at the Ford"


@pytest.fixture
def window(qtbot, library):
    window = library_window(qtbot, library)
    window.show_page("adventures").setFocus()
    press(Qt.Key.Key_N, CTRL)
    QTest.keyClicks(window.focusWidget(), "North")
    for name in (ROAD, WOLVES):
        choose(named(window.page, "Encounter to add"), name)
    return window


def order(window):
    return [entry.name for entry in Adventures(window.library).encounters(window.page.entry.id)]


def test_encounters_are_reordered_taken_out_and_put_back_by_keys(window):
    named(window.page, "Encounters in order").setFocus()
    press(Qt.Key.Key_Up, Qt.AltModifier)
    assert order(window) == [WOLVES, ROAD]
    press(Qt.Key.Key_Delete)
    assert order(window) == [ROAD]
    press(Qt.Key.Key_Z, CTRL)
    assert order(window) == [WOLVES, ROAD]


def test_a_drop_reorders(window):
    listed, data = named(window.page, "Encounters in order"), QMimeData()
    listed.dropEvent(QDropEvent(QPointF(20, 1), Qt.MoveAction, data, Qt.LeftButton, Qt.NoModifier))
    assert order(window) == [WOLVES, ROAD]


def test_the_chosen_encounter_is_played_or_opened(qtbot, window):
    with qtbot.waitSignal(window.play_requested) as asked:
        click(named(window.page, "Play"))
    assert window.library.entries.name_of(*asked.args) == WOLVES
    click(named(window.page, "Open"))
    assert (window.page_key, window.page.entry.name) == ("encounters", WOLVES)


def test_an_empty_encounter_cannot_be_played_and_says_so(window):
    click(named(window.page, "New encounter"))
    page = window.show_page("adventures")
    named(page, "Encounters in order").setFocus()
    press(Qt.Key.Key_End)
    assert not named(page, "Play").isEnabled()
    assert "nobody to fight" in words(page)


def test_its_words_are_saved(window):
    retype(named(window.page, "Read aloud"), "Snow falls.")
    retype(named(window.page, "Private notes"), "Two days.")
    entry = window.library.entries.get(window.page.entry.id)
    assert (entry.name, entry.values["read_aloud"], entry.notes) == ("North", "Snow falls.", "Two days.")
