"""The map that an encounter is fought on, as data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from math import floor
from typing import NamedTuple

from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.space.squares import Square

DIFFICULT, TREACHEROUS, OBSTRUCTED = "difficult", "treacherous", "obstructed"
PARTIAL_COVER, SOLID_COVER, LIT, STAIRS = "partial_cover", "solid_cover", "lit", "stairs"
WALL, PARAPET, WINDOW, DOOR, PORTCULLIS = "wall", "parapet", "window", "door", "portcullis"

LARGEST_MAP = 500  # squares each way
LOWEST, HIGHEST = -200, 500  # feet
HIGHEST_STEP = 5  # feet; a greater difference in height is a ledge
METERS_IN_A_FOOT = 0.3
MOST_LIGHTS = 500
USUAL_RADIUS, BRIGHTEST = 20, 300  # of a light, in feet

Point = tuple[float, float]  # in squares: (0, 0) is the top left corner of the square (0, 0)


def height_in_words(feet: int, is_metric: bool = False) -> str:
    return (f"{round(feet * METERS_IN_A_FOOT, 1):g} m" if is_metric else f"{feet}′").replace("-", "−")


class Terrain(NamedTuple):
    label: str
    layer: str  # a square holds one terrain of each layer
    help: str


TERRAINS = {
    DIFFICULT: Terrain("Difficult", "ground", "Mud, rubble or shallows: entering costs double."),
    TREACHEROUS: Terrain("Treacherous", "ground", "Ice or loose rock: costs double, and the hasty may fall."),
    OBSTRUCTED: Terrain("Obstructed", "ground", "A barricade or thicket: nobody enters it or cuts its corner."),
    PARTIAL_COVER: Terrain("Partial cover", "cover", "Tall grass or a fence: some shelter from shots."),
    SOLID_COVER: Terrain("Solid cover", "cover", "A trunk or battlement: good shelter from shots."),
    LIT: Terrain("Lit", "light", "Firelight: whoever stands here can be seen in the dark."),
    STAIRS: Terrain("Stairs", "ground", "A stair or ladder: it joins any heights, and a step on or off costs double."),
}


class WallKind(NamedTuple):
    label: str
    help: str
    solid: bool = False  # it stops shots as well as feet
    opens: bool = False


WALL_KINDS = {
    WALL: WallKind("Wall", "Stops movement, melee and shots.", solid=True),
    PARAPET: WallKind("Parapet", "Stops movement and melee. Shots pass, with cover."),
    WINDOW: WallKind("Window", "Stops movement and melee. Shots pass, with cover."),
    DOOR: WallKind("Door", "A wall until it is opened.", solid=True, opens=True),
    PORTCULLIS: WallKind("Portcullis", "A window until it is raised.", opens=True),
}


class Wall(NamedTuple):
    """A straight piece of wall, or a door, from one point to another. It need not follow the grid."""

    x1: float
    y1: float
    x2: float
    y2: float
    kind: str = WALL
    open: bool = False

    def __deepcopy__(self, memo: object) -> "Wall":
        return self  # a large map has thousands, and none can change

    @property
    def ends(self) -> tuple[Point, Point]:
        return (self.x1, self.y1), (self.x2, self.y2)


@dataclass(frozen=True)
class Level:
    """All the ground that has one height."""

    feet: int
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class Light:
    """A light at a point of the map."""

    x: float
    y: float
    radius: int  # in feet

    @property
    def square(self) -> Square:
        return floor(self.x), floor(self.y)


@dataclass(frozen=True)
class Picture:
    """An image, and the area that it is stretched over, in squares and fractions of them."""

    id: str
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Bounds:
    left: int = 0
    top: int = 0
    width: int = 20
    height: int = 14

    @classmethod
    def around(cls, points: Iterable[Point], margin: int = 0) -> "Bounds":
        """Return the least bounds that hold the squares of these points, and a margin."""
        (left, right), (top, bottom) = ((floor(min(axis)), floor(max(axis))) for axis in zip(*points, strict=True))
        return cls(left - margin, top - margin, right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin)

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] - self.left < self.width and 0 <= square[1] - self.top < self.height

    def steps_to_leave(self, square: Square) -> int:
        """Return the fewest steps from a square to one that is off the map."""
        x, y = square[0] - self.left, square[1] - self.top
        return max(0, min(x + 1, y + 1, self.width - x, self.height - y))

    def nearest(self, square: Square) -> Square:
        """Return the square within the bounds that is nearest to this one."""
        right, bottom = self.left + self.width - 1, self.top + self.height - 1
        return min(max(square[0], self.left), right), min(max(square[1], self.top), bottom)

    def clip(self, columns: range, rows: range, margin: int = 0) -> tuple[range, range]:
        return (
            range(max(columns.start, self.left - margin), min(columns.stop, self.left + self.width + margin)),
            range(max(rows.start, self.top - margin), min(rows.stop, self.top + self.height + margin)),
        )

    def rim(self, columns: range, rows: range) -> list[Square]:
        """Return those of a block of squares that lie just off the map."""
        columns, rows = self.clip(columns, rows, margin=1)
        sides = [(x, y) for x in (self.left - 1, self.left + self.width) if x in columns for y in rows]
        return sides + [(x, y) for y in (self.top - 1, self.top + self.height) if y in rows for x in columns]


@dataclass
class Board:
    bounds: Bounds | None = field(default_factory=Bounds)  # None: open ground with no edge
    terrain: dict[str, list[Square]] = field(default_factory=dict)
    picture: Picture | None = None
    walls: tuple[Wall, ...] = ()
    doors: tuple[Wall, ...] = ()  # the kinds that open
    fogged: bool = False  # a fight on it begins under fog
    heights: tuple[Level, ...] = ()  # lowest first; any other square has a height of 0
    lights: tuple[Light, ...] = ()
    fog_by_sight: bool = False  # its fog follows what the players see, and not the GM's brush alone
    floor: str = ""  # the look of the ground wherever `scenery` has no other. "": one that fits the terrain
    scenery: dict[str, tuple[Square, ...]] = field(default_factory=dict)  # replaced, and never changed in place

    def copy(self) -> "Board":
        return replace(self, terrain={name: list(squares) for name, squares in self.terrain.items()})

    @property
    def ladders(self) -> tuple[Square, ...]:
        """The squares whose stairs no large body can use. It is all that a rule reads of the scenery."""
        return self.scenery.get("ladder", ())

    @property
    def walls_and_doors(self) -> tuple[Wall, ...]:
        return (*self.walls, *self.doors)

    def with_door(self, number: int, open: bool) -> "Board":
        """Return a new board with one door open or closed. Copies of a fight share the old one."""
        doors = list(self.doors)
        doors[number] = doors[number]._replace(open=open)
        return replace(self, doors=tuple(doors))

    def with_light(self, square: Square, radius: int) -> "Board":
        """Return a new board with a light in the middle of a square, in place of any there. A radius of 0 is none."""
        lights = [each for each in self.lights if each.square != square]
        lights += [Light(square[0] + 0.5, square[1] + 0.5, radius)] * bool(radius)
        if len(lights) > MOST_LIGHTS:
            raise IllegalError(f"a map holds {MOST_LIGHTS} lights at most")
        return replace(self, lights=tuple(lights))

    def holds(self, square: Square) -> bool:
        return self.bounds is None or self.bounds.holds(square)

    def height_by_square(self) -> dict[Square, int]:
        return {square: level.feet for level in self.heights for square in level.squares}

    def only_where(self, is_kept: Callable[[Square], bool]) -> "Board":
        """Return a new board with no terrain, height or scenery on the other squares."""
        terrain = {name: list(filter(is_kept, squares)) for name, squares in self.terrain.items()}
        scenery = {name: tuple(filter(is_kept, squares)) for name, squares in self.scenery.items()}
        levels = (Level(level.feet, tuple(filter(is_kept, level.squares))) for level in self.heights)
        return replace(
            self,
            terrain={name: squares for name, squares in terrain.items() if squares},
            scenery={name: squares for name, squares in scenery.items() if squares},
            heights=tuple(level for level in levels if level.squares),
        )

    def paint_height(self, feet: int, squares: Iterable[Square]) -> None:
        levels: dict[int, list[Square]] = {}
        for square, height in (self.height_by_square() | dict.fromkeys(filter(self.holds, squares), feet)).items():
            levels.setdefault(height, []).append(square)
        self.heights = tuple(Level(height, tuple(sorted(levels[height]))) for height in sorted(levels) if height)

    def paint(self, terrain: str | None, squares: list[Square]) -> None:
        """Lay `terrain` over whatever else of its layer is there. None clears every layer."""
        painted = set(squares)
        for other in list(self.terrain):
            if terrain is None or TERRAINS[other].layer == TERRAINS[terrain].layer:
                self.terrain[other] = [square for square in self.terrain[other] if square not in painted]
        if terrain is not None:
            self.terrain[terrain] = sorted({*self.terrain.get(terrain, ()), *filter(self.holds, painted)})
        self.terrain = {name: squares for name, squares in self.terrain.items() if squares}
