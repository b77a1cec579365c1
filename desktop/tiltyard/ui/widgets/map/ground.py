"""Drawing the ground: its picture, edge, grid, terrain and walls."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Protocol

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QIcon, QImage, QPainter, QPainterPath, QPolygonF, QTransform

from tiltyard.rules.core.space import board as boards
from tiltyard.rules.core.space.board import TERRAINS, Board, Bounds
from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.widgets.map.background import Background
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.grid_layouts import SQUARE_LAYOUT, SquareLayout
from tiltyard.ui.widgets.map.map_colors import BLACK, WHITE, MapColors, drawn_icon, pen, tint
from tiltyard.ui.widgets.map.walls import paint_doors, paint_walls

ERASER = "eraser"  # as a brush: clears every layer


def _stones(painter: QPainter) -> None:
    for x, y in ((9, 10), (27, 7), (40, 17), (19, 23), (7, 35), (33, 31), (22, 41), (41, 42)):
        painter.drawEllipse(QPointF(x, y), 1.1, 0.8)


def _cracks(painter: QPainter) -> None:
    for y in (12, 36):
        painter.drawPolyline([QPointF(x, y + (3.5 if x % 12 else -3.5)) for x in range(0, CELL + 1, 6)])


def _hatching(painter: QPainter) -> None:
    for x in range(-CELL, CELL + 1, 12):
        painter.drawLines([QLineF(x, 0, x + CELL, CELL), QLineF(x + CELL, 0, x, CELL)])


def _tufts(painter: QPainter) -> None:
    for x, y in ((11, 16), (36, 19), (14, 41), (37, 43)):
        painter.drawLines([QLineF(x + lean, y, x + lean * 3, y - 8 + abs(lean)) for lean in (-1.6, 0, 1.6)])


def _battlement(painter: QPainter) -> None:
    for y in (8, 32):
        corners = ((0, 8), (6, 8), (6, 0), (18, 0), (18, 8), (30, 8), (30, 0), (42, 0), (42, 8), (48, 8))
        painter.drawPolyline(QPolygonF([QPointF(x, y + down) for x, down in corners]))


def _sparks(painter: QPainter) -> None:
    for x, y in ((8, 8), (40, 40), (40, 8), (8, 40)):
        painter.drawLines([QLineF(x - 2.5, y, x + 2.5, y), QLineF(x, y - 2.5, x, y + 2.5)])


def _treads(painter: QPainter) -> None:
    painter.drawLines(
        [QLineF(24 - half, y, 24 + half, y) for y, half in ((8, 8), (16, 11), (24, 14), (32, 17), (40, 20))]
    )


# Each terrain's pattern, its color on a light and a dark ground, and how strongly it washes the square.
_STYLES: dict[str, tuple[Callable[[QPainter], None], str, str, float]] = {
    boards.DIFFICULT: (_stones, "#94672e", "#c79a5f", 0.20),
    boards.TREACHEROUS: (_cracks, "#2f8fb5", "#6cc3e6", 0.17),
    boards.OBSTRUCTED: (_hatching, "#5d564b", "#968d80", 0.38),
    boards.PARTIAL_COVER: (_tufts, "#56902f", "#8cc765", 0.16),
    boards.SOLID_COVER: (_battlement, "#1f6650", "#4fb596", 0.30),
    boards.LIT: (_sparks, "#b57d00", "#ffd257", 0.19),
    boards.STAIRS: (_treads, "#6a5a8c", "#b3a4d9", 0.18),
}


def terrain_color(terrain: str, colors: MapColors) -> str:
    _, on_light, on_dark, _ = _STYLES[terrain]
    return on_dark if colors.dark else on_light


@lru_cache(maxsize=48)
def _tile(terrain: str, colors: MapColors, pixels: int) -> QImage:
    pattern, _, _, opacity = _STYLES[terrain]
    color = terrain_color(terrain, colors)
    tile = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(tint(color, opacity))
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / CELL, pixels / CELL)
        painter.setPen(pen(tint(color, 0.7), 1.5))
        pattern(painter)
    return tile


def terrain_icon(terrain: str) -> QIcon:
    """Return a terrain's swatch, for a brush or a legend, in the current theme."""

    def draw(painter: QPainter, colors: MapColors) -> None:
        painter.setPen(pen(terrain_color(terrain, colors), 3))
        for brush in (QBrush(QColor(colors.ground)), QBrush(_tile(terrain, colors, 64))):
            painter.setBrush(brush)
            painter.drawRoundedRect(QRectF(2, 2, 60, 60), 10, 10)

    return drawn_icon(draw)


class Patch:
    """A set of squares, drawn as one shape with one outline."""

    def __init__(self, squares: Collection[Square], layout: SquareLayout = SQUARE_LAYOUT) -> None:
        cells = set(squares)
        self.fill = QPainterPath()
        self.edges = list(layout.edges(cells))
        for x, y in cells:
            if (x - 1, y) not in cells:
                self._add_run(x, y, cells, layout)

    def _add_run(self, x: int, y: int, cells: set[Square], layout: SquareLayout) -> None:
        width = 1
        while (x + width, y) in cells:
            width += 1
        layout.add_block(self.fill, Bounds(x, y, width, 1))

    def paint(self, painter: QPainter, brush: QBrush | QColor, edge: QColor) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or seams show between rows
        painter.fillPath(self.fill, brush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen(edge, 1.2))
        painter.drawLines(self.edges)


def terrain_brush(painter: QPainter, terrain: str, colors: MapColors) -> QBrush:
    """Return the terrain's pattern, drawn at the painter's own resolution so that it stays sharp."""
    pixels = min(max(round(CELL * painter.deviceTransform().m11()), 4), 512)
    brush = QBrush(_tile(terrain, colors, pixels))
    brush.setTransform(QTransform.fromScale(CELL / pixels, CELL / pixels))
    return brush


class Layer(Protocol):
    """Something that lies over the terrain and under the walls, as a zone does."""

    def paint(self, painter: QPainter, exposed: QRectF, colors: MapColors, over_picture: bool) -> None: ...


class Ground:
    """A board, ready to be drawn. It keeps its own copy, since boards are painted in place."""

    def __init__(self, board: Board, layout: SquareLayout, background: Background | None = None) -> None:
        self.board, self.background, self._layout = board.copy(), background, layout
        self._whole = QPainterPath()
        if board.bounds:
            layout.add_block(self._whole, board.bounds)
        self._patches = {
            name: Patch([square for square in board.terrain[name] if board.holds(square)], layout)
            for name in TERRAINS
            if name in board.terrain
        }

    def paint(
        self,
        painter: QPainter,
        exposed: QRectF,
        colors: MapColors,
        for_players: bool = False,
        zones: Iterable[Layer] = (),
    ) -> None:
        """Draw the exposed part. Players see no walls over a picture, which has its own and may hide a door."""
        whole = None if self.board.bounds is None else self._layout.area(self.board.bounds)
        shown = exposed if whole is None else exposed.intersected(whole)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if whole is None:
            painter.fillRect(shown, QColor(colors.ground))
        else:
            painter.fillPath(self._whole, QColor(colors.ground))
        if self.background and self.board.picture:
            self.background.paint(painter, self.board.picture, self._layout, shown)
        if self.background and self._layout.antialiased:
            self._emboss_grid(painter, shown)
        else:
            paint_grid(painter, shown, self._grid_color(colors), self._layout, self.board.bounds)
        for name, patch in self._patches.items():
            if self.background:  # or its pattern is lost in the picture's
                patch.paint(painter, tint(colors.ground, 0.5), QColor(colors.ground))
            patch.paint(painter, terrain_brush(painter, name, colors), QColor(terrain_color(name, colors)))
        if whole is not None:
            _use_hairline(painter, tint(colors.faint, 0.7), self._layout)
            painter.drawPath(self._whole)
        for zone in zones:
            zone.paint(painter, exposed, colors, self.background is not None)
        if not (for_players and self.board.picture):
            paint_walls(painter, self.board.walls, self._layout, exposed)
            paint_doors(painter, self.board.doors, self._layout, exposed)
        painter.restore()

    def _emboss_grid(self, painter: QPainter, shown: QRectF) -> None:
        """Draw the grid light beside dark, to stand out from the squares that most pictures have of their own."""
        pixel = 1 / painter.worldTransform().m11()
        for color, shift in ((WHITE, pixel), (BLACK, -pixel)):
            painter.translate(shift, shift)
            paint_grid(painter, shown, tint(color, 0.8), self._layout, self.board.bounds)

    def _grid_color(self, colors: MapColors) -> QColor:
        return tint(WHITE if self.background.is_dark else BLACK, 0.3) if self.background else QColor(colors.grid)


def _use_hairline(painter: QPainter, color: QColor, layout: SquareLayout) -> None:
    """Set a pen that is one point wide on any device, at any zoom."""
    device = painter.device()
    line = pen(color, max(1, round(device.devicePixelRatioF() * device.logicalDpiX() / 96)))
    line.setCosmetic(True)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, layout.antialiased)
    painter.setPen(line)


def paint_grid(painter: QPainter, shown: QRectF, color: QColor, layout: SquareLayout, bounds: Bounds | None) -> None:
    if shown.isEmpty():
        return
    color.setAlphaF(color.alphaF() * min(1.0, 0.3 + 2 * painter.worldTransform().m11()))
    _use_hairline(painter, color, layout)
    layout.draw_lines(painter, shown, bounds)
