"""What all parts of a fight's window share: the session, the selection, and one way to change anything."""

from collections.abc import Callable, Mapping
from itertools import takewhile

from PySide6.QtCore import QCoreApplication, QElapsedTimer, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from tiltyard.rules.core.display.cards import Card
from tiltyard.rules.core.edits.edit import Edit
from tiltyard.rules.core.engine.fight import BaseFight
from tiltyard.rules.core.game import AnyCombat
from tiltyard.services.fight.history import Revision
from tiltyard.services.fight.replay import Replay
from tiltyard.services.fight.session import Session
from tiltyard.services.library import Library
from tiltyard.ui.failures import explain
from tiltyard.ui.shell.waiting import draw_later, drawing_later, holding_still

CROWD = 150  # combatants
_NESTED_LAYOUTS = 5  # each asks the next one out
_AUTO_PLAY, MOTION = "auto-play", "motion"


class FightReader(QObject):
    """What a window needs in order to show a fight, in play or played back."""

    fight_changed = Signal()  # the fight has changed, and its sheet with it

    def __init__(self, library: Library, session: Session | Replay) -> None:
        super().__init__()
        self.library, self.session = library, session
        self.has_motion: bool = library.settings.get(MOTION, True)
        self._first_fresh = 0  # revisions from this number on came of the latest input

    @property
    def combat(self) -> AnyCombat:
        return self.session.combat

    @property
    def live(self) -> bool:
        """Whether the fight can be changed."""
        return False

    def explain(self, words: str) -> str:
        """Return what the words mean in this fight, or ""."""
        return self.session.combat.glossary.explain(words, self.session.fight)

    def is_fresh(self, revision: Revision) -> bool:
        """Return whether a revision came of the latest input."""
        return revision.number >= self._first_fresh > 0

    def fresh_revisions(self) -> list[Revision]:
        return [*takewhile(self.is_fresh, reversed(self.session.revisions))][::-1]

    def show_last_revision(self) -> None:
        """Have the fight shown again, with its last revision as the fresh one."""
        self._first_fresh = self.session.revisions[-1].number
        self.fight_changed.emit()


class FightController(FightReader):
    session: Session

    answered = Signal()  # only the sheet's answers have changed
    field_changed = Signal()  # for the map and the roster: after `fight_changed` or, in a crowd, a moment later
    selected = Signal()
    refused = Signal(str)
    library_changed = Signal()

    guard_ms = 350  # a second Enter or click this soon after going on is taken for a slip

    def __init__(self, library: Library, session: Session, window: QWidget) -> None:
        super().__init__(library, session)
        self._window = window
        self.selection: list[str] = []
        self.auto_play: bool = library.settings.get(_AUTO_PLAY, False)
        self.cards: dict[str, Card] = {}
        self.updates: Mapping[str, Edit] = {}  # by combatant: the edit that takes the library's newer version
        self._since_advance = QElapsedTimer()
        self._lag = QTimer(window, singleShot=True, interval=0)
        self._lag.timeout.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)  # after any key that is waiting
        self._read_cards()

    @property
    def fight(self) -> BaseFight:
        return self.session.fight

    @property
    def live(self) -> bool:
        return not self.session.heading.finished

    @property
    def acting(self) -> str:
        """Return the id of the combatant whose one decision the sheet is, or else ""."""
        choice = self.session.sheet.choice
        return choice.who if choice and self.live else ""

    def side_number(self, who: str) -> int | None:
        """Return the number of a side, or of a combatant's side, which picks its color and shape."""
        fight = self.fight
        side = fight.combatants[who].side if who in fight.combatants else who
        return list(fight.sides).index(side) if side in fight.sides else None

    def select(self, ids: list[str]) -> None:
        if ids != self.selection:
            self.selection = ids
            self.selected.emit()

    def set_auto_play(self, on: bool) -> None:
        self.auto_play = on
        self.library.settings.set(_AUTO_PLAY, on)

    def set_motion(self, on: bool) -> None:
        self.has_motion = on
        self.library.settings.set(MOTION, on)

    def answer(self, change: Callable[[], object]) -> bool:
        """Change only what is written on the sheet."""
        self._since_advance.invalidate()
        fight = self.fight
        done = self._attempt(change)
        if self.fight is fight:
            self.answered.emit()
        else:
            self._show()
        return done

    def do(self, change: Callable[[], object]) -> bool:
        """Change the fight. Long work shows progress. If it is cancelled, refused or fails, all is as last saved."""
        before = self.session.revisions[-1].number
        with drawing_later(self._window):
            done = self._attempt(change)
            if done:
                self._first_fresh = before + 1
            self._show()
        return done

    def edit(self, *edits: Edit) -> bool:
        return self.do(lambda: self.session.edit(*edits))

    def is_double_press(self) -> bool:
        return self._since_advance.isValid() and self._since_advance.elapsed() < self.guard_ms

    def resolve(self) -> None:
        self.advance(self.session.play_on if self.auto_play else self.session.resolve)

    def advance(self, how: Callable[[], None]) -> None:
        if self.do(how):
            self._since_advance.start()

    def _attempt(self, change: Callable[[], object]) -> bool:
        done = False
        try:
            with (
                holding_still(self._window, self.session.heading.name) as progress,
                self.session.reporting_to(progress),
            ):
                change()
                done = True
        except Exception as error:
            self.refused.emit(explain(error, self.library.folder))
            return False
        self.refused.emit("")
        return done

    def _show(self) -> None:
        """Show the fight. In a crowd the sheet comes first, unless the map and the roster have someone new to show."""
        shown = self.cards.keys()
        self._read_cards()
        selection = [who for who in self.selection if who in self.cards]
        self.fight_changed.emit()
        if len(self.cards) > CROWD and self.cards.keys() == shown:
            self._lag.start()
        else:
            self._lag.stop()
            self.field_changed.emit()
        self.select(selection)
        for _ in range(_NESTED_LAYOUTS):  # now, or the window is painted both before and after its layout
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _catch_up(self) -> None:
        if not isValid(self._window):
            return
        if self._window.updatesEnabled():
            self.field_changed.emit()
            draw_later(self._window)
        else:  # it is held still, in the middle of the next input
            self._lag.start()

    def _read_cards(self) -> None:
        fight, system = self.fight, self.session.system
        self.cards = {each.id: system.combat.card(fight, each) for each in fight.in_order()}
