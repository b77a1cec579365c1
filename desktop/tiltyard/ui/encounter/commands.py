"""Every command of a fight's window, and the menus that hold them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tiltyard.rules.core.combatant_edits import Modify, Remove
from tiltyard.rules.core.edits import ON_COMBATANT, ON_FIGHT, ON_GROUP, ON_SIDE, Edit
from tiltyard.rules.core.fields import Values, build
from tiltyard.rules.core.fight_edits import CallUp, ChangeSetting, ChangeSide, Reinforce
from tiltyard.rules.core.squares import Square, in_formation
from tiltyard.ui.encounter.field.battle_map import BattleMap
from tiltyard.ui.encounter.panels.edits import EditPanel, Inspector, SettingPanel, SidePanel, open_fields
from tiltyard.ui.encounter.panels.notes import NotesPanel
from tiltyard.ui.encounter.panels.recruits import ReinforcementPanel
from tiltyard.ui.shell.keys import REDO, UNDO, zoom_commands
from tiltyard.ui.widgets.actions import Slot, action, name_step
from tiltyard.ui.widgets.labels import literal, tooltip

if TYPE_CHECKING:
    from tiltyard.ui.encounter.window import FightWindow

_KEYS: dict[type[Edit], str] = {Modify: "Ctrl+M", Remove: "Ctrl+Del", CallUp: "Ctrl+B"}


class Commands:
    def __init__(self, window: "FightWindow") -> None:
        self._window, self._desk = window, window.desk
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self.menus = {
            key: window.menuBar().addMenu(title)
            for key, title in {
                "fight": "&Fight", "edit": "&Edit", "play": "&Play", "action": "&Action",
                "combatant": "&Combatant", "sides": "&Sides", "view": "&View",
            }.items()
        }  # fmt: skip
        self._fill_fight_menu()
        self._fill_edit_menu()
        self._fill_play_menu()
        self._fill_combatant_menu()
        self._fill_view_menu()
        self.menus["action"].aboutToShow.connect(self._fill_action_menu)
        self.menus["sides"].aboutToShow.connect(self._fill_sides_menu)
        self._desk.moved.connect(self.refresh)
        self._desk.selected.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        for command, holds in self._conditions.items():
            command.setEnabled(bool(holds()))
        session = self._desk.session
        name_step(self.undo, "Undo", session.undo_label)
        name_step(self.redo, "Redo", session.redo_label)
        self.undo.setIconText(f"Undo {session.undo_label}".strip())

    def pop_up(self, at: QPoint, square: Square | None = None) -> None:
        """The menu for the selection, or for the fight if there is none."""
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if square and self._desk.selection and self._desk.live and (orders := self._orders_toward(square)):
            menu.addAction("Head here on their next turn", lambda: self._desk.edit(*orders))
            menu.addSeparator()
        commands = self.menus["combatant" if self._desk.selection else "fight"].actions()
        menu.addActions([command for command in commands if command.isEnabled()])
        menu.popup(at)

    def inspect(self) -> None:
        if self._desk.selection:
            self._window.drawer.present(Inspector(self._desk))

    def _add(
        self, menu: str, text: str, slot: Slot, keys: str = "", icon: str = "", when: Callable[[], object] | None = None
    ) -> QAction:
        """By default a command is open while the fight is being played."""
        command = action(self._window, text, slot, keys, icon)
        self.menus[menu].addAction(command)
        self._conditions[command] = when or (lambda: self._desk.live)
        return command

    def _fill_fight_menu(self) -> None:
        window, desk, present = self._window, self._desk, self._window.drawer.present
        self._add("fight", f"{Reinforce.label}…", lambda: present(ReinforcementPanel(desk)), "Ctrl+N", "add")
        for edit in self._edits(ON_FIGHT):
            self._add_edit("fight", edit, lambda: [{}])
        self._add("fight", f"{ChangeSetting.label}…", lambda: present(SettingPanel(desk)), "Ctrl+,", "rules")
        self.menus["fight"].addSeparator()
        self.end = self._add("fight", "&Summary and end…", window.show_summary, "Ctrl+E", "flag", _always)
        self._add("fight", "&Take it up again", window.take_up_again, when=lambda: not desk.live)
        self._add("fight", "Save the &log…", window.save_log, "Ctrl+S", "log", _always)

    def _fill_edit_menu(self) -> None:
        desk, session = self._desk, self._desk.session
        undo, redo = partial(desk.do, session.undo), partial(desk.do, session.redo)
        self.undo = self._add("edit", "Undo", undo, UNDO, "undo", lambda: desk.live and session.undo_label)
        self.redo = self._add("edit", "Redo", redo, REDO, "redo", lambda: desk.live and session.redo_label)
        self.redo.setIconText("Redo")
        self.menus["edit"].addSeparator()
        self._add("edit", "Select the whole &side", self._select_side, "Ctrl+A", when=lambda: desk.selection)

    def _fill_play_menu(self) -> None:
        desk, sheet = self._desk, self._window.sheet
        roll, _ = desk.session.system.roll_words
        # A key after a tab is only shown: the sheet reads it, so that a form's fields keep it for themselves.
        self._add("play", "&Resolve\tEnter", sheet.confirm, icon="check")
        self._add("play", f"{roll.capitalize()} the res&t", sheet.roll_the_rest, "Ctrl+R", "dice")
        self._add("play", f"{roll.capitalize()} t&his one\tSpace", sheet.rows.roll_or_choose)
        self._add("play", f"Add 1 to this {roll}\t+", partial(sheet.rows.modify, 1))
        self._add("play", f"Take 1 from this {roll}\t−", partial(sheet.rows.modify, -1))
        self.menus["play"].addSeparator()
        self.npcs = self._add("play", "&NPCs act", sheet.let_npcs_act, "F4 Shift+Return", "step")
        self.play_on = self._add("play", "&Play on", sheet.play_on, "F5 Ctrl+Return", "fast-forward")
        self.auto_play = self._add("play", "&Auto-play", lambda: desk.set_auto_play(not desk.auto_play), "F6", "play")
        self.auto_play.setCheckable(True)
        self.auto_play.setChecked(desk.auto_play)
        for command, help in (
            (self.npcs, "The NPCs take their turns by their tactics, up to the next player's. (F4)"),
            (self.play_on, "Go on until a player's dice or decision is needed. (F5)"),
            (self.auto_play, "Always play on, and resolve a sheet as soon as its last die is typed. (F6)"),
        ):
            command.setToolTip(tooltip(help))
            command.setAutoRepeat(False)

    def _fill_combatant_menu(self) -> None:
        desk, window = self._desk, self._window
        self._add("combatant", "&Edit numbers and conditions…", self.inspect, "F2", "edit", lambda: desk.selection)
        self._add("combatant", "&Take the library's change", self._take_changes, "Ctrl+U", "link", self._changes)
        if isinstance(field := window.field, BattleMap):
            self._add("combatant", "Turn &left", partial(field.turn_by, -1), "[", "rotate-left")
            self._add("combatant", "Turn &right", partial(field.turn_by, 1), "]", "rotate-right")
        self.menus["combatant"].addSeparator()
        for edit in self._edits(ON_COMBATANT, ON_GROUP):
            self._add_edit("combatant", edit, partial(self._selected_for, edit))

    def _fill_view_menu(self) -> None:
        log = self._window.log
        self.sums = self._add(
            "view", "Show all &sums", lambda: log.show_all_sums(self.sums.isChecked()), "F3", when=_always
        )
        self.sums.setCheckable(True)
        self._add("view", "Read-aloud text and &notes", self._show_notes, "Ctrl+I", "log", _always)
        if isinstance(field := self._window.field, BattleMap):
            self.menus["view"].addActions(zoom_commands(field, field.zoom_out, field.zoom_in, field.fit))
            self.menus["map"] = QMenu("&Map", self._window)
            self._window.menuBar().insertMenu(self.menus["view"].menuAction(), self.menus["map"])
            field.toolbar.fill(self.menus["map"])

    def _fill_action_menu(self) -> None:
        menu, decision = self.menus["action"], self._window.sheet.decision
        menu.clear()
        for group, options in decision.groups.items():
            command = menu.addAction(f"{literal(group)}\t{options[0].key}", partial(decision.pick_group, group))
            command.setEnabled(self._desk.live and any(not option.problem for option in options))
        if menu.isEmpty():
            menu.addAction("It is nobody's turn").setEnabled(False)

    def _fill_sides_menu(self) -> None:
        desk, menu = self._desk, self.menus["sides"]
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        menu.clear()
        for side in desk.fight.sides.values():
            inner = menu.addMenu(literal(side.name))
            inner.setEnabled(desk.live)
            inner.addAction(f"{ChangeSide.label}…", partial(self._open_side, side.id))
            for edit in self._edits(ON_SIDE):
                inner.addAction(_title(edit, {"side": ""}), partial(self._start, edit, [{"side": side.id}]))

    def _show_notes(self) -> None:
        self._window.drawer.present(NotesPanel(self._desk))

    def _open_side(self, side: str) -> None:
        self._window.drawer.present(SidePanel(self._desk, side))

    def _edits(self, *offered: str) -> list[type[Edit]]:
        return [edit for edit in self._desk.session.system.edits if edit.offered in offered]

    def _add_edit(self, menu: str, edit: type[Edit], subjects: Callable[[], Sequence[Values]]) -> None:
        def is_open() -> bool:
            return self._desk.live and any(build(edit, each).is_offered(self._desk.fight) for each in subjects())

        title = _title(edit, {} if edit.offered == ON_FIGHT else {"who": ""})
        self._add(menu, title, lambda: self._start(edit, subjects()), _KEYS.get(edit, ""), when=is_open)

    def _selected_for(self, edit: type[Edit]) -> list[Values]:
        chosen = [who for who in self._desk.selection if who in self._desk.cards]
        return [{"who": who} for who in chosen] if edit.offered == ON_GROUP or len(chosen) == 1 else []

    def _start(self, edit: type[Edit], subjects: Sequence[Values]) -> None:
        if open_fields(edit, subjects[0]):
            self._window.drawer.present(EditPanel(self._desk, edit, subjects))
        else:
            self._desk.edit(*(build(edit, subject) for subject in subjects))

    def _select_side(self) -> None:
        fight = self._desk.fight
        sides = {fight.combatants[who].side for who in self._desk.selection}
        self._desk.select([each.id for each in fight.in_order() if each.side in sides and each.standing])

    def _changes(self) -> list[Edit]:
        updates = self._window.updates
        return [updates[who] for who in self._desk.selection or updates if who in updates] if self._desk.live else []

    def _take_changes(self) -> None:
        self._desk.edit(*self._changes())

    def _orders_toward(self, square: Square) -> list[Edit]:
        """Each keeps their place in the group."""
        desk, group = self._desk, list(self._desk.selection)
        goals = in_formation([desk.fight.combatants[who].at for who in group], square)
        orders = map(desk.session.system.group_move, group, goals)
        return [order for order in orders if order]


def _always() -> bool:
    return True


def _title(edit: type[Edit], subject: Values) -> str:
    return edit.label + ("…" if open_fields(edit, subject) else "")
