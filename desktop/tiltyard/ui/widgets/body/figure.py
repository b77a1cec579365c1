"""Drawing a body. Each degree of harm has a pattern as well as a color, and dents and bleeding each have a mark."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from tiltyard.rules.core.display.diagrams import GRAVELY_HURT, HURT, SOUND, USELESS, Diagram, Region
from tiltyard.ui.theme import colors, mix

SEVERITIES = {SOUND: "Unhurt", HURT: "Hurt", GRAVELY_HURT: "Gravely hurt", USELESS: "Useless"}
_HATCH = 5  # pixels between lines
_MARK = 11

Mark = Callable[[QPainter, QPointF], None]


def outlines(diagram: Diagram, box: QRectF) -> list[QPainterPath]:
    """Return each region's outline, with the whole body as large as fits in the box."""
    width, height = diagram.size
    scale = min(box.width() / width, box.height() / height)
    place = QTransform(scale, 0, 0, scale, box.center().x() - scale * width / 2, box.center().y() - scale * height / 2)
    return [_rounded(place.map(QPolygonF([QPointF(*at) for at in each.outline]))) for each in diagram.regions]


def _rounded(polygon: QPolygonF) -> QPainterPath:
    corners, path = [polygon.at(index) for index in range(polygon.size())], QPainterPath()
    for index, corner in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        (path.lineTo if index else path.moveTo)(corner + (before - corner) * 0.22)
        path.quadTo(corner, corner + (after - corner) * 0.22)
    path.closeSubpath()
    return path


def paint_region(painter: QPainter, shape: QPainterPath, region: Region) -> None:
    """Fill a region by the severity of its harm, with a heavier outline if it is armored."""
    palette = colors()
    harm = palette.warning if region.severity == HURT else palette.danger
    bare = mix(palette.surface, palette.note, 0.22) if region.armor else palette.hover
    fill = {SOUND: bare, USELESS: harm}.get(region.severity) or mix(palette.surface, harm, 0.16 * region.severity + 0.1)
    painter.fillPath(shape, fill)
    if region.severity in (HURT, GRAVELY_HURT):
        _hatch(painter, shape, harm, crossed=region.severity == GRAVELY_HURT)
    edge = harm if region.severity else palette.note if region.armor else palette.mark
    painter.strokePath(shape, QPen(edge, 1.7 if region.armor else 1))


def _hatch(painter: QPainter, shape: QPainterPath, color: QColor, crossed: bool) -> None:
    box = shape.boundingRect()
    rise, top, bottom = box.height(), box.top(), box.bottom()
    starts = range(round(box.left() - rise), round(box.right()), _HATCH)
    painter.save()
    painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
    painter.setPen(QPen(color, 0.9))
    painter.drawLines([QLineF(x, bottom, x + rise, top) for x in starts])
    if crossed:
        painter.drawLines([QLineF(x, top, x + rise, bottom) for x in starts])
    painter.restore()


def paint_marks(painter: QPainter, middle: QPointF, region: Region) -> None:
    """Draw a region's marks for dents and bleeding side by side, centered on `middle`."""
    marks: list[Mark] = [*[paint_dent] * bool(region.dents), *[paint_drop] * bool(region.bleeding)]
    for index, mark in enumerate(marks):
        mark(painter, middle + QPointF((index - (len(marks) - 1) / 2) * _MARK, 0))


def paint_dent(painter: QPainter, at: QPointF) -> None:
    diamond = QPainterPath()
    diamond.addPolygon([at + QPointF(x, y) for x, y in ((0, -5), (5, 0), (0, 5), (-5, 0), (0, -5))])
    _paint_outlined(painter, diamond, colors().note)


def paint_drop(painter: QPainter, at: QPointF) -> None:
    drop = QPainterPath(QPointF(0, -6))
    drop.cubicTo(2, -2.5, 3.8, -0.6, 3.8, 1.6)
    drop.cubicTo(3.8, 6.4, -3.8, 6.4, -3.8, 1.6)
    drop.cubicTo(-3.8, -0.6, -2, -2.5, 0, -6)
    _paint_outlined(painter, drop.translated(at), colors().danger)


def _paint_outlined(painter: QPainter, mark: QPainterPath, color: QColor) -> None:
    painter.strokePath(mark, QPen(colors().surface, 3, j=Qt.PenJoinStyle.RoundJoin))
    painter.fillPath(mark, color)
