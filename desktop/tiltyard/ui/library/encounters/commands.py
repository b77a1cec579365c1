"""What can be done to the selected combatants, from a menu or by a key."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from tiltyard.rules.core.grids import turned
from tiltyard.rules.core.squares import FACING_NAMES
from tiltyard.ui.library.encounters.desk import Desk
from tiltyard.ui.widgets.actions import Slot, action
from tiltyard.ui.widgets.labels import literal
from tiltyard.ui.widgets.map import side_icon
from tiltyard.ui.widgets.map.grids import grid_named

STEP_KEYS = {"n": "Up", "e": "Right", "s": "Down", "w": "Left"}


def local_action(parent: QWidget, text: str, slot: Slot, key: str, icon_name: str = "") -> QAction:
    """Its key works only in the widgets that it is added to, so that it never takes a letter from a form."""
    made = action(parent, text, slot, key, icon_name)
    made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    return made


class CombatantMenu(QMenu):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__("&Combatants", parent)
        self._desk, self._grid = desk, grid_named(desk.system.grid)
        self.everyone = local_action(self, "Select &all", self._select_all, "Ctrl+A")
        self.duplicate = local_action(self, "&Duplicate", self._duplicate, "Ctrl+D", "duplicate")
        self.remove = local_action(self, "&Remove", self._remove, "Del", "delete")
        self.left = local_action(self, "Turn &left", partial(self._turn, -1), "Q", "rotate-left")
        self.right = local_action(self, "Turn ri&ght", partial(self._turn, 1), "E", "rotate-right")
        self._lead = local_action(self, "Make l&eader", self._make_leader, "L", "crown")
        self.steps = [
            local_action(self, FACING_NAMES[way], partial(self._step, way), key) for way, key in STEP_KEYS.items()
        ]
        self.addActions([self.left, self.right])
        self._moves = self.addMenu(f"&Move a {self._grid.noun}")
        self._moves.addActions(self.steps)
        self.addSeparator()
        self.addAction(self._lead)
        self._sides = self.addMenu("Change &side")
        self.addSeparator()
        self.addActions([self.duplicate, self.remove, self.everyone])
        self.keyed = [self.everyone, self.duplicate, self.remove, self.left, self.right, self._lead]
        self._sides.aboutToShow.connect(self._list_sides)
        desk.changed.connect(self._enable)
        desk.selected.connect(self._enable)

    def _enable(self) -> None:
        count, mapped = len(self._desk.selection), self._desk.plan.board is not None
        for command in (self.duplicate, self.remove, self._sides.menuAction()):
            command.setEnabled(count > 0)
        for command in (self.left, self.right, self._moves.menuAction(), *self.steps):
            command.setEnabled(count > 0 and mapped)
        self._lead.setEnabled(count == 1)

    def _list_sides(self) -> None:
        desk = self._desk
        self._sides.clear()
        for index, (id, name) in enumerate(desk.sides.items()):
            join = action(self._sides, literal(name), partial(desk.do, desk.encounters.set_side, desk.selection, id))
            join.setIcon(side_icon(index))
            self._sides.addAction(join)

    def _select_all(self) -> None:
        self._desk.select(row.id for row in self._desk.plan.rows)

    def _duplicate(self) -> None:
        desk = self._desk
        desk.select(desk.enlist(desk.encounters.duplicate_rows, desk.selection) or desk.selection)

    def _remove(self) -> None:
        self._desk.leaving.emit()
        self._desk.do(self._desk.encounters.remove, self._desk.selection)

    def _make_leader(self) -> None:
        self._desk.do(self._desk.encounters.set_leader, self._desk.rows[0].side, self._desk.selection[0])

    def _turn(self, notches: int) -> None:
        desk = self._desk

        def turn(id: str) -> None:
            with desk.library.edit(f"Turn {desk.who}", (id, "turn", *desk.selection)):
                for facing in {row.facing for row in desk.rows}:
                    desk.encounters.face(
                        id,
                        [row.id for row in desk.rows if row.facing == facing],
                        turned(self._grid.key, facing, notches),
                    )

        desk.do(turn)

    def _step(self, way: str) -> None:
        desk, grid = self._desk, self._grid
        places = {row.id: row.at for row in desk.rows if row.at}
        first = min(places.values(), default=(0, 0))
        squares = {row: grid.shifted(at, first, grid.step(first, way)) for row, at in places.items()}

        def step(id: str) -> None:
            with desk.library.edit(f"Move {desk.who}", (id, "step", *desk.selection)):
                desk.encounters.place_all(id, squares)

        desk.do(step)
