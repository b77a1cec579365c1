"""The library's list of paused and finished fights."""

from datetime import datetime
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QStackedWidget, QTreeWidget, QTreeWidgetItem, QWidget

from tiltyard.rules.registry import AnySystem
from tiltyard.services.rules.fights import FightHeading, StoredFight
from tiltyard.ui.icons import icon
from tiltyard.ui.widgets.actions import action, button
from tiltyard.ui.widgets.labels import label
from tiltyard.ui.widgets.layouts import column, row
from tiltyard.ui.widgets.panels import EmptyState

if TYPE_CHECKING:
    from tiltyard.ui.encounter.launcher import Launcher

ID = Qt.ItemDataRole.UserRole


class FightsPage(QStackedWidget):
    export_requested = Signal()

    def __init__(self, launcher: "Launcher", system: AnySystem) -> None:
        super().__init__()
        self._launcher, self._system = launcher, system
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setAccessibleName("Fights")
        self.tree.setHeaderLabels(["Fight", "State", "Where it stands", "Last played"])
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.tree.header().setStretchLastSection(False)
        for narrow in (1, 3):
            self.tree.header().setSectionResizeMode(narrow, QHeaderView.ResizeMode.ResizeToContents)
        self.tree.itemActivated.connect(self._open)
        self.addAction(action(self, "&Open", self._open, icon_name="play"))
        self.addAction(action(self, "E&xport…", self.export_requested.emit, icon_name="export"))
        self.addAction(action(self, "&Delete…", self._ask_to_delete, "Del", "delete"))
        hint = label("Every answer is saved as it is given, so a fight waits here just as you left it.", "muted")
        buttons = (
            button("Delete…", self._ask_to_delete, role="danger"),
            button("Export…", self.export_requested.emit, "export"),
            button("Quick fight…", launcher.quick_fight, "fight"),
            button("Open", self._open, "play", "primary"),
        )
        full = QWidget()
        heading = row(column(label("Fights", "title"), hint, spacing=0), None, *buttons)
        column(heading, self.tree, on=full, margin=(18, 12, 18, 18), spacing=12)
        advice = "Play an encounter, or start a quick fight. Paused and finished fights are kept here."
        self.addWidget(EmptyState("fight", "No fights yet", advice, ("Quick fight…", launcher.quick_fight)))
        self.addWidget(full)
        self.setFocusProxy(self.tree)
        launcher.changed.connect(self._refresh)

    @property
    def selected(self) -> list[str]:
        chosen = self._selected()
        return [chosen] if chosen else []

    def reveal(self, id: str) -> None:
        for place in range(self.tree.topLevelItemCount()):
            if (index := self.tree.model().index(place, 0)).data(ID) == id:
                self.tree.setCurrentIndex(index)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._refresh()
        return super().event(event)

    def _selected(self) -> str:
        return str(item.data(0, ID)) if (item := self.tree.currentItem()) else ""

    def _refresh(self) -> None:
        chosen, headings = self._selected(), self._launcher.fights.headings(self._system)
        headings.sort(key=lambda each: each.finished)
        self.tree.clear()
        self.tree.addTopLevelItems([_item(each) for each in headings])
        place = next((place for place, each in enumerate(headings) if each.id == chosen), 0)
        self.tree.setCurrentIndex(self.tree.model().index(place, 0))
        self.setCurrentIndex(int(bool(headings)))
        for command in self.actions():
            command.setEnabled(bool(headings))

    def _open(self) -> None:
        self._launcher.open(self._selected())

    def _ask_to_delete(self) -> None:
        id, name = self._selected(), self.tree.currentIndex().siblingAtColumn(0).data()
        self._launcher.home.notices.ask(
            f"Delete the fight “{name}”, with its log?", ("Delete", lambda: self._delete(id))
        )

    def _delete(self, id: str) -> None:
        launcher = self._launcher
        if id in launcher.windows:
            launcher.windows[id].close()
        with launcher.home.workspace.attempt():
            removed = launcher.fights.remove(id)
            launcher.home.notices.tell(
                f"Deleted “{removed.heading.name}”.", ("Bring it back", lambda: self._put(removed))
            )
        self._refresh()

    def _put(self, fight: StoredFight) -> None:
        with self._launcher.home.workspace.attempt():
            self._launcher.fights.put(fight)
        self._refresh()


def _item(fight: FightHeading) -> QTreeWidgetItem:
    when = f"{datetime.fromtimestamp(fight.played):%d %b %Y, %H:%M}"
    item = QTreeWidgetItem([fight.name, "Finished" if fight.finished else "Paused", fight.standing, when])
    item.setIcon(0, icon("flag" if fight.finished else "fight", "muted"))
    item.setData(0, ID, fight.id)
    return item
