"""The Encounters page: a list with an overview, which gives way to the builder."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from tiltyard.rules.core.schema.catalog import Kind
from tiltyard.rules.registry import System
from tiltyard.services.encounter import Plan
from tiltyard.services.library import ENCOUNTERS, Change, Entry
from tiltyard.services.progress import Stages
from tiltyard.ui.encounter.builder import Builder
from tiltyard.ui.encounter.controller import BuilderController, is_large
from tiltyard.ui.encounter.document_page import DocumentPage
from tiltyard.ui.encounter.overview import Overview
from tiltyard.ui.encounter.play_bar import PlayBar
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.shell.waiting import drawing_later
from tiltyard.ui.theme import theme
from tiltyard.ui.widgets.actions import action, button, separator
from tiltyard.ui.widgets.focus import focus_and_select
from tiltyard.ui.widgets.layouts import column
from tiltyard.ui.widgets.staged_task import StagedTask

HELP = "An encounter is a fight made ready: who is there, where they stand, and by which rules."
KIND = Kind(ENCOUNTERS, "Encounters", "encounter", Plan, "encounter", HELP)


class EncountersPage(DocumentPage):
    """Lists the encounters, and opens one in the builder. `entry` is the encounter on show, if there is one."""

    balance_requested = Signal(str)  # an encounter's id

    def __init__(self, workspace: Workspace, system: System) -> None:
        super().__init__(workspace, system, KIND)
        self.controller = BuilderController(self.workspace, system, self)
        self._catching_up = StagedTask(self)
        self._catching_up.finished.connect(self.show_selection)
        self._catching_up.failed.connect(self.show_selection)  # which meets the same trouble, and reports it
        self._play = self.command("&Play", self._start, "Ctrl+Return", "play")
        self._edit = self.command("&Edit", self.open_builder, "Ctrl+E", "map")
        self._back = self.command("&Back to the list", self.close_builder, "Alt+Left", "left")
        self.list.table.insertActions(self.list.table.actions()[0], [self._play, self._edit])
        self.list.footer.addWidget(button("Generate…", workspace.generate_requested.emit, "dice", "quiet"))
        self._extra_commands: list[QAction] = []
        self._overview = Overview(self.controller)
        self._play_bar = PlayBar(self.controller, self._play, button("Edit", self._edit.trigger, "edit"))
        column(self.header, self._overview, self._play_bar, on=self.detail, margin=(18, 12, 12, 12), spacing=10)
        self.builder = Builder(self.controller, self._play, self.views)
        self.views.addWidget(self.builder)
        self._builder_actions = self._builder_commands()
        self.builder.closed.connect(self._back.trigger)
        self._overview.opened.connect(self._edit.trigger)
        self.list.table.activated.connect(self._edit.trigger)
        theme().changed.connect(self._redraw)
        self.add_command(action(self, "Ba&lance", self._request_balance, "Ctrl+Shift+B", "balance"))

    def add_command(self, command: QAction) -> None:
        """Put a further command beside Play. It is enabled while an encounter is on show."""
        self._extra_commands.append(command)
        self.insertAction(self._edit, command)
        for bar in (self._play_bar, self.builder.play_bar):
            bar.add_command(command)
        self.enable_commands()

    def open_builder(self) -> None:
        if self.entry:
            with drawing_later(self.window()):
                self.views.setCurrentWidget(self.builder)
                self.setFocusProxy(self.builder)
                self.builder.show_entry(self.entry, True)
                self.enable_commands()
                self.setFocus()

    def close_builder(self) -> None:
        self.controller.select([])
        self.views.setCurrentWidget(self.browser)
        self.setFocusProxy(self.list.table)
        self.show_selection()
        self.setFocus()

    def reveal(self, id: str) -> None:
        if self.is_browsing or id != self.controller.id:
            super().reveal(id)

    def show_new(self, entry: Entry) -> None:
        self.reveal(entry.id)
        self.open_builder()
        self.rename()

    def rename(self) -> None:
        focus_and_select(self.header.name if self.is_browsing else self.builder.name)

    def find_entry(self) -> None:
        self.close_builder()
        super().find_entry()

    def commit(self) -> None:
        super().commit()
        if self.entry and not self.is_browsing:
            self.builder.commit()

    def display(self, entry: Entry, is_other: bool) -> None:
        self._catching_up.stop()
        self.controller.open(entry.id)
        if self.is_browsing:
            super().display(entry, is_other)
            self._overview.refresh()
        else:
            self.header.show_entry(entry, is_other)
            self.builder.show_entry(entry, is_other)

    def enable_commands(self) -> None:
        super().enable_commands()
        shown = self.entry is not None
        self._play.setEnabled(shown and not self.controller.preview.problem)
        self._edit.setEnabled(shown and self.is_browsing)
        for command in self._extra_commands:
            command.setEnabled(shown)
        for command in (self._back, *self._builder_actions):
            command.setEnabled(not self.is_browsing)

    def on_change(self, change: Change) -> None:
        self.controller.is_stale |= change.kinds != {ENCOUNTERS}
        building = None if self.is_browsing else self.library.entries.find_active(self.controller.id)
        if building:
            self.list.search.clear()  # or renaming it could take it out of the list, and so out of the builder
        else:
            self.views.setCurrentWidget(self.browser)
            self.setFocusProxy(self.list.table)
        self._catching_up.stop()
        is_unattended = is_large(self.controller.plan) and self._is_gm_elsewhere()
        if self.isVisible() and (is_unattended or (building and self.controller.can_lag())):
            self.apply_change(change)
            self._catching_up.start(self._catch_up(), is_long=True)
        else:
            super().on_change(change)

    def _is_gm_elsewhere(self) -> bool:
        """Return whether the keyboard is neither in this window nor in a dialog of it."""
        active = QApplication.activeWindow()
        return active is None or (active.parentWidget() or active).window() is not self.window()

    def _catch_up(self) -> Stages[None]:
        """Preview the changed encounter. It is shown in a later turn, so that keys are taken in between."""
        self.controller.read(self.controller.id)
        yield "Previewing", 0, 0

    def _builder_commands(self) -> list[QAction]:
        self.addAction(separator(self))
        menus = [self.builder.combatants.menuAction(), self.builder.map.menu.menuAction()]
        adding = [
            self.command("&Add from the Bestiary…", self.builder.add_combatants, "Ctrl+B", "creature"),
            self.command("Add &the Party", self.builder.add_party, "", "party"),
            self.command("Add a &side", self.builder.add_side, "", "flag"),
            self.command("Add a &zone…", self.builder.add_zone, "", "zone"),
        ]
        self.addActions(menus)
        return [*adding, *menus]

    def _redraw(self) -> None:
        if self.isVisible():
            self.show_selection()

    def _request_balance(self) -> None:
        if self.entry:
            self.balance_requested.emit(self.entry.id)

    def _start(self) -> None:
        if self.entry:
            self.play_requested.emit(self.entry.id)
