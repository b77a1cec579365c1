"""Spreadsheet files as rows of text. What the rows mean is for `services.spreadsheets`."""

from tiltyard.files.tables.reading import READABLE, read_sheets, read_text
from tiltyard.files.tables.worksheet import MOST_ROWS, Worksheet, column_letter
from tiltyard.files.tables.writing import WRITABLE, Cell, CellGrid, write_csv, write_xlsx

__all__ = [
    "MOST_ROWS", "READABLE", "WRITABLE", "Cell", "CellGrid", "Worksheet", "column_letter", "read_sheets", "read_text",
    "write_csv", "write_xlsx",
]  # fmt: skip
