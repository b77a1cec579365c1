"""Checking a shared picture from its header, without drawing it."""

import re
from hashlib import sha256

from tiltyard.errors import TiltyardError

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
    width, height = _size(data, format_of(data))
    if width < 1 or height < 1:
        raise TiltyardError(f"is damaged: picture {id[:12]} cannot be read")
    if width * height > MOST_MEGAPIXELS * 10**6:
        raise TiltyardError(f"holds a picture of {width}×{height}, over the limit of {MOST_MEGAPIXELS} megapixels")


def _size(data: bytes, format: str) -> tuple[int, int]:
    """As the decoder that will show it reads it."""
    from PySide6.QtCore import QBuffer, QByteArray
    from PySide6.QtGui import QImageReader

    buffer = QBuffer()
    buffer.setData(data)
    size = QImageReader(buffer, QByteArray(format.encode())).size()
    return size.width(), size.height()
