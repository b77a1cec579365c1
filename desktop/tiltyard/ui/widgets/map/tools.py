"""The map's tools as commands, for the builder and for a running fight."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup

from tiltyard.rules.core.schema.catalog import Catalog
from tiltyard.rules.core.space.board import TERRAINS, WALL_KINDS
from tiltyard.ui.theme import theme
from tiltyard.ui.widgets.actions import action
from tiltyard.ui.widgets.labels import tooltip
from tiltyard.ui.widgets.map.ground import ERASER, terrain_icon
from tiltyard.ui.widgets.map.line_gestures import ALIGNER, RULER, WALL_ERASER
from tiltyard.ui.widgets.map.view import MapView
from tiltyard.ui.widgets.map.walls import wall_icon
from tiltyard.ui.widgets.map.zones import ZONE

_PAINTING = "Drag to paint; with Shift, a box."
_DRAWING = "Drag from corner to corner; with Shift, off the grid."
# Each tool's label, icon, what it is for and how it is used.
_TOOLS: dict[str | None, tuple[str, str, str, str]] = {
    None: ("Select and move", "pointer", "", ""),
    RULER: ("Ruler", "ruler", "", "Drag from one {cell} to another."),
    **{key: (each.label, "", each.help, _PAINTING) for key, each in TERRAINS.items()},
    ERASER: ("Erase terrain", "eraser", "", _PAINTING),
    **{key: (each.label, "", each.help, _DRAWING) for key, each in WALL_KINDS.items()},
    WALL_ERASER: ("Erase walls and doors", "wall-eraser", "", "Click one, or drag across several."),
    ZONE: ("Paint a zone", "zone", "", "Drag to add to it; with Shift, a box. A drag within it rubs out."),
    ALIGNER: ("Align the grid", "grid", "", "Zoom in, and drag {across}."),
}


class MapTools(QActionGroup):
    """An action for each brush in `keys`, which gives its shortcut. Brushes that the game ignores are hidden."""

    tool_changed = Signal()

    def __init__(self, view: MapView, keys: Mapping[str | None, str], catalog: Catalog) -> None:
        super().__init__(view)
        self._view = view
        self.by_brush = {brush: self._tool(brush, key) for brush, key in keys.items()}
        self.by_brush[None].setChecked(True)
        for brush in {*TERRAINS, *WALL_KINDS} - {*catalog.terrains, *catalog.wall_kinds}:
            self.by_brush[brush].setVisible(False)
        self._draw_icons()
        theme().changed.connect(self._draw_icons)

    @property
    def groups(self) -> list[list[QAction]]:
        """The actions in three groups: those that change nothing, those for terrain, and those for walls."""
        brushes = ((None, RULER), (*TERRAINS, ERASER), (*WALL_KINDS, WALL_ERASER))
        return [[self.by_brush[brush] for brush in group] for group in brushes]

    @property
    def hint(self) -> str:
        """How to use the current tool, or "" for the pointer."""
        name, _, what, how = _TOOLS[self._view.brush]
        how = how.format(cell=self._view.grid_layout.grid.noun, across=self._view.grid_layout.align_hint)
        return " ".join(filter(None, (f"{name}.", what, how, "Esc puts it down."))) if how else ""

    def select_tool(self, brush: str | None) -> None:
        """Make a brush the current tool. None is the pointer."""
        self.by_brush[brush].setChecked(True)
        self._view.set_brush(brush)
        self.tool_changed.emit()

    def _tool(self, brush: str | None, key: str) -> QAction:
        name, icon_name, what, _ = _TOOLS[brush]
        tool = self.addAction(action(self, name, partial(self.select_tool, brush), key, icon_name))
        tool.setCheckable(True)
        if what:
            tool.setToolTip(tooltip(f"{name} ({key})\n{what}"))
        return tool

    def _draw_icons(self) -> None:
        for names, draw in ((TERRAINS, terrain_icon), (WALL_KINDS, wall_icon)):
            for name in names:
                self.by_brush[name].setIcon(draw(name))
