"""Workbooks: xlsx, xls and ods. A formula gives the result that was saved with it."""

import datetime
import io
import re
from functools import lru_cache
from itertools import chain, repeat
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from tiltyard.files.disk import MEGABYTE
from tiltyard.files.spreadsheets import ods, xls, xlsx
from tiltyard.files.spreadsheets.worksheet import (
    LARGEST_UNPACKED,
    Faults,
    SpreadsheetError,
    Worksheet,
    check_size,
    trimmed,
)

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NUMBER = re.compile(r"[-+]?\d+")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND))


def read(data: bytes) -> list[Worksheet]:
    try:
        return _sheets(data, _inspect(data))
    except (SpreadsheetError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError:
        raise SpreadsheetError("is protected by a password; save a copy without one") from None
    except BaseException:  # a panic in the reader is not an Exception
        raise SpreadsheetError("is damaged, cut short or not a workbook") from None


def _inspect(data: bytes) -> list[Faults]:
    """Return the faulty formulas of each worksheet, in order, and refuse a workbook that is past the limits.

    The reader lays each sheet out whole in memory, so one stray cell in a far corner must be refused first. It also
    reads a failed or uncalculated formula as an empty cell, which would quietly take a default.
    """
    if data.startswith(_COMPOUND):
        return xls.inspect(data)
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise SpreadsheetError(f"unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")
        if archive.testzip():
            raise SpreadsheetError("is damaged: part of it fails its checksum")
        if xlsx.WORKBOOK in archive.namelist():
            return xlsx.inspect(archive)
        return ods.inspect(archive) if ods.CONTENT in archive.namelist() else []


def _sheets(data: bytes, faults: list[Faults]) -> list[Worksheet]:
    sheets: list[Worksheet] = []
    height = 0
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for about, own in zip(book.sheets_metadata, chain(faults, repeat({})), strict=False):
            if about.typ == SheetTypeEnum.WorkSheet:
                source = book.get_sheet_by_name(about.name)
                bottom, right = source.end or (0, 0)
                height += bottom + 1
                check_size(height, 0)
                check_size(bottom + 1, right + 1)
                sheets.append(_sheet(source, own, about.visible != SheetVisibleEnum.Visible))
    return sheets


def _sheet(source: CalamineSheet, faults: Faults, hidden: bool) -> Worksheet:
    cells: list[list[Any]] = source.to_python(skip_empty_area=False)
    rows = [row if row.count("") == len(row) else list(map(_text, row)) for row in cells]
    for (row, column), fault in faults.items():  # one may lie past the last cell that the reader saw
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = fault
    banners = set()
    for (top, left), (bottom, right) in source.merged_cell_ranges or ():
        if top < len(rows) and left < len(rows[top]):
            if right > left and sum(map(bool, rows[top])) == 1:
                banners.add(top)
            else:
                _spread(rows[top : bottom + 1], left, right)
    return Worksheet(source.name, rows, frozenset(banners), hidden)


def _spread(rows: list[list[str]], left: int, right: int) -> None:
    """Copy a merged cell to every row that it spans, and a merged number to every column too."""
    text = rows[0][left]
    for row in rows:
        end = min(right + 1, len(row)) if _NUMBER.fullmatch(text) else left + 1
        row[left:end] = [text] * (end - left)


@lru_cache(maxsize=4096, typed=True)  # most columns hold few different values
def _text(value: object) -> str:
    if isinstance(value, str):
        return trimmed(value.replace("\r\n", "\n"))
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it, without the noise of binary fractions
    return value.isoformat() if isinstance(value, datetime.date) else str(value)
