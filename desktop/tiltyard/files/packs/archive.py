"""A `.tiltyard` file is a zip of `pack.json` and `pictures/`, or the JSON alone. It is unpacked only into memory."""

import re
import struct
import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tiltyard.errors import TiltyardError
from tiltyard.files import pictures
from tiltyard.files.disk import MEGABYTE, FileError, OnPart, in_parts, read_bytes, write_bytes
from tiltyard.files.packs.document import LARGEST_DOCUMENT, TOO_MUCH_DATA, Document, from_bytes, to_bytes

LARGEST_FILE = LARGEST_UNPACKED = 1000 * MEGABYTE
MOST_PICTURES = 20_000
DOCUMENT = "pack.json"

_PICTURE = re.compile(r"pictures/([0-9a-f]{64})\.[a-z]{3,4}")
_CLUTTER = re.compile(r"pictures/|__MACOSX/.*|(pictures/)?(\.DS_Store|Thumbs\.db)")  # left by zipping it again by hand
_ZIP, _LISTED_MEMBER, _ENCRYPTED = b"PK", b"PK\x01\x02", 1
_ZIP_FAILURES = (BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, OverflowError, ValueError)

Pictures = Mapping[str, bytes]  # by SHA-256


def read(path: Path, on_part: OnPart) -> tuple[Document, Pictures]:
    data = read_bytes(path, LARGEST_FILE)
    try:
        return _unzipped(data, on_part) if data.startswith(_ZIP) else (from_bytes(data, on_part), {})
    except TiltyardError as error:
        raise FileError(path, error) from None
    except _ZIP_FAILURES:
        raise FileError(path, "is damaged or cut short; ask for it to be sent again") from None


def write(path: Path, document: Document, images: Pictures, on_part: OnPart) -> None:
    """Write a `.tiltyard` file. The same contents always give the same bytes."""
    try:
        data = _zipped(to_bytes(document), images, on_part)
    except TiltyardError as error:
        raise FileError(path, f"{error}; export fewer things at a time") from None
    write_bytes(path, data, on_part)


def _zipped(text: bytes, images: Pictures, on_part: OnPart) -> bytes:
    _check_totals(len(images), len(text) + sum(map(len, images.values())))
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        member = ZipInfo(DOCUMENT)
        member.compress_type = ZIP_DEFLATED
        with archive.open(member, "w") as file:
            file.writelines(in_parts(text, on_part))
        for done, (id, data) in enumerate(sorted(images.items())):
            on_part(done, len(images))
            archive.writestr(ZipInfo(f"pictures/{id}.{pictures.format_of(data)}"), data)
    return buffer.getvalue()


def _unzipped(data: bytes, on_part: OnPart) -> tuple[Document, Pictures]:
    _check_totals(data.count(_LISTED_MEMBER) - 1, 0)  # before the list itself is read
    with ZipFile(BytesIO(data)) as archive:
        members = [each for each in archive.infolist() if not _CLUTTER.fullmatch(each.filename)]
        _check_totals(len(members) - 1, sum(each.file_size for each in members))
        if DOCUMENT not in archive.namelist():
            raise TiltyardError(f"is not a Tiltyard file: it has no {DOCUMENT}")
        if archive.getinfo(DOCUMENT).file_size > LARGEST_DOCUMENT:
            raise TiltyardError(TOO_MUCH_DATA)
        document, found = from_bytes(_member(archive, archive.getinfo(DOCUMENT)), on_part), []
        for done, member in enumerate(others := [each for each in members if each.filename != DOCUMENT]):
            on_part(done, len(others))
            found.append(_picture(archive, member))
        return document, dict(found)


def _picture(archive: ZipFile, member: ZipInfo) -> tuple[str, bytes]:
    named = _PICTURE.fullmatch(member.filename)
    if named is None:
        raise TiltyardError(f"holds {member.filename[:80]!r}, which is no part of a Tiltyard file")
    pictures.check_length(member.file_size)
    data = _member(archive, member)
    pictures.check(named[1], data)
    return named[1], data


def _member(archive: ZipFile, member: ZipInfo) -> bytes:
    # Other methods unpack a whole block at once, however large it turns out to be.
    if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise TiltyardError("is encrypted, or packed in a way that Tiltyard does not read")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check_totals(picture_count: int, size: int) -> None:
    if picture_count > MOST_PICTURES:
        raise TiltyardError(f"holds more than the limit of {MOST_PICTURES:,} pictures")
    if size > LARGEST_UNPACKED:
        raise TiltyardError(f"unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE:,} MB")
