"""A map's picture, kept at several sizes so that any zoom draws from about as many pixels as it fills."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from tiltyard.rules.core.board import Picture
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.grids import Grid

Pictures = Callable[[str], bytes | None]  # a picture file's contents, by its id

_MOST_PIXELS = 40_000_000  # a larger picture is shown reduced
_DECODER_MB = 640  # Qt's own limit would refuse pictures that the importer accepts


class Backdrop:
    def __init__(self, image: QImage) -> None:
        self._sizes = [image]
        self.proportion = image.height() / image.width()
        samples = image.scaled(8, 8)
        self.is_dark = sum(samples.pixelColor(x, y).lightnessF() for x in range(8) for y in range(8)) < 64 * 0.25

    def paint(self, painter: QPainter, picture: Picture, grid: Grid, exposed: QRectF) -> None:
        whole = QRectF(picture.left * CELL, picture.top * grid.row, picture.width * CELL, picture.height * grid.row)
        shown = whole.intersected(exposed)
        image = self._at_least(whole.width() * painter.deviceTransform().m11())
        across, down = image.width() / whole.width(), image.height() / whole.height()
        part = shown.translated(-whole.topLeft())
        if not shown.isEmpty():
            source = QRectF(part.x() * across, part.y() * down, part.width() * across, part.height() * down)
            painter.drawImage(shown, image, source)

    def _at_least(self, width: float) -> QImage:
        sizes, smoothly = self._sizes, Qt.TransformationMode.SmoothTransformation
        while sizes[-1].width() >= 2 * width and min(sizes[-1].width(), sizes[-1].height()) >= 16:
            sizes.append(sizes[-1].scaled(sizes[-1].size() / 2, Qt.AspectRatioMode.IgnoreAspectRatio, smoothly))
        return next((image for image in reversed(sizes) if image.width() >= width), sizes[0])


def backdrop_of(picture: Picture | None, pictures: Pictures | None) -> Backdrop | None:
    """Every view of one picture shares it. None if there is no picture, or it cannot be read."""
    return _decoded(picture.id, pictures) if picture and pictures else None


@lru_cache(maxsize=2)
def _decoded(id: str, pictures: Pictures) -> Backdrop | None:
    buffer = QBuffer()
    buffer.setData(pictures(id) or b"")
    QImageReader.setAllocationLimit(_DECODER_MB)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size = reader.size()
    if (pixels := size.width() * size.height()) > _MOST_PIXELS:
        reader.setScaledSize(size * sqrt(_MOST_PIXELS / pixels))
    image = reader.read()
    if image.isNull():
        return None
    quickest = QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    image.convertTo(quickest)
    return Backdrop(image)
