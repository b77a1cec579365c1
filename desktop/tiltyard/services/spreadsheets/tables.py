"""A table on a sheet: its rows, and what its columns stand for."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tiltyard.files.spreadsheets import column_letter
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.registry import System
from tiltyard.services.spreadsheets.columns import NAME, Target, match
from tiltyard.services.spreadsheets.figures import figure_called
from tiltyard.services.spreadsheets.words import is_nothing, word_key

NUMERIC = re.compile(r"[-+−]?[\d.,]+")
TOTALS = frozenset({"total", "totals", "sum", "subtotal", "grandtotal", "average", "mean", "count"})
WORDS_IN_A_PHRASE, WORDS_IN_A_SENTENCE = 3, 7
ROWS_SAMPLED = 40  # to see what a column holds
ROWS_PER_REPORT = 1000  # of progress

_AMOUNT = re.compile(r"[-+−£$€]?\d[\d.,]*(?: ?[^\W\d]{1,2}\d*|[+/]\d+)?")  # "2", "4 sp" or "5d6", but not "+1 Sword"
_REMARK = re.compile(
    r"[#*†(•]|- |//|(?:notes?|sources?|nb|key|legend) ?:|page \d|(?:exported|generated|updated) ", re.I
)


class DataRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    aside: bool = False  # alone after a gap, merged across the table, or among the lines below it


class Doubt(NamedTuple):
    """What the GM must settle about a table. If it is usable all the same, it may add entries but change none."""

    kinds: tuple[str, ...] = ()  # those that it could list, if it is not clear which
    names: tuple[int, ...] = ()  # the columns that could hold the names, likewise


@dataclass(frozen=True, eq=False)
class DataTable:
    sheet: str  # empty where the file has only one
    headings: tuple[str, ...]
    rows: list[DataRow]
    kind: str = ""  # empty: not imported
    targets: tuple[Target | None, ...] = ()  # for each column; None is kept in the notes
    left: int = 0  # the first column's index on the sheet
    ignored: frozenset[int] = frozenset()  # columns that the GM does not want even in the notes
    chosen_names: int | None = None  # the column of names, if the GM has said which
    doubt: Doubt | None = None
    also_fits: tuple[str, ...] = ()  # rarer kinds that suit its columns as well, unless the GM has said which it is
    is_a_block: bool = False  # its one row was made from a stat block, and is numbered by its line

    @property
    def usable(self) -> bool:
        return bool(self.kind) and NAME in self.targets

    @property
    def name_column(self) -> int:
        return self.targets.index(NAME)

    def heading(self, column: int) -> str:
        written = " ".join(self.headings[column].split()) if column < len(self.headings) else ""
        return written or f"Column {column_letter(self.left + column)}"

    def sample(self, column: int) -> list[str]:
        """Return the first few cells of a column that say anything."""
        rows = [row.cells for row in self.rows[:ROWS_SAMPLED] if not row.aside]
        return [cells[column] for cells in rows if column < len(cells) and not is_nothing(cells[column])]

    @cached_property
    def numeric(self) -> frozenset[int]:
        """The columns that hold mostly numbers."""
        samples = enumerate(map(self.sample, range(len(self.headings))))
        return frozenset(
            at for at, cells in samples if 2 * sum(bool(_AMOUNT.fullmatch(each)) for each in cells) > len(cells)
        )

    def read_as(self, system: System, kind: str) -> "DataTable":
        """Return the table with its columns matched to a kind's fields."""
        targets = (
            match(system, kind, self.headings, self.numeric, self.chosen_names)
            if kind
            else (None,) * len(self.headings)
        )
        return replace(self, kind=kind, targets=targets, doubt=None, also_fits=())

    def with_figures(self, system: System) -> "DataTable":
        """Return the table with its spare columns matched to the game's derived numbers, if it lists creatures."""
        if self.kind != CREATURES:
            return self
        pairs = zip(self.targets, self.headings, strict=True)
        return replace(
            self, targets=tuple(target or (figure_called(system, text) if text else None) for target, text in pairs)
        )

    def matched(self, column: int, target: Target | None, *, ignore: bool = False) -> "DataTable":
        """Return the table with one column standing for another field, which a column that had it gives up."""
        targets = [None if each is target and target and not target.repeats else each for each in self.targets]
        targets[column] = target
        ignored = self.ignored | {column} if ignore else self.ignored - {column}
        table = replace(self, targets=tuple(targets), ignored=ignored)
        return replace(table, chosen_names=column, doubt=None) if target is NAME else table

    def is_remark(self, row: DataRow) -> bool:
        """Return whether a row is a subheading, a footnote or a line of totals, rather than an entry."""
        if self.is_a_block:
            return False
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
