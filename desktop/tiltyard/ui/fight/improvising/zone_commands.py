"""The commands for a fight's zones, and the brush that their panels hold."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from tiltyard.rules.core.edits.improvising import AddZone, ChangeZone, RemoveZone
from tiltyard.rules.core.schema.results import Zone
from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.fight.battlefield.battle_map import BattleMap
from tiltyard.ui.fight.commands import Commands
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.fight.improvising.zone_panels import NewZonePanel, ZonePanel, ZonesPanel
from tiltyard.ui.fight.panels.drawer import Drawer
from tiltyard.ui.widgets.labels import literal
from tiltyard.ui.widgets.map import ZONE


class ZoneCommands(QObject):
    def __init__(self, commands: Commands, controller: FightController, field: QWidget, drawer: Drawer) -> None:
        super().__init__(commands)
        self._controller, self._drawer = controller, drawer
        self._map = field if isinstance(field, BattleMap) else None
        menu = commands.menus["improvise"]
        menu.addSeparator()
        commands.add(
            "improvise", f"{AddZone.label}…", lambda: self._open(NewZonePanel(controller)), "Ctrl+Shift+A", "zone"
        )
        commands.add("improvise", "Edit the &zones…", self._edit, "Ctrl+Shift+E", when=self._has_zones)
        self._each = menu.addMenu("Each zone")
        self._each.aboutToShow.connect(self._list_zones)
        commands.popping_up.connect(self._offer_zones_at)
        controller.fight_changed.connect(self._enable)
        if self._map:
            self._map.painted.connect(self._paint)
            self._map.toolbar.tools.tool_changed.connect(self._follow_tool)
            drawer.targets_changed.connect(self._follow_panel)
        commands.refresh()
        self._enable()

    @property
    def _panel(self) -> ZonePanel | None:
        return self._drawer.panel if isinstance(self._drawer.panel, ZonePanel) else None

    def _has_zones(self) -> bool:
        return self._controller.live and bool(self._controller.fight.zones)

    def _enable(self) -> None:
        self._each.menuAction().setVisible(self._has_zones())

    def _edit(self, zone: str = "") -> None:
        self._open(ZonesPanel(self._controller, zone))

    def _open(self, panel: ZonePanel) -> None:
        panel.zone_changed.connect(self._show_zone)
        self._drawer.show_panel(panel)

    def _list_zones(self) -> None:
        self._each.clear()
        for zone in self._controller.fight.zones:
            self._offer(self._each, zone)

    def _offer_zones_at(self, menu: QMenu, square: Square | None) -> None:
        for zone in self._controller.fight.zones if self._controller.live else ():
            if square in zone.squares:
                self._offer(menu, zone)

    def _offer(self, menu: QMenu, zone: Zone) -> None:
        name, edit = literal(zone.name), self._controller.edit
        menu.addAction(f"Edit {name}…", partial(self._edit, zone.id))
        if zone.hidden:
            menu.addAction(f"Reveal {name}", partial(edit, ChangeZone(zone=zone.id, values={"hidden": False})))
        menu.addAction(f"Remove {name}", partial(edit, RemoveZone(zone=zone.id)))
        menu.addSeparator()

    def _paint(self, brush: str, stroke: list[Square]) -> None:
        if brush == ZONE and self._panel:
            self._panel.setFocus()
            self._panel.take_stroke(stroke)

    def _follow_panel(self) -> None:
        """Take up the brush when a zone's panel opens, and put it down when that closes."""
        if self._map and bool(self._panel) != (self._map.brush == ZONE):
            self._map.toolbar.tools.select_tool(ZONE if self._panel else None)
        self._show_zone()

    def _follow_tool(self) -> None:
        if self._map and self._panel and self._map.brush != ZONE:
            self._drawer.close_panel()

    def _show_zone(self) -> None:
        if self._map:
            self._map.set_edited_zone(self._panel.zone if self._panel else None)
