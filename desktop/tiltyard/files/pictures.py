"""Checking a picture that comes from a file."""

from hashlib import sha256

from tiltyard.errors import TiltyardError
from tiltyard.image_decoder import format_name, size_in_header, size_when_decoded

MOST_MEGABYTES, MOST_MEGAPIXELS = 64, 150
LARGEST_PICTURE = MOST_MEGABYTES * 2**20
FORMATS = ("png", "jpeg", "webp", "gif", "bmp")  # plain bitmaps only: a drawing such as SVG could name other files


class UnreadablePictureError(TiltyardError):
    """A picture is damaged, or in a format that is not read."""


def format_of(data: bytes) -> str:
    if (name := format_name(data)) not in FORMATS:
        raise UnreadablePictureError("its picture is not PNG, JPEG, WebP, GIF or BMP")
    return name


def check_length(length: int) -> None:
    """Refuse a picture of too many bytes."""
    if length > LARGEST_PICTURE:
        raise TiltyardError(f"its picture is larger than the limit of {MOST_MEGABYTES} MB")


def check(id: str, data: bytes) -> None:
    if sha256(data).hexdigest() != id:
        raise TiltyardError(f"is damaged: picture {id[:12]} does not match its checksum")
    if min(stated_size(data)) < 1:
        raise TiltyardError(f"is damaged: picture {id[:12]} cannot be read")


def decoded_size(data: bytes) -> tuple[int, int]:
    """Return a picture's width and height, or refuse it. All of it is decoded, since only that finds damage."""
    stated_size(data)
    cut_short = format_of(data) == "jpeg" and data.rfind(b"\xff\xd9") < data.rfind(b"\xff\xda")  # Qt would add grey
    if cut_short or not (size := size_when_decoded(data, 4 * MOST_MEGAPIXELS)):
        raise UnreadablePictureError("its picture is damaged and cannot be read")
    return size


def stated_size(data: bytes) -> tuple[int, int]:
    """Return the width and height in a picture's header, and refuse a picture that is past a limit."""
    check_length(len(data))
    format_of(data)
    width, height = size_in_header(data)
    if width * height > MOST_MEGAPIXELS * 10**6:
        raise TiltyardError(f"its picture, of {width}×{height}, is over the limit of {MOST_MEGAPIXELS} megapixels")
    return width, height
