"""Reading a row's cells into values. A cell that cannot be read rejects its row, at its column."""

from collections.abc import Iterable
from typing import Any

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.fields import Field, Many, Record, Values
from tiltyard.services.library.checks import defaults
from tiltyard.services.spreadsheets import cells
from tiltyard.services.spreadsheets.columns import ENTRY, LOADOUT_NAME, Target
from tiltyard.services.spreadsheets.outcomes import Outcome, unknown_columns
from tiltyard.services.spreadsheets.shelf import Shelf
from tiltyard.services.spreadsheets.tables import Table
from tiltyard.services.spreadsheets.words import is_nothing

Columns = list[tuple[int, Field | None]]  # each with the part of the field that it gives, if it gives only a part


class RowReader:
    """For the rows of one table."""

    def __init__(self, table: Table, shelf: Shelf) -> None:
        self.table = table
        self.unknown = unknown_columns(table)
        self.loadout_names: dict[int, int] = {}  # columns, by slot
        self._shelf = shelf
        self._own: dict[Target, list[int]] = {}
        self._groups: dict[tuple[str, int], dict[str, tuple[Field, Columns]]] = {}
        self._seen: dict[tuple[int, str], Any] = {}  # most columns hold few different values
        for column, target in enumerate(table.targets):
            if target and target.area == ENTRY:
                self._own.setdefault(target, []).append(column)
            elif target and target.field is LOADOUT_NAME:
                self.loadout_names[target.slot] = column
            elif target:
                group = self._groups.setdefault((target.area, target.slot), {})
                group.setdefault(target.field.name, (target.field, []))[1].append((column, target.part))

    def has(self, target: Target) -> bool:
        return target in self._own

    def column(self, target: Target) -> int:
        return self._own[target][0]

    def text(self, outcome: Outcome, target: Target) -> str:
        """The cell of an ENTRY target, or its cells on a line each."""
        columns = self._own.get(target)
        return "\n".join(filter(None, [cell(outcome, column) for column in columns])) if columns else ""

    def slots(self, area: str) -> set[int]:
        return {slot for each, slot in self._groups if each == area}

    def values(self, outcome: Outcome, area: str, slot: int, shown: Values) -> tuple[Values, list[str]]:
        """What the row gives, and the fields whose cells are empty.

        A cell that reads as an export of `shown` would write it is in neither, so that it keeps even what a cell
        cannot say: deleted gear, or spaces around a text.
        """
        given, emptied = {}, []
        for name, (field, columns) in self._groups.get((area, slot), {}).items():
            if name in shown and len(columns) == 1 and self._is_as_exported(outcome, field, columns, shown[name]):
                continue
            if filled := [(column, part, text) for column, part in columns if (text := cell(outcome, column))]:
                given[name] = self._value(outcome, field, filled, shown.get(name) if columns[0][1] else None)
            else:
                emptied.append(name)
        return given, emptied

    def _is_as_exported(self, outcome: Outcome, field: Field, columns: Columns, value: Any) -> bool:
        text = cell(outcome, columns[0][0])
        if columns[0][1]:
            return False
        written = str(cells.write(field, value, self._shelf)).replace("\r\n", "\n").strip()
        return text == (written or cells.write_nothing(field)) if text else bool(value) and not written

    def _value(
        self, outcome: Outcome, field: Field, filled: Iterable[tuple[int, Field | None, str]], value: Any
    ) -> Any:
        latest = 0  # how many members the last cell of a list gave
        for column, part, text in sorted(filled, key=lambda each: bool(each[1]) and not isinstance(field, Many)):
            try:
                read = self._read(column, part or field, text)
                if part and isinstance(field, Many):
                    value = _with_detail(field, value, latest, part, read, text)
                elif part and isinstance(field, Record):
                    value = (value or defaults(field.record)) | {part.name: read}
                elif isinstance(field, Many):
                    value, latest = cells.within_most(field, [*(value if latest else ()), *read]), len(read) or latest
                else:
                    value = read
            except FieldError as error:
                outcome.reject(column, error.cause)
                if isinstance(field, Many):
                    break
        return value

    def _read(self, column: int, field: Field, text: str) -> Any:
        key = (column, text)
        if key not in self._seen:
            try:
                self._seen[key] = cells.read(field, text, self._shelf)
            except FieldError as error:
                self._seen[key] = error
        if isinstance(found := self._seen[key], FieldError):
            raise FieldError(found.cause)
        return found


def cell(outcome: Outcome, column: int) -> str:
    texts = outcome.row.cells
    return texts[column] if column < len(texts) else ""


def _with_detail(field: Many, members: list[Values] | None, latest: int, part: Field, value: Any, text: str) -> Any:
    """An "Ammunition" column belongs to the one member in the column before it."""
    if members and (latest or len(members)) == 1:
        return [*members[:-1], members[-1] | {part.name: value}]
    if not value or is_nothing(text):
        return members or []
    example = f"“Name ({part.label}: {text})”"
    raise FieldError(f"it is not clear which of the {field.label} this is for; write {example} in that column")
