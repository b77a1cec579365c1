"""Finding the tables on a sheet, and telling from each header what it lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from tiltyard.files.tables import Sheet, column_letter
from tiltyard.rules.core.kinds import Kind
from tiltyard.rules.registry import AnySystem
from tiltyard.services.spreadsheets.columns import COMMON, NAME, Target, heading_key, kind_words, match, name_headings
from tiltyard.services.spreadsheets.words import bracketed, is_dash, word_key

_NUMERIC = re.compile(r"[-+−]?[\d.,]+")
_REMARK = re.compile(r"[#*†(]|//|(?:notes?|sources?|nb|see|key|legend|page|exported|generated|last updated)\b", re.I)
TOTALS = frozenset({"total", "totals", "sum", "subtotal", "grandtotal", "average", "mean", "count"})
WORDS_IN_A_SENTENCE = 7


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    aside: bool = False  # alone after a gap, merged across the table, or outside a Markdown table


@dataclass(frozen=True, eq=False)
class Table:
    sheet: str  # empty where the file has only one
    headings: tuple[str, ...]
    rows: list[Row]
    kind: str = ""  # empty: not imported
    targets: tuple[Target | None, ...] = ()  # for each column; None is kept in the notes
    left: int = 0  # the first column's index on the sheet
    ignored: frozenset[int] = frozenset()  # columns that the GM does not want even in the notes

    @property
    def usable(self) -> bool:
        return bool(self.kind) and NAME in self.targets

    def heading(self, column: int) -> str:
        written = " ".join(self.headings[column].split()) if column < len(self.headings) else ""
        return written or f"Column {column_letter(self.left + column)}"

    def as_kind(self, system: AnySystem, kind: str) -> "Table":
        targets = match(system, kind, self.headings) if kind else (None,) * len(self.headings)
        return replace(self, kind=kind, targets=targets)

    def matched(self, column: int, target: Target | None, *, ignore: bool = False) -> "Table":
        """With one column standing for another field, which a column that had it gives up."""
        targets = [None if each is target and target and not target.repeats else each for each in self.targets]
        targets[column] = target
        ignored = self.ignored | {column} if ignore else self.ignored - {column}
        return replace(self, targets=tuple(targets), ignored=ignored)

    def is_remark(self, row: Row) -> bool:
        """A subheading, a footnote or a line of totals, rather than an entry."""
        filled = [cell for cell in row.cells if cell]
        if row is self.rows[-1] and word_key(filled[0]) in TOTALS and all(map(_NUMERIC.fullmatch, filled[1:])):
            return True
        if len(filled) > 1 or _NUMERIC.fullmatch(filled[0]):
            return False
        prose = _REMARK.match(filled[0]) or filled[0].endswith(":") or len(filled[0].split()) >= WORDS_IN_A_SENTENCE
        return bool(prose) or (row.aside and sum(map(bool, self.headings)) > 1)


def find_tables(system: AnySystem, sheet: Sheet, label: str, hint: str, kind: str | None) -> list[Table]:
    """The tables whose headers are known. `hint` is the file's name, and `kind` what the GM says that it lists."""
    name_words = {word for each in system.kinds for word in name_headings(system, each.key)}
    tables: list[Table] = []
    current: list[Table] = []
    title, gap = "", False
    for index, cells in enumerate(sheet.rows):
        if not any(cells) or all(map(is_dash, cells)):
            gap = True
            continue
        if _may_be_header(cells, name_words) and not _is_title(sheet, index, bool(current)):
            if current and all(_repeats(each, cells) for each in current):
                continue
            if found := _headers(system, cells, label, (title, sheet.name, hint), kind, not current):
                _drop_title(current)
                tables += (current := found)
                gap = False
                continue
        filled = [cell for cell in cells if cell]
        title = filled[0] if len(filled) == 1 else ""
        for table in current:
            end = None if table is current[-1] else table.left + len(table.headings)
            if any(own := cells[table.left : end]):
                table.rows.append(Row(index + 1, own, gap or index in sheet.banners))
        gap = False
    return tables


def unknown_table(sheet: Sheet, label: str) -> Table | None:
    """A sheet with no known header, for the GM to match by hand. A first row with numbers in it is not a header."""
    rows = [Row(index + 1, cells) for index, cells in enumerate(sheet.rows) if any(cells)]
    start = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), None)
    if start is None:
        return None
    width = max(len(row.cells) for row in rows)
    header = [] if any(map(_NUMERIC.fullmatch, rows[start].cells)) else rows[start].cells
    headings = (*header, *[""] * (width - len(header)))
    return Table(label, headings, rows[start + bool(header) :], targets=(None,) * width)


def _may_be_header(cells: Sequence[str], name_words: set[str]) -> bool:
    if any(map(_NUMERIC.fullmatch, cells)):
        return False
    return any(heading_key(bracketed(cell)[0] if cell.endswith(")") else cell) in name_words for cell in cells if cell)


def _is_title(sheet: Sheet, index: int, within_table: bool) -> bool:
    """A lone "Weapons" heads a plain list of names only where nothing wider follows."""
    if sum(map(bool, sheet.rows[index])) > 1:
        return False
    return within_table or any(sum(map(bool, cells)) > 1 for cells in sheet.rows[index : index + 20])


def _repeats(table: Table, cells: list[str]) -> bool:
    own = cells[table.left : table.left + len(table.headings)]
    return [word_key(each) for each in own] == [word_key(each) for each in table.headings]


def _drop_title(tables: list[Table]) -> None:
    """A lone cell just above a header belongs to the new table, not the last one."""
    for table in tables:
        if table.rows and sum(map(bool, table.rows[-1].cells)) == 1 < len(table.headings):
            table.rows[-1] = table.rows[-1]._replace(aside=True)


def _headers(
    system: AnySystem, cells: list[str], label: str, hints: Sequence[str], kind: str | None, first: bool
) -> list[Table]:
    """One table, or several side by side with an empty column between them."""

    def table(left: int, right: int, sure: bool) -> Table | None:
        return _identified(system, Table(label, tuple(cells[left:right]), [], left=left), hints, kind, sure)

    gaps = [at for at in range(1, len(cells)) if cells[at] and not cells[at - 1] and any(cells[:at])]
    starts = [at for at, end in pairwise([*gaps, len(cells)]) if table(at, end, True)]
    apart = [table(left, right, True) for left, right in pairwise([0, *starts, len(cells)])] if starts else [None]
    found = apart if all(apart) else [table(0, len(cells), not first)]
    return [each for each in found if each]


def _identified(system: AnySystem, table: Table, hints: Sequence[str], kind: str | None, sure: bool) -> Table | None:
    """The table as the kind that fits best. With `sure`, a name alone is not evidence enough."""
    fits = sorted(_fits(system, table, hints, kind), key=lambda fit: fit[0], reverse=True)
    if not fits or (len(fits) > 1 and fits[0][0] == fits[1][0]):
        return None
    best = fits[0][1]
    return best if _own_fields(best) or (not sure and fits[0][0][0]) else None


def _fits(
    system: AnySystem, table: Table, hints: Sequence[str], wanted: str | None
) -> Iterator[tuple[tuple[float, ...], Table]]:
    readings = [(kind, table.as_kind(system, kind.key)) for kind in system.kinds]
    most = max(len(_own_fields(reading)) for _, reading in readings)
    for kind, reading in readings:
        own = _own_fields(reading)
        if not reading.usable or most > 2 * (len(own) + 1):
            continue  # creatures that lack names are not a list of their weapons
        says_so = name_headings(system, kind.key).get(heading_key(table.headings[reading.targets.index(NAME)])) in (
            2,
            4,
        )
        evidence = len(own) + 1.5 * says_so + 0.75 * (kind.key == wanted) + 0.5 * _is_hinted(kind, hints)
        listed = [field for field in kind.fields if field.column]
        share = sum(each.field in listed for each in own) / max(len(listed), 1)
        yield (
            (evidence + 1000 * (kind.key == wanted and _may_be_forced(own, readings)), not kind.advanced, share),
            reading,
        )


def _may_be_forced(own: set[Target], readings: list[tuple[Kind, Table]]) -> bool:
    """The GM's word settles a doubt, but a sheet of armor does not become weapons for sharing a Traits column."""
    return 2 * len(own) > max(len(_own_fields(reading)) for _, reading in readings if reading.usable)


def _own_fields(table: Table) -> set[Target]:
    return {each for each in table.targets if each and each not in COMMON}


def _is_hinted(kind: Kind, hints: Sequence[str]) -> bool:
    said = {word_key(word) for hint in hints for word in (hint, *re.split(r"[\W_]+", hint[:200]))}
    return not said.isdisjoint(kind_words(kind))
