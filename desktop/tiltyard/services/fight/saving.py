"""A fight in the library: reading it whole, and writing only what has changed."""

import time
from collections import UserDict
from collections.abc import Iterator, Sequence
from typing import TypeVar

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.rules.registry import system_named
from tiltyard.services.fight.history import Answer, History, Mark, Revision, reporting_damage
from tiltyard.services.fight.runner import FightRunner
from tiltyard.services.progress import Progress, counted, ignore_progress
from tiltyard.store.database import Store
from tiltyard.store.parts import PART
from tiltyard.store.records import StoredFight

T = TypeVar("T")

_encode = msgspec.json.encode
_REVISION, _ANSWER = msgspec.json.Decoder(Revision), msgspec.json.Decoder(Answer)


class Ledger(UserDict[str, Answer]):
    """Every answer given in a fight, by its question's key. Undo does not cut it."""

    def __init__(self, answers: dict[str, Answer]) -> None:
        super().__init__()
        self.data = answers
        self.unsaved: set[str] = set()

    def __setitem__(self, key: str, answer: Answer) -> None:
        if self.data.get(key) != answer:
            self.data[key] = answer
            self.unsaved.add(key)

    def __delitem__(self, key: str) -> None:
        del self.data[key]
        self.unsaved.add(key)


def describe_standing(runner: FightRunner) -> str:
    """Describe a fight for a list: its round, and how many of each side are standing."""
    fight = runner.fight
    counts = dict.fromkeys(fight.sides, 0)
    for combatant in fight.combatants.values():
        counts[combatant.side] += combatant.standing
    sides = ", ".join(f"{fight.sides[side].name} {count}" for side, count in counts.items())
    return f"Round {fight.round} · standing: {sides}"


def stored_fight(store: Store, id: str) -> StoredFight:
    stored = store.fights.read(id)
    if stored is None:
        raise TiltyardError("that fight is no longer in the library")
    return stored


def _in_parts(rows: Sequence[T], progress: Progress) -> Iterator[Sequence[T]]:
    """Yield the rows a part at a time. If there are several parts, progress is reported after each."""
    for start in range(0, len(rows), PART):
        yield (part := rows[start : start + PART])
        if len(rows) > PART:
            progress("Saving", start + len(part), len(rows))


class SavedFight:
    """A stored fight, opened. No old step is run again, so a change to the rules cannot alter it."""

    def __init__(self, store: Store, id: str, progress: Progress = ignore_progress) -> None:
        stored = stored_fight(store, id)
        self.heading = stored.heading
        system = system_named(stored.heading.system)
        with reporting_damage(stored.heading.name):
            self.runner = FightRunner(system, msgspec.json.decode(stored.state))
            revisions = [*map(_REVISION.decode, counted(stored.revisions, "Reading the history", progress))]
            answers = {key: _ANSWER.decode(body) for key, body in stored.answers.items()}
            self.history = History(revisions, [Mark(*mark) for mark in stored.marks], stored.position)
        self.ledger = Ledger(answers)
        self._remember_saved()

    def save(self, store: Store, progress: Progress = ignore_progress) -> None:
        """Write what has changed, in one transaction."""
        history, ledger, rows, id = self.history, self.ledger, store.fights, self.heading.id
        moved = (history.position, history.marks[history.position]) != self._place
        if not (moved or ledger.unsaved):
            return
        progress("Saving", 0, 0)
        with store.transaction():
            for keys in _in_parts([*ledger.unsaved], progress):
                rows.write_answers(id, {key: _encode(ledger[key]) if key in ledger else None for key in keys})
            if moved:
                for numbers in _in_parts(range(self._saved_revisions, len(history.revisions)), progress):
                    rows.add_revisions(id, {number: _encode(history.revisions[number]) for number in numbers})
                marks = [(mark.label, mark.revision) for mark in history.marks[history.position :]]
                if history.marks[-1] is not self._last_mark:
                    rows.replace_marks(id, history.position, marks)
                state, words = _encode(self.runner.data), describe_standing(self.runner)
                rows.save_state(id, state, history.position, words, time.time())
        self._remember_saved()

    def _remember_saved(self) -> None:
        history = self.history
        self._saved_revisions, self._last_mark = len(history.revisions), history.marks[-1]
        self._place = (history.position, history.marks[history.position])
        self.ledger.unsaved.clear()
