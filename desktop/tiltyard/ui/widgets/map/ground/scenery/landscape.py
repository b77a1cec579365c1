"""A board's scenery, heights and walls, drawn in tiles that are kept, so that panning and playing only copy pixels."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product
from math import ceil, floor
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPainterPath

from tiltyard.rules.core.space.board import STAIRS, Board, Bounds
from tiltyard.rules.core.space.pauses import pause
from tiltyard.rules.core.space.scenery import Looks, floor_of, looks_of
from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.grid_layouts import SQUARE_LAYOUT, SquareLayout
from tiltyard.ui.widgets.map.ground.scenery.floors import TEXTURES, paint_floors, texture
from tiltyard.ui.widgets.map.ground.scenery.pacer import Pacer
from tiltyard.ui.widgets.map.ground.scenery.relief import paint_relief, shade_of
from tiltyard.ui.widgets.map.ground.scenery.things import ART, Thing, paint_thing, shaped_things, things_at
from tiltyard.ui.widgets.map.ground.walls import paint_walls
from tiltyard.ui.widgets.map.map_colors import WHITE, MapColors, drawn_icon, tint

_DETAILS = (12, 17, 24, 34, 48, 68, 96, 136, 192, 272, 384)  # the pixels to a square that tiles are drawn with
_FAR = 11  # with fewer pixels than this, a square is a dot of color
_TILE = 200  # pixels, or a little less
_MOST_TILES = 300
_MANY_WALLS = 1000  # with more changed, it is quicker to draw every tile again than to find which they touch
_VAST = 2500  # squares in view
_REACH = 3  # how many squares off something can change what is drawn
_DODGE = "#303030"  # brightens the colors for paper, so that open ground is nearly white
_DUSK = "#9ea3ad"  # multiplies the colors in the dark theme
_DRAWN = ("terrain", "scenery", "heights", "walls")  # the parts of a board that lie on its squares
_PAPER_DETAIL, _PAPER_PIXELS = 136, 2400  # the most to a square, and to a side

Tile = tuple[int, int, int, bool]  # its detail, column and row, and whether it is for the dark theme


class Landscape:
    """What a board looks like beneath its grid. Over a picture that is its heights alone."""

    def __init__(self, board: Board, layout: SquareLayout) -> None:
        self._board, self._layout, self._is_over_picture = board, layout, board.picture is not None
        self.looks = Looks("", {}, {}) if board.picture else looks_of(board)
        self.heights = board.height_by_square()
        self._stairs = frozenset(board.terrain.get(STAIRS, ()))
        self._shaped = shaped_things(self.looks.things, self.heights, layout)
        self._tiles: dict[Tile, QImage] = {}  # the most recently used last

    def updated(self, board: Board) -> "Landscape":
        """Return the landscape of a changed board. It keeps the tiles that the change does not touch."""
        old = self._board
        same_kind = (board.bounds, board.picture, floor_of(board)) == (old.bounds, old.picture, floor_of(old))
        if same_kind and all(getattr(board, part) == getattr(old, part) for part in _DRAWN):
            return self
        new = Landscape(board, self._layout)
        walls = {*board.walls} ^ {*old.walls} if same_kind and board.walls != old.walls else ()
        if same_kind and len(walls) <= _MANY_WALLS:
            changed = set(self._stairs ^ new._stairs)
            for before, after in zip(self._layers, new._layers, strict=True):
                changed.update(square for square, _ in before.items() ^ after.items())
            for wall in walls:
                changed.update(self._layout.line_between(*((floor(x), floor(y)) for x, y in wall.ends)))
                changed.add((floor(wall.x1), floor(wall.y1)))
            kept = (tile for tile in self._tiles if changed.isdisjoint(self._cells_near(_box_of(tile))))
            new._tiles = {tile: self._tiles[tile] for tile in kept}
        return new

    def paint(self, painter: QPainter, shown: QRectF, colors: MapColors, pacer: Pacer | None = None) -> None:
        if shown.isEmpty() or (self._is_over_picture and not self.heights):
            return
        wanted = CELL * painter.deviceTransform().m11()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or seams show between tiles
        if is_far_off(painter):
            self._paint_from_afar(painter, shown)
            self._dim(painter, shown, colors.dark)
            return
        tiles = _tiles_over(shown, next((each for each in _DETAILS if each >= wanted - 0.5), _DETAILS[-1]), colors.dark)
        if pacer:
            pacer.begin_frame(painter.deviceTransform(), is_vast=shown.width() * shown.height() > _VAST * CELL**2)
        self._draw_missing(tiles, pacer)
        if pacer:
            pacer.end_frame(all(tile in self._tiles for tile in tiles))
        for tile in tiles:
            if tile in self._tiles:
                painter.drawImage(_box_of(tile), self._tiles.setdefault(tile, self._tiles.pop(tile)))
            else:
                self._paint_stand_in(painter, tile)
        for tile in list(self._tiles)[: -max(_MOST_TILES, len(tiles))]:
            del self._tiles[tile]

    def _draw_missing(self, tiles: list[Tile], pacer: Pacer | None) -> None:
        for count, tile in enumerate([each for each in tiles if each not in self._tiles]):
            if count and pacer and not pacer.has_time():
                return
            self._tiles[tile] = self._tile(tile)

    def _tile(self, tile: Tile) -> QImage:
        """Draw a tile. A dark one is made from the light one, which is kept, so a change of theme draws none anew."""
        pixels, column, row, is_dark = tile
        if not is_dark:
            return self.picture(_box_of(tile), pixels)
        if (light := (pixels, column, row, False)) not in self._tiles:
            self._tiles[light] = self._tile(light)
        image = self._tiles[light].copy()
        with QPainter(image) as painter:
            self._dim(painter, QRectF(image.rect()), is_dark)
        return image

    def _paint_stand_in(self, painter: QPainter, tile: Tile) -> None:
        """Fill the place of a tile that is not drawn yet, from those of other details or else with dots."""
        (pixels, _, _, is_dark), box = tile, _box_of(tile)
        others = (_tiles_over(box, each, is_dark) for each in _DETAILS if pixels / 3 < each < pixels * 3)
        found = max(([each for each in tiles if each in self._tiles] for tiles in others), key=_area_of)
        painter.save()
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        if _area_of(found) < _side_of(pixels) ** 2:
            self._paint_from_afar(painter, box)
            self._dim(painter, box, is_dark)
        for other in found:
            painter.drawImage(_box_of(other), self._tiles[other])
        painter.restore()

    def paint_in_grays(self, painter: QPainter, shown: QRectF) -> None:
        """Draw for paper, pale enough that what is printed over it can be read."""
        pixels = min(_PAPER_DETAIL, int(_PAPER_PIXELS * CELL / max(shown.width(), shown.height())))
        if self._is_over_picture:
            if self.heights:
                painter.drawImage(shown, self.picture(shown, max(1, pixels)))
            return
        image = self.picture(shown, max(1, pixels))
        pause()
        with QPainter(image) as wash:
            wash.setCompositionMode(QPainter.CompositionMode.CompositionMode_ColorDodge)
            wash.fillRect(image.rect(), QColor(_DODGE))
            wash.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            wash.fillRect(image.rect(), tint(WHITE, 0.3))
        pause()
        painter.drawImage(shown, image.convertToFormat(QImage.Format.Format_Grayscale8))

    def picture(self, box: QRectF, pixels: int) -> QImage:
        """Return a part of the map, drawn with so many pixels to a square."""
        scale = pixels / CELL
        kind = QImage.Format.Format_ARGB32_Premultiplied if self._is_over_picture else QImage.Format.Format_RGB32
        image = QImage((box.size() * scale).toSize(), kind)
        image.fill(0)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            painter.translate(-box.topLeft())
            if pixels < _FAR:
                self._paint_from_afar(painter, box)
            else:
                self._draw(painter, box, pixels)
        return image

    @property
    def _layers(self) -> tuple[Mapping[Square, Any], ...]:
        return self.looks.floors, self.looks.things, self.heights, self._shaped

    def _draw(self, painter: QPainter, box: QRectF, pixels: int) -> None:
        looks, layout, cells = self.looks, self._layout, self._cells_near(box)
        if looks.floor:
            painter.fillRect(box, texture(looks.floor, pixels))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_textures(painter, looks.floors, cells, pixels)
        if self.heights:
            paint_relief(painter, cells, self.heights, self._stairs, self._board, layout)
        self._paint_textures(painter, looks.things, cells, pixels)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        near = {at: looks.things[at] for at in self._cells_near(box, 1) if at in looks.things}
        for thing in things_at(near, self._shaped):
            paint_thing(painter, thing, layout, pixels)
        if not self._is_over_picture:
            paint_walls(painter, self._board.walls, layout, box.adjusted(-CELL, -CELL, CELL, CELL), is_built=True)

    def _paint_textures(self, painter: QPainter, kinds: Mapping[Square, str], cells: list[Square], pixels: int) -> None:
        """Draw the floors or the solid masses among `kinds`. What lies along the map's edge runs on beyond it."""
        bounds, found = self._board.bounds, dict[str, set[Square]]()
        is_at_edge = bounds and not (bounds.holds(cells[0]) and bounds.holds(cells[-1]))
        for cell in cells if kinds else ():
            if (kind := kinds.get(bounds.nearest(cell) if bounds and is_at_edge else cell, "")) in TEXTURES:
                found.setdefault(kind, set()).add(cell)
        paint_floors(painter, found, self._layout, pixels)

    def _cells_near(self, box: QRectF, reach: int = _REACH) -> list[Square]:
        (left, top), (right, bottom) = map(self._layout.to_board, (box.topLeft(), box.bottomRight()))
        columns, rows = range(floor(left) - reach, ceil(right) + reach), range(floor(top) - reach, ceil(bottom) + reach)
        return list(product(columns, rows))

    def _paint_from_afar(self, painter: QPainter, shown: QRectF) -> None:
        if self.looks.floor:
            painter.fillRect(shown, QColor(TEXTURES[self.looks.floor].color))
        bounds, layers = self._dots
        for image in layers:
            painter.drawImage(SquareLayout.area(self._layout, bounds), image)

    @cached_property
    def _dots(self) -> tuple[Bounds, list[QImage]]:
        """The scenery and the shade of its heights, with one pixel to a square, and the squares that they cover."""
        kinds = self.looks.floors | self.looks.things
        bounds = self._board.bounds or Bounds.around([*kinds, *self.heights] or [(0, 0)])
        colors = {kind: QColor(each.color) for table in (TEXTURES, ART) for kind, each in table.items()}
        shades = {feet: shade_of(feet) for feet in set(self.heights.values())}
        layers = [_dotted(bounds, kinds, colors)] if kinds else []
        return bounds, layers + ([_dotted(bounds, self.heights, shades)] if shades else [])

    def _dim(self, painter: QPainter, box: QRectF, is_dark: bool) -> None:
        if is_dark and not self._is_over_picture:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            painter.fillRect(box, QColor(_DUSK))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)


def is_far_off(painter: QPainter) -> bool:
    """Return whether squares are so small that a landscape is drawn as dots of color, with no walls."""
    return CELL * painter.deviceTransform().m11() < _FAR


def _dotted(bounds: Bounds, values: Mapping[Square, Any], colors: Mapping[Any, QColor]) -> QImage:
    width, height = min(bounds.width, _PAPER_PIXELS), min(bounds.height, _PAPER_PIXELS)
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(0)
    dots, codes = memoryview(image.bits()).cast("I"), {value: color.rgba() for value, color in colors.items()}
    for (x, y), value in values.items():
        if bounds.holds((x, y)):
            column, row = (x - bounds.left) * width // bounds.width, (y - bounds.top) * height // bounds.height
            dots[row * width + column] = codes[value]
    return image


def _side_of(pixels: int) -> int:
    return CELL * max(1, _TILE // pixels)


def _tiles_over(box: QRectF, pixels: int, is_dark: bool) -> list[Tile]:
    side = _side_of(pixels)
    columns = range(floor(box.left() / side), ceil(box.right() / side))
    rows = range(floor(box.top() / side), ceil(box.bottom() / side))
    return [(pixels, column, row, is_dark) for column, row in product(columns, rows)]


def _area_of(tiles: list[Tile]) -> int:
    return sum(_side_of(tile[0]) ** 2 for tile in tiles)


def _box_of(tile: Tile) -> QRectF:
    side = _side_of(tile[0])
    return QRectF(tile[1] * side, tile[2] * side, side, side)


def scenery_icon(kind: str) -> QIcon:
    """Return a floor's or a thing's swatch."""

    def draw(painter: QPainter, colors: MapColors) -> None:
        if kind in TEXTURES:
            shape = QPainterPath()
            shape.addRoundedRect(QRectF(2, 2, 60, 60), 10, 10)
            painter.fillPath(shape, texture(kind, 24))
        else:
            size = 50 if kind in ("tree", "pine", "thicket") else 70  # those overhang their squares
            painter.translate(32 - size / 2, 32 - size / 2)
            painter.scale(size / CELL, size / CELL)
            paint_thing(painter, Thing(0, 0, 0, kind), SQUARE_LAYOUT, 68)

    return drawn_icon(draw)
