"""Portraits: reading a picture file down to a small image, and the button that shows one."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMimeData, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QImageReader,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractButton

from tiltyard.errors import TiltyardError
from tiltyard.files.pictures import FORMATS
from tiltyard.ui.icons import icon
from tiltyard.ui.silhouettes import paint_medallion
from tiltyard.ui.theme import colors
from tiltyard.ui.widgets.labels import tooltip
from tiltyard.ui.widgets.transparency import with_backing

LONGEST_SIDE = 512
FILE_FILTER = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"


def read_portrait(path: Path, longest_side: int = LONGEST_SIDE) -> bytes:
    """Read a picture as PNG or JPEG, upright and scaled down, so that a photo does not swell the library."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if not path.is_file():
        raise TiltyardError(f"“{path.name}” is not a file that can be opened.")
    if bytes(reader.format().data()).decode() not in FORMATS:
        raise TiltyardError(f"“{path.name}” is not a picture. Choose a PNG, JPEG, WebP, GIF or BMP file.")
    size = reader.size()
    if max(size.width(), size.height()) > longest_side:
        smaller = size.scaled(longest_side, longest_side, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise TiltyardError(f"“{path.name}” is damaged, or too large to read.")
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QPixmap.fromImage(image).save(buffer, *(("PNG", -1) if image.hasAlphaChannel() else ("JPEG", 88)))
    return bytes(buffer.data().data())


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class PortraitButton(QAbstractButton):
    dropped = Signal(Path)

    def __init__(self, placeholder: str, size: int = 56) -> None:
        super().__init__()
        self._placeholder = icon(placeholder, "muted")
        self.silhouette = ""  # a creature's figure, shown while it has no picture
        self._data: bytes | None = None
        self._picture = QPixmap()
        self.setFixedSize(size, size)
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Portrait")
        self.setToolTip(tooltip("Click to choose how it looks, or drop a picture here"))

    @property
    def has_picture(self) -> bool:
        return not self._picture.isNull()

    def set_picture(self, data: bytes | None, silhouette: str = "") -> None:
        if (data, silhouette) != (self._data, self.silhouette):
            self.silhouette = silhouette
            self._data, self._picture = data, QPixmap.fromImage(with_backing(QImage.fromData(data or b"")))
            self.update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            self.dropped.emit(path)

    def paintEvent(self, event: QPaintEvent) -> None:
        shape = QPainterPath()
        shape.addRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shape, colors().sunken)
            if self.has_picture:
                self._paint_picture(painter, shape)
            elif self.silhouette:
                paint_medallion(painter, QRectF(self.rect()).adjusted(3, 3, -3, -3), self.silhouette)
            else:
                inset = self.width() // 4
                self._placeholder.paint(painter, self.rect().adjusted(inset, inset, -inset, -inset))
            painter.setPen(colors().accent if self.hasFocus() or self.underMouse() else colors().border)
            painter.drawPath(shape)

    def _paint_picture(self, painter: QPainter, shape: QPainterPath) -> None:
        side = min(self._picture.width(), self._picture.height())
        # A face is usually nearer the top of a tall picture than its middle.
        square = self._picture.copy(
            (self._picture.width() - side) // 2, (self._picture.height() - side) // 4, side, side
        )
        pixels = round(self.width() * self.devicePixelRatioF())
        painter.save()
        painter.setClipPath(shape)
        painter.drawPixmap(self.rect(), square.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation))
        painter.restore()
