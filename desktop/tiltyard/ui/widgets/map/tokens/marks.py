"""Drawing what a token wears: its Health, conditions, tag, crown and name. All are about the middle of its disc."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from tiltyard.rules.core.display.cards import Badge, Card
from tiltyard.rules.core.display.log import GRAVE
from tiltyard.ui.silhouettes import IVORY
from tiltyard.ui.widgets.condition_icons import paint_condition
from tiltyard.ui.widgets.map.geometry import CELL, around
from tiltyard.ui.widgets.map.initials import shorter_names
from tiltyard.ui.widgets.map.map_colors import BLACK, pen, text_path, tint
from tiltyard.ui.widgets.map.models import DEAD, Token
from tiltyard.ui.widgets.map.tokens.spots import RADIUS, spot_of

GOLD = "#ffc62e"
NAMES_FROM_ZOOM = 0.9

_MOST_CONDITIONS = 3  # the roster and the tooltip have them all
_LOW, _HURT = 0.25, Badge("Badly hurt", tone=GRAVE, icon="wounded")
_CHIP = 6.2  # the radius of a condition's icon
# Where on the rim each kind of mark goes, in degrees counterclockwise from east, the best first.
_CONDITION_ANGLES, _TAG_ANGLES, _CROWN_ANGLES = (135, 176, 94, 53, 12), (-12, 42, 192), (52, 90, 15, 128)
_NARROWEST = 0.8  # how far a name is squeezed before it is cut
_LARGEST_TAG = 1.5  # how far a tag grows to stay legible on a small map
_APART = 38  # degrees between two marks, or a mark and the pointer
_NAME_UNITS, _SMALLEST_NAME, _LARGEST_NAME = 8.2, 9, 22  # a name's height on the map, and its limits in pixels


def paint_marks(painter: QPainter, token: Token, radius: float, ahead: QPointF | None) -> None:
    """Draw the marks around a disc of this radius, each clear of the others, the pointer and the tag."""
    if token.pose == DEAD:
        return
    card, size = token.card, _mark_size(radius)
    if card and card.health < card.full_health and not token.fallen:
        _paint_health(painter, card, radius)
    badges = _with_icons(card)[: 1 if token.fallen else _MOST_CONDITIONS] if card else []
    marks: list[tuple[Sequence[int], Callable[[QPointF, float], None]]] = []
    marks += [(_CONDITION_ANGLES, partial(_paint_chip, painter, badge)) for badge in badges]
    if token.leader and not token.beneath:
        marks.append((_CROWN_ANGLES, partial(_paint_crown, painter)))
    taken = _pointer_angles(ahead)
    taken += _free(_TAG_ANGLES, taken)[: has_tag(token)]
    for angles, paint in marks:
        if free := _free(angles, taken):
            taken.append(free[0])
            paint(QLineF.fromPolar(radius + 0.5, free[0]).p2(), size)


def has_marks(token: Token) -> bool:
    """Return whether `paint_marks` may have anything to draw."""
    card = token.card
    return token.leader or bool(card and (card.health < card.full_health or _with_icons(card)))


def has_tag(token: Token) -> bool:
    return bool(token.tag) and not (token.beneath or token.pose == DEAD)


def paint_tag_on_rim(painter: QPainter, tag: str, radius: float, ahead: QPointF | None) -> None:
    """Draw a tag in the place that `paint_marks` leaves for it."""
    at = QLineF.fromPolar(radius + 0.5, _free(_TAG_ANGLES, _pointer_angles(ahead))[0]).p2()
    paint_tag(painter, tag, at, _mark_size(radius) * min(_LARGEST_TAG, max(1, 1 / painter.worldTransform().m11())))


def _mark_size(radius: float) -> float:
    return min(1.2, max(0.85, radius / RADIUS))


def _pointer_angles(ahead: QPointF | None) -> list[float]:
    return [] if ahead is None else [QLineF(QPointF(), ahead).angle()]


def _free(angles: Sequence[int], taken: Sequence[float]) -> list[int]:
    return [each for each in angles if all(abs((each - other + 180) % 360 - 180) >= _APART for other in taken)]


def paint_tag(painter: QPainter, tag: str, at: QPointF, size: float) -> None:
    """Draw the number or letters that tell one of many."""
    if tag:
        letters = text_path(tag, 9 * size, 15 * size)
        plate = QRectF(0, 0, max(11 * size, letters.boundingRect().width() + 4), 11 * size)
        plate.moveCenter(at)
        painter.setPen(pen(BLACK, 1))
        painter.setBrush(QColor(IVORY))
        painter.drawRoundedRect(plate, 5.5 * size, 5.5 * size)
        painter.fillPath(letters.translated(at), QColor(BLACK))


def name_box(token: Token) -> QRectF:
    """Return the room for a token's name, at the foot of its disc. It stays within the token's own squares."""
    spot = spot_of(token)
    width = CELL * (1 if token.rides else min(token.size, 2)) - 1
    return QRectF(spot.offset.x() - width / 2, spot.offset.y() + spot.radius - 4, width, 10.5)


def paint_name(painter: QPainter, token: Token) -> None:
    """Draw as much of a token's name as fits, in whole pixels so that it is sharp."""
    zoom, box = painter.worldTransform().m11(), name_box(token)
    font = QFont()
    font.setWeight(QFont.Weight.DemiBold)
    font.setPixelSize(min(_LARGEST_NAME, max(_SMALLEST_NAME, round(_NAME_UNITS * zoom))))
    metrics, room, names = QFontMetricsF(font), box.width() * zoom - 3, shorter_names(token.name)
    fitting = (each for each in names if metrics.horizontalAdvance(each) <= room)
    text = next(fitting, "") or metrics.elidedText(names[-1], Qt.TextElideMode.ElideRight, room / _NARROWEST)
    squeeze = min(1.0, room / (metrics.horizontalAdvance(text) or 1))
    height = min(box.height() * zoom, font.pixelSize() * 1.35)
    plate = QRectF(0, box.top() * zoom, min(room + 3, metrics.horizontalAdvance(text) + 6 * zoom), height)
    plate.moveLeft(box.center().x() * zoom - plate.width() / 2)
    painter.save()
    painter.scale(1 / zoom, 1 / zoom)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(GOLD) if token.active else tint(BLACK, 0.9))
    painter.drawRoundedRect(plate, height / 3, height / 3)
    painter.setFont(font)
    painter.setPen(QColor(BLACK if token.active else IVORY))
    painter.translate(plate.center())
    painter.scale(squeeze, 1)
    painter.drawText(plate.translated(-plate.center()), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
    painter.restore()


def _with_icons(card: Card) -> list[Badge]:
    """Return the badges that have icons. A bar that is nearly empty is easy to miss, so it gets one too."""
    badges = [each for each in card.badges if each.icon]
    is_low = 0 < card.health <= card.full_health * _LOW and all(each.icon != _HURT.icon for each in badges)
    return [*badges, _HURT] if is_low else badges


def _paint_health(painter: QPainter, card: Card, radius: float) -> None:
    share, half = max(0.0, card.health / card.full_health), radius * 0.72
    track = QRectF(-half, radius - 9.4, 2 * half, 5.4)
    painter.setPen(pen(IVORY, 0.7))
    painter.setBrush(QColor(BLACK))
    painter.drawRoundedRect(track, 2.7, 2.7)
    painter.setPen(Qt.PenStyle.NoPen)
    if share:
        painter.setBrush(QColor("#6fe08a" if share > 0.5 else "#ffab2e" if share > _LOW else "#ff5a4a"))
        bar = track.adjusted(1, 1, -1, -1)
        bar.setWidth(max(2.5, bar.width() * share))
        painter.drawRoundedRect(bar, 1.7, 1.7)


def _paint_chip(painter: QPainter, badge: Badge, at: QPointF, size: float) -> None:
    painter.setPen(pen(BLACK, 0.6))
    painter.setBrush(QColor(IVORY))
    painter.drawEllipse(around(at, _CHIP * size + 1))
    paint_condition(painter, around(at, _CHIP * size), badge)


def _paint_crown(painter: QPainter, at: QPointF, size: float) -> None:
    corners = ((-5, 4), (-6.5, -4), (-2.6, -0.5), (0, -5.5), (2.6, -0.5), (6.5, -4), (5, 4))
    painter.setPen(pen(BLACK, 1))
    painter.setBrush(QColor(GOLD))
    painter.drawPolygon([at + QPointF(*corner) * size for corner in corners])
