"""What becomes of each row, and the report of an import."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import Enum

from tiltyard.rules.registry import System
from tiltyard.services.library import Entry
from tiltyard.services.reports import Rejected, Report
from tiltyard.services.spreadsheets.columns import targets_of
from tiltyard.services.spreadsheets.sources import SpreadsheetFile
from tiltyard.services.spreadsheets.tables import DataRow, DataTable

MOST_LISTED = 10
LONGEST_CAUSE = 400


class Status(Enum):
    ADDED = "New"
    UPDATED = "Update"
    UNCHANGED = "Same"
    REJECTED = "Rejected"
    SKIPPED = "Skipped"


@dataclass(slots=True)
class RowOutcome:
    table: DataTable
    row: DataRow
    status: Status = Status.SKIPPED
    errors: dict[int, str] = field(default_factory=dict)  # causes, by column
    remark: str = ""

    def reject(self, column: int, cause: str) -> None:
        self.status = Status.REJECTED
        half = LONGEST_CAUSE // 2
        self.errors[column] = cause if len(cause) <= LONGEST_CAUSE else f"{cause[:half]}…{cause[-half:]}"

    @property
    def reason(self) -> str:
        return "; ".join(f"{_place(self.table, column)}: {cause}" for column, cause in sorted(self.errors.items()))


@dataclass(frozen=True)
class ImportPlan:
    """What an import would do. It holds only until the library changes."""

    system: System
    source: SpreadsheetFile
    outcomes: list[list[RowOutcome]]  # for each table of the source
    writes: list[Entry]  # each after those that it refers to

    def report(self) -> Report:
        every = [each for outcomes in self.outcomes for each in outcomes]
        counts = Counter(each.status for each in every)
        rejected = [Rejected(each.row.number, _on_sheet(each.table, each.reason)) for each in every if each.errors]
        notes = list(self.source.notes)
        for table, outcomes in zip(self.source.tables, self.outcomes, strict=True):
            notes += [_on_sheet(table, note) for note in self.notes_on(table, outcomes)]
        return Report(counts[Status.ADDED], counts[Status.UPDATED], counts[Status.UNCHANGED], rejected, notes)

    def notes_on(self, table: DataTable, outcomes: Sequence[RowOutcome]) -> Iterator[str]:
        if not table.usable:
            yield f"The table headed “{', '.join(filter(None, table.headings[:4]))}” is left out."
            return
        labels = [each.label for each in targets_of(self.system, table.kind) if each not in table.targets]
        for column in unknown_columns(table):
            close = get_close_matches(table.heading(column).capitalize(), labels, 1, 0.8)
            hint = f" Did you mean “{close[0]}”?" if close else ""
            yield f"Unknown column “{table.heading(column)}” is kept in the notes.{hint}"
        remarked: dict[str, list[int]] = {}
        for each in outcomes:
            if each.remark:
                remarked.setdefault(each.remark, []).append(each.row.number)
        for remark, numbers in remarked.items():
            yield f"{_rows(numbers)}: {remark}."


def unknown_columns(table: DataTable) -> list[int]:
    """Return the columns that stand for no field, apart from those with neither heading nor content."""

    def is_used(column: int) -> bool:
        return bool(table.headings[column]) or any(any(row.cells[column : column + 1]) for row in table.rows)

    return [at for at, target in enumerate(table.targets) if not target and at not in table.ignored and is_used(at)]


def _place(table: DataTable, column: int) -> str:
    heading = table.heading(column)
    return f"column {heading}" if any(table.headings[column : column + 1]) else heading.replace("C", "c", 1)


def _on_sheet(table: DataTable, text: str) -> str:
    return f"Sheet “{table.sheet}”: {text}" if table.sheet else text


def _rows(numbers: list[int]) -> str:
    more = f" and {len(numbers) - MOST_LISTED:,} more" if len(numbers) > MOST_LISTED else ""
    return f"Row{'s' if len(numbers) > 1 else ''} {', '.join(map(str, numbers[:MOST_LISTED]))}{more}"
