"""A table on a sheet: its rows, and what its columns stand for."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from tiltyard.files.spreadsheets import column_letter
from tiltyard.rules.registry import System
from tiltyard.services.spreadsheets.columns import NAME, Target, match
from tiltyard.services.spreadsheets.words import word_key

NUMERIC = re.compile(r"[-+−]?[\d.,]+")
TOTALS = frozenset({"total", "totals", "sum", "subtotal", "grandtotal", "average", "mean", "count"})
WORDS_IN_A_PHRASE, WORDS_IN_A_SENTENCE = 3, 7
ROWS_PER_REPORT = 1000  # of progress

_REMARK = re.compile(r"[#*†(]|//|(?:notes?|sources?|nb|key|legend) ?:|page \d|(?:exported|generated|updated) ", re.I)


class DataRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    aside: bool = False  # alone after a gap, merged across the table, or outside a Markdown table


@dataclass(frozen=True, eq=False)
class DataTable:
    sheet: str  # empty where the file has only one
    headings: tuple[str, ...]
    rows: list[DataRow]
    kind: str = ""  # empty: not imported
    targets: tuple[Target | None, ...] = ()  # for each column; None is kept in the notes
    left: int = 0  # the first column's index on the sheet
    ignored: frozenset[int] = frozenset()  # columns that the GM does not want even in the notes

    @property
    def usable(self) -> bool:
        return bool(self.kind) and NAME in self.targets

    @property
    def name_column(self) -> int:
        return self.targets.index(NAME)

    def heading(self, column: int) -> str:
        written = " ".join(self.headings[column].split()) if column < len(self.headings) else ""
        return written or f"Column {column_letter(self.left + column)}"

    def as_kind(self, system: System, kind: str) -> "DataTable":
        targets = match(system, kind, self.headings) if kind else (None,) * len(self.headings)
        return replace(self, kind=kind, targets=targets)

    def matched(self, column: int, target: Target | None, *, ignore: bool = False) -> "DataTable":
        """Return the table with one column standing for another field, which a column that had it gives up."""
        targets = [None if each is target and target and not target.repeats else each for each in self.targets]
        targets[column] = target
        ignored = self.ignored | {column} if ignore else self.ignored - {column}
        return replace(self, targets=tuple(targets), ignored=ignored)

    def is_remark(self, row: DataRow) -> bool:
        """Return whether a row is a subheading, a footnote or a line of totals, rather than an entry."""
        filled = [cell for cell in row.cells if cell]
        if row is self.rows[-1] and word_key(filled[0]) in TOTALS and all(map(NUMERIC.fullmatch, filled[1:])):
            return True
        if len(filled) > 1 or NUMERIC.fullmatch(filled[0]):
            return False
        if sum(map(bool, self.headings)) == 1:  # a plain list of names
            return bool(_REMARK.match(filled[0]))
        return row.aside or _is_prose(filled[0], last=row is self.rows[-1])


def _is_prose(text: str, *, last: bool) -> bool:
    words = text.split()
    if _REMARK.match(text) or text.endswith(":") or len(words) >= WORDS_IN_A_SENTENCE:
        return True
    return len(words) >= WORDS_IN_A_PHRASE and (text.endswith(".") or (last and " ".join(words[1:]).islower()))
