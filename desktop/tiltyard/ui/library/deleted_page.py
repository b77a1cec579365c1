"""Deleted things of every kind, to restore or to remove for good."""

from datetime import datetime

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QStackedWidget, QTreeWidget, QTreeWidgetItem, QWidget

from tiltyard.rules.registry import AnySystem
from tiltyard.services.library import ADVENTURES, ENCOUNTERS, Listed
from tiltyard.services.library.catalogue import singular
from tiltyard.ui.icons import icon
from tiltyard.ui.library.sections import icon_of
from tiltyard.ui.library.workspace import Workspace, named
from tiltyard.ui.widgets.actions import action, button
from tiltyard.ui.widgets.labels import capital, label
from tiltyard.ui.widgets.layouts import column, row
from tiltyard.ui.widgets.panels import EmptyState

ID = Qt.ItemDataRole.UserRole
NOTICE_SECONDS = 6


class DeletedPage(QStackedWidget):
    def __init__(self, workspace: Workspace, system: AnySystem) -> None:
        super().__init__()
        self._workspace, self._library, self._system = workspace, workspace.library, system
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Deleted things")
        self.tree.setHeaderLabels(["Name", "Kind", "Deleted"])
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.tree.itemActivated.connect(self._restore)
        self.tree.itemSelectionChanged.connect(self._enable)
        self.addAction(action(self, "&Restore", self._restore, "Ctrl+R", "restore"))
        self.addAction(action(self, "Remove for &good…", self._ask_to_purge, icon_name="delete"))
        self._buttons = [
            button("Remove for good…", self._ask_to_purge, role="danger"),
            button("Restore", self._restore, "restore", "primary"),
        ]
        hint = label("Whoever carried or used one of these gets it back when you restore it.", "muted")
        full = QWidget()
        heading = row(column(label("Deleted things", "title"), hint, spacing=0), None, *self._buttons)
        column(heading, self.tree, on=full, margin=(18, 12, 18, 18), spacing=12)
        self.addWidget(
            EmptyState("delete", "Nothing is deleted", "Whatever you delete waits here until you restore it.")
        )
        self.addWidget(full)
        self.setFocusProxy(self.tree)
        workspace.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        kinds = [*(kind.key for kind in self._system.kinds), ENCOUNTERS, ADVENTURES]
        found = [
            (kind, each) for kind in kinds for each in self._library.listing(self._system, kind, deleted=True).rows
        ]
        found.sort(key=lambda pair: pair[1].deleted or 0, reverse=True)
        self._icons = {kind: icon(icon_of(self._system, kind), "muted") for kind in kinds}
        self.tree.clear()
        self.tree.addTopLevelItems([self._item(kind, each) for kind, each in found])
        self.tree.setCurrentIndex(self.tree.model().index(0, 0))
        self.setCurrentIndex(int(bool(found)))
        self._enable()

    def _item(self, kind: str, entry: Listed) -> QTreeWidgetItem:
        when = f"{datetime.fromtimestamp(entry.deleted or 0):%d %b %Y, %H:%M}"
        item = QTreeWidgetItem([entry.name, capital(singular(self._system, kind)), when])
        item.setIcon(0, self._icons[kind])
        item.setData(0, ID, entry.id)
        return item

    def _selected(self) -> list[str]:
        return [item.data(0, ID) for item in self.tree.selectedItems()]

    def _enable(self) -> None:
        chosen = self.tree.selectionModel().hasSelection()
        for command in self.actions():
            command.setEnabled(chosen)
        for each in self._buttons:
            each.setEnabled(chosen)

    def _names(self, ids: list[str]) -> str:
        return named([self._library.entries.stored(id) for id in ids])

    def _restore(self) -> None:
        if ids := self._selected():
            with self._workspace.attempt():
                self._library.entries.restore(ids)
                show = ("Show", lambda: self._workspace.reveal_requested.emit(ids[0]))
                self._workspace.notices.tell(f"Restored {self._names(ids)}.", show, seconds=NOTICE_SECONDS)

    def _ask_to_purge(self) -> None:
        ids = self._selected()
        question = f"Remove {self._names(ids)} for good? Undo can reverse that only until you close Tiltyard."
        self._workspace.notices.ask(question, ("Remove for good", lambda: self._purge(ids)))

    def _purge(self, ids: list[str]) -> None:
        with self._workspace.attempt():
            self._library.entries.purge(ids)
