"""A fight being moved on in memory, with a history entry for each answered sheet or edit. Nothing here is saved."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from tiltyard.rules.core.edits import Edit
from tiltyard.rules.core.fields import values_of
from tiltyard.rules.core.ledger import LedgerTable, Unanswered
from tiltyard.rules.core.log import Line
from tiltyard.rules.core.table import ListeningTable
from tiltyard.rules.registry import AnySystem
from tiltyard.services.rules.diffs import Data, diff
from tiltyard.services.rules.history import Answer, Entry


class Playing:
    """Between calls, the fight always rests at a step that waits for answers."""

    waiting: Unanswered

    def __init__(self, system: AnySystem, data: Data) -> None:
        """`data` is a state as plain data. If it is not yet waiting for anything, it is run until it is."""
        self.system = system
        self.fight: Any = msgspec.convert(data, system.fight)
        self.data: Data = msgspec.to_builtins(self.fight)
        self.entries: list[Entry] = []
        self.opening_lines = self._settle()

    def start(self) -> None:
        self._record(Entry("Start", self.opening_lines, msgspec.Raw()))

    def answer(self, answers: Mapping[str, Answer]) -> bool:
        """Run the waiting step, if these answers are enough for it."""
        keys = [question.key for question in self.waiting.needed]
        table = LedgerTable(self.fight, {key: answers[key].value for key in keys if key in answers})
        try:
            lines = self._step(table)
        except Unanswered:
            return False
        used = {key: answers[key] for key in table.used}
        self._record(Entry(table.title, lines + self._settle(), msgspec.Raw(), used))
        return True

    def edit(self, edits: Sequence[Edit]) -> None:
        """All of them, or none if one is refused."""
        table, sheet = ListeningTable(), self.waiting.needed[0].key
        try:
            for edit in edits:
                self.system.apply(self.fight, edit, table)
        except BaseException:
            self.fight = msgspec.convert(self.data, self.system.fight)
            self._settle()
            raise
        lines = self._narrate(table) + self._settle()
        commands = [{"edit": edit.key, **values_of(edit)} for edit in edits]
        self._record(Entry(edits[0].label, lines, msgspec.Raw(), edits=commands, sheet=sheet))

    def take_entries(self) -> list[Entry]:
        entries, self.entries = self.entries, []
        return entries

    def _settle(self) -> list[Line]:
        lines: list[Line] = []
        while True:
            try:
                lines += self._step(LedgerTable(self.fight, {}))
            except Unanswered as waiting:
                self.waiting = waiting.with_traceback(None)
                return lines

    def _step(self, table: LedgerTable) -> list[Line]:
        self.system.step(self.fight, table)
        table.close()
        return self._narrate(table)

    def _narrate(self, table: ListeningTable) -> list[Line]:
        return [self.system.narrate(self.fight, event) for event in table.events]

    def _record(self, entry: Entry) -> None:
        before, self.data = self.data, msgspec.to_builtins(self.fight)
        entry.changes = msgspec.Raw(msgspec.json.encode(diff(before, self.data)))
        self.entries.append(entry)
