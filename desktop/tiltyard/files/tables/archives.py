"""Looking inside a zipped workbook before it is read.

The reader lays each sheet out whole in memory, so one stray cell in a far corner must be refused first. It also reads
a failed or uncalculated formula as an empty cell, which would quietly take a default.
"""

import io
import posixpath
import re
from functools import reduce
from xml.etree import ElementTree
from zipfile import ZipFile

from tiltyard.files.disk import MEGABYTE
from tiltyard.files.tables.sheet import LARGEST_UNPACKED, Faults, SheetError, check_size

UNCALCULATED = "#NOT CALCULATED"

_WORKBOOK, _RELATIONS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_FILLED = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Za-z]+)(\d+)"[^>]*+(?<!/)>')
_ERROR = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*? t="e"[^>]*>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>([^<]*)')
_NO_RESULT = re.compile(rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>')


def inspect(data: bytes) -> dict[str, Faults]:
    """Refuse a workbook that is past the limits. Gives the faulty formulas of each sheet, by its name."""
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise SheetError(f"unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")
        if archive.testzip():
            raise SheetError("is damaged: part of it fails its checksum")
        parts = _sheet_parts(archive) if _WORKBOOK in archive.namelist() else {}
        return {name: _faults(archive.read(part)) for name, part in parts.items() if part in archive.namelist()}


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    parts = {
        each.get("Id"): posixpath.normpath(posixpath.join("/xl", each.get("Target", ""))).lstrip("/")
        for each in ElementTree.fromstring(archive.read(_RELATIONS))
    }
    return {
        sheet.get("name", ""): parts.get(value, "")
        for sheet in ElementTree.fromstring(archive.read(_WORKBOOK)).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _faults(xml: bytes) -> Faults:
    columns, rows = set(), set()
    for cell in _FILLED.finditer(xml):
        columns.add(cell[1])
        rows.add(cell[2])
    check_size(max(map(int, rows), default=0), max(map(_column_number, columns), default=0))
    errors = _ERROR.findall(xml) if b't="e"' in xml else []
    blanks = [(*cell, UNCALCULATED.encode()) for cell in _NO_RESULT.findall(xml)] if b"<f" in xml else []
    return {(int(row) - 1, _column_number(column) - 1): text.decode() for column, row, text in errors + blanks}


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters.upper(), 0)
