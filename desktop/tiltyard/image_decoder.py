"""Qt's picture decoder, behind plain types. It needs no window, and is the only use of Qt beneath one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtGui import QImageReader


def format_name(data: bytes) -> str:
    """Return the format that Qt takes the data for, such as "png", or "" if it knows none."""
    with _reader(data) as reader:
        return bytes(reader.format().data()).decode()


def size_in_header(data: bytes) -> tuple[int, int]:
    """Return the width and height that a picture claims. They are below 1 if its header cannot be read."""
    with _reader(data) as reader:
        return reader.size().width(), reader.size().height()


def size_when_decoded(data: bytes, most_megabytes: int) -> tuple[int, int] | None:
    """Decode a whole picture and return its upright width and height, or None if it is damaged or too large."""
    with _reader(data) as reader:
        reader.setAllocationLimit(most_megabytes)
        return None if (image := reader.read()).isNull() else (image.width(), image.height())


@contextmanager
def _reader(data: bytes) -> Iterator["QImageReader"]:
    """Yield a reader, and keep its buffer alive meanwhile. Qt is imported late, since most commands need none."""
    from PySide6.QtCore import QBuffer, QLoggingCategory
    from PySide6.QtGui import QImageReader

    QLoggingCategory.setFilterRules("qt.gui.imageio*=false")  # the refusal says it better
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    try:
        yield reader
    finally:
        reader.setDevice(None)  # type: ignore[arg-type, unused-ignore]
