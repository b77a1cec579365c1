"""The row of zones in the builder of a game that has range bands."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.builder import library_window
from tests.support.widgets import shown
from tiltyard.rules.registry import system_named
from tiltyard.ui.encounter.controller import BuilderController
from tiltyard.ui.encounter.lanes import LanesPane


def test_the_sides_are_shown_in_their_zones_and_a_drag_sets_where_someone_starts(qtbot, library):
    system, workspace = system_named("reclaimers"), library_window(qtbot, library).workspace
    controller = BuilderController(workspace, system, workspace)
    controller.open(next(iter(library.entries.names(system, "encounters"))))
    pane = LanesPane(controller)
    pane.resize(800, 600)
    pane.refresh()
    shown(qtbot, pane)
    crew, foe = controller.plan.rows[0].id, controller.plan.rows[-1].id
    start, end = (pane.box_of(who).center() * pane._scale for who in (crew, foe))
    assert start.x() < end.x()
    QTest.mousePress(pane, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseRelease(pane, Qt.MouseButton.LeftButton, pos=end)
    assert controller.encounters.plan(controller.id).rows[0].now["zone"] == controller.preview.cards[foe].lane
