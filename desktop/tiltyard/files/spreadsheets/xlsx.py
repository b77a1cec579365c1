"""Looking over an xlsx workbook before it is read."""

import posixpath
import re
from functools import reduce
from xml.etree import ElementTree
from zipfile import ZipFile

from tiltyard.files.spreadsheets.worksheet import UNCALCULATED, Faults, check_size

WORKBOOK, _RELATIONS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"

# Column AAA or row 20,000 and beyond. A sheet with no such cell is within every limit.
_FAR_OUT = re.compile(rb'r="[A-Za-z][A-Za-z]?+(?:[A-Za-z]++\d|[2-9]\d\d\d\d|\d\d\d\d\d\d)')
_FILLED = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Za-z]+)(\d+)"[^>]*+(?<!/)>')
_ERROR = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*? t="e"[^>]*>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>([^<]*)')
_NO_RESULT = re.compile(rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>')


def inspect(archive: ZipFile) -> list[Faults]:
    return [_faults(archive.read(part)) if part in archive.namelist() else {} for part in _sheet_parts(archive)]


def _sheet_parts(archive: ZipFile) -> list[str]:
    parts = {
        each.get("Id"): posixpath.normpath(posixpath.join("/xl", each.get("Target", ""))).lstrip("/")
        for each in ElementTree.fromstring(archive.read(_RELATIONS))
    }
    return [
        parts.get(value, "")
        for sheet in ElementTree.fromstring(archive.read(WORKBOOK)).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    ]


def _check_extent(xml: bytes) -> None:
    columns, rows = set(), set()
    for cell in _FILLED.finditer(xml):
        columns.add(cell[1])
        rows.add(cell[2])
    check_size(max(map(int, rows), default=0), max(map(_column_number, columns), default=0))


def _faults(xml: bytes) -> Faults:
    if _FAR_OUT.search(xml):
        _check_extent(xml)
    errors = _ERROR.findall(xml) if b't="e"' in xml else []
    blanks = [(*cell, UNCALCULATED.encode()) for cell in _NO_RESULT.findall(xml)] if b"<f" in xml else []
    return {(int(row) - 1, _column_number(column) - 1): text.decode() for column, row, text in errors + blanks}


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters.upper(), 0)
