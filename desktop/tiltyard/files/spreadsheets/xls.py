"""Looking over an xls workbook before it is read. It is a stream of records within a compound file."""

from collections.abc import Iterator, Sequence
from struct import iter_unpack, unpack_from

from tiltyard.files.spreadsheets.worksheet import Faults, check_size

_STREAMS = ("workbook", "book")
_HEADER, _DIRECTORY_ENTRY, _SMALL_SECTOR, _SMALL_STREAM = 512, 128, 64, 4096  # in bytes
_LAST_SECTOR = 0xFFFFFFFA  # higher numbers end a chain, or mark a free sector
_FORMULA, _END, _SHEET, _FLAG_OR_ERROR, _BEGIN = 0x06, 0x0A, 0x85, 0x205, 0x809
_ERRORS = {0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!"}


def inspect(data: bytes) -> list[Faults]:
    stream = _workbook_stream(data)
    starts = [unpack_from("<I", body)[0] for kind, body in _records(stream, 0) if kind == _SHEET]
    return [_faults(stream, start) for start in starts]


def _faults(stream: bytes, start: int) -> Faults:
    faults = {}
    for kind, body in _records(stream, start):
        if kind == _FORMULA and body[6] == 2 and body[12:14] == b"\xff\xff":
            code = body[8]
        elif kind == _FLAG_OR_ERROR and body[7]:
            code = body[6]
        else:
            continue
        row, column = unpack_from("<2H", body)
        check_size(row + 1, column + 1)
        faults[row, column] = _ERRORS.get(code, "#N/A")
    return faults


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """Yield the records of the part that begins at `at`. A worksheet's part may hold those of its charts."""
    depth = 0
    while at + 4 <= len(stream):
        kind, size = unpack_from("<2H", stream, at)
        if (depth := depth + (kind == _BEGIN) - (kind == _END)) <= 0:
            return
        yield kind, stream[at + 4 : (at := at + 4 + size)]


def _workbook_stream(data: bytes) -> bytes:
    """Return the workbook's stream. It is empty in a file with a password, which the reader then reports."""
    size = 1 << min(unpack_from("<H", data, 30)[0], 12)
    sectors = _cut(data[size:], size)
    first_of_directory, _, _, first_of_small_table, _, more = unpack_from("<6I", data, 48)
    table = _numbers(b"".join(sectors[each] for each in _table_sectors(data, sectors, more)))
    root, *entries = _cut(_chain(sectors, table, first_of_directory), _DIRECTORY_ENTRY)
    for entry in entries:
        if entry[:64].decode("utf-16-le", "replace").partition("\0")[0].lower() in _STREAMS:
            first, length = unpack_from("<2I", entry, 116)
            if length >= _SMALL_STREAM:
                return _chain(sectors, table, first)
            small = _cut(_chain(sectors, table, unpack_from("<I", root, 116)[0]), _SMALL_SECTOR)
            return _chain(small, _numbers(_chain(sectors, table, first_of_small_table)), first)
    return b""


def _table_sectors(data: bytes, sectors: Sequence[bytes], more: int) -> list[int]:
    """Return the sectors of the allocation table, which chains the rest. The header lists the first 109."""
    listed = _numbers(data[76:_HEADER])
    while more < len(sectors) and len(listed) < len(sectors):
        *further, more = _numbers(sectors[more])
        listed += further
    return [each for each in listed if each < len(sectors)]


def _chain(sectors: Sequence[bytes], table: Sequence[int], at: int) -> bytes:
    parts: list[bytes] = []
    while at <= _LAST_SECTOR:
        if len(parts) == len(sectors):
            raise ValueError("a chain of sectors runs in a ring")
        parts.append(sectors[at])
        at = table[at]
    return b"".join(parts)


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def _numbers(data: bytes) -> list[int]:
    return [number for (number,) in iter_unpack("<I", data)]
