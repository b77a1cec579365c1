"""A worksheet of text cells, and the limits on what is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tiltyard.errors import TiltyardError
from tiltyard.files.disk import MEGABYTE

LARGEST_FILE = 100 * MEGABYTE
LARGEST_UNPACKED = 400 * MEGABYTE
MOST_ROWS = 250_000
MOST_COLUMNS = 1_000
MOST_CELLS = 20_000_000

_PADDING = " \t\n\r\v\f\xa0\u2007\u2009\u202f\u3000\u200b\ufeff\x00\x1a"


class SpreadsheetError(TiltyardError):
    """A spreadsheet cannot be read. The caller adds the file's name to the message."""


@dataclass(frozen=True)
class Worksheet:
    name: str  # empty for a text file
    rows: list[list[str]]  # trimmed; `rows[0]` is what a spreadsheet shows as row 1
    banners: frozenset[int] = frozenset()  # the indexes of rows that are known to be titles
    hidden: bool = False
    starts: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # rows known to begin a table, with its titles


def trimmed(text: str) -> str:
    return text.strip(_PADDING)


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise SpreadsheetError(f"has more than the limit of {MOST_ROWS:,} rows")
    if columns > MOST_COLUMNS:
        raise SpreadsheetError(f"has more than the limit of {MOST_COLUMNS:,} columns")
    if rows * columns > MOST_CELLS:
        raise SpreadsheetError(f"has more than the limit of {MOST_CELLS:,} cells")


def column_letter(index: int) -> str:
    """Return a column's letters: A for 0, AA for 26."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
