"""Qt's picture decoder, behind plain types. It needs no window, and is the only use of Qt beneath one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtGui import QImageReader


def size_in_header(data: bytes, format: str) -> tuple[int, int]:
    """Return the width and height that a picture claims. They are below 1 if its header cannot be read."""
    with _reader(data, format) as reader:
        return reader.size().width(), reader.size().height()


def size_when_decoded(data: bytes, format: str, most_megabytes: int) -> tuple[int, int] | None:
    """Decode a whole picture and return its upright width and height, or None if it is damaged or too large."""
    with _reader(data, format) as reader:
        reader.setAllocationLimit(most_megabytes)
        return None if (image := reader.read()).isNull() else (image.width(), image.height())


@contextmanager
def _reader(data: bytes, format: str) -> Iterator["QImageReader"]:
    """Yield a reader, and keep its buffer alive meanwhile. Qt is imported late, since most commands need none."""
    from PySide6.QtCore import QBuffer, QByteArray, QLoggingCategory
    from PySide6.QtGui import QImageReader

    QLoggingCategory.setFilterRules("qt.gui.imageio*=false")  # the refusal says it better
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, QByteArray(format.encode()))
    reader.setAutoTransform(True)
    try:
        yield reader
    finally:
        reader.setDevice(None)  # type: ignore[arg-type, unused-ignore]
