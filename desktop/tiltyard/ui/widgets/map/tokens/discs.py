"""Drawing one token, about the middle of its top left square."""

from functools import lru_cache
from math import cos, pi, sin
from operator import attrgetter

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QIcon,
    QImage,
    QPainter,
    QPainterPath,
    QPixmap,
    QPixmapCache,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from tiltyard.rules.core.display.cards import Card
from tiltyard.ui.silhouettes import IVORY, paint_silhouette
from tiltyard.ui.theme.palettes import mix
from tiltyard.ui.widgets.map.geometry import around, perpendicular
from tiltyard.ui.widgets.map.grid_layouts import SQUARE_LAYOUT, SquareLayout
from tiltyard.ui.widgets.map.map_colors import BLACK, LIGHT, MapColors, drawn_icon, pen, tint
from tiltyard.ui.widgets.map.models import DEAD, DOWN, PRONE, Token
from tiltyard.ui.widgets.map.stamps import stamp
from tiltyard.ui.widgets.map.tokens.marks import GOLD, has_marks, has_tag, paint_marks, paint_tag, paint_tag_on_rim
from tiltyard.ui.widgets.map.tokens.spots import RADIUS, box_of, spot_of
from tiltyard.ui.widgets.transparency import with_backing

ORIGIN = QPointF()
_SHAPES = 4
_TAGS_FROM_SCALE = 0.28  # below which a tag is too small to read, and only hides the figure
_PORTRAIT_PIXELS = 256
_RIM, _EMBLEM = 2.0, 2 * RADIUS + 6
_TILTS = {PRONE: -55, DOWN: -90, DEAD: -90}  # degrees
_DEAD_FILL, _DEAD_INK = "#57534d", "#b3ada2"
_NO_CARD = Card(0, 0)
_drawn_fields = attrgetter(*(name for name in Token._fields if name not in ("square", "card")))


def _star(points: int, outer: float, inner: float) -> QPainterPath:
    turns = ((pi * step / points, inner if step % 2 else outer) for step in range(2 * points))
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(radius * sin(turn), -radius * cos(turn)) for turn, radius in turns]))
    path.closeSubpath()
    return path


@lru_cache
def _outline(shape: int) -> QPainterPath:
    """Return a disc, a tile, a hexagon or a seal, so that sides differ in more than color."""
    if shape == 2:
        return QTransform().rotate(30).map(_star(3, RADIUS + 1.5, RADIUS + 1.5))
    if shape == 3:
        return _star(12, RADIUS + 1.2, RADIUS - 1.6)
    path = QPainterPath()
    radius, corner = (RADIUS, RADIUS) if shape == 0 else (RADIUS - 1, 7)
    path.addRoundedRect(around(ORIGIN, radius), corner, corner)
    return path


@lru_cache(maxsize=128)
def _portrait(picture: bytes) -> QBrush | None:
    image = with_backing(QImage.fromData(picture))
    if image.isNull():
        return None
    cover, smooth = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
    image = image.scaled(_PORTRAIT_PIXELS, _PORTRAIT_PIXELS, cover, smooth)
    scale = (2 * RADIUS + 3) / _PORTRAIT_PIXELS
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(scale, scale).translate(-image.width() / 2, -image.height() / 2))
    return brush


def side_icon(side: int) -> QIcon:
    """Return an icon of a side's color and shape, as on its tokens."""

    def draw(painter: QPainter, colors: MapColors) -> None:
        painter.translate(32, 32)
        painter.scale(1.6, 1.6)
        painter.fillPath(_outline(side % _SHAPES), QColor(colors.side(side)))
        _paint_inner_ring(painter, side, colors.on_side, 3)

    return drawn_icon(draw)


def paint_token(painter: QPainter, token: Token, colors: MapColors, layout: SquareLayout = SQUARE_LAYOUT) -> None:
    """Draw all of a token but its tag and its name, which go over whatever lies between tokens."""
    spot = spot_of(token)
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(spot.offset)
    ahead = _ahead(token, layout)
    look = token.side, token.portrait, token.silhouette, token.pose, token.active, token.hidden, token.reserve
    box, turned = box_of(token).translated(-spot.offset), None if ahead is None else ahead.toTuple()
    body = look, spot.scale, turned, layout.rear_arc
    marks = has_tag(token), token.leader, token.beneath, _marked(token), spot.scale, turned
    stamp(painter, body, box, lambda drawing: _paint_body(drawing, token, spot.scale, ahead, layout.rear_arc))
    if has_marks(token):
        stamp(painter, marks, box, lambda drawing: paint_marks(drawing, token, spot.radius, ahead))
    painter.restore()


def paint_token_tag(painter: QPainter, token: Token, layout: SquareLayout) -> None:
    if not has_tag(token) or painter.deviceTransform().m11() < _TAGS_FROM_SCALE:
        return
    spot, ahead = spot_of(token), _ahead(token, layout)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(spot.offset)
    look, box = ("tag", token.tag, spot.scale, ahead is None or ahead.toTuple()), box_of(token).translated(-spot.offset)
    stamp(painter, look, box, lambda drawing: paint_tag_on_rim(drawing, token.tag, spot.radius, ahead))
    painter.restore()


def _ahead(token: Token, layout: SquareLayout) -> QPointF | None:
    return None if token.fallen or token.rides else layout.heading(token.facing)


def _paint_body(painter: QPainter, token: Token, scale: float, ahead: QPointF | None, rear_arc: float) -> None:
    """Draw all of a token but its marks. One of many has the same body as the rest."""
    painter.save()
    painter.scale(scale, scale)
    thin = 1 / max(1.0, scale * 0.7)  # a large body's lines grow less than it does
    if token.active:
        _paint_halo(painter, token, thin)
    if ahead is not None:
        _paint_pointer(painter, token, ahead, thin)
    _paint_disc(painter, token, thin)
    if ahead is not None:
        _paint_rear(painter, token, ahead, rear_arc, thin)
    painter.restore()


def token_look(token: Token) -> tuple[object, ...]:
    """Return all that `paint_token` draws. Most changes to a card, such as its words, leave that as it was."""
    return _drawn_fields(token), token.silhouette, _marked(token)


def _marked(token: Token) -> tuple[object, ...]:
    """Return what a token's marks show of its card."""
    card = token.card or _NO_CARD
    return card.pose, card.health, card.full_health, tuple((each.icon, each.tone) for each in card.badges if each.icon)


def paint_emblem(painter: QPainter, box: QRectF, token: Token) -> None:
    """Draw a token's disc and tag in a box, for a list from which the eye goes to the map."""
    pixels = max(1, round(painter.deviceTransform().mapRect(box).width()))
    key, picture = f"emblem {token.side} {token.silhouette} {token.pose} {token.tag} {pixels}", QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(pixels, pixels)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as drawing:
            drawing.setRenderHint(QPainter.RenderHint.Antialiasing)
            drawing.scale(pixels / _EMBLEM, pixels / _EMBLEM)
            drawing.translate(_EMBLEM / 2, _EMBLEM / 2)
            _paint_disc(drawing, token, 1, has_shadow=False)
            paint_tag(drawing, token.tag, QPointF(RADIUS - 7, RADIUS - 4.5), 1.15)
        QPixmapCache.insert(key, picture)
    painter.drawPixmap(box, picture, QRectF(picture.rect()))


def _paint_halo(painter: QPainter, token: Token, thin: float) -> None:
    reach = RADIUS + 12 * thin
    glow = QRadialGradient(ORIGIN, reach)
    glow.setColorAt(0.68, tint(GOLD, 0.95))
    glow.setColorAt(1, tint(GOLD, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(ORIGIN, reach, reach)
    painter.strokePath(_outline(token.side % _SHAPES), pen(BLACK, 10.4 * thin))
    painter.strokePath(_outline(token.side % _SHAPES), pen(GOLD, 8.8 * thin))


def _paint_pointer(painter: QPainter, token: Token, ahead: QPointF, thin: float) -> None:
    is_slanted = bool(ahead.x() and ahead.y())
    edge = RADIUS + (3.5 if is_slanted and token.side % _SHAPES == 1 else 0)
    tip = edge + (12 if ahead.y() > 0 else 10.5 if is_slanted else 8.5) * thin  # southward it must clear the name
    base, half = ahead * (edge - 4), perpendicular(ahead) * 10 * thin
    painter.setPen(pen(BLACK, 1.1 * thin))
    painter.setBrush(QColor(IVORY))
    painter.drawPolygon([ahead * tip, base + half, base - half])


def _paint_disc(painter: QPainter, token: Token, thin: float, has_shadow: bool = True) -> None:
    """Draw the figure or portrait, in the side's color and shape. The absent are pale, and the fallen lie dim."""
    outline, absent = _outline(token.side % _SHAPES), token.hidden or token.reserve
    color, ink = LIGHT.side(token.side), IVORY
    fill = color
    if token.pose == DEAD:
        fill, ink = _DEAD_FILL, _DEAD_INK
    elif token.fallen:
        fill, ink = _mixed(color, BLACK, 0.55), _mixed(IVORY, color, 0.4)
    elif absent:
        fill, ink = _mixed(color, IVORY, 0.72), color
    if has_shadow and not (absent or token.fallen):
        painter.strokePath(outline.translated(0, 1.2 * thin), pen(tint(BLACK, 0.3), 7 * thin))
    painter.strokePath(outline, pen(BLACK, (_RIM + 2) * thin))
    painter.fillPath(outline, QColor(fill))
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.rotate(_TILTS.get(token.pose, 0))
    if portrait := _portrait(token.portrait) if token.portrait else None:
        painter.setOpacity(painter.opacity() * (0.5 if absent or token.fallen else 1))
        painter.fillRect(around(ORIGIN, RADIUS + 1.5), portrait)
    else:
        paint_silhouette(painter, around(QPointF(0, -0.8), RADIUS - 0.6), token.silhouette, fill, ink)
    painter.restore()
    painter.strokePath(outline, pen(fill if token.pose == DEAD else color, (_RIM + (4 if portrait else 1.6)) * thin))
    rim = ink if token.fallen else IVORY
    dashes = ((0.1, 2) if token.reserve else (2.5, 2)) if absent else ()
    grown = 1 + 0.9 * thin / RADIUS
    painter.strokePath(QTransform.fromScale(grown, grown).map(outline), pen(rim, (_RIM - 0.5) * thin, dashes))
    _paint_inner_ring(painter, token.side, ink, thin)
    if token.pose == DEAD:
        painter.setPen(pen(tint(BLACK, 0.75), 2.6 * thin))
        painter.drawLines([QLineF(-10, -10, 10, 10), QLineF(-10, 10, 10, -10)])


def _paint_rear(painter: QPainter, token: Token, ahead: QPointF, arc: float, thin: float) -> None:
    """Black out the pale rim along the rear arc, so that the ring is open where they are."""
    wedge = QPainterPath(ORIGIN)
    wedge.arcTo(around(ORIGIN, 2 * RADIUS), QLineF(ORIGIN, -ahead).angle() - arc / 2, arc)
    grown = 1 + 1.3 * thin / RADIUS
    rim = QTransform.fromScale(grown, grown).map(_outline(token.side % _SHAPES))
    painter.save()
    painter.setClipPath(wedge, Qt.ClipOperation.IntersectClip)
    painter.strokePath(rim, pen(BLACK, 3.6 * thin))
    painter.strokePath(rim, pen("#ff8a70", 1.5 * thin, (0.1, 2.1)))
    painter.restore()


def _paint_inner_ring(painter: QPainter, side: int, color: str, width: float) -> None:
    """Draw the ring that tells a side from an earlier one of the same shape."""
    if side // _SHAPES % 2:
        painter.strokePath(QTransform.fromScale(0.86, 0.86).map(_outline(side % _SHAPES)), pen(color, width))


def _mixed(one: str, other: str, share: float) -> str:
    return mix(QColor(one), QColor(other), share).name()
