"""Checking a picture that comes from a file."""

import re
from hashlib import sha256

from tiltyard.errors import TiltyardError
from tiltyard.image_decoder import size_in_header, size_when_decoded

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
    """Return a picture's width and height, or refuse it. All of it is decoded, since only that finds damage."""
    _stated_size(data)
    cut_short = format_of(data) == "jpeg" and data.rfind(b"\xff\xd9") < data.rfind(b"\xff\xda")  # Qt would add grey
    if cut_short or not (size := size_when_decoded(data, format_of(data), 4 * MOST_MEGAPIXELS)):
        raise TiltyardError("is damaged: its picture cannot be read")
    return size


def _stated_size(data: bytes) -> tuple[int, int]:
    """Return the width and height in a picture's header, and refuse an absurd one."""
    width, height = size_in_header(data, format_of(data))
    if width * height > MOST_MEGAPIXELS * 10**6:
        raise TiltyardError(f"holds a picture of {width}×{height}, over the limit of {MOST_MEGAPIXELS} megapixels")
    return width, height
