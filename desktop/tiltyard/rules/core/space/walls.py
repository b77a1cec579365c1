"""Where walls and doors stop a step or a shot. Both run from the middle of one square to the middle of another."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain
from math import ceil, floor, hypot
from typing import NamedTuple

from tiltyard.rules.core.space.board import WALL_KINDS, Board, Bounds, Point, Wall
from tiltyard.rules.core.space.pauses import pause
from tiltyard.rules.core.space.runs import Run, Runs
from tiltyard.rules.core.space.squares import Square

Step = tuple[Square, Square]
Segment = tuple[float, float, float, float]

CLEAR, SCREENED, BLOCKED = range(3)  # a line of fire

_WAYS = ((1, 0), (0, 1), (1, 1), (1, -1))
# Just off the true middle, so that a wall through the middle leaves the square on one side of it.
_MIDDLE_X, _MIDDLE_Y = 0.500013, 0.500031
_OVERLAP = 0.1  # each end is stretched by this, which seals the gaps between segments
_ELBOW_ROOM = 0.3  # a diagonal step needs this much between its corner and the end of a wall
_BESIDE = 1  # a square whose middle is nearer than this to a parapet is beside it
_BLOCK = 4  # squares along a side of the blocks that segments are filed under
_MOST_REMEMBERED = 200_000


class _Crossings(NamedTuple):
    """What a line between two squares passes through."""

    is_walled: bool
    screens: tuple[Segment, ...]  # parapets and windows
    doors: tuple[int, ...]


class WallIndex:
    """A board's walls and doors, indexed. It knows where doors are, and the board says which are open."""

    def __init__(self, walls: tuple[Wall, ...], doors: tuple[Segment, ...]) -> None:
        self._walls = [_stretched(wall[:4]) for wall in walls]
        self._strengths = [_strength(wall) for wall in walls]
        self._doors = [_stretched(door) for door in doors]
        self._wall_blocks, self._door_blocks = _by_block(self._walls), _by_block(self._doors)
        self._lines: dict[Step, _Crossings] = {}
        self.barred: dict[Step, int] = {}  # the steps that walls stop, and what those walls do to a shot
        self.doorways: dict[Step, tuple[int, ...]] = {}  # the steps through doors, and which doors
        for wall, strength in zip(walls, self._strengths, strict=True):
            pause()
            for step in _both_ways(_steps_stopped(wall[:4])):
                self.barred[step] = max(strength, self.barred.get(step, CLEAR))
        for number, door in enumerate(doors):
            pause()
            for step in _both_ways(self._steps_through(door)):
                self.doorways[step] = (*self.doorways.get(step, ()), number)

    @cached_property
    def beside(self) -> dict[int, list[int]]:
        """For each y, the x of every square from which some step meets a wall or a door, in order."""
        rows: defaultdict[int, set[int]] = defaultdict(set)
        for done, ((x, y), _) in enumerate(chain(self.barred, self.doorways)):
            rows[y].add(x)
            if not done % 1000:
                pause()
        return {y: sorted(columns) for y, columns in rows.items()}

    def parts(self, board: Board, here: Square, there: Square) -> bool:
        """Return whether a wall or a closed door stands between two neighboring squares."""
        return (here, there) in self.barred or not all(
            board.doors[door].open for door in self.doorways.get((here, there), ())
        )

    def line_of_fire(self, board: Board, here: Square, there: Square) -> int:
        """Return BLOCKED for a line through a wall or closed door, SCREENED through what shots pass, else CLEAR."""
        is_walled, screens, doors = self._crossings(here, there)
        worst = BLOCKED if is_walled else SCREENED if screens else CLEAR
        for door in doors:
            worst = max(worst, _strength(board.doors[door]))
        return worst

    def shelters(self, board: Board, here: Square, there: Square, is_from_below: bool = False) -> bool:
        """Return whether a shot passes a parapet or window that is beside its target, and is not the shooter's own."""
        _, screens, doors = self._crossings(here, there)
        grates = (self._doors[door] for door in doors if _strength(board.doors[door]) == SCREENED)
        return any(
            _is_beside(there, screen) and (is_from_below or not _is_beside(here, screen))
            for screen in (*screens, *grates)
        )

    def barriers(self) -> Iterator[tuple[Segment, int | None]]:
        """Yield each solid wall, and each door with its number, in units that put a square's middle at its name."""
        solid = [
            (wall, None) for wall, strength in zip(self._walls, self._strengths, strict=True) if strength == BLOCKED
        ]
        for (x1, y1, x2, y2), door in (*solid, *((door, number) for number, door in enumerate(self._doors))):
            yield (x1 - _MIDDLE_X, y1 - _MIDDLE_Y, x2 - _MIDDLE_X, y2 - _MIDDLE_Y), door

    def _crossings(self, here: Square, there: Square) -> _Crossings:
        line = (here, there) if here < there else (there, here)
        if line not in self._lines:
            if len(self._lines) > _MOST_REMEMBERED:
                self._lines.clear()
            self._lines[line] = self._trace(line)
        return self._lines[line]

    def _trace(self, step: Step) -> _Crossings:
        (x1, y1), (x2, y2) = step
        if max(abs(x2 - x1), abs(y2 - y1)) <= 1:
            strength, x, y = self.barred.get(step, CLEAR), (x1 + x2 + 1) / 2, (y1 + y2 + 1) / 2
            return _Crossings(
                strength == BLOCKED, ((x, y, x, y),) * (strength == SCREENED), self.doorways.get(step, ())
            )
        line = (x1 + _MIDDLE_X, y1 + _MIDDLE_Y, x2 + _MIDDLE_X, y2 + _MIDDLE_Y)
        blocks = list(_blocks(line))
        walls, doors = (
            {number for block in blocks for number in filed.get(block, ()) if _cross(line, lines[number])}
            for filed, lines in ((self._wall_blocks, self._walls), (self._door_blocks, self._doors))
        )
        screens = tuple(self._walls[wall] for wall in walls if self._strengths[wall] == SCREENED)
        return _Crossings(len(screens) < len(walls), screens, tuple(doors))

    def _steps_through(self, door: Segment) -> list[Step]:
        """Return the steps through a door. A narrow or crooked one still lets the step nearest its middle pass."""
        steps = list(dict.fromkeys(_steps_stopped(door)))
        if any(step not in self.barred for step in _steps_across(door)):
            return steps
        x, y = door[0] + door[2] - 1, door[1] + door[3] - 1

        def awkwardness(step: Step) -> float:
            (x1, y1), (x2, y2) = step
            return hypot(x1 + x2 - x, y1 + y2 - y) + hypot(x2 - x1, y2 - y1)

        forced = sorted(_steps_across(_stretched(door, 0.5)), key=awkwardness)[:1]
        for step in _both_ways(forced):
            self.barred.pop(step, None)
        return list(dict.fromkeys([*steps, *forced]))


def wall_index_of(board: Board) -> WallIndex | None:
    """Return the index that every board with these walls shares, or None if it has none."""
    return _indexed(board.walls, tuple(door[:4] for door in board.doors)) if board.walls or board.doors else None


@lru_cache(maxsize=8)
def _indexed(walls: tuple[Wall, ...], doors: tuple[Segment, ...]) -> WallIndex:
    return WallIndex(walls, doors)


def room_around(board: Board, square: Square) -> Runs:
    """Return the squares that walls and closed doors enclose with this one. Open ground ends past the last wall."""
    walls, bounds = wall_index_of(board), board.bounds or _around_walls(board, square)
    beside_walls = walls.beside if walls else {}

    def stretch_at(x: int, y: int) -> Run:
        """Return a square that is beside a wall alone, and any other with the like squares to its left and right."""
        stops = beside_walls.get(y, ())
        after = bisect_right(stops, x)
        if after and stops[after - 1] == x:
            return x, y, 1
        left = max(bounds.left, stops[after - 1] + 1) if after else bounds.left
        return left, y, min([bounds.left + bounds.width, *stops[after : after + 1]]) - left

    room = {stretch_at(*square)} if bounds.holds(square) else set()
    edge = list(room)
    while edge:
        pause()
        left, y, length = edge.pop()
        for row in (y - 1, y, y + 1):
            x = max(left - 1, bounds.left)
            while x <= left + length and bounds.holds((x, row)):
                stretch = stretch_at(x, row)
                if stretch not in room and not (walls and walls.parts(board, (left, y), (x, row))):
                    room.add(stretch)
                    edge.append(stretch)
                x = stretch[0] + stretch[2]
    return Runs.joining(room)


def walls_near(walls: Iterable[Wall], square: Square, reach: float) -> list[Wall]:
    """Return the walls whose boxes come within so many squares of a square's middle."""
    return walls_in_box(walls, *(axis + 0.5 + way * reach for way in (-1, 1) for axis in square))


def walls_in_box(walls: Iterable[Wall], left: float, top: float, right: float, bottom: float) -> list[Wall]:
    """Return the walls whose own boxes meet this one."""
    return [
        wall
        for wall in walls
        if (wall.x1 >= left or wall.x2 >= left)
        and (wall.x1 <= right or wall.x2 <= right)
        and (wall.y1 >= top or wall.y2 >= top)
        and (wall.y1 <= bottom or wall.y2 <= bottom)
    ]


def parts_from_middle(walls: Iterable[Wall], point: Point, square: Square) -> bool:
    """Return whether any of some walls runs between a point and the middle of a square."""
    line = (*point, square[0] + _MIDDLE_X, square[1] + _MIDDLE_Y)
    return any(_cross(line, _stretched(wall[:4])) for wall in walls)


def _around_walls(board: Board, square: Square) -> Bounds:
    return Bounds.around([square, *(end for wall in (*board.walls, *board.doors) for end in wall.ends)], margin=1)


def _strength(wall: Wall) -> int:
    return CLEAR if wall.open else BLOCKED if WALL_KINDS[wall.kind].solid else SCREENED


def _is_beside(square: Square, line: Segment) -> bool:
    x, y, across, down = square[0] + 0.5 - line[0], square[1] + 0.5 - line[1], line[2] - line[0], line[3] - line[1]
    share = min(1, max(0, (x * across + y * down) / (across**2 + down**2 or 1)))
    return hypot(x - share * across, y - share * down) < _BESIDE


def _both_ways(steps: Iterable[Step]) -> Iterator[Step]:
    for here, there in steps:
        yield here, there
        yield there, here


def _steps_stopped(line: Segment) -> Iterator[Step]:
    yield from _steps_across(_stretched(line))
    for end_x, end_y in (line[:2], line[2:]):
        x, y = round(end_x), round(end_y)
        if hypot(end_x - x, end_y - y) < _ELBOW_ROOM:
            yield (x - 1, y - 1), (x, y)
            yield (x - 1, y), (x, y - 1)


def _steps_across(line: Segment) -> Iterator[Step]:
    """Yield the steps that cross a line. Those in each direction lie on evenly spaced tracks."""
    x1, y1, x2, y2 = line[0] - _MIDDLE_X, line[1] - _MIDDLE_Y, line[2] - _MIDDLE_X, line[3] - _MIDDLE_Y
    for across, down in _WAYS:
        first, last = y1 * across - x1 * down, y2 * across - x2 * down
        for track in range(ceil(min(first, last)), ceil(max(first, last))):
            share = (track - first) / (last - first)
            if across:
                x = floor(x1 + (x2 - x1) * share)
                y = track + x * down
            else:
                x, y = -track, floor(y1 + (y2 - y1) * share)
            yield (x, y), (x + across, y + down)


def _stretched(line: Segment, by: float = _OVERLAP) -> Segment:
    x1, y1, x2, y2 = line
    share = by / (hypot(x2 - x1, y2 - y1) or 1)
    x, y = (x2 - x1) * share, (y2 - y1) * share
    return x1 - x, y1 - y, x2 + x, y2 + y


def _by_block(lines: list[Segment]) -> dict[Square, list[int]]:
    filed: dict[Square, list[int]] = {}
    for number, line in enumerate(lines):
        for block in _blocks(line):
            filed.setdefault(block, []).append(number)
    return filed


def _blocks(line: Segment) -> Iterator[Square]:
    (x1, y1), (x2, y2) = sorted(((line[0] / _BLOCK, line[1] / _BLOCK), (line[2] / _BLOCK, line[3] / _BLOCK)))
    for column in range(floor(x1), floor(x2) + 1):
        enters = y1 if column <= x1 else y1 + (y2 - y1) * (column - x1) / (x2 - x1)
        leaves = y2 if column + 1 >= x2 else y1 + (y2 - y1) * (column + 1 - x1) / (x2 - x1)
        for row in range(floor(min(enters, leaves)), floor(max(enters, leaves)) + 1):
            yield column, row


def _cross(one: Segment, other: Segment) -> bool:
    ax, ay, bx, by = one
    cx, cy, dx, dy = other
    x, y = bx - ax, by - ay
    if (x * (cy - ay) > y * (cx - ax)) == (x * (dy - ay) > y * (dx - ax)):
        return False
    x, y = dx - cx, dy - cy
    return (x * (ay - cy) > y * (ax - cx)) != (x * (by - cy) > y * (bx - cx))
