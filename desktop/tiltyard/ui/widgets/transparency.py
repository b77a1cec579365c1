"""A backing for pictures that have clear parts, so that they look the same in either theme and on paper."""

from PySide6.QtGui import QColor, QImage, QPainter

_PAPER, _SLATE = "#fbf8f0", "#292521"
_SAMPLE = 256  # pixels each way
_CONTRAST = 64  # of 255: the difference in gray at which a pixel shows


def with_backing(image: QImage) -> QImage:
    """Return an opaque image. Its clear parts are paper, or slate if its drawing would not show on paper."""
    if not image.hasAlphaChannel():
        return image
    sample = image.scaled(_SAMPLE, _SAMPLE)
    is_chalk = _pixels_showing(sample, _PAPER) < 0.02 * _pixels_showing(sample, _SLATE)
    return _laid_on(image, _SLATE if is_chalk else _PAPER)


def _pixels_showing(image: QImage, backing: str) -> int:
    grays, behind = (
        _laid_on(image, backing).convertToFormat(QImage.Format.Format_Grayscale8),
        QColor(backing).lightness(),
    )
    showing = bytes(abs(gray - behind) > _CONTRAST for gray in range(256))
    return bytes(grays.constBits()).translate(showing).count(1)


def _laid_on(image: QImage, backing: str) -> QImage:
    backed = QImage(image.size(), QImage.Format.Format_RGB32)
    backed.fill(QColor(backing))
    with QPainter(backed) as painter:
        painter.drawImage(backed.rect(), image)
    return backed
