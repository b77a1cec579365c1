"""Cards to cut out. Those in a row are equally tall, so that every cut runs straight across the page."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from tiltyard.rules.core.schema.catalog import Figure
from tiltyard.services.printing import StatCard
from tiltyard.ui.printing import blocks
from tiltyard.ui.printing.strips import ACCENT, MUTED, WASH, Strip, beside, gap, height_of, joined, paint, rule, split
from tiltyard.ui.printing.text import BODY, CENTRE, FIGURE, HEADING, NOTE, SMALL, text
from tiltyard.ui.silhouettes import paint_medallion
from tiltyard.ui.widgets.transparency import with_backing

CARD_GAP, PADDING, GUTTER, PORTRAIT = 10, 10, 46, 40
_PORTRAIT_PIXELS = 256


def card_rows(cards: Iterable[StatCard], width: float, room: float, across: int, down: int = 0) -> list[Strip]:
    """Lay out the cards in rows. With `down`, none is so short that more than that many would fit down a page."""
    each = (width - CARD_GAP * (across - 1)) / across
    least = (room - CARD_GAP * (down - 1)) / down - 0.01 if down else 0
    faces = [face for card in cards for face in _faces(card, each - 2 * PADDING, room - 2 * PADDING)]
    strips = []
    for first in range(0, len(faces), across):
        row = faces[first : first + across]
        height = max(least, max(map(height_of, row)) + 2 * PADDING)
        strips += [gap(CARD_GAP), Strip(height, partial(_draw_row, row, each, height))]
    return strips[1:]


def _faces(card: StatCard, width: float, room: float) -> list[list[Strip]]:
    """Return a card's strips, split over further cards if it is longer than a page."""
    continued = [*text(f"{card.name}, continued", SMALL, width), gap(2), rule(width), gap(4)]
    strips = [*_head(card, width), *_figures(card.figures, width)]
    for track in card.tracks:
        strips += [*blocks.track(track, width, GUTTER), gap(1.5)]
    strips += blocks.facts(card.facts, BODY, width, GUTTER)
    if card.notes.strip():
        strips += [gap(5), *text(card.notes.strip(), NOTE, width)]
    first, *rest = split(strips, room - height_of(continued))
    return [first, *([*continued, *face] for face in rest)]


def _head(card: StatCard, width: float) -> list[Strip]:
    image = with_backing(QImage.fromData(card.portrait or b""))
    indent = 0 if image.isNull() and not card.silhouette else PORTRAIT + 8
    words = [*text(card.name, HEADING, width - indent), *text(card.caption, SMALL, width - indent)]
    if indent:
        words.insert(0, gap(max(0, PORTRAIT - height_of(words)) / 2))
        figure = partial(paint_medallion, box=QRectF(0, 0, PORTRAIT, PORTRAIT), name=card.silhouette)
        draw = figure if image.isNull() else partial(_draw_portrait, _crop_to_square(image))
        words = beside((0, [Strip(PORTRAIT, draw)]), (indent, words))
    return [*words, gap(4), rule(width, ACCENT, 0.9), gap(0 if card.figures else 2)]


def _crop_to_square(image: QImage) -> QImage:
    side = min(image.width(), image.height())
    square = image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    return square.scaledToWidth(_PORTRAIT_PIXELS, Qt.TransformationMode.SmoothTransformation)


def _figures(figures: Sequence[Figure], width: float) -> list[Strip]:
    """Set the figures in as few rows as hold them, shared out evenly."""
    sized = [
        (each, min(width, max(SMALL.width(each.label), blocks.figure_width(each.value, FIGURE)) + 4.5))
        for each in figures
    ]
    for count in range(1, len(sized) + 1):
        across = ceil(len(sized) / count)
        rows = [sized[first : first + across] for first in range(0, len(sized), across)]
        if all(sum(needs for _, needs in row) <= width for row in rows):
            return [*(_band(row, width) for row in rows), gap(4)]
    return []


def _band(row: list[tuple[Figure, float]], width: float) -> Strip:
    spare, x, columns = (width - sum(needs for _, needs in row)) / len(row), 0.0, []
    for each, needs in row:
        value, label = blocks.figure(each.value, FIGURE, needs + spare), text(each.label, SMALL, needs + spare, CENTRE)
        columns.append((x, [gap(3), *value, *label, gap(3)]))
        x += needs + spare
    tiles = joined(beside(*columns))

    def draw(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, width, tiles.height), QColor(WASH))
        paint(painter, [tiles])

    return Strip(tiles.height, draw)


def _draw_portrait(image: QImage, painter: QPainter) -> None:
    frame, outline = QRectF(0, 0, PORTRAIT, PORTRAIT), QPainterPath()
    outline.addRoundedRect(frame, 4, 4)
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.drawImage(frame, image)


def _draw_row(faces: list[list[Strip]], width: float, height: float, painter: QPainter) -> None:
    for index, face in enumerate(faces):
        x = index * (width + CARD_GAP)
        painter.setPen(QPen(QColor(MUTED), 0.5))
        painter.drawRoundedRect(QRectF(x, 0, width, height), 6, 6)
        paint(painter, face, x + PADDING, PADDING)
