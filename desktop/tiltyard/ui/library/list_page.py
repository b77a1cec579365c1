"""What every page with a list of entries shares: the list, its empty states, and making, copying and deleting."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from tiltyard.rules.core.schema.catalog import Kind
from tiltyard.rules.registry import System
from tiltyard.services.library import Change, Entry
from tiltyard.ui.library import deleting
from tiltyard.ui.library.entry_list import EntryList
from tiltyard.ui.library.list_model import Remark
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.widgets.actions import button
from tiltyard.ui.widgets.panels import EmptyState


class ListPage(QWidget):
    export_requested = Signal()
    party: bool | None = None

    def __init__(self, workspace: Workspace, system: System, kind: Kind) -> None:
        super().__init__()
        self.workspace, self.library, self.system, self.kind = workspace, workspace.library, system, kind
        listing = self.library.listing(system, kind.key, party=self.party)
        self.list = EntryList(listing, self.remark(), kind.label, button("New", self.add_new, "add", "primary"))
        self.empty = EmptyState(kind.icon, "", offer=(f"New {kind.singular}", self.add_new))

    def remark(self) -> Remark:
        return Remark()

    def introduction(self) -> tuple[str, str]:
        """The title and text of the empty page."""
        return f"Nothing in {self.kind.label} yet", self.kind.help

    def reveal(self, id: str) -> None:
        self.list.select([id])

    def add_new(self) -> None:
        with self.workspace.attempt():
            self.begin(self.library.entries.create(self.system, self.kind.key, party=bool(self.party)))

    def begin(self, entry: Entry) -> None:
        """Show a new entry. A subclass then makes it ready to be named."""
        self.workspace.reveal_requested.emit(entry.id)

    def find_entry(self) -> None:
        self.list.search.setFocus()
        self.list.search.selectAll()

    def duplicate(self) -> None:
        self.begin(self.library.entries.duplicate(self.list.selected[0]))

    def delete(self) -> None:
        deleting.delete(self.workspace, self.list.selected)

    def follow(self, change: Change) -> None:
        """Bring the list up to date, and let go of those who have left it."""
        self.list.refresh(change)
        if self.kind.key in change.kinds:
            staying = [id for id in self.list.selected if id not in change.ids or self._belongs(id)]
            if staying != self.list.selected or not staying:
                self.list.keep(staying)

    def explain(self, advice: str) -> None:
        """Word the empty state. `advice` is for when there is something to choose."""
        listing, count = self.list.model.listing, len(self.list.selected)
        if not listing.total:
            self.empty.set_text(*self.introduction())
        elif listing.rows:
            self.empty.set_text(f"{count:,} selected" if count else "Nothing is selected", advice)
        else:
            self.empty.set_text("Nothing matches", "Search looks for every word in names, tags and notes.")

    def _belongs(self, id: str) -> bool:
        entry = self.library.entries.find(id)
        return entry is not None and entry.deleted is None and self.party in (None, entry.party)


def on_delete_key(command: QAction) -> QAction:
    """Only in the list: in an editor, the key must not take the whole entry."""
    command.setShortcut(QKeySequence.StandardKey.Delete)
    command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    return command
