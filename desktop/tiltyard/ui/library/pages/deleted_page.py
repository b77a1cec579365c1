"""Deleted things of every kind, to restore or to remove for good."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTreeView

from tiltyard.rules.core.wording import capital, join_names
from tiltyard.rules.registry import System
from tiltyard.services.library import ADVENTURES, ENCOUNTERS, Change
from tiltyard.services.library.entry_reader import singular
from tiltyard.services.progress import Stages
from tiltyard.ui.icons import icon
from tiltyard.ui.library.editor.sections import icon_of
from tiltyard.ui.library.pages.table_page import DatedRow, TablePage
from tiltyard.ui.library.workspace import MAX_NAMED, Workspace
from tiltyard.ui.widgets.actions import action, button_for
from tiltyard.ui.widgets.empty_state import EmptyState
from tiltyard.ui.widgets.notice_bar import NOTICE_SECONDS
from tiltyard.ui.widgets.staged_task import StagedTask

_MANY = 500  # entries: with more changed or deleted, the list is filled between keys


class DeletedPage(TablePage):
    def __init__(self, workspace: Workspace, system: System) -> None:
        super().__init__("Deleted things", {"Name": 50, "Kind": 25, "Deleted": 25})
        self._workspace, self._library, self._system = workspace, workspace.library, system
        restore = action(self, "&Restore", self._restore, "Ctrl+R", "restore")
        purge = action(self, "Remove for &good…", self._ask_to_purge, icon_name="delete")
        self.addActions([restore, purge])
        self.lay_out(
            "Whoever carried or used one of these gets it back when you restore it.",
            [button_for(purge, role="danger"), button_for(restore, "restore", "primary")],
            EmptyState("delete", "Nothing is deleted", "Whatever you delete waits here until you restore it."),
        )
        self.tree.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.tree.activated.connect(self._restore)
        self.tree.selectionModel().selectionChanged.connect(self._enable)
        self._listing = StagedTask(self)
        self._listing.finished.connect(self._show)
        self._listing.failed.connect(self._refuse)
        workspace.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._listing.start(self._read())

    def _follow(self, change: Change) -> None:
        if self.isVisible():
            self._listing.start(self._read(), is_long=len(change.ids) > _MANY)

    def _read(self) -> Stages[list[DatedRow]]:
        kinds = [*(kind.key for kind in self._system.catalog.kinds), ENCOUNTERS, ADVENTURES]
        icons = {kind: icon(icon_of(self._system, kind), "muted") for kind in kinds}
        nouns = {kind: capital(singular(self._system, kind)) for kind in kinds}
        found = self._library.entries.deleted(self._system)
        if len(found) > _MANY:
            self.setCurrentIndex(1)  # the table, since the other page says that nothing is deleted
            yield "Listing", 0, 0
        return [DatedRow(id, icons[kind], (name, nouns[kind]), when) for id, kind, name, when in found]

    def _show(self, lines: list[DatedRow]) -> None:
        self.show_lines(lines)
        self._enable()

    def _refuse(self, error: Exception) -> None:
        with self._workspace.attempt():
            raise error

    def _enable(self) -> None:
        for command in self.actions():
            command.setEnabled(self.tree.selectionModel().hasSelection())

    def _selected_names(self) -> str:
        return join_names([line.texts[0] for line in self.selected_lines], MAX_NAMED)

    def _restore(self) -> None:
        if ids := self.selected:
            names = self._selected_names()
            with self._workspace.attempt(), self._workspace.in_bulk():
                self._library.entries.restore(ids)
                show = ("Show", lambda: self._workspace.reveal_requested.emit(ids[0]))
                self._workspace.notices.tell(f"Restored {names}.", show, seconds=NOTICE_SECONDS)

    def _ask_to_purge(self) -> None:
        ids = self.selected
        question = f"Remove {self._selected_names()} for good? Undo can reverse that only until you close Tiltyard."
        self._workspace.notices.ask(question, ("Remove for good", lambda: self._purge(ids)))

    def _purge(self, ids: list[str]) -> None:
        with self._workspace.attempt(), self._workspace.in_bulk():
            self._library.entries.purge(ids)
