"""Reading and writing whole files, with errors that name the file and the cause."""

import codecs
import os
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path

from tiltyard.errors import TiltyardError

MEGABYTE = 1_000_000
_PART = 4 * MEGABYTE

OnPart = Callable[[int, int], None]  # is told how much is done, and of how much; it raises to cancel

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class FileError(TiltyardError):
    def __init__(self, path: Path | str, cause: object) -> None:
        super().__init__(f"{path}: {cause}")


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1) if os.fstat(file.fileno()).st_size <= most else None
    except OSError as error:
        raise FileError(path, f"cannot be read ({error.strerror or error})") from None
    if data is None or len(data) > most:
        raise FileError(path, f"is larger than the limit of {most // MEGABYTE:,} MB")
    if not data.strip():
        raise FileError(path, "is empty")
    return data


def decode(data: bytes) -> str:
    """Decode text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252, with any line ending."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    start = data[:200]
    if encoding == "utf-8-sig" and start.count(0) > len(start) // 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def in_parts(data: bytes, on_part: OnPart) -> Iterator[memoryview]:
    """Yield data a little at a time, reporting how many megabytes have gone before."""
    for start in range(0, len(data), _PART):
        on_part(start // MEGABYTE, len(data) // MEGABYTE)
        yield memoryview(data)[start : start + _PART]


def write_bytes(path: Path, data: bytes, on_part: OnPart = lambda done, total: None) -> None:
    """Write a file atomically: afterwards it holds either the whole of `data`, or what it held before."""
    temporary = path.parent / f".tiltyard-{secrets.token_hex(4)}.tmp"
    try:
        try:
            with temporary.open("xb") as file:
                for part in in_parts(data, on_part):
                    file.write(part)
                    file.flush()
                    os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be written ({error.strerror or error})") from None
