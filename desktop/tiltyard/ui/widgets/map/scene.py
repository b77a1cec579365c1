"""The things on the map, kept up to date by difference."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.widgets.map.arrows import Arrow, arrows_among, paint_arrow
from tiltyard.ui.widgets.map.geometry import CELL, around
from tiltyard.ui.widgets.map.grids import SquareLayout
from tiltyard.ui.widgets.map.map_colors import MapColors, tint
from tiltyard.ui.widgets.map.models import GONE, Token, told_apart
from tiltyard.ui.widgets.map.tokens import paint_token

REACH, FALLEN, MARKS, AIMS, RESERVES, STANDING, NAMES, ARROWS = range(8)
_NAME_PIXELS = 11
_NAMES_FROM_ZOOM = 1.15

Draw = Callable[[QPainter, MapColors], None]


class Drawing(QGraphicsItem):
    """Whatever a function draws within a box."""

    def __init__(self, scene: "MapScene", layer: int) -> None:
        super().__init__()
        self._map = scene
        self._box = QRectF()
        self._draw: Draw | None = None
        self.setZValue(layer)
        scene.addItem(self)

    def draw(self, box: QRectF, draw: Draw | None) -> None:
        if box != self._box:
            self.prepareGeometryChange()
        self._box, self._draw = box, draw
        self.update()

    def clear(self) -> None:
        self.draw(QRectF(), None)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if self._draw:
            self._draw(painter, self._map.inks)


def layer_of(token: Token) -> int:
    return FALLEN if token.fallen else RESERVES if token.reserve else STANDING


def _paint_name(painter: QPainter, inks: MapColors, token: Token) -> None:
    """At one size on the screen, whatever the zoom, on the side that the token does not face."""
    zoom = painter.worldTransform().m11()
    font = QFont()
    font.setPixelSize(_NAME_PIXELS)
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(token.name, Qt.TextElideMode.ElideRight, CELL * zoom - 4)
    plate = QRectF(0, 0, metrics.horizontalAdvance(text) + 6, _NAME_PIXELS + 3)
    plate.moveCenter(QPointF(0, (17 * zoom + plate.height() / 2) * (-1 if token.facing == "s" else 1)))
    painter.scale(1 / zoom, 1 / zoom)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint(inks.ground, 0.85))
    painter.drawRoundedRect(plate, 4, 4)
    painter.setFont(font)
    painter.setPen(QColor(inks.ink))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)


class MapScene(QGraphicsScene):
    def __init__(self, inks: MapColors, grid: SquareLayout, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.inks, self._grid = inks, grid
        self.tokens: dict[str, Token] = {}
        self._named = False
        self._figures: dict[str, tuple[Drawing, Drawing]] = {}  # each token and its name
        self._arrows: dict[Arrow, Drawing] = {}

    def set_inks(self, inks: MapColors) -> None:
        self.inks = inks
        for item in self.items():
            item.update()

    def set_zoom(self, zoom: float) -> None:
        self._named = zoom >= _NAMES_FROM_ZOOM
        for key, (_, name) in self._figures.items():
            name.setVisible(self._named and not self.tokens[key].fallen)

    def set_tokens(self, tokens: Iterable[Token]) -> None:
        before, self.tokens = self.tokens, {token.id: token for token in told_apart(tokens) if token.pose != GONE}
        for key in before.keys() - self.tokens.keys():
            for item in self._figures.pop(key):
                self.removeItem(item)
        for key, token in self.tokens.items():
            if token != before.get(key):
                self._show(token)
        self._show_arrows(arrows_among(self.tokens))

    def token_on(self, square: Square) -> Token | None:
        """The one that is drawn on top."""
        there = [token for token in reversed(self.tokens.values()) if token.square == square]
        return max(there, key=layer_of, default=None)

    def _show(self, token: Token) -> None:
        if token.id not in self._figures:
            self._figures[token.id] = (Drawing(self, STANDING), Drawing(self, NAMES))
            for item in self._figures[token.id]:
                item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        figure, name = self._figures[token.id]
        figure.setZValue(layer_of(token))
        figure.setPos(self._grid.center(token.square))
        figure.draw(around(QPointF(), 26), lambda painter, inks: paint_token(painter, token, inks, self._grid))
        name.setPos(self._grid.center(token.square))
        name.setVisible(self._named and not token.fallen)
        name.draw(QRectF(-26, -31, 52, 62), partial(_paint_name, token=token))

    def _show_arrows(self, arrows: set[Arrow]) -> None:
        for arrow in self._arrows.keys() - arrows:
            self.removeItem(self._arrows.pop(arrow))
        for arrow in arrows - self._arrows.keys():
            self._arrows[arrow] = self._draw_arrow(arrow)

    def _draw_arrow(self, arrow: Arrow) -> Drawing:
        item = Drawing(self, ARROWS if arrow.bold else AIMS)
        item.draw(arrow.box(self._grid), lambda painter, inks: paint_arrow(painter, arrow, inks, self._grid))
        return item
