"""A map's picture, kept at several sizes so that any zoom draws from about as many pixels as it fills."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cached_property, lru_cache
from math import sqrt

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from tiltyard.rules.core.space.board import Picture
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.grids import SquareLayout

Pictures = Callable[[str], bytes | None]  # a picture file's contents, by its id

_MOST_PIXELS = 40_000_000  # a larger picture is shown reduced
_DECODER_MB = 640  # Qt's own limit would refuse pictures that the importer accepts
_SMALLEST = 16
_BLINK = 0.05  # seconds: a picture that is decoded this soon is worth waiting for, or its ground would flash
_decoder = ThreadPoolExecutor(1, "pictures")


class Background:
    """It is decoded away from the window's thread. Until it `is_ready`, whatever needs its pixels waits for them."""

    def __init__(self, contents: bytes) -> None:
        self._decoding = _decoder.submit(_sizes_of, contents)
        wait([self._decoding], _BLINK)

    @property
    def is_ready(self) -> bool:
        return self._decoding.done()

    @property
    def is_readable(self) -> bool:
        return bool(self._sizes)

    @property
    def proportion(self) -> float:
        return self._sizes[0].height() / self._sizes[0].width()

    @cached_property
    def is_dark(self) -> bool:
        samples = self._sizes[-1].scaled(8, 8)
        return sum(samples.pixelColor(x, y).lightnessF() for x in range(8) for y in range(8)) < 64 * 0.25

    @property
    def _sizes(self) -> list[QImage]:
        return self._decoding.result()

    def paint(self, painter: QPainter, picture: Picture, grid: SquareLayout, exposed: QRectF) -> None:
        whole = QRectF(picture.left * CELL, picture.top * grid.row, picture.width * CELL, picture.height * grid.row)
        shown = whole.intersected(exposed)
        image = self._at_least(whole.width() * painter.deviceTransform().m11())
        across, down = image.width() / whole.width(), image.height() / whole.height()
        part = shown.translated(-whole.topLeft())
        if not shown.isEmpty():
            source = QRectF(part.x() * across, part.y() * down, part.width() * across, part.height() * down)
            painter.drawImage(shown, image, source)

    def _at_least(self, width: float) -> QImage:
        return next((image for image in reversed(self._sizes) if image.width() >= width), self._sizes[0])


def backdrop_of(picture: Picture | None, pictures: Pictures | None, waiting: bool = True) -> Background | None:
    """Every view of one picture shares it. None if there is none to be read or, unless `waiting`, none as yet."""
    backdrop = _started(picture.id, pictures) if picture and pictures else None
    return backdrop if backdrop and (waiting or backdrop.is_ready) and backdrop.is_readable else None


def is_on_its_way(picture: Picture | None, pictures: Pictures | None) -> bool:
    return bool(picture and pictures and not _started(picture.id, pictures).is_ready)


@lru_cache(maxsize=2)
def _started(id: str, pictures: Pictures) -> Background:
    return Background(pictures(id) or b"")


def _sizes_of(contents: bytes) -> list[QImage]:
    """Each is half the one before. There are none if it cannot be read."""
    sizes, smoothly = [_decoded(contents)], Qt.TransformationMode.SmoothTransformation
    while min(sizes[-1].width(), sizes[-1].height()) >= _SMALLEST:
        sizes.append(sizes[-1].scaled(sizes[-1].size() / 2, Qt.AspectRatioMode.IgnoreAspectRatio, smoothly))
    return [] if sizes[0].isNull() else sizes


def _decoded(contents: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(contents)
    QImageReader.setAllocationLimit(_DECODER_MB)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size = reader.size()
    if (pixels := size.width() * size.height()) > _MOST_PIXELS:
        reader.setScaledSize(size * sqrt(_MOST_PIXELS / pixels))
    image = reader.read()
    image.convertTo(
        QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    )
    return image
