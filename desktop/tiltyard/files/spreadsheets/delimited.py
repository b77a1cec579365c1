"""CSV, and its cousins with semicolons, tabs or bars."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice

from tiltyard.files.spreadsheets.worksheet import MOST_ROWS, SpreadsheetError, Worksheet, check_size, trimmed

IsHeading = Callable[[str], bool]

DELIMITERS = "\t,;|"
SAMPLE_CHARACTERS, SAMPLE_ROWS = 50_000, 200

_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_FORCED_TEXT = re.compile(r'="([^"]*)"')  # how some programs keep a spreadsheet from reading a number


def read(text: str, is_heading: IsHeading) -> Worksheet:
    if declared := _DECLARED.match(text):  # a spreadsheet hides this line, so it is not row 1
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max(DELIMITERS, key=lambda each: _fit(text[:SAMPLE_CHARACTERS], each, is_heading))
    rows = list(islice(_records(text, delimiter), MOST_ROWS + 1))
    check_size(len(rows), max(map(len, rows), default=0))
    tidy = _unguarded if "'" in text or '="' in text else trimmed
    return Worksheet("", [list(map(tidy, row)) for row in rows])


def guarded(text: str) -> str:
    """Return text that a spreadsheet will not take for a formula. Reading removes the apostrophe again."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    cell = trimmed(cell)
    if cell[:1] == "'" and _FORMULA.match(cell):
        return cell[1:]
    forced = cell[:2] == '="' and _FORCED_TEXT.fullmatch(cell)
    return trimmed(forced[1]) if forced else cell


def _fit(sample: str, delimiter: str, is_heading: IsHeading) -> tuple[int, int]:
    """Score a delimiter: the most headings that it finds in one row, then how many rows it splits."""
    rows = list(islice(csv.reader(_lines(sample), delimiter=delimiter, skipinitialspace=True), SAMPLE_ROWS))
    return max((sum(map(is_heading, row)) for row in rows), default=0), sum(len(row) > 1 for row in rows)


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yield the rows, parsed strictly so that one stray quotation mark cannot swallow those after it."""
    position = number = 0

    def lines() -> Iterator[str]:
        nonlocal position
        while position < len(text):
            start, position = position, text.find("\n", position) + 1 or len(text)
            yield text[start:position]

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while (start := position) < len(text):
        number += 1
        try:
            yield next(reader)
        except csv.Error as error:
            if "expected after" not in str(error):
                raise SpreadsheetError(_unreadable(number, error)) from None
            row, position = _loose_record(text, start, delimiter)
            yield row


def _unreadable(row: int, error: csv.Error) -> str:
    if "limit" in str(error):
        return f"row {row} has a cell of more than {csv.field_size_limit():,} characters, or an unclosed quotation mark"
    return f"row {row} has a quotation mark that is never closed; the file may have been cut short"


def _loose_record(text: str, start: int, delimiter: str) -> tuple[list[str], int]:
    """Parse a row such as `"Big" Tom,1`, where only quotation marks around a whole cell count. Return its end too."""
    mark = re.escape(delimiter)
    cell = re.compile(rf' *"((?:[^"]|"")*+)" *(?={mark}|\n|\Z)|[^{mark}\n]*')
    row = []
    while found := cell.match(text, start):
        row.append(found[0] if found[1] is None else found[1].replace('""', '"'))
        start = found.end() + 1
        if text[found.end() : start] != delimiter:
            break
    return row, start
