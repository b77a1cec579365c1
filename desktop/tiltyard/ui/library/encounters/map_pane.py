"""The builder's map, with its brushes."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QStackedWidget, QToolBar, QWidget

from tiltyard.rules.core.board import TERRAINS, Bounds
from tiltyard.rules.core.squares import Square
from tiltyard.ui.library.encounters.adder import Adder
from tiltyard.ui.library.encounters.commands import CombatantMenu, local_action
from tiltyard.ui.library.encounters.desk import Desk
from tiltyard.ui.widgets.actions import action
from tiltyard.ui.widgets.labels import ElidingLabel, label, literal, tooltip
from tiltyard.ui.widgets.layouts import column, row
from tiltyard.ui.widgets.map import ERASER, MapView, terrain_icon
from tiltyard.ui.widgets.panels import EmptyState

NO_MAP = "You will say who Engages whom, who is at a rear, and how far a shot is. The same rules run."
POINTER_HINT = "Drag a token to move it, or the ground to select several. Right-drag pans; the wheel zooms."
SELECTED_HINT = "Arrow keys move. Q and E turn, as does the round handle. Delete removes."
BRUSH_HINT = "Drag to paint; with Shift, a box. Esc puts the brush down."


class MapPane(QStackedWidget):
    def __init__(self, desk: Desk, combatants: CombatantMenu, adder: Adder) -> None:
        super().__init__()
        self._desk, self._combatants, self._adder = desk, combatants, adder
        self._followed: list[tuple[str, Square | None]] = []
        self.view = MapView()
        self.view.drag_selects = True
        self.menu = QMenu("&Map", self)
        self._tools = QActionGroup(self)
        self._hint = ElidingLabel(role="caption")
        self._pointer = self._tool("Select and move", None, "Esc", "pointer")
        self._brushes = {name: self._tool(TERRAINS[name].label, name, str(key)) for key, name in enumerate(TERRAINS, 1)}
        self._tool("Erase terrain", ERASER, "X", "eraser")
        self._pointer.setChecked(True)
        self._lay_out(self._zooms())
        self.view.addActions([*self.menu.actions(), *combatants.keyed, *combatants.steps])
        self._connect()

    def start_afresh(self) -> None:
        self._pointer.setChecked(True)
        self.view.set_brush(None)
        self.view.fit()

    def refresh(self) -> None:
        board = self._desk.plan.board
        self.setCurrentIndex(int(board is None))
        for command in self.menu.actions():
            command.setEnabled(board is not None)
        for name, brush in self._brushes.items():
            brush.setIcon(terrain_icon(name))
        if board:
            self.view.set_tokens(self._desk.tokens())
            self.view.set_board(board)
        self._show_selection()

    def _tool(self, text: str, brush: str | None, key: str, icon_name: str = "") -> QAction:
        made = self._tools.addAction(local_action(self, text, partial(self._take_up, brush), key, icon_name))
        made.setCheckable(True)
        if brush in TERRAINS:
            made.setToolTip(tooltip(f"{text} ({key})\n{TERRAINS[brush].help}"))
        self.menu.addAction(made)
        return made

    def _zooms(self) -> list[QAction]:
        zooms = [
            local_action(self, "Zoom &out", self.view.zoom_out, "-", "zoom-out"),
            local_action(self, "Zoom &in", self.view.zoom_in, "+", "zoom-in"),
            local_action(self, "&Fit the map", self.view.fit, "0", "fit"),
        ]
        zooms[1].setShortcuts([QKeySequence("+"), QKeySequence("=")])
        self.menu.addSeparator()
        self.menu.addActions(zooms)
        return zooms

    def _lay_out(self, zooms: list[QAction]) -> None:
        tools, others = QToolBar(), QToolBar()
        tools.addAction(self._pointer)
        tools.addSeparator()
        tools.addWidget(label(" Paint ", "caption"))
        tools.addActions(self._tools.actions()[1:])
        others.addWidget(label("Turn ", "caption"))
        others.addActions([self._combatants.left, self._combatants.right])
        others.addSeparator()
        others.addActions(zooms)
        for bar in (tools, others):
            bar.setIconSize(QSize(20, 20))
        page = QWidget()
        bars, hint = row(tools, None, others, margin=(4, 0, 4, 0)), row(self._hint, margin=(10, 4, 10, 4))
        column(bars, self.view, hint, on=page, spacing=0).setStretch(1, 1)
        self.addWidget(page)
        self.addWidget(EmptyState("map", "Played without a map", NO_MAP, ("Add a map", self._add_map)))

    def _connect(self) -> None:
        desk, view = self._desk, self.view
        view.selection_changed.connect(desk.select)
        view.tokens_dropped.connect(self._drop)
        view.token_turned.connect(lambda id, facing: desk.do(desk.encounters.face, id, facing))
        view.painted.connect(self._paint)
        view.menu_requested.connect(self._offer_menu)
        desk.selected.connect(self._show_selection)

    def _show_selection(self) -> None:
        selection, brush = self._desk.selection, self.view.brush
        self.view.set_selection(selection)
        followed = [(row.id, row.at) for row in self._desk.rows]
        if len(selection) == 1 and followed != self._followed:  # not while the GM paints far from them
            self.view.ensure_visible(selection[0])
        self._followed = followed
        if brush:
            what = f"{TERRAINS[brush].label}. {TERRAINS[brush].help}" if brush in TERRAINS else "Erase terrain."
            self._hint.setText(f"{what} {BRUSH_HINT}")
        else:
            self._hint.setText(SELECTED_HINT if selection else POINTER_HINT)

    def _take_up(self, brush: str | None) -> None:
        if brush is None and self.view.brush is None:
            self._desk.select([])
        self.view.set_brush(brush)
        self.view.setFocus()
        self._show_selection()

    def _add_map(self) -> None:
        self._desk.do(self._desk.encounters.set_map, Bounds())

    def _paint(self, brush: str, squares: list[Square]) -> None:
        self._desk.do(self._desk.encounters.paint, None if brush == ERASER else brush, squares)

    def _drop(self, squares: dict[str, Square]) -> None:
        desk = self._desk
        desk.library.seal()
        if len(squares) == 1:
            desk.do(desk.encounters.place, *next(iter(squares.items())))
        else:
            desk.do(desk.encounters.place_all, squares)
        desk.select(squares)

    def _offer_menu(self, token: str, square: Square | None, at: QPoint) -> None:
        if token in self._desk.selection:
            self._combatants.popup(at)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if square and self._adder.chosen:
            text = f"Add {literal(self._adder.chosen)} here"
            menu.addAction(action(menu, text, partial(self._adder.add, square), icon_name="add"))
            menu.addSeparator()
        menu.addActions(self.menu.actions())
        menu.popup(at)
