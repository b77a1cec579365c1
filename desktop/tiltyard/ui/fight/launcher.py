"""Opening fights from the library window, and again after a restart."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from tiltyard.rules.registry import System
from tiltyard.services.fight import LEFT_OPEN
from tiltyard.services.library import FIGHTS, StoreError
from tiltyard.services.progress import Progress, ignore_progress
from tiltyard.ui.library.sidebar import PLAY, Page
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.shell.progress import showing_progress
from tiltyard.ui.shell.window import MainWindow, bring_forward
from tiltyard.ui.widgets.actions import action

if TYPE_CHECKING:
    from tiltyard.services.fight.fights import Fights, Started, StoredFight
    from tiltyard.services.fight.session import Session
    from tiltyard.ui.fight.playback.window import PlaybackWindow
    from tiltyard.ui.fight.window import FightWindow

MOST_SELECTED = 100  # each gets a box of its own in the dialog
_PATIENCE = 0.35  # of the usual, since the window of a fight that is slow to read is slower still to make


class Launcher(QObject):
    """Opens and tracks the fights' windows. It imports them when first wanted, which keeps the start quick."""

    changed = Signal()
    opened = Signal(object)  # a new FightWindow

    def __init__(self, home: LibraryWindow) -> None:
        super().__init__(home)
        self.home, self.library = home, home.library
        self.windows: dict[str, FightWindow] = {}
        self.playbacks: set[PlaybackWindow] = set()
        home.play_requested.connect(self.play)
        home.workspace.fight_requested.connect(self.open)
        home.quick_fight_requested.connect(self.quick_fight)
        home.add_page(Page(FIGHTS, "Fights", "fight", self._page, PLAY))
        home.add_command("file", action(home, "Quick &fight…", self.quick_fight, "Ctrl+Shift+F", "fight"))

    @cached_property
    def fights(self) -> "Fights":
        from tiltyard.services.fight.fights import Fights

        return Fights(self.library)

    def resume(self) -> None:
        """Bring back the fights that were on screen when the app last stopped."""
        if self.library.settings.get(LEFT_OPEN, []):
            for id in self.fights.left_open():
                self.open(id)

    def suspend_all(self) -> None:
        """Close every fight, but leave it noted as open, so that `resume` brings it back."""
        windows, self.windows = self.windows, {}
        for window in (*windows.values(), *self.playbacks):
            window.close()

    def play(self, encounter: str) -> None:
        from tiltyard.ui.fight.start_dialogs import choose_party

        with self.home.workspace.attempt():
            choose_party(self.home, encounter, partial(self._start, encounter))

    def quick_fight(self, creatures: Sequence[str] = ()) -> None:
        from tiltyard.ui.fight.start_dialogs import QuickFightDialog

        if len(creatures) > MOST_SELECTED:
            self.home.notices.warn(f"A quick fight starts from {MOST_SELECTED} selected creatures at most.")
        else:
            QuickFightDialog(self.home, self.fights, creatures, self.show_started).show()

    def open(self, id: str) -> None:
        with self.home.workspace.attempt():
            if id not in self.windows:
                with showing_progress(self.home, "Opening the fight", patience=_PATIENCE) as progress:
                    self._lay_out(self.fights.open(id, progress), progress)
            if window := self.windows.get(id):
                bring_forward(window)

    def play_back(self, id: str) -> None:
        with self.home.workspace.attempt():
            self.watch(self.fights.whole(id))

    def watch(self, fight: "StoredFight", is_recording: bool = False) -> "PlaybackWindow | None":
        """Play a fight back from its start, unless cancelled. A recording is in no library until it is taken over."""
        from tiltyard.services.fight.playback import Playback
        from tiltyard.services.fight.replay import Replay
        from tiltyard.ui.fight.playback.window import PlaybackWindow

        playback = None
        with showing_progress(QApplication.activeWindow(), "Opening the playback") as progress:
            replay = Replay.of(fight, is_recording, progress)
            replay.seek(0, progress)
            playback = Playback(replay, progress=progress)
        if playback is None:
            return None
        window = PlaybackWindow(self.library, playback, is_recording)
        self.playbacks.add(window)
        self.adopt(window)
        window.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        window.closed.connect(partial(self.playbacks.discard, window))
        window.take_over_requested.connect(partial(self._take_over, fight, window))
        bring_forward(window)
        return window

    def close(self, id: str) -> None:
        if id in self.windows:
            self.windows[id].close()

    def show_started(self, started: "Started") -> None:
        window = self.windows.get(started.session.id) or self._lay_out(started.session, ignore_progress)
        if started.notices:
            window.notices.tell(" ".join(started.notices))
        bring_forward(window)

    def adopt(self, window: MainWindow) -> None:
        """Tie a further main window to the library's."""
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.library_requested.connect(partial(bring_forward, self.home))
        window.quit_requested.connect(self.home.quit_requested)

    def _take_over(self, recording: "StoredFight", window: "PlaybackWindow") -> None:
        from tiltyard.services.balance.recording import taken_over

        with self.home.workspace.attempt():
            self.fights.put(fight := taken_over(recording, window.playback.replay))
            window.close()
            self.open(fight.heading.id)

    def _start(self, encounter: str, party: list[str] | None) -> None:
        with self.home.workspace.attempt():
            started = None
            with showing_progress(self.home, "Starting the fight") as progress:
                started = self.fights.start_encounter(encounter, party, progress)
                self._lay_out(started.session, progress)
            if started and started.session.id in self.windows:
                self.show_started(started)
            elif started:
                self.fights.remove(started.session.id)

    def _lay_out(self, session: "Session", progress: Progress) -> "FightWindow":
        """Make a fight's window, which is not shown yet."""
        from tiltyard.ui.fight.window import FightWindow  # which is slow the first time

        progress("Laying out the window", 0, 0)
        window = FightWindow(self.library, session)
        try:
            if QApplication.activeModalWidget():  # progress that is not on show yet would come too late
                progress("Laying out the window", 0, 0)
        except BaseException:
            window.close()
            window.deleteLater()
            raise
        self.windows[session.id] = window
        self.adopt(window)
        window.closed.connect(partial(self._closed, session.id))
        window.commands.playback_requested.connect(partial(self.play_back, session.id))
        self.home.welcome.hide()  # it offers a first fight
        self.opened.emit(window)
        self._save_open_ids()
        return window

    def _closed(self, id: str) -> None:
        if self.windows.pop(id, None):
            self._save_open_ids()

    def _save_open_ids(self) -> None:
        with suppress(StoreError):  # a full disk should not stop a window from closing
            self.fights.note_open(list(self.windows))
        self.changed.emit()

    def _page(self, system: System) -> QWidget:
        from tiltyard.ui.fight.fights_page import FightsPage

        page = FightsPage(self.home.workspace, self.fights, system)
        page.open_requested.connect(self.open)
        page.playback_requested.connect(self.play_back)
        page.deleting.connect(self.close)
        self.changed.connect(page.refresh)
        return page
