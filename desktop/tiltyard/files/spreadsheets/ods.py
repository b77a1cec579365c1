"""Looking over an ods workbook before it is read. Parsing its XML would take four times as long as reading it."""

import re
from collections.abc import Iterator
from itertools import product
from zipfile import ZipFile

from tiltyard.files.spreadsheets.worksheet import UNCALCULATED, Faults, check_size

CONTENT = "content.xml"

_ROW = re.compile(rb"<table:table-row(?=[\s/>])")
_ROWS, _COLUMNS = (re.compile(rb"""number-%b-repeated\s*=\s*["'](\d+)""" % each) for each in (b"rows", b"columns"))
# A failed formula is saved with the value 0 or none, and only its text tells.
_ERROR = re.compile(rb"table:formula=[^<]*<text:p>(#[A-Z/0]+[!?]|#N/A|Err:\d+)</")
_NO_RESULT = re.compile(rb"<table:table-cell (?![^<]*office:value)[^<]*?table:formula=()[^<]*+(?!<text:p)")


def inspect(archive: ZipFile) -> list[Faults]:
    return [dict(_faults(sheet)) for sheet in archive.read(CONTENT).split(b"</table:table>")[:-1]]


def _faults(sheet: bytes) -> Iterator[tuple[tuple[int, int], str]]:
    """Yield the place and text of each failed formula. Equal neighbors are written once, with their count."""
    bottom = width = 0
    for row in _ROW.split(sheet)[1:]:
        repeated = _ROWS.search(row, 0, row.find(b">"))
        top, bottom = bottom, bottom + (int(repeated[1]) if repeated else 1)
        formula = row.rfind(b"table:formula")
        if (last := max(formula, row.rfind(b"office:value"))) >= 0:
            check_size(bottom, width := max(width, _columns(row, last).stop))
        for found in (*_ERROR.finditer(row), *_NO_RESULT.finditer(row)) if formula >= 0 else ():
            for place in product(range(top, bottom), _columns(row, found.start() + 1)):
                yield place, found[1].decode() or UNCALCULATED


def _columns(row: bytes, at: int) -> range:
    """Return the columns that are filled by the cell in whose tag `at` lies."""
    start, end = row.rfind(b"<", 0, at), row.find(b"<", at)
    return range(_width(row[:start]), _width(row[:end]))


def _width(cells: bytes) -> int:
    written = cells.count(b"<table:table-cell") + cells.count(b"<table:covered-table-cell")
    return written + sum(int(count) - 1 for count in _COLUMNS.findall(cells))
