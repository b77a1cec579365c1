"""Opening Balance windows from the library and from a fight."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

from tiltyard.services.progress import Progress, ignore_progress
from tiltyard.ui.fight.launcher import Launcher
from tiltyard.ui.shell.progress import showing_progress
from tiltyard.ui.shell.window import bring_forward
from tiltyard.ui.theme import application
from tiltyard.ui.widgets.actions import action

if TYPE_CHECKING:
    from tiltyard.services.fight.fights import StoredFight
    from tiltyard.ui.balance.window import BalanceWindow
    from tiltyard.ui.fight.controller import FightController
    from tiltyard.ui.fight.window import FightWindow


class BalanceOpener(QObject):
    """Opens and tracks the Balance windows. It imports them when first wanted, which keeps the start quick."""

    def __init__(self, launcher: Launcher) -> None:
        super().__init__(launcher)
        self._launcher, self._library = launcher, launcher.library
        self.windows: dict[str, BalanceWindow] = {}  # by the id of the encounter or fight
        launcher.home.balance_requested.connect(self.open_encounter)
        launcher.opened.connect(self._add_command)
        application().aboutToQuit.connect(self.close_all)

    def open_encounter(self, id: str) -> None:
        self._launcher.home.commit()
        self._open(id)

    def close_all(self) -> None:
        for id in list(self.windows):
            self._close(id)

    def _add_command(self, fight: "FightWindow") -> None:
        id = fight.controller.session.id
        command = action(fight, "B&alance from here", partial(self._open, id, fight), "Ctrl+Shift+B", "balance")
        fight.commands.menus["fight"].insertAction(fight.commands.end, command)
        fight.closed.connect(partial(self._close, id))

    def _open(self, id: str, fight: "FightWindow | None" = None) -> None:
        """Show the Balance window of `fight` or, without one, of the encounter with this id."""
        if window := self.windows.get(id):
            window.refresh()
        else:
            with showing_progress(fight or self._launcher.home, "Opening Balance", patience=0.1) as progress:
                self._make(id, fight.controller if fight else None, progress)
        if window := self.windows.get(id):
            bring_forward(window)

    def _make(self, id: str, controller: "FightController | None", progress: Progress) -> None:
        from tiltyard.services.balance.sources import EncounterSource, FightSource

        source = FightSource(controller.session, controller.edit) if controller else EncounterSource(self._library, id)
        changed = controller.fight_changed if controller else self._launcher.home.workspace.changed
        progress = progress if source.is_large() else ignore_progress  # a small one is too quick for it
        progress("Laying out the window", 0, 0)
        from tiltyard.ui.balance.window import BalanceWindow  # which is slow the first time

        progress("Laying out the window", 0, 0)
        window = self.windows[id] = BalanceWindow(self._library, source, progress)
        self._launcher.adopt(window)
        window.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        window.closed.connect(partial(self.windows.pop, id, None))
        window.watch_requested.connect(self._watch)
        changed.connect(window.source_changed)

    def _close(self, id: str) -> None:
        if window := self.windows.get(id):
            window.close()

    def _watch(self, recording: "StoredFight") -> None:
        if window := self._launcher.watch(recording, is_recording=True):
            window.play_or_pause()
