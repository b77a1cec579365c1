"""Drawing one token, about the origin."""

from functools import lru_cache
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from tiltyard.rules.core.display.cards import Badge, Card
from tiltyard.rules.core.display.log import GOOD, GRAVE, HIT, MINOR
from tiltyard.rules.core.space.squares import FACINGS
from tiltyard.ui.widgets.map.geometry import around, perpendicular
from tiltyard.ui.widgets.map.grid_layouts import SQUARE_LAYOUT, SquareLayout
from tiltyard.ui.widgets.map.initials import short_label
from tiltyard.ui.widgets.map.map_colors import BLACK, DARK, LIGHT, WHITE, MapColors, drawn_icon, pen, text_path, tint
from tiltyard.ui.widgets.map.models import DEAD, PRONE, Token
from tiltyard.ui.widgets.map.spots import RADIUS, spot_of
from tiltyard.ui.widgets.transparency import with_backing

ORIGIN = QPointF()
_SHAPES = 4
_MAX_BADGES = 2  # the tooltip has them all
_BADGE_COLORS = {GOOD: LIGHT.good, HIT: "#b4560f", GRAVE: LIGHT.danger}
_PORTRAIT_PIXELS = 256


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
    """Return an icon of a side's color and shape, as on its tokens in the current theme."""

    def draw(painter: QPainter, colors: MapColors) -> None:
        painter.translate(32, 32)
        painter.scale(1.6, 1.6)
        painter.fillPath(_outline(side % _SHAPES), QColor(colors.side(side)))
        _paint_inner_ring(painter, side, pen(colors.on_side, 3))

    return drawn_icon(draw)


def paint_token(painter: QPainter, token: Token, colors: MapColors, layout: SquareLayout = SQUARE_LAYOUT) -> None:
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    spot = spot_of(token)
    painter.translate(spot.offset)
    painter.scale(spot.scale, spot.scale)
    if token.active:
        _paint_halo(painter, colors)
    if token.fallen:
        _paint_fallen(painter, token, colors)
    else:
        _paint_upright(painter, token, colors, layout)
    if token.pose != DEAD:
        _paint_marks(painter, token, colors)
    painter.restore()


def _paint_halo(painter: QPainter, colors: MapColors) -> None:
    painter.setBrush(tint(colors.gold, 0.35))
    painter.setPen(pen(colors.gold, 2.2))
    painter.drawEllipse(ORIGIN, RADIUS + 7, RADIUS + 7)


def _paint_pointer(painter: QPainter, token: Token, colors: MapColors, layout: SquareLayout) -> None:
    ahead = layout.heading(token.facing)
    edge = RADIUS + (3 if token.side % _SHAPES == 1 and all(FACINGS[token.facing]) else 0)
    base, half = ahead * (edge - 5), perpendicular(ahead) * 11
    painter.setPen(pen(colors.ground, 1.6))
    painter.setBrush(QColor(colors.faint if token.hidden or token.reserve else colors.text))
    painter.drawPolygon([ahead * (edge + 9.5), base + half, base - half])


def _paint_upright(painter: QPainter, token: Token, colors: MapColors, layout: SquareLayout) -> None:
    color, outline = colors.side(token.side), _outline(token.side % _SHAPES)
    portrait = _portrait(token.portrait) if token.portrait else None
    absent = token.hidden or token.reserve
    painter.save()
    if token.pose == PRONE:
        painter.fillPath(outline, QColor(colors.ground))
    _tilt_if_prone(painter, token)
    painter.strokePath(outline, pen(colors.ground, 5.4 if portrait else 3.8))  # a rim, to stand out from any picture
    painter.restore()
    if not token.rides:
        _paint_pointer(painter, token, colors, layout)
    painter.save()
    _tilt_if_prone(painter, token)
    painter.fillPath(outline, QColor(colors.ground))
    painter.fillPath(outline, tint(color, 0.28) if absent else QColor(color))
    if portrait:
        painter.setOpacity(painter.opacity() * (0.5 if absent else 1))
        painter.fillPath(outline, portrait)
    if absent:
        painter.strokePath(outline, pen(color, 2, (0.1, 2) if token.reserve else (2.5, 2)))
    else:
        painter.strokePath(outline, pen(color, 3) if portrait else pen(QColor(color).darker(135), 1.3))
    _paint_inner_ring(painter, token.side, pen(colors.on_side, 1))
    _paint_label(painter, token, colors.text if absent else colors.on_side, on_picture=portrait is not None)
    painter.restore()
    if token.card and token.card.full_health:
        _paint_health(painter, token.card)


def _tilt_if_prone(painter: QPainter, token: Token) -> None:
    if token.pose == PRONE:
        painter.rotate(-35)
        painter.scale(1, 0.74)


def _paint_inner_ring(painter: QPainter, side: int, line: QPen) -> None:
    """Draw the ring that tells a side from an earlier one of the same shape."""
    if side // _SHAPES % 2:
        painter.strokePath(QTransform.fromScale(0.82, 0.82).map(_outline(side % _SHAPES)), line)


def _paint_label(painter: QPainter, token: Token, color: str, on_picture: bool) -> None:
    label = token.letters
    if on_picture:
        letters = text_path(label, 9, 20).translated(0, 3 if token.card else 9)
        painter.strokePath(letters, pen(BLACK, 2.6))
        painter.fillPath(letters, QColor(WHITE))
    else:
        painter.fillPath(text_path(label, 14, 24).translated(0, -2 if token.card else 0), QColor(color))


def _paint_health(painter: QPainter, card: Card) -> None:
    share = min(1.0, max(0.0, card.health / (card.full_health or 1)))
    track = QRectF(-11.5, 7, 23, 5.4)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(BLACK))
    painter.drawRoundedRect(track, 2.7, 2.7)
    if share:
        painter.setBrush(QColor("#6fd18a" if share > 0.5 else DARK.gold if share > 0.25 else "#ff6f61"))
        painter.drawRoundedRect(QRectF(-10.5, 8, max(2.5, 21 * share), 3.4), 1.7, 1.7)


def _paint_fallen(painter: QPainter, token: Token, colors: MapColors) -> None:
    dead = token.pose == DEAD
    color = colors.faint if dead else colors.side(token.side)
    outline = QTransform.fromScale(0.86, 0.86).map(_outline(token.side % _SHAPES))
    painter.fillPath(outline, QColor(colors.ground))
    painter.fillPath(outline, tint(color, 0.2))
    painter.strokePath(outline, pen(color, 1.3))
    painter.setPen(pen(tint(colors.faint if dead else colors.danger, 0.6), 2.4))
    painter.drawLine(QPointF(-12, 12), QPointF(12, -12))
    if dead:
        painter.drawLine(QPointF(-12, -12), QPointF(12, 12))
    letters = text_path(token.letters, 11, 20)
    painter.strokePath(letters, pen(tint(colors.ground, 0.8), 2))
    painter.fillPath(letters, QColor(colors.faint if dead else colors.text))


def _paint_marks(painter: QPainter, token: Token, colors: MapColors) -> None:
    """Draw the leader's star and the badges, which keep to the flank that the token does not face."""
    flank = -1 if FACINGS[token.facing][0] > 0 else 1
    badges = [badge for badge in token.card.badges if badge.tone != MINOR] if token.card else []
    for place, badge in enumerate(badges[:_MAX_BADGES]):
        _paint_badge(painter, badge, QPointF(flank * 17, -15 + place * 11), colors)
    if token.leader:
        star = _star(5, 7, 3.2).translated(-flank * 14, 14 if token.facing in ("ne", "nw") else -15)
        painter.strokePath(star, pen(BLACK, 1.6))
        painter.fillPath(star, QColor(colors.gold))


def _paint_badge(painter: QPainter, badge: Badge, at: QPointF, colors: MapColors) -> None:
    text = badge.text if len(badge.text) <= 3 else short_label(badge.text.partition("(")[0])
    painter.setPen(pen(colors.ground, 0.8))
    painter.setBrush(QColor(_BADGE_COLORS.get(badge.tone, "#4c525c")))
    painter.drawRoundedRect(QRectF(at.x() - 7, at.y() - 5.2, 14, 10.4), 4, 4)
    painter.fillPath(text_path(text, 7.5, 11).translated(at), QColor(WHITE))
