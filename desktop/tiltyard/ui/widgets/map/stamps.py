"""Drawing a piece of vector art once, and copying it wherever it is wanted again."""

from collections.abc import Callable, Hashable
from math import floor

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPixmap, QPixmapCache, QTransform

from tiltyard.ui.widgets.cache_names import cache_name

_STEPS = 4  # places within a pixel at which a stamp can begin
_LARGEST = 640  # pixels a side; anything larger would crowd the rest out of the cache


def stamp(painter: QPainter, key: Hashable, box: QRectF, draw: Callable[[QPainter], None]) -> None:
    """Paint what `draw` does within `box`, from a cache of the screen's own pixels. On paper it stays vector art.

    `key` must hold all that the drawing depends on, apart from the painter's scale and place.
    """
    to_pixels = painter.deviceTransform()
    scale = to_pixels.m11()
    is_pixels = painter.paintEngine().type() == QPaintEngine.Type.Raster and not to_pixels.isRotating()
    if not is_pixels or scale * max(box.width(), box.height()) > _LARGEST:
        draw(painter)
        return
    x, y = (round(each * _STEPS) / _STEPS for each in (to_pixels.dx(), to_pixels.dy()))
    within = QTransform(scale, 0, 0, scale, x % 1, y % 1)
    pixels, ratio = within.mapRect(box).toAlignedRect(), painter.device().devicePixelRatioF()
    name, picture = cache_name(key, scale, ratio, x % 1, y % 1), QPixmap()
    if not QPixmapCache.find(name, picture):
        picture = QPixmap(pixels.size())
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as drawing:
            drawing.setRenderHints(painter.renderHints())
            drawing.translate(QPointF(x % 1 - pixels.left(), y % 1 - pixels.top()) / ratio)
            drawing.scale(scale / ratio, scale / ratio)
            draw(drawing)
        QPixmapCache.insert(name, picture)
    world = painter.worldTransform()
    painter.setWorldTransform(to_pixels.inverted()[0] * world)  # which leaves the device's own pixels
    corner = QPointF(floor(x) + pixels.left(), floor(y) + pixels.top())
    painter.drawPixmap(QRectF(corner, pixels.size().toSizeF()), picture, QRectF(picture.rect()))
    painter.setWorldTransform(world)
