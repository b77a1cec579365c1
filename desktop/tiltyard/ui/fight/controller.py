"""What all parts of a fight's window share: the session, the selection, and one way to change anything."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QElapsedTimer, QObject, Signal

from tiltyard.rules.core.display.cards import Card
from tiltyard.rules.core.edits.edit import Edit
from tiltyard.rules.core.engine.fight import BaseFight
from tiltyard.rules.core.game import AnyCombat
from tiltyard.services.fight.session import Session
from tiltyard.services.library import Library
from tiltyard.ui.failures import explain

_AUTO_PLAY = "auto-play"


class FightController(QObject):
    moved = Signal()  # the fight has changed, and its sheet with it
    answered = Signal()  # only the sheet's answers have changed
    selected = Signal()
    refused = Signal(str)

    guard_ms = 350  # a second Enter or click this soon after going on is taken for a slip

    def __init__(self, library: Library, session: Session) -> None:
        super().__init__()
        self.library = library
        self.session = session
        self.selection: list[str] = []
        self.auto_play: bool = library.settings.get(_AUTO_PLAY, False)
        self.fresh_from = 0  # entries of the log from this number on came of the latest input
        self.cards: dict[str, Card] = {}
        self.updates: Mapping[str, Edit] = {}  # by combatant: the edit that takes the library's newer version
        self._went_on = QElapsedTimer()
        self._read_cards()

    @property
    def combat(self) -> AnyCombat:
        return self.session.combat

    @property
    def fight(self) -> BaseFight:
        return self.session.fight

    @property
    def live(self) -> bool:
        return not self.session.heading.finished

    @property
    def acting(self) -> str:
        """The combatant whose decision the sheet is, if it is one's alone."""
        choice = self.session.sheet.choice
        return choice.who if choice and self.live else ""

    def side_number(self, who: str) -> int | None:
        """Of a combatant or a side. It picks a color and a shape."""
        fight = self.fight
        side = fight.combatants[who].side if who in fight.combatants else who
        return list(fight.sides).index(side) if side in fight.sides else None

    def explain(self, words: str) -> str:
        """What they mean in this fight, or nothing."""
        return self.session.combat.glossary.explain(words, self.fight)

    def select(self, ids: list[str]) -> None:
        if ids != self.selection:
            self.selection = ids
            self.selected.emit()

    def set_auto_play(self, on: bool) -> None:
        self.auto_play = on
        self.library.settings.set(_AUTO_PLAY, on)

    def answer(self, change: Callable[[], object]) -> bool:
        """Change only what is written on the sheet."""
        self._went_on.invalidate()
        fight = self.fight
        done = self._attempt(change)
        if self.fight is fight:
            self.answered.emit()
        else:
            self._show()
        return done

    def do(self, change: Callable[[], object]) -> bool:
        """Change the fight. A refusal or a failure is reported, and leaves it as it was last saved."""
        before = self.session.entries[-1].number
        done = self._attempt(change)
        if done:
            self.fresh_from = before + 1
        self._show()
        return done

    def edit(self, *edits: Edit) -> bool:
        return self.do(lambda: self.session.edit(*edits))

    def is_slip(self) -> bool:
        return self._went_on.isValid() and self._went_on.elapsed() < self.guard_ms

    def resolve(self) -> None:
        self.go_on(self.session.play_on if self.auto_play else self.session.resolve)

    def go_on(self, how: Callable[[], None]) -> None:
        if self.do(how):
            self._went_on.start()

    def _attempt(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except Exception as error:
            self.refused.emit(explain(error, self.library.folder))
            return False
        self.refused.emit("")
        return True

    def _show(self) -> None:
        self._read_cards()
        selection = [who for who in self.selection if who in self.cards]
        self.moved.emit()
        self.select(selection)

    def _read_cards(self) -> None:
        fight, system = self.fight, self.session.system
        self.cards = {each.id: system.combat.card(fight, each) for each in fight.in_order()}
