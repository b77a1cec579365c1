"""Reading and saving an encounter's plan, and the edits that concern the whole of it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.edits.board_edits import SetLight
from tiltyard.rules.core.engine.lineup import STANCES, Faction
from tiltyard.rules.core.errors import FieldError, unknown
from tiltyard.rules.core.schema.catalog import HOUSE_RULES
from tiltyard.rules.core.schema.fields import Field, Many, Number, Values, build, fields_of
from tiltyard.rules.core.schema.items import COIN
from tiltyard.rules.core.space.board import HIGHEST, LARGEST_MAP, LOWEST, OBSTRUCTED, TERRAINS, Board, Bounds
from tiltyard.rules.core.space.footprints import squares_filled
from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.rules.core.space.pauses import pausing_with
from tiltyard.rules.core.space.scenery import NEW_FLOOR, PLAIN_FLOORS, SCENERY, paint_scenery
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.wall_editing import with_walls
from tiltyard.rules.registry import System, system_named
from tiltyard.services.encounter.numbering import numbered
from tiltyard.services.encounter.placement import Near, Placing
from tiltyard.services.library import ENCOUNTERS, Entry, Library
from tiltyard.services.library.checks import checked_name, checked_text
from tiltyard.services.library.documents import Plan, Row, as_values
from tiltyard.services.library.text import fold

PLACE_NAME = "Party member"
HEIGHT = Number("Height", LOWEST, HIGHEST, unit="′")
MAP_WIDTH, MAP_HEIGHT = Number("Width", 2, LARGEST_MAP), Number("Height", 2, LARGEST_MAP)
MOST_SIDES = 12
_ARRANGED = ("rows", "sides", "board")  # the parts of a plan from which squares and facings follow


class Plans:
    """The base of `Encounters`: sides, the map, the scene and house rules. In each method `id` is the encounter's."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._entries = library.entries

    def create(self, system: System, name: str | None = None) -> Entry:
        """Add an encounter with the sides PARTY and FOES, on an empty map."""
        return self._entries.create(system, ENCOUNTERS, name)

    def plan(self, id: str) -> Plan:
        """Return a copy of the plan, with each row's name up to date."""
        plan = msgspec.json.decode(self._entries.row(id, ENCOUNTERS).fields, type=Plan)
        names = {each: self.stem(each) for each in {row.creature for row in plan.rows}}
        for row in plan.rows:
            if not row.renamed:
                row.name = numbered(names[row.creature], row.number)
        return plan

    def stem(self, creature: str) -> str:
        """Return what a creature's rows are called, before their numbers."""
        return self._entries.stored(creature).name if creature else PLACE_NAME

    def system(self, id: str) -> System:
        return system_named(self._entries.row(id, ENCOUNTERS).system)

    @contextmanager
    def editing(self, id: str, label: str, merge: Hashable = None) -> Iterator[Plan]:
        """Change the plan in a `with` block, as one undo. The caller checks its own values."""
        plan = self.plan(id)
        before = as_values(plan)
        yield plan
        plan.drop_stale_ids()
        if any(before[part] != changed for part, changed in as_values(plan).items() if part in _ARRANGED):
            self._arrange(id, plan)
        grid = self.system(id).catalog.grid or SQUARES
        for row in plan.rows:
            row.facing = grid.nearest_facing(row.facing)
        if (after := as_values(plan)) != before:
            entry = replace(self._entries.stored(id), values=after)
            self._library.journal.put(label, [entry], None if merge is None else (id, merge))

    def sizes(self, id: str) -> Callable[[Row], int]:
        """Return a function that gives how many squares a side a row fills on its own feet."""
        catalog, values = self.system(id).catalog, cache(lambda creature: self._entries.get(creature).values)
        return lambda row: catalog.size_of((values(row.creature) if row.creature else {}) | row.stats)

    def _arrange(self, id: str, plan: Plan, near: Near | None = None) -> None:
        if plan.board and (grid := self.system(id).catalog.grid):
            with pausing_with(partial(self._library.journal.report, "Finding room")):
                Placing(plan.board, plan.sides, plan.rows, self.sizes(id)).arrange(grid, near)

    def set_read_aloud(self, id: str, text: str) -> None:
        with self.editing(id, "Change read-aloud text", "read aloud") as plan:
            plan.read_aloud = checked_text(text, "read_aloud")

    def update_treasure(self, id: str, changes: Values) -> None:
        """Set some of `treasure_fields`, with references as ids."""
        system = self.system(id)
        with self.editing(id, "Change the treasure", ("treasure", *changes)) as plan:
            treasure = plan.treasure | self._entries.checked(system, treasure_fields(system), changes)
            plan.treasure = {slot: held for slot, held in treasure.items() if held}

    def set_coin(self, id: str, coin: int) -> None:
        with self.editing(id, "Change the treasure", "coin") as plan:
            plan.coin = COIN.clean(coin)

    def update_scene(self, id: str, changes: Values) -> None:
        system = self.system(id)
        with self.editing(id, "Change the scene", ("scene", *changes)) as plan:
            plan.scene |= self._entries.checked(system, fields_of(system.catalog.scene), changes)

    # House rules

    def set_house_rules(self, id: str, choice: str | None) -> None:
        """Choose the house rules: a set's id, BOOK, or None for the library's default."""
        if choice and self._entries.stored(choice, HOUSE_RULES).game is not self.system(id):
            raise TiltyardError("those house rules belong to another game")
        with self.editing(id, "Choose house rules") as plan:
            plan.house_rules = choice

    def update_options(self, id: str, changes: Values) -> None:
        """Override house rules for this encounter alone."""
        system = self.system(id)
        with self.editing(id, "Change options", ("options", *changes)) as plan:
            plan.options |= self._entries.checked(system, system.catalog.kind(HOUSE_RULES).fields, changes)

    def reset_options(self, id: str, fields: Iterable[str] | None = None) -> None:
        with self.editing(id, "Reset options") as plan:
            plan.options = without(plan.options, fields)

    def rules(self, id: str) -> Values:
        """Return the house rules that a fight would begin with."""
        plan = self.plan(id)
        return self._library.house_rules.values(self.system(id), plan.house_rules, plan.options)

    # Sides

    def add_side(self, id: str, name: str | None = None) -> Faction:
        """Add a side, which is hostile to all the others until `set_stance` says otherwise."""
        with self.editing(id, "Add a side") as plan:
            if len(plan.sides) >= MOST_SIDES:
                raise TiltyardError(f"an encounter holds {MOST_SIDES} sides at most")
            spare = (f"Side {n}" for n in range(len(plan.sides) + 1, 3 * MOST_SIDES))
            taken = {fold(side.name) for side in plan.sides}
            name = _side_name(plan, next(each for each in spare if fold(each) not in taken) if name is None else name)
            slug = "-".join(fold(name).split())
            plain = slug.replace("-", "").isalpha() and all(side.id != slug for side in plan.sides)
            plan.sides.append(Faction(slug if plain else plan.new_id("s"), name))
        return plan.sides[-1]

    def rename_side(self, id: str, side: str, name: str) -> None:
        with self.editing(id, "Rename a side", ("side name", side)) as plan:
            plan.side(side).name = _side_name(plan, name, side)

    def update_side(self, id: str, side: str, changes: Values) -> None:
        """Set some values of `Side.status_fields`."""
        system = self.system(id)
        with self.editing(id, "Change a side", ("side", side, *changes)) as plan:
            plan.side(side).values |= self._entries.checked(system, system.combat.side.status_fields(), changes)

    def set_leader(self, id: str, side: str, row: str | None) -> None:
        with self.editing(id, "Change leader") as plan:
            if row and plan.row(row).side != side:
                raise TiltyardError(f"{plan.row(row).name} cannot lead {plan.side(side).name} from another side")
            plan.side(side).leader = row or ""

    def set_stance(self, id: str, side: str, other: str, stance: str) -> None:
        """Set how two sides stand toward each other: a key of STANCES. Read it with `Plan.stance`."""
        if stance not in STANCES:
            raise FieldError(unknown("stance", stance, STANCES))
        if side == other:
            raise TiltyardError("a side has no stance toward itself")
        with self.editing(id, "Change stance") as plan:
            plan.side(side).stances[other] = plan.side(other).stances[side] = stance

    def remove_side(self, id: str, side: str, move_to: str | None = None) -> None:
        """Remove a side. Its rows go with it, unless they `move_to` another."""
        with self.editing(id, "Remove a side") as plan:
            plan.sides.remove(plan.side(side))
            if not plan.sides:
                raise TiltyardError("an encounter needs at least one side")
            for row in plan.rows:
                if move_to and row.side == side:
                    row.side = plan.side(move_to).id
            plan.rows = [row for row in plan.rows if row.side != side]
            for other in plan.sides:
                other.stances.pop(side, None)

    # The map

    def set_map(self, id: str, bounds: Bounds | None) -> None:
        """Add, resize or, with None, remove the map. Everyone is given a square on it; what lies beyond is lost."""
        if bounds and not self.system(id).catalog.grid:
            raise TiltyardError(f"{self.system(id).name} is played without a map")
        with self.editing(id, "Change the map" if bounds else "Remove the map") as plan:
            if bounds is None:
                if plan.board:
                    plan.zones = [zone | {"caught": _standing_in(plan, zone)} for zone in plan.zones]
                plan.board = None
                plan.rows = [replace(row, at=None) for row in plan.rows]
                return
            MAP_WIDTH.clean(bounds.width)
            MAP_HEIGHT.clean(bounds.height)
            old = plan.board or Board(floor=NEW_FLOOR)
            plan.board = with_walls(replace(old.only_where(bounds.holds), bounds=bounds), old.walls + old.doors)
            plan.board.lights = tuple(each for each in old.lights if bounds.holds(each.square))

    def resize(self, id: str, width: int, height: int) -> None:
        """Grow or shrink the map at its right and bottom, or add one."""
        board = self.plan(id).board
        with self._library.edit("Resize the map", (id, "size")):
            self.set_map(id, replace((board and board.bounds) or Bounds(), width=width, height=height))

    def set_fogged(self, id: str, fogged: bool, by_sight: bool = False) -> None:
        """Set whether the encounter's fights begin under fog, and whether that follows what the players see."""
        with self.editing(id, "Change the fog") as plan:
            board_of(plan).fogged = fogged
            board_of(plan).fog_by_sight = fogged and by_sight

    def set_light(self, id: str, square: Square, radius: int) -> None:
        """Put a light of so many feet on a square, in place of any there. A radius of 0 removes it."""
        light = build(SetLight, {"at": square, "radius": radius})
        with self.editing(id, "Place a light" if radius else "Remove a light") as plan:
            plan.board = light.lit(board_of(plan))

    def paint(self, id: str, terrain: str | None, squares: Iterable[Square], stroke: Hashable = None) -> None:
        """Lay a key of TERRAINS, or erase with None. Nobody is walled in. Calls with one `stroke` are one undo."""
        if terrain is not None and terrain not in TERRAINS:
            raise FieldError(unknown("terrain", terrain, TERRAINS))
        label = f"Paint {TERRAINS[terrain].label}" if terrain else "Erase terrain"
        with self.editing(id, label, None if stroke is None else ("stroke", stroke)) as plan:
            spared = self._occupied(id, plan) if terrain == OBSTRUCTED else set()
            board_of(plan).paint(terrain, [square for square in squares if square not in spared])

    def paint_scenery(self, id: str, kind: str | None, squares: Iterable[Square]) -> None:
        """Lay a key of SCENERY with its usual terrain, or erase with None."""
        if kind is not None and kind not in SCENERY:
            raise FieldError(unknown("scenery", kind, SCENERY))
        with self.editing(id, f"Paint {SCENERY[kind].label}" if kind else "Erase scenery") as plan:
            paint_scenery(
                board_of(plan), kind, squares, self._occupied(id, plan), self.system(id).catalog.maps.terrains
            )

    def set_floor(self, id: str, floor: str) -> None:
        """Set how the map looks wherever no other floor is painted."""
        if floor not in PLAIN_FLOORS:
            raise FieldError(unknown("floor", floor, PLAIN_FLOORS))
        with self.editing(id, "Change the map's floor") as plan:
            board_of(plan).floor = floor

    def paint_height(self, id: str, feet: int, squares: Iterable[Square]) -> None:
        with self.editing(id, "Paint a height") as plan:
            board_of(plan).paint_height(HEIGHT.clean(feet), squares)

    def _occupied(self, id: str, plan: Plan) -> set[Square]:
        size_of = self.sizes(id)
        return {square for row in plan.rows if row.at for square in squares_filled(row.at, size_of(row))}


def treasure_fields(system: System) -> list[Field]:
    """Return the slots of a loadout, each of which starts empty."""
    slots = system.combat.gear.slots(system.catalog.loadout)
    return [replace(slot, help="", default=() if isinstance(slot, Many) else slot.default) for slot in slots]


def board_of(plan: Plan) -> Board:
    if plan.board is None:
        raise TiltyardError("this encounter has no map")
    return plan.board


def without(values: Values, fields: Iterable[str] | None) -> Values:
    """Return the values without these fields. None takes out every one."""
    dropped = set(values if fields is None else fields)
    return {name: value for name, value in values.items() if name not in dropped}


def _standing_in(plan: Plan, zone: Values) -> list[str]:
    return [row.id for row in plan.rows if row.at and list(row.at) in zone["squares"]]


def _side_name(plan: Plan, name: str, besides: str = "") -> str:
    name = checked_name(name)
    if any(fold(side.name) == fold(name) and side.id != besides for side in plan.sides):
        raise FieldError(f"there is already a side called “{name}”", ("name",))
    return name
