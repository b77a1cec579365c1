"""The map's graphics items. Only those that have changed are drawn again."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmapCache, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.grid_layouts import SquareLayout
from tiltyard.ui.widgets.map.map_colors import MapColors
from tiltyard.ui.widgets.map.models import DEAD, GONE, Token, with_unique_labels
from tiltyard.ui.widgets.map.stamps import stamp
from tiltyard.ui.widgets.map.tokens.arrows import (
    ENGAGED,
    Arrow,
    arrows_among,
    melee_shade,
    paint_melee_shade,
    stamp_arrow,
)
from tiltyard.ui.widgets.map.tokens.discs import paint_token, paint_token_tag, token_look
from tiltyard.ui.widgets.map.tokens.marks import NAMES_FROM_ZOOM, has_tag, name_box, paint_name
from tiltyard.ui.widgets.map.tokens.spots import box_of, with_corners

REACH, ZONE_NAMES, FALLEN, MARKS, AIMS, RESERVES, STANDING, RIDERS, GEAR, ARROWS, TUCKED, NAMES = range(12)
_CACHE_KB = 48 * 1024  # Qt's own 10 MB would not hold the tokens and the lists of two screens
_MOST_AT_ONCE = 130  # tokens that are drawn anew before the window may answer a key

Draw = Callable[[QPainter, MapColors], None]


class Drawing(QGraphicsRectItem):
    """A graphics item that shows whatever a function draws within a box. Qt keeps the box, since it asks so often."""

    def __init__(self, scene: "MapScene", layer: float) -> None:
        super().__init__()
        self._map = scene
        self._draw: Draw | None = None
        self.setPen(Qt.PenStyle.NoPen)
        self.setZValue(layer)
        scene.addItem(self)

    def draw(self, box: QRectF, draw: Draw | None) -> None:
        self.setRect(box)
        self._draw = draw
        self.update()

    def clear(self) -> None:
        self.draw(QRectF(), None)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if self._draw:
            self._draw(painter, self._map.colors)


def layer_of(token: Token) -> int:
    if token.rides or token.beneath:
        return TUCKED if token.beneath else RIDERS
    return FALLEN if token.fallen else RESERVES if token.reserve else STANDING


def shown_tokens(tokens: Iterable[Token]) -> dict[str, Token]:
    """Return those who are on the field, by id, each with what it needs to be told from the others."""
    return {token.id: token for token in with_corners(each for each in with_unique_labels(tokens) if each.pose != GONE)}


def has_name(token: Token) -> bool:
    """Return whether a token's name is shown. The dead, and those who lie under another, have only a tooltip."""
    return not (token.pose == DEAD or token.beneath)


class MapScene(QGraphicsScene):
    def __init__(self, colors: MapColors, layout: SquareLayout, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        QPixmapCache.setCacheLimit(_CACHE_KB)
        self.colors, self._layout = colors, layout
        self.tokens: dict[str, Token] = {}
        self._shows_names = self._has_picture = False
        self._items: dict[str, tuple[Drawing, Drawing]] = {}  # each token, and its tag and name
        self._drawn: dict[str, Token] = {}  # as those show them
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._catch_up)
        self._arrows: dict[Arrow, Drawing] = {}
        self._shade = Drawing(self, REACH - 1)
        self._shade.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._offsets: Mapping[str, QPointF] = {}

    def set_colors(self, colors: MapColors) -> None:
        self.colors = colors
        for item in self.items():
            item.update()

    def set_has_picture(self, has_picture: bool) -> None:
        self._has_picture = has_picture
        self._shade.update()

    def set_zoom(self, zoom: float) -> None:
        if self._shows_names != (zoom >= NAMES_FROM_ZOOM):
            self._shows_names = not self._shows_names
            for key, (_, labels) in self._items.items():
                self._label(labels, self._drawn[key])

    def set_tokens(self, tokens: Iterable[Token]) -> None:
        """Replace the tokens. If a crowd has changed, its drawings follow over the next few turns of the event loop."""
        self.tokens = shown_tokens(tokens)
        for key in self._drawn.keys() - self.tokens.keys():
            del self._drawn[key]
            for item in self._items.pop(key):
                self.removeItem(item)
        if len(self.tokens) > _MOST_AT_ONCE and not self._drawn:  # whatever makes the window is slow enough
            self._later.start()
        elif not self._later.isActive():
            self._catch_up()

    def displace(self, offsets: Mapping[str, QPointF]) -> None:
        """Draw these tokens away from their squares, and the rest on theirs. Lines are hidden while any is far off."""
        for key in (self._offsets.keys() | offsets.keys()) & self._items.keys():
            if (offset := offsets.get(key, QPointF())) != self._offsets.get(key):
                for item in self._items[key]:
                    item.setTransform(QTransform.fromTranslate(offset.x(), offset.y()))
        self._offsets = offsets
        are_near = all(offset.manhattanLength() < CELL / 2 for offset in offsets.values())
        for item in (self._shade, *self._arrows.values()):
            item.setVisible(are_near)

    def _catch_up(self) -> None:
        behind = [token for key, token in self.tokens.items() if token != self._drawn.get(key)]
        for token in behind[:_MOST_AT_ONCE]:
            self._show(token, self._drawn.get(token.id))
            self._drawn[token.id] = token
        if len(behind) > _MOST_AT_ONCE:
            self._later.start()
        else:
            self._show_arrows(arrows_among(self.tokens))

    def _show(self, token: Token, before: Token | None) -> None:
        if token.id not in self._items:
            self._items[token.id] = (Drawing(self, STANDING), Drawing(self, NAMES))
            for item in self._items[token.id]:
                item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        drawing, labels = self._items[token.id]
        drawing.setZValue(layer_of(token))
        drawing.setPos(self._layout.center(token.square))
        labels.setPos(self._layout.center(token.square))
        if before and token_look(before) == token_look(token):
            return
        drawing.draw(box_of(token), lambda painter, colors: paint_token(painter, token, colors, self._layout))
        self._label(labels, token)

    def _label(self, labels: Drawing, token: Token) -> None:
        """Draw a token's tag and name, which no arrow and no neighbor may cover."""
        is_named, box = self._shows_names and has_name(token), name_box(token).adjusted(-2, -2, 2, 2)

        def draw(painter: QPainter, colors: MapColors) -> None:
            paint_token_tag(painter, token, self._layout)
            if is_named:
                stamp(painter, ("name", token.name, token.active, box.getRect()), box, partial(paint_name, token=token))

        labels.setVisible(is_named or has_tag(token))
        labels.draw(box.united(box_of(token)) if has_tag(token) else box, draw)

    def _show_arrows(self, arrows: set[Arrow]) -> None:
        if any(each.kind == ENGAGED for each in arrows ^ self._arrows.keys()):
            shade = melee_shade(arrows, self._layout)
            self._shade.draw(
                shade.boundingRect(), lambda painter, colors: paint_melee_shade(painter, shade, self._has_picture)
            )
        for arrow in self._arrows.keys() - arrows:
            self.removeItem(self._arrows.pop(arrow))
        for arrow in arrows - self._arrows.keys():
            self._arrows[arrow] = self._draw_arrow(arrow)

    def _draw_arrow(self, arrow: Arrow) -> Drawing:
        item = Drawing(self, (ARROWS if arrow.is_over_tokens(self._layout) else AIMS) + arrow.kind / 10)
        if arrow.kind == ENGAGED or arrow.is_over_tokens(self._layout):  # a long line would take a vast pixmap
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        item.draw(arrow.box(self._layout), lambda painter, colors: stamp_arrow(painter, arrow, colors, self._layout))
        return item
