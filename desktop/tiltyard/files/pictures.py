"""Checking a picture that comes from a file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import TYPE_CHECKING

from tiltyard.errors import TiltyardError

if TYPE_CHECKING:
    from PySide6.QtGui import QImageReader

LARGEST_PICTURE = 64 * 2**20
MOST_MEGAPIXELS = 150

# Plain bitmaps only: a drawing format such as SVG could name other files.
_SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpeg": rb"\xff\xd8\xff",
    "webp": rb"RIFF....WEBP",
    "gif": rb"GIF8[79]a",
    "bmp": rb"BM",
}


def format_of(data: bytes) -> str:
    for name, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return name
    raise TiltyardError("holds a picture that is not PNG, JPEG, WebP, GIF or BMP")


def check(id: str, data: bytes) -> None:
    if sha256(data).hexdigest() != id:
        raise TiltyardError(f"is damaged: picture {id[:12]} does not match its checksum")
    if min(_stated_size(data)) < 1:
        raise TiltyardError(f"is damaged: picture {id[:12]} cannot be read")


def decoded_size(data: bytes) -> tuple[int, int]:
    """All of it is decoded, since only that finds damage."""
    _stated_size(data)
    cut_short = format_of(data) == "jpeg" and data.rfind(b"\xff\xd9") < data.rfind(b"\xff\xda")  # Qt would add grey
    with _reader(data) as reader:
        reader.setAllocationLimit(4 * MOST_MEGAPIXELS)
        if cut_short or (image := reader.read()).isNull():
            raise TiltyardError("is damaged: its picture cannot be read")
    return image.width(), image.height()


def _stated_size(data: bytes) -> tuple[int, int]:
    """From the header, as the decoder that will show it reads it. An absurd one is refused."""
    with _reader(data) as reader:
        width, height = reader.size().width(), reader.size().height()
    if width * height > MOST_MEGAPIXELS * 10**6:
        raise TiltyardError(f"holds a picture of {width}×{height}, over the limit of {MOST_MEGAPIXELS} megapixels")
    return width, height


@contextmanager
def _reader(data: bytes) -> Iterator["QImageReader"]:
    """A block, because the reader does not keep its buffer alive."""
    from PySide6.QtCore import QBuffer, QByteArray, QLoggingCategory
    from PySide6.QtGui import QImageReader

    QLoggingCategory.setFilterRules("qt.gui.imageio*=false")  # the refusal says it better
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, QByteArray(format_of(data).encode()))
    reader.setAutoTransform(True)
    try:
        yield reader
    finally:
        reader.setDevice(None)  # type: ignore[arg-type, unused-ignore]
