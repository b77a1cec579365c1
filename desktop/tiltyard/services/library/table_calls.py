"""The ties from a random table to the entries that it calls on."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.catalog import CREATURES, HOUSE_RULES
from tiltyard.rules.core.schema.items import ITEMS
from tiltyard.rules.core.schema.random_tables import RANDOM_TABLES, Call, calls_in, with_calls
from tiltyard.rules.registry import System
from tiltyard.services.library.entry import Entry

DEEPEST = 10  # tables within tables
_DELETED = " (deleted)"


def callable_kinds(system: System) -> list[str]:
    """Return the kinds that a table can call on, in the order in which a name is looked for."""
    others = (kind.key for kind in system.catalog.kinds if kind.key not in (CREATURES, HOUSE_RULES))
    return list(dict.fromkeys((RANDOM_TABLES, ITEMS, *others, CREATURES)))


def lines_of(table: Entry) -> str:
    return str(table.values.get("lines", ""))


class TableCalls:
    """Turns a table's text from the form that a GM types into the stored one, and back."""

    def __init__(
        self, system: System, find: Callable[[str], Entry | None], called: Callable[[str, str], Iterable[str]]
    ) -> None:
        """Take a function that finds an entry by id, and one that gives the ids of a kind's entries of some name."""
        self._system, self._find, self._called = system, cache(find), cache(lambda *asked: tuple(called(*asked)))
        self._kinds = {system.catalog.kind(key).singular: key for key in callable_kinds(system)}

    def tied(self, table: Entry, before: str = "") -> Entry:
        """Return a table with each call's id, or raise a FieldError. It may keep the deleted calls of `before`."""
        kept = {self._shown(call).name: call.id for call in calls_in(before) if not self._is_active(call.id)}

        def tie(call: Call) -> Call:
            entry = self._find(call.id or self._id_of(call.name) or kept.get(call.name, ""))
            if entry is None or entry.system != self._system.key or entry.kind not in self._kinds.values():
                raise FieldError(f"no table, gear or creature is called “{call.name}”; write \\[ for a plain bracket")
            return Call(entry.name, entry.id, call.amount)

        table = replace(table, values={"lines": with_calls(lines_of(table), tie)})
        check_nesting(table, self._find)
        return table

    def typed(self, stored: str) -> str:
        """Return the text with each call under its entry's present name."""
        return with_calls(stored, self._shown)

    def _is_active(self, id: str) -> bool:
        entry = self._find(id)
        return entry is not None and entry.deleted is None

    def _id_of(self, name: str) -> str:
        word, _, rest = name.partition(": ")
        asked = [(kind, name) for kind in self._kinds.values()]
        asked += [(self._kinds[word.lower()], rest)] if word.lower() in self._kinds else []
        return next((id for each in asked for id in self._called(*each)), "")

    def _shown(self, call: Call) -> Call:
        entry = self._find(call.id)
        if entry is None or entry.deleted is not None:
            return Call((entry or call).name + _DELETED, "", call.amount)
        names = (entry.name, f"{self._system.catalog.kind(entry.kind).singular}: {entry.name}")
        name = next((each for each in names if self._id_of(each) == entry.id), "")
        return Call(name or entry.name, "" if name else entry.id, call.amount)


def check_nesting(table: Entry, find: Callable[[str], Entry | None]) -> None:
    """Raise a FieldError that names the tables of any cycle beneath this one, or of a chain that is too long."""
    deepest: dict[str, int] = {}  # how far down each table has been found sound

    def visit(path: list[Entry]) -> None:
        for id in dict.fromkeys(call.id for call in calls_in(lines_of(path[-1]))):
            called = table if id == table.id else find(id)
            if called is None or called.kind != RANDOM_TABLES or deepest.get(id, 0) >= len(path):
                continue
            if id in (ids := [each.id for each in path]):
                raise cycle_error([each.name for each in path[ids.index(id) :]])
            if len(path) >= DEEPEST:
                chain = " → ".join(each.name for each in (*path, called))
                raise FieldError(f"tables may call on tables {DEEPEST} deep at most: {chain}")
            visit([*path, called])
            deepest[id] = len(path)

    visit([table])


def cycle_error(names: list[str]) -> FieldError:
    return FieldError(f"a table cannot lead back to itself: {' → '.join([*names, names[0]])}")
