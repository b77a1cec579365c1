"""Workbooks: xlsx, xls and ods. A formula gives the result that was saved with it."""

import datetime
import io
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from tiltyard.files.disk import MEGABYTE
from tiltyard.files.spreadsheets import failed_formulas
from tiltyard.files.spreadsheets.worksheet import (
    LARGEST_UNPACKED,
    MOST_CELLS,
    SpreadsheetError,
    Worksheet,
    check_size,
    trimmed,
)

Faults = Mapping[tuple[int, int], str]  # what to show in place of a failed formula, by row and column

_DATA = (".xml", ".rels", ".bin", "mimetype")  # the parts of a workbook that are not pictures or other attachments
_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NUMBER = re.compile(r"[-+]?\d+")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND))


def read(data: bytes) -> list[Worksheet]:
    try:
        return _sheets(_repacked(data) if data.startswith(_ZIP) else data)
    except (SpreadsheetError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise SpreadsheetError(_cause(data, error)) from None


def _cause(data: bytes, error: BaseException) -> str:
    """Return why a workbook could not be read."""
    opening = _errors_in_opening(data)
    if any(isinstance(each, PasswordError) for each in opening):
        return "is protected by a password; save a copy without one"
    if isinstance(error, BadZipFile | zlib.error):
        return "is damaged: part of it fails its checksum" if "CRC" in str(error) else "is damaged or cut short"
    if isinstance(error, MemoryError) or "cell limit" in f"{error} {opening}".lower():
        return f"has more than the limit of {MOST_CELLS:,} cells; look for a stray one far from the table"
    if "Cannot detect" in str(error):
        return "is damaged or cut short, or is another kind of document than an xlsx, xls or ods workbook"
    return f"is damaged or cut short ({error})"


def _errors_in_opening(data: bytes) -> list[BaseException]:
    """Return what calamine says of the data as each format. It gives a cause only for a path, going by its ending."""
    errors = []
    with suppress(OSError), TemporaryDirectory() as folder:
        path = Path(folder, "workbook")
        path.write_bytes(data)
        for suffix in (".xlsx", ".xls", ".ods"):
            path = path.rename(path.with_suffix(suffix))
            try:
                CalamineWorkbook.from_path(path).close()
            except BaseException as error:
                errors.append(error)
    return errors


def _repacked(data: bytes) -> bytes:
    """Return an xlsx or ods file with its failed formulas visible, in an archive as regular as calamine insists on."""
    packed = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(packed, "w") as target:
        parts = {part.filename: part for part in source.infolist() if part.filename.lower().endswith(_DATA)}
        if sum(part.file_size for part in parts.values()) > LARGEST_UNPACKED:
            raise SpreadsheetError(f"unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")
        for name, part in parts.items():
            target.writestr(name, failed_formulas.revealed(name, source.read(part)))
    return packed.getvalue()


def _sheets(data: bytes) -> list[Worksheet]:
    sheets: list[Worksheet] = []
    height = 0
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        faults = failed_formulas.in_xls(data) if data.startswith(_COMPOUND) else {}
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                source = book.get_sheet_by_name(about.name)
                bottom, right = source.end or (0, 0)
                height += bottom + 1
                check_size(height, 0)
                check_size(bottom + 1, right + 1)
                sheets.append(_sheet(source, faults.get(about.name, {}), about.visible != SheetVisibleEnum.Visible))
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
