"""The encounter builder: a panel of who, where and how, beside the map."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QSplitter, QTabWidget, QWidget

from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.encounter.add_combatants import AddCombatantsBar
from tiltyard.ui.encounter.commands import CombatantMenu
from tiltyard.ui.encounter.controller import BuilderController
from tiltyard.ui.encounter.descriptions import Descriptions, show_refusal
from tiltyard.ui.encounter.inspector import Inspector
from tiltyard.ui.encounter.lanes import LanesPane
from tiltyard.ui.encounter.map_pane import MapPane
from tiltyard.ui.encounter.play_bar import PlayBar
from tiltyard.ui.encounter.roster import Roster
from tiltyard.ui.encounter.setting import SettingPane
from tiltyard.ui.encounter.sides import SidesPane
from tiltyard.ui.encounter.zones import ZonesPane
from tiltyard.ui.library.editor.saved_text import SavedText
from tiltyard.ui.library.editor.sections import Section
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.actions import button
from tiltyard.ui.widgets.labels import tooltip
from tiltyard.ui.widgets.layouts import Stretched, column, frame, row, scrolling
from tiltyard.ui.widgets.map import ZONE

PANEL_WIDTH = 470  # the names, beside two columns of a form
_NAMES_WIDTH = 190
_SIDES_TAB, _ZONES_TAB = 1, 4
NO_MAP = "Without one, you say who Engages whom, who is at a rear, and how far a shot is. The same rules run."


class Builder(Section):
    closed = Signal()

    def __init__(self, controller: BuilderController, play: QAction, parent: QWidget) -> None:
        super().__init__(controller.workspace, controller.system)
        self.setParent(parent)
        self._controller = controller
        self.name = QLineEdit(self, placeholderText="Name")
        set_role(self.name, "title")
        self.texts = [SavedText(self.name, "Name", lambda text: self.library.entries.rename(controller.id, text))]
        self.play_bar = PlayBar(controller, play)
        self.combatants = CombatantMenu(controller, self)
        self._adder, self._roster = AddCombatantsBar(controller), Roster(controller)
        self._inspector = Inspector(
            controller, [self.combatants.duplicate, self.combatants.remove], self.combatants.individuals
        )
        self._sides, self._setting = SidesPane(controller), SettingPane(controller)
        self.zones = ZonesPane(controller)
        self._descriptions = Descriptions(self.workspace, self.system, controller.encounters.set_read_aloud)
        self.map = MapPane(controller, self.combatants, self._adder)
        self.lanes = LanesPane(controller)
        self._lay_out()
        self._connect()

    def display(self, is_other: bool) -> None:
        self.texts[0].set_text(self.entry.name)
        self._descriptions.show_entry(self.entry, is_other)
        self._share_room()
        if is_other:
            self._tabs.setCurrentIndex(0)
            self._adder.start_afresh()
            self.zones.start_afresh()
        for pane in (self._adder, self._roster, self._inspector, self._setting, self.map, self.lanes):
            pane.refresh()
        self._refresh_sides()
        self._refresh_zones()
        if is_other:
            self.map.start_afresh()

    def commit(self) -> None:
        super().commit()
        self._descriptions.commit()
        self._controller.commit_requested.emit()

    def add_combatants(self) -> None:
        self._tabs.setCurrentIndex(0)
        self._adder.chooser.setFocus()
        self._adder.chooser.showPopup()

    def add_party(self) -> None:
        self._adder.add_party()

    def add_side(self) -> None:
        self._tabs.setCurrentIndex(_SIDES_TAB)
        self._sides.add_side()

    def add_zone(self) -> None:
        self._show_zones()
        self.zones.kinds.setFocus()

    def _lay_out(self) -> None:
        back = button("Encounters", self.closed.emit, "left", "quiet")
        heading = row(back, Stretched(self.name), Stretched(self.play_bar), margin=(8, 8, 12, 8))
        # Each holder has its parent from the start, since Qt restyles all that is in one whenever it is moved.
        body = QSplitter(self, childrenCollapsible=False, handleWidth=1)
        self._tabs, self._ground = QTabWidget(body), QWidget(body)
        self._tabs.tabBar().setAccessibleName("Parts of the encounter")
        notes = QWidget()
        column(self._descriptions, on=notes, margin=12)
        panes = (
            self._combatants_pane(),
            scrolling(self._sides),
            scrolling(self._setting),
            notes,
            scrolling(self.zones),
        )
        for title, pane in zip(("Combatants", "Sides", "Setting", "Notes", "Zones"), panes, strict=True):
            self._tabs.addTab(pane, title)
        self._tabs.setMinimumWidth(400)
        self._add_map = button("Add a map", self.map.add_map, "map", "quiet")
        self._add_map.setToolTip(tooltip(NO_MAP))
        heading.insertWidget(2, self._add_map)
        body.setObjectName("roster and map")
        body.addWidget(self._tabs)
        column(self.map, self.lanes, on=self._ground)
        body.addWidget(self._ground)
        body.setStretchFactor(1, 1)
        body.setSizes([PANEL_WIDTH, PANEL_WIDTH])
        line = frame("rule")
        line.setFixedHeight(1)
        column(heading, line, Stretched(body), on=self, spacing=0)

    def _combatants_pane(self) -> QWidget:
        """Return the roster at the pane's full height. The inspector opens beside it, so that no row goes from view."""
        pane, self._halves = QWidget(), row(self._roster, self._inspector, spacing=0)
        self._roster.setMinimumWidth(130)
        column(self._adder, Stretched(self._halves), on=pane, margin=(12, 8, 6, 6), spacing=6)
        return pane

    def _share_room(self) -> None:
        """Give the map its pane only while there is one."""
        is_mapped = self._controller.plan.board is not None
        self.map.setVisible(is_mapped)
        self.lanes.setVisible(self.lanes.is_wanted)
        self._ground.setVisible(is_mapped or self.lanes.is_wanted)
        self.setFocusProxy(self.map.view if is_mapped else self._roster)
        self._add_map.setVisible(not is_mapped and self.system.catalog.grid is not None)
        self._halves.setStretch(0, _NAMES_WIDTH if is_mapped else 1)
        self._halves.setStretch(1, PANEL_WIDTH - _NAMES_WIDTH if is_mapped else 1)

    def _connect(self) -> None:
        self.texts[0].refused.connect(partial(show_refusal, self.workspace))
        self.name.returnPressed.connect(self._adder.chooser.setFocus)
        self._roster.addActions(self.combatants.shortcuts)
        self._roster.customContextMenuRequested.connect(
            lambda at: self.combatants.popup(self._roster.viewport().mapToGlobal(at))
        )
        self._roster.itemDoubleClicked.connect(self._inspector.rename)
        self._roster.addAction(self.combatants.rename)
        self.combatants.rename_requested.connect(self._inspector.rename)
        self._inspector.renamed_last.connect(self._roster.setFocus)
        self.map.view.token_double_clicked.connect(self._inspector.rename)
        self._controller.selected.connect(self._show_selected)
        self._tabs.currentChanged.connect(self._refresh_sides)
        self._tabs.currentChanged.connect(self._refresh_zones)
        self.zones.current_changed.connect(self._mark_zone)
        self._inspector.orders.patrol_wanted.connect(self.map.patrol_tool.trigger)
        self.zones.brush_wanted.connect(self.map.zone_tool.trigger)
        self.map.zone_tool.triggered.connect(self._show_zones)
        self.map.zone_requested.connect(self._edit_zone)
        self.map.view.painted.connect(self._paint_zone)

    def _show_zones(self) -> None:
        self._tabs.setTabVisible(_ZONES_TAB, True)
        self._tabs.setCurrentIndex(_ZONES_TAB)

    def _edit_zone(self, index: int) -> None:
        self._show_zones()
        self.zones.choose(index)

    def _paint_zone(self, brush: str, squares: list[Square]) -> None:
        if brush == ZONE:
            self.zones.paint(squares)

    def _refresh_sides(self) -> None:
        """Bring the sides' tab up to date if it is open. Its forms are slow to make."""
        if self._tabs.currentIndex() == _SIDES_TAB:
            self._sides.refresh()

    def _refresh_zones(self) -> None:
        """Bring the zones' tab up to date if it is open. It is there only while that is so, or there is a zone."""
        is_open = self._tabs.currentIndex() == _ZONES_TAB
        if (is_wanted := is_open or bool(self._controller.zones)) != self._tabs.isTabVisible(_ZONES_TAB):
            self._tabs.setTabVisible(_ZONES_TAB, is_wanted)
        if is_open:
            self.zones.refresh()
        else:
            self.map.drop_zone_tool()
            self.map.view.set_edited_zone(None)

    def _mark_zone(self) -> None:
        self.map.view.set_edited_zone(self.zones.current)

    def _show_selected(self) -> None:
        if self._controller.selection:
            self._tabs.setCurrentIndex(0)
            self._roster.show_selected()
