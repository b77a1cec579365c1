"""What a map shows, and the signals that its gestures emit."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsView

from tiltyard.rules.core.display.cards import Darkness
from tiltyard.rules.core.display.zone_cards import Pile, ZoneCard
from tiltyard.rules.core.space.board import TERRAINS, Board
from tiltyard.rules.core.space.footprints import squares_filled
from tiltyard.rules.core.space.grid import Grid
from tiltyard.rules.core.space.ruler import RulerReading, read_ruler
from tiltyard.rules.core.space.squares import FACING_NAMES, Square
from tiltyard.ui.theme import theme
from tiltyard.ui.widgets.map import geometry, overlays
from tiltyard.ui.widgets.map.brushes import ERASER, feet_of
from tiltyard.ui.widgets.map.camera import Camera
from tiltyard.ui.widgets.map.caption import Caption
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.grid_layouts import layout_of
from tiltyard.ui.widgets.map.ground.background import Pictures, background_of, is_decoding
from tiltyard.ui.widgets.map.ground.darkness import add_darkness
from tiltyard.ui.widgets.map.ground.layers import Ground, Patch
from tiltyard.ui.widgets.map.ground.lights import paint_lights
from tiltyard.ui.widgets.map.ground.scenery.pacer import Pacer
from tiltyard.ui.widgets.map.ground.shade import Shade
from tiltyard.ui.widgets.map.ground.zones import ZonePatch, paint_names, paint_piles, place_names
from tiltyard.ui.widgets.map.map_colors import MapColors, current_colors
from tiltyard.ui.widgets.map.models import Aim, MovePreview, Reach, Token
from tiltyard.ui.widgets.map.scene import GEAR, REACH, ZONE_NAMES, Draw, Drawing, MapScene
from tiltyard.ui.widgets.map.tokens import spots

_DARK_FOR_THE_GM = 0.72  # of the depth, since the GM must read all of the map
_POLL_MS = 40  # between looks at a picture that is being decoded


class MapCanvas(Camera):
    """Holds the board, tokens, selection and overlays of a `MapView`. The `set_` methods emit nothing."""

    token_clicked = Signal(str)
    token_double_clicked = Signal(str)
    square_clicked = Signal(object)  # a Square with no token on it
    square_double_clicked = Signal(object)
    square_hovered = Signal(object)  # a Square, with or without a token; None off the map
    menu_requested = Signal(str, object, QPoint)  # a token's id or "", its Square or None, and where on the screen
    selection_changed = Signal(list)  # ids
    token_dragged = Signal(str, object)  # the id of the token in hand, and the Square that it is over
    tokens_dropped = Signal(object)  # {id: Square}, for the token in hand and those selected with it
    token_turned = Signal(str, str)  # an id and a facing
    painted = Signal(str, object)  # the brush, and a list of Squares
    wall_drawn = Signal(str, object)  # its kind, and x1, y1, x2, y2 in squares
    walls_erased = Signal(object)  # a list of such lines
    box_marked = Signal(object)  # such a line, from corner to corner, drawn with the ALIGNER
    light_set = Signal(object, int)  # a Square, and the radius in feet of its light, or 0 for none
    door_clicked = Signal(int)  # its place among the board's doors

    def __init__(self, pictures: Pictures | None, for_players: bool, grid: Grid | None) -> None:
        super().__init__()
        self.pictures, self.for_players = pictures, for_players
        self.grid_layout = layout_of(grid)
        self._overlays: dict[str, Draw] = {}
        self._underlays: dict[str, Draw] = {}
        self.drag_selects = False  # whether dragging the bare ground draws a selection box, instead of panning
        self.selection: list[str] = []
        self.reachable: Mapping[Square, Reach] = {}
        self.targets: frozenset[str] = frozenset()
        self.preview: MovePreview | None = None
        self.brush: str | None = None
        self.hovered: Square | None = None
        self.ruler: tuple[Square, Square] | None = None
        self.measure: Callable[[Square, Square, int], str] = lambda one, other, rise: ""  # the ruler's distance
        self.is_metric = False  # for heights
        self._shows_rules = False
        self.darkness: Darkness | None = None
        self.aiming: Aim | None = None
        self.zones: list[ZoneCard] = []
        self.piles: Mapping[Square, Pile] = {}
        self._edited_zone: ZonePatch | None = None
        self._zone_patches: list[ZonePatch] = []
        self._ground = Ground(Board(), self.grid_layout)
        self._ground.pacer = Pacer(self, self._redraw_ground)
        self._scene = MapScene(current_colors(), self.grid_layout, self)
        self._reach = Drawing(self._scene, REACH)
        self._zone_names = Drawing(self._scene, ZONE_NAMES)
        self._gear = Drawing(self._scene, GEAR)
        self._caption = Caption(self.viewport())
        self._picture_poll = QTimer(self, interval=_POLL_MS)
        self._picture_poll.timeout.connect(self._check_picture)
        self.setScene(self._scene)
        self.setAccessibleName("Map")
        self.setMinimumSize(200, 160)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._recolor = QTimer(self, singleShot=True, interval=0)  # the rest of the window is slow enough to draw
        self._recolor.timeout.connect(self._follow_theme)
        theme().changed.connect(self._recolor.start)
        self.moved.connect(self._follow_camera)
        self._update_map_area(force=True)

    @property
    def board(self) -> Board:
        return self._ground.board

    @property
    def tokens(self) -> Mapping[str, Token]:
        return self._scene.tokens

    @property
    def colors(self) -> MapColors:
        return self._scene.colors

    @property
    def is_aiming(self) -> bool:
        """Whether a click aims an area."""
        return bool(self.aiming and self.aiming.is_open and not self.brush)

    @property
    def turnable(self) -> Token | None:
        """The token that shows a facing handle."""
        token = (
            self.tokens[self.selection[0]] if len(self.selection) == 1 and not (self.brush or self.is_aiming) else None
        )
        return token if token and token.movable and not token.fallen else None

    def set_board(self, board: Board) -> None:
        """Show a board. An unchanged one costs little, so this may be called after every edit."""
        if board != self.board:
            resized = board.bounds != self.board.bounds
            self._ground = Ground(board, self.grid_layout, before=self._ground)
            self._scene.set_has_picture(board.picture is not None)
            self._update_map_area(force=resized)
            self._show_picture()

    def set_darkness(self, darkness: Darkness | None) -> None:
        if darkness != self.darkness:
            self.darkness = darkness
            self._redraw_ground()

    def set_zones(self, zones: Iterable[ZoneCard]) -> None:
        if (cards := list(zones)) != self.zones:
            self.zones, self._zone_patches = cards, [ZonePatch(card, self.grid_layout) for card in cards]
            self._redraw_zones()

    def set_edited_zone(self, zone: ZoneCard | None) -> None:
        """Pick out the zone that the brush would change. It need not be one of the `zones` yet."""
        if zone != (self._edited_zone and self._edited_zone.card):
            self._edited_zone = ZonePatch(zone, self.grid_layout, has_halo=True) if zone else None
            self._redraw_zones()

    def set_piles(self, piles: Mapping[Square, Pile]) -> None:
        """Show the gear that lies on the ground."""
        if piles != self.piles:
            self.piles, layout = piles, self.grid_layout
            box = reduce(QRectF.united, map(layout.cell, piles), QRectF()).adjusted(-2, -2, 2, 2)
            self._gear.draw(box, self._paint_piles)

    def set_aiming(self, aim: Aim | None) -> None:
        if aim != self.aiming:
            self.aiming = aim
            self._place_caption()
            self.viewport().update()

    def set_tokens(self, tokens: Iterable[Token]) -> None:
        """Replace all the tokens. Only those that differ from the last call are drawn again."""
        self._scene.set_tokens(token for token in tokens if not (self.for_players and token.hidden))
        self.setAccessibleDescription("; ".join(map(_describe_position, self.tokens.values())) or "Nobody is on it")
        self.set_selection(self.selection)
        self._update_map_area(force=False)
        self._gear.update()  # a pile makes way for a token
        self._name_zones()
        self._place_caption()

    def displace(self, offsets: Mapping[str, QPointF]) -> None:
        """Draw these tokens so far from their squares, as in a walk. A click still finds each on its square."""
        self._scene.displace(offsets)

    def set_selection(self, ids: Iterable[str]) -> None:
        before, self.selection = self.selection, [key for key in dict.fromkeys(ids) if key in self.tokens]
        if before or self.selection:
            self.viewport().update()

    def set_reachable(self, squares: Mapping[Square, Reach]) -> None:
        """Highlight the squares where the mover could end. An empty mapping clears them."""
        if squares != self.reachable:
            self.reachable = dict(squares)
            patch = Patch(squares, self.grid_layout)
            box = patch.fill.boundingRect().adjusted(-2, -2, 2, 2)
            self._reach.draw(box, partial(overlays.paint_reach, self.grid_layout, patch, self.reachable))

    def set_preview(self, preview: MovePreview | None) -> None:
        if preview != self.preview:
            self.viewport().update()
        self.preview = preview
        self._place_caption()

    def set_targets(self, ids: Iterable[str]) -> None:
        """Ring the tokens that a click would pick."""
        if (targets := frozenset(ids)) != self.targets:
            self.targets = targets
            self.viewport().update()

    def set_brush(self, brush: str | None) -> None:
        """Set the left button's tool: one of `MapTools`' brushes, or None."""
        self.brush = brush
        self.resetCachedContent()
        self.set_ruler(None)

    def set_rules_shown(self, is_shown: bool) -> None:
        """Mark each square's terrain and height. They are also marked while a brush for them is in hand."""
        self._shows_rules = is_shown
        self._redraw_ground()

    def _redraw_ground(self) -> None:
        self.resetCachedContent()
        self.viewport().update()

    def set_ruler(self, ends: tuple[Square, Square] | None) -> None:
        """Show a line between two squares, captioned by `measure`. None removes it."""
        self.ruler = ends
        self._place_caption()
        self.viewport().update()

    def set_overlay(self, name: str, draw: Draw | None) -> None:
        """Draw something over the ground and the tokens, in the units of `geometry`. None takes it away."""
        if draw:
            self._overlays[name] = draw
        if draw or self._overlays.pop(name, None):
            self.viewport().update()

    def set_underlay(self, name: str, draw: Draw | None) -> None:
        """Draw something as `set_overlay` does, but under the tokens and their names."""
        if draw:
            self._underlays[name] = draw
        if draw or self._underlays.pop(name, None):
            self.viewport().update()

    def select(self, ids: Iterable[str]) -> None:
        """Select as the GM would, emitting `selection_changed`."""
        before = self.selection
        self.set_selection(ids)
        if self.selection != before:
            self.selection_changed.emit(list(self.selection))

    def ensure_visible(self, token: str) -> None:
        """Pan no more than it takes to show the token and its neighbors."""
        if token in self.tokens and not self.fitting:
            self.ensureVisible(
                spots.block_of(self.grid_layout, self.tokens[token]).adjusted(-CELL, -CELL, CELL, CELL), 8, 8
            )
            self.moved.emit()

    def point_of(self, square: Square) -> QPoint:
        """Return the middle of a square, in the viewport."""
        return self.mapFromScene(self.grid_layout.center(square))

    def square_at(self, point: QPointF) -> Square | None:
        square = self.grid_layout.square_at(self.to_map(point))
        return square if self.board.holds(square) else None

    def token_at(self, point: QPointF) -> Token | None:
        return spots.token_at(self.grid_layout, self.tokens.values(), self.to_map(point))

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        exposed = QRectF(rect).adjusted(-CELL, -CELL, CELL, CELL)
        painter.fillRect(exposed, self._surround())
        paints_rules = self.brush in (*TERRAINS, ERASER) or feet_of(self.brush) is not None
        self._ground.shows_rules, self._ground.is_metric = self._shows_rules or paints_rules, self.is_metric
        self._ground.paint(painter, exposed, self.colors, self.for_players, self._shown_zones())
        self._paint_over_ground(painter, exposed)

    def _surround(self) -> QColor:
        return QColor(self.colors.surround)

    def shown_ground(self) -> QRectF:
        """Return the part of the board that is in the viewport."""
        shown = self.mapToScene(self.viewport().rect()).boundingRect()
        return shown.intersected(self.grid_layout.area(self.board.bounds)) if self.board.bounds else shown

    def _paint_over_ground(self, painter: QPainter, exposed: QRectF) -> None:
        if self.darkness:
            lighter = self.darkness._replace(depth=self.darkness.depth * _DARK_FOR_THE_GM)
            add_darkness(shade := Shade.under(painter, exposed), lighter, self.board, self.grid_layout)
            shade.paint(painter)
        paint_lights(painter, self.board.lights, self.grid_layout, exposed)

    def _paint_piles(self, painter: QPainter, colors: MapColors) -> None:
        paint_piles(painter, colors, self.grid_layout, self.piles, {each.square for each in self.tokens.values()})

    def _shown_zones(self) -> list[ZonePatch]:
        edited = self._edited_zone
        return (
            [*(each for each in self._zone_patches if each.card != edited.card), edited]
            if edited
            else self._zone_patches
        )

    def _redraw_zones(self) -> None:
        self._name_zones()
        self._redraw_ground()

    def _name_zones(self) -> None:
        zones = self._shown_zones()
        placed = place_names(zones, self.tokens.values(), self.grid_layout)
        box = reduce(QRectF.united, placed.values(), QRectF()).adjusted(-2, -2, 2, 2)
        if placed or not self._zone_names.boundingRect().isEmpty():
            self._zone_names.draw(box if placed else QRectF(), partial(paint_names, placed=placed))

    def _show_picture(self) -> None:
        """Show the board's picture if it is decoded, and otherwise poll until it is."""
        if is_decoding(self.board.picture, self.pictures):
            self._picture_poll.start()
        self._ground.background = background_of(self.board.picture, self.pictures, waiting=False)
        self._redraw_ground()

    def _check_picture(self) -> None:
        if not is_decoding(self.board.picture, self.pictures):
            self._picture_poll.stop()
            self._show_picture()

    def _update_map_area(self, force: bool) -> None:
        """Work out the area to show. Open ground changes only when someone nears its edge, not at every step."""
        squares = [square for token in self.tokens.values() for square in token.squares]
        inner = self._map_area.adjusted(CELL, CELL, -CELL, -CELL)
        strayed = self.board.bounds is None and not all(
            inner.contains(self.grid_layout.center(square)) for square in squares
        )
        if force or strayed:
            self._set_map_area(self.grid_layout.area(geometry.extent(self.board, squares)))

    def _follow_camera(self) -> None:
        self._scene.set_zoom(self.zoom)
        self._place_caption()

    def _place_caption(self) -> None:
        preview, caption = self.preview, self._caption
        if self.ruler:
            shot = self._read_ruler(*self.ruler)
            words = [self.measure(*self.ruler, shot.rise), *shot.in_words(self.is_metric)]
            caption.set_message(" · ".join(words), shot.is_blocked, self.colors)
            path = [self.ruler[0], *self.grid_layout.line_between(*self.ruler)]
        elif preview and preview.caption and preview.token in self.tokens:
            caption.set_message(preview.caption, preview.refused, self.colors)
            mover = self.tokens[preview.token]
            path = [mover.square, *preview.path]
            path += squares_filled(path[-1], mover.size)
        elif (aim := self.aiming) and aim.caption and (aim.at or aim.squares):
            caption.set_message(aim.caption, aim.refused or bool(aim.friends), self.colors)
            path = [*aim.squares, *filter(None, [aim.at])]
        else:
            caption.hide()
            return
        shown = self.shown.adjusted(-CELL, -CELL, CELL, CELL)
        (left, top), (right, bottom) = map(self.grid_layout.square_at, (shown.topLeft(), shown.bottomRight()))
        filled = (square for token in self.tokens.values() for square in token.squares)
        tokens = [self._box_of((x, y)) for x, y in filled if left <= x <= right and top <= y <= bottom]
        caption.show_beside(self._box_of(path[-1]), tokens, [self._box_of(square) for square in path])

    def _box_of(self, square: Square) -> QRect:
        return self.viewportTransform().mapRect(self.grid_layout.cell(square)).toRect()

    def _read_ruler(self, one: Square, other: Square) -> RulerReading:
        return read_ruler(self.board, self.grid_layout.grid, one, other)

    def _follow_theme(self) -> None:
        self._scene.set_colors(current_colors())
        self._redraw_ground()
        self._place_caption()


def _describe_position(token: Token) -> str:
    across, down = token.square
    return f"{token.name}, column {across + 1}, row {down + 1}, facing {FACING_NAMES[token.facing].lower()}"
