"""Reading a row's cells into values. A cell that cannot be read rejects its row, at its column."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.fields import Field, Many, Record, Reference, Values
from tiltyard.services.library.checks import defaults
from tiltyard.services.spreadsheets import cell_writing, cells
from tiltyard.services.spreadsheets.columns import ENTRY, LOADOUT, LOADOUT_NAME, USUAL, VALUES, Target
from tiltyard.services.spreadsheets.entry_index import EntryIndex
from tiltyard.services.spreadsheets.outcomes import RowOutcome, unknown_columns
from tiltyard.services.spreadsheets.tables import DataTable
from tiltyard.services.spreadsheets.words import is_nothing

Columns = list[tuple[int, Field | None]]  # each with the part of the field that it gives, if it gives only a part
Texts = str | tuple[str, ...]  # the cells of one column or of several

_UNSEEN = object()


class _Group:
    """The columns that give one field."""

    def __init__(self, field: Field, columns: Columns) -> None:
        self.field, self.columns = field, columns
        self.cells: Callable[[list[str]], Texts] = itemgetter(*(column for column, _ in columns))
        self.is_whole = not all(part for _, part in columns)
        self.seen: dict[Texts, Any] = {}  # most columns hold few different values


class RowReader:
    """Reads the values in one table's rows."""

    def __init__(self, table: DataTable, index: EntryIndex) -> None:
        self.table = table
        self.unknown = unknown_columns(table)
        self.loadout_names: dict[int, int] = {}  # columns, by slot
        self.slots: dict[int, list[int]] = {}  # the columns of each loadout's gear
        self._index = index
        self._own: dict[Target, list[int]] = {}
        self._padding = [""] * len(table.headings)
        self._refusals: dict[tuple[int, str], str] = {}
        groups: dict[tuple[str, int], dict[str, tuple[Field, Columns]]] = {}
        for column, target in enumerate(table.targets):
            if target and target.area == ENTRY:
                self._own.setdefault(target, []).append(column)
            elif target and target.field is LOADOUT_NAME:
                self.loadout_names[target.slot] = column
            elif target and target.area in (VALUES, LOADOUT):
                if target.area == LOADOUT:
                    self.slots.setdefault(target.slot, []).append(column)
                group = groups.setdefault((target.area, target.slot), {})
                group.setdefault(target.field.name, (target.field, []))[1].append((column, target.part))
        self._gear = [at for at, each in enumerate(table.targets) if each and (each.area == LOADOUT or each is USUAL)]
        self._groups = {place: {name: _Group(*own[name]) for name in own} for place, own in groups.items()}

    def has(self, target: Target) -> bool:
        return target in self._own

    def column(self, target: Target) -> int:
        return self.table.targets.index(target)

    def text(self, outcome: RowOutcome, target: Target) -> str:
        """Return the cell of an ENTRY target, or its cells on a line each."""
        columns = self._own.get(target)
        if not columns or len(columns) == 1:
            return cell(outcome, columns[0]) if columns else ""
        return "\n".join(filter(None, [cell(outcome, column) for column in columns]))

    def gear_cells(self, outcome: RowOutcome) -> tuple[str, ...]:
        return tuple(map((outcome.row.cells + self._padding).__getitem__, self._gear))

    def values(self, outcome: RowOutcome, area: str, slot: int, shown: Values) -> tuple[Values, list[str]]:
        """Return what the row gives, and the fields whose cells are empty.

        A cell that stands for what is `shown` is in neither, so that it keeps even what the cell does not say: deleted
        gear, spaces around a text, or which armor of AV 2 is worn.
        """
        given, emptied = {}, []
        texts = outcome.row.cells + self._padding
        groups = self._groups.get((area, slot), {})
        for name, group in groups.items():
            key = group.cells(texts)
            value = group.seen.get(key, _UNSEEN)
            if name in shown and (value == shown[name] or self._stands_for(group, key, shown[name])):
                continue
            if value is not _UNSEEN:
                given[name] = value
            elif group.field.companion and (pair := self._pair(group, key)):
                given |= {each: pair[each] for each in pair if each == name or each not in groups}
            elif any(key):
                given[name] = self._value(outcome, group.field, group.columns, shown.get(name))
                if group.is_whole and not outcome.errors:
                    group.seen[key] = given[name]
            elif group.is_whole:
                emptied.append(name)
        return given, emptied

    def _pair(self, group: _Group, text: Texts) -> Values:
        return cells.read_pair(group.field, text, self._index) if isinstance(text, str) else {}

    def _stands_for(self, group: _Group, text: Texts, value: Any) -> bool:
        if not (isinstance(text, str) and group.is_whole and (text or value)):
            return False
        if isinstance(group.field, Reference) and value and cells.describes(group.field, text, value, self._index):
            return True
        written = str(cell_writing.write(group.field, value, self._index)).replace("\r\n", "\n").strip()
        return text == written or (not written and text == cell_writing.write_nothing(group.field))

    def _value(self, outcome: RowOutcome, field: Field, columns: Columns, before: Any) -> Any:
        """Read a field from its columns. If they give only parts of it, those are added to `before`."""
        value = before if all(part for _, part in columns) else None
        latest = len(value or ()) if isinstance(field, Many) else 0  # how many members the last cell of a list gave
        for column, part in sorted(columns, key=lambda each: bool(each[1]) and not isinstance(field, Many)):
            text = cell(outcome, column)
            try:
                read = self._read(column, part or field, text) if text else None
                if isinstance(field, Many) and not part:
                    value, latest = cells.within_most(field, [*(value or ()), *(read or ())]), len(read or ())
                elif text and isinstance(field, Many) and part:
                    value = _with_detail(field, value or [], latest, part, read, text)
                elif text and isinstance(field, Record) and part:
                    value = (value or defaults(field.record)) | {part.name: read}
                elif text:
                    value = read
            except FieldError as error:
                outcome.reject(column, error.cause)
                break
        return value

    def _read(self, column: int, field: Field, text: str) -> Any:
        if (column, text) not in self._refusals:
            try:
                return cells.read(field, text, self._index)
            except FieldError as error:
                self._refusals[column, text] = error.cause
        raise FieldError(self._refusals[column, text])


def cell(outcome: RowOutcome, column: int) -> str:
    texts = outcome.row.cells
    return texts[column] if column < len(texts) else ""


def _with_detail(field: Many, members: list[Values], latest: int, part: Field, value: Any, text: str) -> Any:
    """Add a detail, such as an "Ammunition" column's, to the one member in the column before it."""
    if latest == 1:
        return [*members[:-1], members[-1] | {part.name: value}]
    if not value or is_nothing(text):
        return members
    example = f"“Name ({part.label}: {text})”"
    raise FieldError(f"it is not clear which of the {field.label} this is for; write {example} in that column")
