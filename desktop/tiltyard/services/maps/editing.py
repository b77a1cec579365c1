"""Changing an encounter's picture, walls and doors."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from math import ceil, floor

from tiltyard.errors import TiltyardError
from tiltyard.files.maps import MapFile, bounds_of
from tiltyard.rules.core.capabilities import night_of
from tiltyard.rules.core.space import hexes, wall_editing
from tiltyard.rules.core.space.board import DOOR, WALL_KINDS, WINDOW, Board, Light, Picture, Wall
from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.rules.core.space.scenery import with_fixed_floor
from tiltyard.rules.core.space.walls import Segment
from tiltyard.services.encounter import Encounters
from tiltyard.services.encounter.plans import board_of
from tiltyard.services.maps.importing import OPEN_WINDOWS, scaled_vertically

_SAME_SHAPE = 0.02  # two pictures' proportions differ by less than this share
_DRAG_TOLERANCE = 0.12  # of a square: how far a hand may miss a corner


class Maps(Encounters):
    """The editing of an encounter's map. In each method `id` is the encounter's, and each call is one undo."""

    def set_picture(self, id: str, found: MapFile) -> bool:
        """Take the picture, and any walls, from a file. Return whether its grid is known, from it or from the map."""
        board = self.plan(id).board or Board()
        new, old = found.board.picture, board.picture
        if old is None and board.bounds and (board.walls or board.terrain or board.heights or board.scenery):
            old = Picture("", board.bounds.left, board.bounds.top, board.bounds.width, board.bounds.height)
        fits = False
        if found.is_aligned:
            painted = replace(found.board, terrain=board.terrain, heights=board.heights, scenery=board.scenery)
            board = replace(painted, floor=board.floor, fogged=board.fogged, fog_by_sight=board.fog_by_sight)
        elif new and old and abs(new.width * old.height / (new.height * old.width) - 1) < _SAME_SHAPE:
            board, fits = replace(board, picture=replace(old, id=new.id)), True
        else:
            board = replace(board, bounds=found.board.bounds, picture=new)
        with self._library.edit("Change the map's picture"):
            if found.picture:
                self._library.images.add(found.picture)
            self._set_board(id, board)
            if found.is_dark:
                self.update_scene(id, night_of(self.system(id).combat))
        return found.is_aligned or fits

    def remove_picture(self, id: str) -> None:
        self._change(id, "Remove the map's picture", lambda board: replace(board, picture=None))

    def set_squares(self, id: str, across: float, down: float | None = None) -> None:
        """Align the picture by its size in squares. Without `down`, it keeps its proportions."""
        picture = self._picture(id)
        rows = (
            down / (self.system(id).catalog.grid or SQUARES).row_depth
            if down
            else picture.height * across / picture.width
        )
        self._align(id, Picture(picture.id, 0, 0, across, rows))

    def align_to_box(self, id: str, box: Segment, squares: int) -> None:
        """Align the picture by a box between two corners of its own grid, whose longer side is so many squares."""
        depth = (self.system(id).catalog.grid or SQUARES).row_depth
        picture = scaled_vertically(self._picture(id), depth)
        (left, right), (top, bottom) = sorted(box[::2]), sorted(y * depth for y in box[1::2])
        size = max(right - left, bottom - top) / squares
        if size <= 0:
            raise TiltyardError("drag from one corner of the picture's squares to another")
        width, height = picture.width / size, picture.height / size
        bounds_of(width, height)
        x, y = (left - picture.left) / size, (top - picture.top) / size
        exact = Picture(picture.id, _margin(x), _margin(y), width, height)
        self._align(id, scaled_vertically(next(_whole_fits(exact, x, y, squares), exact), 1 / depth))

    def align_to_hexes(self, id: str, line: Segment, steps: int, proportion: float) -> None:
        """Align the picture by a line of so many steps along a row of its hexes, from middle to middle.

        `proportion` is the image's own height to width, since it may be stretched already.
        """
        picture, length = self._picture(id), abs(line[2] - line[0])
        if length <= 2 * abs(line[3] - line[1]):
            raise TiltyardError("drag along a row of the picture's hexes, from the middle of one to that of another")
        width = picture.width * steps / length
        height = width * proportion / hexes.ROW
        bounds_of(width, height)
        x, y = (line[0] - picture.left) * width / picture.width, (line[1] - picture.top) * height / picture.height
        row_x, row_y = hexes.center((0, floor(y)))
        self._align(id, Picture(picture.id, (row_x - x + 0.5) % 1 - 0.5, row_y - y, width, height))

    def draw(self, id: str, kind: str, line: Segment) -> None:
        wall = Wall(*wall_editing.SegmentField("Line").clean(line), kind)
        self._change(id, f"Draw a {WALL_KINDS[kind].label.lower()}", lambda board: wall_editing.add_wall(board, wall))

    def erase(self, id: str, lines: Collection[Segment]) -> None:
        self._change(id, "Erase walls", lambda board: wall_editing.remove_walls(board, set(lines)))

    def set_door(self, id: str, number: int, open: bool) -> None:
        self._change(id, "Open a door" if open else "Close a door", lambda board: board.with_door(number, open))

    def open_windows(self, id: str) -> None:
        """Turn every window into an open door."""

        def opened(board: Board) -> Board:
            walls = [each._replace(kind=DOOR, open=True) if each.kind == WINDOW else each for each in board.walls]
            return wall_editing.with_walls(board, [*board.doors, *walls])

        self._change(id, OPEN_WINDOWS, opened)

    def _change(self, id: str, label: str, change: Callable[[Board], Board]) -> None:
        with self.editing(id, label) as plan:
            plan.board = change(with_fixed_floor(board_of(plan)))

    def _picture(self, id: str) -> Picture:
        if picture := board_of(self.plan(id)).picture:
            return picture
        raise TiltyardError("this map has no picture")

    def _align(self, id: str, new: Picture) -> None:
        """Move and scale the picture, together with the walls and lights that were traced on it."""
        board, old = board_of(self.plan(id)), self._picture(id)
        bounds = bounds_of(new.left + new.width, new.top + new.height)

        def moved(x: float, y: float) -> tuple[float, float]:
            return new.left + (x - old.left) * new.width / old.width, new.top + (y - old.top) * new.height / old.height

        pieces = [Wall(*moved(*each.ends[0]), *moved(*each.ends[1]), *each[4:]) for each in board.walls + board.doors]
        lights = tuple(Light(*moved(each.x, each.y), each.radius) for each in board.lights)
        with self._library.edit("Align the grid"):
            board = replace(board, bounds=bounds, picture=new, lights=lights)
            self._set_board(id, wall_editing.with_walls(board, pieces))

    def _set_board(self, id: str, board: Board) -> None:
        with self.editing(id, "Change the map") as plan:
            plan.board = board
        self.set_map(id, board.bounds)


def _margin(corner: float) -> float:
    """Return where the picture's edge falls in the first square, if a corner is this many squares in from it."""
    return ceil(corner - _DRAG_TOLERANCE) - corner


def _whole_fits(measured: Picture, x: float, y: float, squares: int) -> Iterator[Picture]:
    """Yield the sizes in whole squares that fit the drag, nearest first. A drag's error adds up over a map."""
    tolerance = measured.width * _DRAG_TOLERANCE / squares
    counts = range(max(1, ceil(measured.width - tolerance)), floor(measured.width + tolerance) + 1)
    for across in sorted(counts, key=lambda each: abs(each - measured.width)):
        scale = across / measured.width
        down = measured.height * scale
        if abs(down - round(down)) < 0.03 and all(
            abs(at * scale - round(at * scale)) < _DRAG_TOLERANCE for at in (x, y)
        ):
            yield Picture(measured.id, 0, 0, across, max(1, round(down)))
