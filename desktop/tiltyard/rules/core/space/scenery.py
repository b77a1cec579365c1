"""What a map looks like. No rule reads it: a square does what its terrain says, whatever is drawn there."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from tiltyard.rules.core.space.board import (
    DIFFICULT,
    OBSTRUCTED,
    PARTIAL_COVER,
    SOLID_COVER,
    STAIRS,
    TERRAINS,
    TREACHEROUS,
    Board,
)
from tiltyard.rules.core.space.squares import Square

FLOOR, NATURAL, BUILT, CLIMB = "floor", "natural", "built", "climb"


class Scenery(NamedTuple):
    label: str
    group: str  # a square has one floor, and one thing of the other groups on it
    terrain: str = ""  # what painting it usually gives


SCENERY = {
    "grass": Scenery("Grass", FLOOR),
    "moss": Scenery("Forest floor", FLOOR),
    "dirt": Scenery("Dirt", FLOOR),
    "sand": Scenery("Sand", FLOOR),
    "snow": Scenery("Snow", FLOOR),
    "cave": Scenery("Cave floor", FLOOR),
    "road": Scenery("Road", FLOOR),
    "mud": Scenery("Mud", FLOOR, DIFFICULT),
    "water": Scenery("Shallow water", FLOOR, DIFFICULT),
    "deep_water": Scenery("Deep water", FLOOR, OBSTRUCTED),
    "ice": Scenery("Ice", FLOOR, TREACHEROUS),
    "stone": Scenery("Flagstones", FLOOR),
    "boards": Scenery("Boards", FLOOR),
    "tree": Scenery("Tree", NATURAL, SOLID_COVER),
    "pine": Scenery("Pine", NATURAL, SOLID_COVER),
    "thicket": Scenery("Thicket", NATURAL, OBSTRUCTED),
    "bush": Scenery("Bush", NATURAL, PARTIAL_COVER),
    "reeds": Scenery("Reeds", NATURAL, PARTIAL_COVER),
    "flowers": Scenery("Flowers", NATURAL),
    "ferns": Scenery("Ferns", NATURAL),
    "log": Scenery("Fallen trunk", NATURAL, PARTIAL_COVER),
    "rock": Scenery("Boulder", NATURAL, OBSTRUCTED),
    "stones": Scenery("Loose stones", NATURAL, TREACHEROUS),
    "crag": Scenery("Solid rock", NATURAL, OBSTRUCTED),
    "bones": Scenery("Bones", NATURAL),
    "masonry": Scenery("Masonry", BUILT, OBSTRUCTED),
    "pillar": Scenery("Pillar", BUILT, OBSTRUCTED),
    "rubble": Scenery("Rubble", BUILT, DIFFICULT),
    "slab": Scenery("Tomb or altar", BUILT, OBSTRUCTED),
    "hut": Scenery("Hut", BUILT, OBSTRUCTED),
    "tent": Scenery("Tent", BUILT, OBSTRUCTED),
    "crate": Scenery("Crate", BUILT, SOLID_COVER),
    "barrel": Scenery("Barrels", BUILT, PARTIAL_COVER),
    "table": Scenery("Table", BUILT, PARTIAL_COVER),
    "cart": Scenery("Cart", BUILT, SOLID_COVER),
    "boat": Scenery("Boat", BUILT),
    "bedroll": Scenery("Bedroll", BUILT),
    "fire": Scenery("Campfire", BUILT, OBSTRUCTED),
    "candles": Scenery("Candles", BUILT),
    "steps": Scenery("Steps", CLIMB, STAIRS),
    "ladder": Scenery("Ladder", CLIMB, STAIRS),
}
FLOORS = tuple(key for key, each in SCENERY.items() if each.group == FLOOR)
PLAIN_FLOORS = tuple(key for key in FLOORS if not SCENERY[key].terrain)  # those that a whole map may have
JOINING = frozenset(("log", "slab", "hut", "tent", "table", "cart", "boat"))  # a block of squares is one large thing
NEW_FLOOR = "grass"  # of a new map

# How terrain looks where no scenery accounts for it. Of two things for one square, the later shows.
_OUTDOORS = {
    DIFFICULT: "mud", TREACHEROUS: "stones", PARTIAL_COVER: "bush", SOLID_COVER: "tree", OBSTRUCTED: "thicket",
    STAIRS: "steps",
}  # fmt: skip
_INDOORS = _OUTDOORS | {DIFFICULT: "rubble", PARTIAL_COVER: "barrel", SOLID_COVER: "crate", OBSTRUCTED: "masonry"}
_BARREN = _OUTDOORS | {DIFFICULT: "rubble", SOLID_COVER: "rock", OBSTRUCTED: "rock"}
_WET = _BARREN | {PARTIAL_COVER: "reeds"}
_LOOKS_ON = {
    "stone": _INDOORS, "boards": _INDOORS, "cave": _BARREN | {PARTIAL_COVER: "rubble", OBSTRUCTED: "crag"},
    "sand": _BARREN, "snow": _BARREN | {SOLID_COVER: "pine"}, "ice": _BARREN, "water": _WET, "deep_water": _WET,
}  # fmt: skip
_NEXT_BEST = {SOLID_COVER: OBSTRUCTED, PARTIAL_COVER: DIFFICULT, TREACHEROUS: DIFFICULT}
_CAVE_SHARE = 0.25  # of a map's squares that are obstructed


class Looks(NamedTuple):
    """The scenery of a board, by square."""

    floor: str  # wherever `floors` has none
    floors: dict[Square, str]
    things: dict[Square, str]

    def lay(self, kind: str, squares: Iterable[Square]) -> None:
        (self.floors if kind in FLOORS else self.things).update(dict.fromkeys(squares, kind))

    def usual_terrain(self, square: Square, heeded: Collection[str]) -> set[str]:
        """Return the terrain that a square's scenery usually has. The thing's replaces the floor's of its layer."""
        kinds = (usual_terrain(layer[square], heeded) for layer in (self.floors, self.things) if square in layer)
        return set({TERRAINS[kind].layer: kind for kind in kinds if kind}.values())


def usual_terrain(kind: str, heeded: Collection[str]) -> str:
    """Return the terrain that goes with some scenery, in a game whose rules heed these terrains."""
    terrain = SCENERY[kind].terrain
    return terrain if terrain in heeded else _NEXT_BEST.get(terrain, "")


def floor_of(board: Board) -> str:
    """Return the floor of the whole map. One that names none is a hall, a cave or a meadow, by what stands on it."""
    if board.floor or board.walls or board.doors:
        return board.floor or "stone"
    is_bare = not (board.terrain.get(PARTIAL_COVER) or board.terrain.get(SOLID_COVER))
    area = board.bounds.width * board.bounds.height if board.bounds else 0
    return "cave" if area and is_bare and len(board.terrain.get(OBSTRUCTED, ())) > _CAVE_SHARE * area else "grass"


def looks_of(board: Board) -> Looks:
    """Return the scenery that was painted, and something fitting wherever terrain would otherwise not be seen."""
    looks = Looks(floor_of(board), {}, {})
    for kind, squares in board.scenery.items():
        looks.lay(kind, squares)
    dressed = set(looks.things)
    for terrain in _OUTDOORS:
        for square in set(board.terrain.get(terrain, ())) - dressed:
            floor = looks.floors.get(square, looks.floor)
            if SCENERY[floor].terrain != terrain:
                kind = _LOOKS_ON.get(floor, _OUTDOORS)[terrain]
                (looks.floors if kind in FLOORS else looks.things)[square] = kind
    return looks


def with_fixed_floor(board: Board) -> Board:
    """Return the board with the floor that it has now, which no new wall or terrain will then change."""
    return board if board.floor else replace(board, floor=floor_of(board))


def set_scenery(board: Board, kind: str | None, squares: Iterable[Square]) -> None:
    """Lay a floor or a thing in place of any other, and leave the terrain alone. None clears both."""
    painted = set(filter(board.holds, squares))
    scenery = dict(board.scenery)
    for other, old in board.scenery.items():
        if (kind is None or (other in FLOORS) == (kind in FLOORS)) and not painted.isdisjoint(old):
            scenery[other] = tuple(square for square in old if square not in painted)
    if kind is not None and kind != board.floor:
        scenery[kind] = tuple(sorted(painted.union(scenery.get(kind, ()))))
    board.scenery = {name: each for name, each in scenery.items() if each}


def paint_scenery(
    board: Board,
    kind: str | None,
    squares: Iterable[Square],
    occupied: Iterable[Square] = (),
    heeded: Collection[str] = TERRAINS,
) -> None:
    """Lay scenery with its usual terrain, in place of that of what was there. None leaves bare ground.

    Nobody who stands on the `occupied` squares is walled in.
    """
    is_solid = kind is not None and usual_terrain(kind, heeded) == OBSTRUCTED
    painted = set(filter(board.holds, squares)) - set(occupied if is_solid else ())
    board.floor, looks = floor_of(board), looks_of(board)
    before = {square: looks.usual_terrain(square, heeded) if kind else set(_OUTDOORS) for square in painted}
    set_scenery(board, kind, painted)
    if kind:
        looks.lay(kind, painted)
    after = {square: looks.usual_terrain(square, heeded) if kind else set() for square in painted}
    for terrain in _OUTDOORS:
        if lost := {square for square in painted if terrain in before[square] - after[square]}:
            board.terrain[terrain] = [square for square in board.terrain.get(terrain, ()) if square not in lost]
        is_own = kind is not None and usual_terrain(kind, heeded) == terrain
        if gained := [at for at in painted if terrain in after[at] and (is_own or terrain not in before[at])]:
            board.paint(terrain, gained)
    board.terrain = {name: each for name, each in board.terrain.items() if each}
