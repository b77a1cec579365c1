"""CSV, and its cousins with semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import count, islice

from tiltyard.files.spreadsheets.worksheet import (
    MOST_COLUMNS,
    MOST_ROWS,
    SpreadsheetError,
    Worksheet,
    check_size,
    trimmed,
)

IsHeading = Callable[[str], int]  # how sure a sign of the header a cell is; 0 for none

DELIMITERS = "\t;|,"  # the likeliest first, where a line holds several
SAMPLE_CHARACTERS, SAMPLE_LINES, LONGEST_HEADER = 50_000, 200, 2000

_DELIMITER = re.compile(f"[{DELIMITERS}]")
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_RULED = re.compile(r"^[-=+|: ]+$", re.MULTILINE)  # the lines of a table drawn in plain text
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_FORCED_TEXT = re.compile(r'="([^"]*)"')  # how some programs keep a spreadsheet from reading a number


def read(text: str, is_heading: IsHeading) -> Worksheet:
    if declared := _DECLARED.match(text):  # a spreadsheet hides this line, so it is not row 1
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _sniffed(text, is_heading)
    if delimiter == "|":
        text = _RULED.sub("", text)
    # A spreadsheet that has had whole columns formatted saves a million empty rows.
    rows = list(islice(_records(text.rstrip(f"{delimiter}\n") + "\n", delimiter), MOST_ROWS + 1))
    check_size(len(rows), 0)
    tidy = _unguarded if "'" in text or '="' in text else trimmed
    rows = [_without_tail(list(map(tidy, row))) for row in rows]
    check_size(len(rows), max(map(len, rows), default=0))
    return Worksheet("", rows)


def guarded(text: str) -> str:
    """Return text that a spreadsheet will not take for a formula. Reading removes the apostrophe again."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    cell = trimmed(cell)
    if cell[:1] == "'" and _FORMULA.match(cell):
        return cell[1:]
    forced = cell[:2] == '="' and _FORCED_TEXT.fullmatch(cell)
    return trimmed(forced[1]) if forced else cell


def _without_tail(row: list[str]) -> list[str]:
    """Return a row without the empty cells that run on past the last column that can be read."""
    return row[:MOST_COLUMNS] if len(row) > MOST_COLUMNS and not any(row[MOST_COLUMNS:]) else row


def _sniffed(text: str, is_heading: IsHeading) -> str:
    """Return the delimiter of the header, which is the line with the most headings. Titles would mislead `Sniffer`."""
    lines = [line[:LONGEST_HEADER] for line in text[:SAMPLE_CHARACTERS].split("\n") if _DELIMITER.search(line)]
    header = max(lines[:SAMPLE_LINES], key=lambda line: sum(map(is_heading, _DELIMITER.split(line))), default="")
    possible = [mark for mark in DELIMITERS if mark in header and any(map(is_heading, header.split(mark)))]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    try:
        return sniffer.sniff(header, "".join(possible) or DELIMITERS).delimiter
    except csv.Error:  # a single column
        return ","


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yield the rows, parsed strictly so that one stray quotation mark cannot swallow those after it."""
    source = io.StringIO(re.sub(rf'"(?<!"") +(?={re.escape(delimiter)}|\n)', '"', text))  # as in `"Pike" , 3`
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(1):
        start = source.tell()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "expected after" not in str(error):
                raise SpreadsheetError(_unreadable(number, error)) from None
            source.seek(start)
            yield _as_typed(source.readline(), delimiter)


def _as_typed(line: str, delimiter: str) -> list[str]:
    """Parse a line such as `"Big" Tom,1`. Its quotation marks are text, unless some of them enclose a cell."""
    cells = line.rstrip("\n").split(delimiter)
    encloses = line.count('"') % 2 == 0 and any(cell.endswith('"') for cell in cells)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) if encloses else cells


def _unreadable(row: int, error: csv.Error) -> str:
    if "limit" in str(error):
        return f"row {row} has a cell of more than {csv.field_size_limit():,} characters, or an unclosed quotation mark"
    return f"row {row} has a quotation mark that is never closed; the file may have been cut short"
