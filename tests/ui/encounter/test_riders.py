from PySide6.QtWidgets import QApplication, QMenu

from tests.support import mouse
from tests.support.builder import add, library_window, new_encounter, saved
from tiltyard.rules.registry import DEFAULT_SYSTEM as SYSTEM
from tiltyard.ui.widgets.map import MapView


def test_a_tokens_menu_seats_a_rider_and_a_drag_of_the_mount_moves_both(qtbot, empty_library):
    empty_library.entries.create(SYSTEM, "creatures", "Bandit")
    empty_library.entries.create(SYSTEM, "creatures", "Horse", {"size": 2})
    page = new_encounter(library_window(qtbot, empty_library), "Ambush")
    add(page, "band")
    add(page, "horse")
    view = next(each for each in page.findChildren(MapView) if each.isVisible())
    bandit, horse = saved(page).rows
    mouse.click(view, bandit.at, mouse.RIGHT)
    menu = QApplication.activePopupWidget()
    mounts = next(each for each in menu.findChildren(QMenu) if each.title().replace("&", "") == "Ride")
    mounts.aboutToShow.emit()
    assert [each.text() for each in mounts.actions()] == ["On foot", "Horse"]
    mounts.actions()[1].trigger()
    menu.close()
    mouse.drag(view, (horse.at[0] + 1, horse.at[1] + 1), (3, 3))
    assert [(row.at, row.rides) for row in saved(page).rows] == [((2, 2), horse.id), ((2, 2), "")]
