"""The library's list of paused and finished fights."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QShowEvent

from tiltyard.rules.registry import System
from tiltyard.services.fight.fights import FightHeading, StoredFight
from tiltyard.ui.icons import icon
from tiltyard.ui.library.table_page import Line, TablePage
from tiltyard.ui.widgets.actions import action, button, button_for
from tiltyard.ui.widgets.panels import EmptyState

if TYPE_CHECKING:
    from tiltyard.ui.fight.launcher import Launcher


class FightsPage(TablePage):
    export_requested = Signal()

    def __init__(self, launcher: "Launcher", system: System) -> None:
        super().__init__("Fights", {"Fight": 34, "State": 10, "Where it stands": 38, "Last played": 18})
        self._launcher, self._system = launcher, system
        opening = action(self, "&Open", self._open, icon_name="play")
        export = action(self, "E&xport…", self.export_requested.emit, icon_name="export")
        delete = action(self, "&Delete…", self._ask_to_delete, "Del", "delete")
        self.addActions([opening, export, delete])
        buttons = (
            button_for(delete, role="danger"),
            button_for(export, "export"),
            button("Quick fight…", launcher.quick_fight, "fight"),
            button_for(opening, "play", "primary"),
        )
        advice = "Play an encounter, or start a quick fight. Paused and finished fights are kept here."
        empty = EmptyState("fight", "No fights yet", advice, ("Quick fight…", launcher.quick_fight))
        self.lay_out("Every answer is saved as it is given, so a fight waits here just as you left it.", buttons, empty)
        self.tree.itemActivated.connect(self._open)
        launcher.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._refresh()
        return super().event(event)

    def _refresh(self) -> None:
        headings = sorted(self._launcher.fights.headings(self._system), key=lambda each: each.finished)
        self.show_lines([_line(each) for each in headings])
        for command in self.actions():
            command.setEnabled(bool(headings))

    def _open(self) -> None:
        for id in self.selected:
            self._launcher.open(id)

    def _ask_to_delete(self) -> None:
        for id in self.selected:
            name = self.tree.currentIndex().siblingAtColumn(0).data()
            question = f"Delete the fight “{name}”, with its log?"
            self._launcher.home.notices.ask(question, ("Delete", partial(self._delete, id)))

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


def _line(fight: FightHeading) -> Line:
    state, picture = ("Finished", "flag") if fight.finished else ("Paused", "fight")
    return Line(fight.id, icon(picture, "muted"), [fight.name, state, fight.standing], fight.played)
