from dataclasses import replace
from itertools import combinations

from PySide6.QtGui import QImage

from tiltyard.rules.core.display.diagrams import GRAVELY_HURT, HURT, USELESS, Diagram, Region
from tiltyard.ui.widgets.body import BodyView

CHEST = Region("Chest", ((0, 0), (10, 0), (10, 20), (0, 20)))


def view_of(qtbot, *regions):
    view = BodyView()
    qtbot.addWidget(view)
    view.resize(230, 200)
    view.show_diagram(Diagram((10, 20), regions, 4000, 4900, "Pain 5"))
    return view


def test_every_state_of_a_part_looks_different_without_color(qtbot):
    changes = [{"severity": each} for each in (HURT, GRAVELY_HURT, USELESS)]
    changes += [{}, {"armor": "mail"}, {"dents": ("dented",)}, {"bleeding": "2 mL/s"}]
    figures = [view_of(qtbot, replace(CHEST, **each)).grab().toImage().copy(0, 0, 80, 160) for each in changes]
    greys = [each.convertToFormat(QImage.Format.Format_Grayscale8) for each in figures]
    assert all(one != other for one, other in combinations(greys, 2))


def test_more_wounds_than_fit_are_all_read_aloud_with_the_worst_first(qtbot):
    grazes = [replace(CHEST, label=f"Rib {n}", severity=HURT, wounds=("graze",)) for n in range(12)]
    view = view_of(qtbot, *grazes, replace(CHEST, severity=USELESS, wounds=("crushed",), bleeding="8 mL/s"))
    view.grab()
    lines = view.accessibleDescription().split("\n")
    assert lines[:5] == ["Blood 4.0 of 4.9 L", "Pain 5", "Chest: useless", "Crushed", "Bleeding 8 mL/s"]
    assert lines.count("Graze") == 12
