"""Writing CSV and xlsx in which text stays text."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tiltyard.files.disk import FileError
from tiltyard.files.spreadsheets.delimited import guarded

Cell = str | int | float

WRITABLE = (".csv", ".xlsx")
LONGEST_CELL, LONGEST_SHEET_NAME = 32_767, 31  # the format's own limits
NARROWEST, WIDEST, MEASURED_ROWS = 6, 48, 200


@dataclass(frozen=True)
class CellGrid:
    name: str
    header: list[str]
    rows: list[list[Cell]]


def as_csv(grid: CellGrid) -> bytes:
    """Return CSV, with a byte-order mark only where it is needed: without one, Excel misreads accents."""
    text = io.StringIO()
    rows: list[Sequence[Cell]] = [grid.header, *grid.rows]
    csv.writer(text).writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    content = text.getvalue()
    return content.encode("utf-8" if content.isascii() else "utf-8-sig")


def as_xlsx(path: Path, grids: Sequence[CellGrid]) -> bytes:
    import xlsxwriter  # type: ignore[import-untyped]  # late: it takes 70 ms, and only this export needs it

    for grid in grids:
        _check_lengths(path, grid)
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bottom": 1})
        text = book.add_format({"num_format": "@"})  # so that editing the cell does not make a formula of it
        for grid in grids:
            sheet = book.add_worksheet(re.sub(r"[\[\]:*?/\\']", " ", grid.name)[:LONGEST_SHEET_NAME])
            _fill(sheet, grid, heading, text)
    return data.getvalue()


def _check_lengths(path: Path, grid: CellGrid) -> None:
    for row in grid.rows:
        for heading, cell in zip(grid.header, row, strict=True):
            if isinstance(cell, str) and len(cell) > LONGEST_CELL:
                cause = f"{heading} of {row[0]} is longer than the {LONGEST_CELL:,} characters that a cell can hold"
                raise FileError(path, f"{cause}; export it as CSV")


def _fill(sheet: Any, grid: CellGrid, heading: Any, text: Any) -> None:
    sheet.freeze_panes(1, 1)
    for column, title in enumerate(grid.header):
        sheet.write_string(0, column, title, heading)
        longest = max([len(title), *(len(str(row[column])) for row in grid.rows[:MEASURED_ROWS])])
        sheet.set_column(column, column, min(max(longest + 2, NARROWEST), WIDEST))
    for number, row in enumerate(grid.rows, 1):
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write_number(number, column, cell)
            elif cell.startswith("<r>") and cell.endswith("</r>"):  # which the writer would take for its own markup
                sheet.write_rich_string(number, column, cell[:1], cell[1:2], cell[2:], text)
            elif cell:
                sheet.write_string(number, column, cell, text)
