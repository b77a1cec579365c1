"""Drawing the lines between tokens: a bold arrow for the upper hand, a thin line for an aim."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from tiltyard.ui.widgets.map.geometry import perpendicular, unit
from tiltyard.ui.widgets.map.grid_layouts import SquareLayout
from tiltyard.ui.widgets.map.map_colors import BLACK, MapColors, pen, tint
from tiltyard.ui.widgets.map.models import Token
from tiltyard.ui.widgets.map.spots import RADIUS, block_of, center_of, spot_of


class Arrow(NamedTuple):
    """A line from one token's square to another's: bold for the upper hand, thin for an aim."""

    start: Token
    end: Token
    bold: bool

    def box(self, layout: SquareLayout) -> QRectF:
        return block_of(layout, self.start).united(block_of(layout, self.end))


def arrows_among(tokens: Mapping[str, Token]) -> set[Arrow]:
    """Return the arrows that the tokens' cards ask for."""
    return {
        Arrow(_place(token), _place(tokens[other]), other == token.card.arrow)
        for token in tokens.values()
        if token.card
        for other in (token.card.arrow, token.card.aim)
        if other in tokens and tokens[other].square != token.square
    }


def _place(token: Token) -> Token:
    """Return a token with nothing but its place, so that an arrow is drawn again only when an end moves."""
    return Token("", "", 0, token.square, size=token.size, rides=token.rides, beneath=token.beneath)


def paint_arrow(painter: QPainter, arrow: Arrow, colors: MapColors, layout: SquareLayout) -> None:
    start, end = center_of(layout, arrow.start), center_of(layout, arrow.end)
    ahead = unit(end - start)
    start += ahead * (spot_of(arrow.start).radius - RADIUS)
    end -= ahead * (spot_of(arrow.end).radius - RADIUS)
    aside = perpendicular(ahead)
    if arrow.bold:
        # It runs beside the line between them, where their pointers meet, and clear of their Health.
        aside = -aside if aside.y() > 0 else aside
        tail, tip = start + ahead * 12 + aside * 13, end - ahead * 9 + aside * 13
        neck = tip - ahead * 12
        painter.setPen(pen(BLACK, 1.2))
        painter.setBrush(QColor(colors.gold))
        half = [(tail, 2.2), (neck, 3.2), (neck, 8)]
        right, left = ([point + aside * (width * sign) for point, width in half] for sign in (1, -1))
        painter.drawPolygon([*right, tip, *reversed(left)])
        return
    tip = end - ahead * (RADIUS + 2)
    painter.setPen(pen(tint(colors.ground, 0.6), 3.2))
    painter.drawLine(start + ahead * RADIUS, tip)
    painter.setPen(pen(tint(colors.text, 0.55), 1.2, (3, 3.5)))
    painter.drawLine(start + ahead * RADIUS, tip)
    painter.setPen(pen(tint(colors.text, 0.7), 1.3))
    painter.drawPolyline([tip - ahead * 6 + aside * 4, tip, tip - ahead * 6 - aside * 4])
