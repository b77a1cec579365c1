"""The GM's tools for the fog: a brush, or a room at a click."""

from dataclasses import dataclass
from functools import partial
from operator import and_

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QAction, QActionGroup, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QMenu

from tiltyard.rules.core.edits.board_edits import FogEdit, FollowSight, LayFog, LiftFog, room_at
from tiltyard.rules.core.space.board import Bounds
from tiltyard.rules.core.space.runs import Runs
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.vision.fog import Fog
from tiltyard.ui.fight.battlefield.battle_map import BattleMap
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.player_screen.fog import FogLayer, fog_layers
from tiltyard.ui.widgets.actions import action, toggle
from tiltyard.ui.widgets.map.caption import Caption
from tiltyard.ui.widgets.map.geometry import box_between
from tiltyard.ui.widgets.map.ground.layers import Patch
from tiltyard.ui.widgets.map.map_colors import MapColors, tint

_BRUSHES = {0: "&1 {cell}", 1: "&3 by 3", 2: "&5 by 5"}  # by how far each reaches from its middle
_LEFT, _NOTHING = Qt.MouseButton.LeftButton, Runs({})


@dataclass(frozen=True)
class Tool:
    text: str
    keys: str
    icon: str
    edit: type[FogEdit]
    by_room: bool = False

    @property
    def hint(self) -> str:
        verb = "cover" if self.edit.covers else "reveal"
        how = f"Click a room to {verb} it." if self.by_room else f"Drag to {verb}; with Shift, a box."
        return f"{how} Esc puts the tool down."


TOOLS = (
    Tool("Reveal a &room", "Ctrl+G", "fog-room-open", LiftFog, by_room=True),
    Tool("Reveal by &brush", "Ctrl+Shift+R", "fog-brush-open", LiftFog),
    Tool("Cover a r&oom", "Ctrl+Shift+G", "fog-room", LayFog, by_room=True),
    Tool("Cover by br&ush", "Ctrl+Shift+C", "fog-brush", LayFog),
)


class FogTools(QObject):
    """The fog's commands. A chosen tool takes the left button; the others still pan, and keys still reach the sheet."""

    def __init__(self, controller: FightController, map: BattleMap, menu: QMenu) -> None:
        super().__init__(map)
        self._controller, self._map, self._viewport = controller, map, map.viewport()
        self._layers: list[FogLayer] = []  # what is out of sight, and then what the players do not even remember
        self._reach, self._is_shown = 1, True
        self._picture, self._drawn_for = QPixmap(), object()
        self._trail: list[Square] = []
        self._marked = _NOTHING  # what letting go, or a click, would change
        self._patch: Patch | None = None
        self._group = QActionGroup(self, exclusionPolicy=QActionGroup.ExclusionPolicy.ExclusiveOptional)
        self._tools = {self._add_tool(tool): tool for tool in TOOLS}
        self._whole_map_commands = [
            action(self, "&Cover the whole map", partial(controller.edit, LayFog(everywhere=True))),
            action(self, "Reveal the &whole map", partial(controller.edit, LiftFog(everywhere=True))),
        ]
        self.by_sight = toggle(self, "Follow what the players can s&ee", self._switch_sight)
        self._unbrush = action(self, "&Leave it all to sight again", partial(controller.edit, FollowSight()))
        self._fill(menu)
        self._hint = Caption(map)
        self.buttons = map.toolbar.add_group(list(self._tools))
        self._viewport.installEventFilter(self)
        map.toolbar.tools.tool_changed.connect(self._yield_to_map_tool)
        controller.field_changed.connect(self._refresh)
        self._refresh()

    @property
    def tool(self) -> Tool | None:
        return self._tools.get(self._group.checkedAction())

    def deselect(self) -> None:
        if self.tool:
            self._group.checkedAction().setChecked(False)
            self._pick()

    def set_fog_shown(self, is_shown: bool) -> None:
        self._is_shown = is_shown
        self._viewport.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._lay_out()
        elif event.type() == QEvent.Type.Leave and not self._trail:
            self._mark(_NOTHING)
        elif isinstance(event, QMouseEvent) and (tool := self.tool):
            return self._handle_mouse(tool, event)
        return False

    def _add_tool(self, tool: Tool) -> QAction:
        command = toggle(self, tool.text, self._pick, tool.keys, tool.icon)
        command.setIconVisibleInMenu(False)  # it would hide the tick
        return self._group.addAction(command)

    def _fill(self, menu: QMenu) -> None:
        menu.addActions([self.by_sight, self._unbrush])
        menu.addSeparator()
        menu.addActions(list(self._tools))
        sizes, group = menu.addMenu("Brush &size"), QActionGroup(self)
        for reach, text in _BRUSHES.items():
            command = group.addAction(
                sizes.addAction(text.format(cell=self._map.grid_layout.grid.noun), partial(self._set_reach, reach))
            )
            command.setCheckable(True)
            command.setChecked(reach == self._reach)
        menu.addSeparator()
        menu.addActions(self._whole_map_commands)

    def _switch_sight(self) -> None:
        self._controller.edit(FollowSight(on=self.by_sight.isChecked()))

    def _set_reach(self, reach: int) -> None:
        self._reach = reach

    def _pick(self) -> None:
        if self.tool:
            self._map.toolbar.tools.select_tool(None)
            self._map.hovered = None  # it will not hear of the pointer while a fog tool has it
            self._hint.set_message(self.tool.hint, False, self._map.colors)
        self._hint.setVisible(bool(self.tool))
        self._viewport.setCursor(Qt.CursorShape.CrossCursor if self.tool else Qt.CursorShape.ArrowCursor)
        self._start_afresh()

    def _yield_to_map_tool(self) -> None:
        if self._map.brush:
            self.deselect()

    def _start_afresh(self) -> None:
        self._trail = []
        self._mark(_NOTHING)
        self.buttons.setVisible(self._controller.live and bool(self.tool or self._layers))
        self._lay_out()

    def _refresh(self) -> None:
        controller = self._controller
        for command in (*self._tools, *self._whole_map_commands, self.by_sight):
            command.setEnabled(controller.live)
        if not controller.live:
            self.deselect()
        fight, sight = controller.fight, controller.fight.sight_fog
        self.by_sight.setChecked(sight is not None)
        self._unbrush.setEnabled(controller.live and sight is not None and sight.is_brushed)
        fogs = (fight.fog, sight.unknown if sight else None)
        if (layers := fog_layers(self._layers, fogs, fight.map, self._map.grid_layout)) != self._layers:
            self._layers = layers
            self._map.set_underlay("fog", self._paint_fog if layers else None)
        self._start_afresh()

    def _lay_out(self) -> None:
        room = self._viewport.geometry()
        self._hint.move(room.center().x() - self._hint.width() // 2, room.bottom() - self._hint.height() - 4)

    def _handle_mouse(self, tool: Tool, event: QMouseEvent) -> bool:
        moving = event.type() == QEvent.Type.MouseMove
        if event.buttons() not in (_LEFT, Qt.MouseButton.NoButton) or not (moving or event.button() == _LEFT):
            return False
        square = self._map.grid_layout.square_at(self._map.to_map(QPointF(event.position())))
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._apply_stroke(tool)
            return True
        if not moving:
            self._trail = [square]
        elif self._trail:
            self._trail += self._map.grid_layout.line_between(self._trail[-1], square)
        boxed = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._mark(self._room_at(square) if tool.by_room else self._brushed(self._trail or [square], boxed))
        return True

    def _room_at(self, square: Square) -> Runs:
        return self._marked if square in self._marked else room_at(self._controller.fight.map, square)

    def _brushed(self, trail: list[Square], boxed: bool) -> Runs:
        by, bounds = self._reach, self._map.board.bounds
        if boxed:
            (left, right), (top, bottom) = map(sorted, zip(trail[0], trail[-1], strict=True))
            squares = Runs.filling(Bounds(left, top, right + 1 - left, bottom + 1 - top))
        else:
            dabs = (box_between((x - by, y - by), (x + by, y + by)) for x, y in set(trail))
            squares = Runs.of(square for dab in dabs for square in dab)
        return squares.combined(Runs.filling(bounds), and_) if bounds else squares

    def _apply_stroke(self, tool: Tool) -> None:
        fog, trail, self._trail = self._controller.fight.fog or Fog(covered=False), self._trail, []
        if sight := self._controller.fight.sight_fog:
            fog = sight.covered if tool.edit.covers else sight.revealed
        squares = fog.among(self._marked, hidden=not tool.edit.covers)
        if trail and squares:
            self._controller.edit(tool.edit(room=trail[-1]) if tool.by_room else tool.edit(squares=tuple(squares)))

    def _mark(self, squares: Runs) -> None:
        if squares.rows != self._marked.rows:
            self._marked, self._patch = squares, Patch(squares, self._map.grid_layout)
            self._map.set_overlay("fog tool", self._paint_marked if squares else None)

    def _paint_marked(self, painter: QPainter, colors: MapColors) -> None:
        if self._patch:
            self._patch.paint(painter, tint(colors.gold, 0.22), tint(colors.gold, 1))

    def _paint_fog(self, painter: QPainter, colors: MapColors) -> None:
        """Draw the fog from a picture, since the map is painted far more often than its fog or its camera changes."""
        viewport, transform = self._viewport, painter.worldTransform()
        drawn_for = (self._layers, transform, viewport.size(), viewport.devicePixelRatioF(), colors)
        if self._is_shown and drawn_for != self._drawn_for:
            self._drawn_for, self._picture = drawn_for, QPixmap(viewport.size() * viewport.devicePixelRatioF())
            self._picture.setDevicePixelRatio(viewport.devicePixelRatioF())
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as fog:
                fog.setWorldTransform(transform)
                self._layers[0].paint_dimmed(fog, self._map.shown_ground(), colors)
                self._layers[-1].paint_hatched(fog, self._map.shown_ground(), colors)
        if self._is_shown:
            painter.resetTransform()
            painter.drawPixmap(0, 0, self._picture)
