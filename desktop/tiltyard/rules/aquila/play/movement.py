"""Walking and turning, the free blows that a step invites, and flight."""

from collections.abc import Callable

from tiltyard.rules.aquila.catalog.anatomy import REAR
from tiltyard.rules.aquila.play import measure, strikes
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.state import ROUTED, Battle, Fighter
from tiltyard.rules.aquila.play.ways import Path, Ways
from tiltyard.rules.core.display.log import join_names
from tiltyard.rules.core.engine.questions import Destination
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.space import hexes
from tiltyard.rules.core.space.board import Bounds
from tiltyard.rules.core.space.grid import HEXES
from tiltyard.rules.core.space.squares import Square

_FAR = ("a hex", *(f"{n} hexes" for n in ("two", "three", "four", "five", "six", "seven", "eight")), "a long way")
_OPEN_FIELD = Bounds(-20, -20, 41, 41)  # where the edges are, on a map that has none


def last_facing(fighter: Fighter, path: Path) -> str:
    return HEXES.facing_after(fighter.square, fighter.facing, path)


def cost(battle: Battle, fighter: Fighter, action: Action) -> int:
    turns = bool(action.face) and hexes.nearest_facing(action.face) != last_facing(fighter, action.path)
    return sum(Ways(battle, fighter).costs(action.path)) + turns


def problem(battle: Battle, fighter: Fighter, action: Action) -> str:
    if action.path and fighter.prone:
        return f"{fighter.name} is on the ground, and cannot walk"
    costs = Ways(battle, fighter).costs(action.path)
    return "" if all(costs) else f"{fighter.name} cannot step to {list(action.path[costs.index(0)])}"


def crossed(battle: Battle, fighter: Fighter, here: Square, there: Square) -> tuple[list[Fighter], list[Fighter]]:
    """The foes with a free blow whose measure a step leaves, and those whose measure it enters."""
    left, entered = [], []
    for foe in battle.foes(fighter):
        after = hexes.distance(foe.square, there)
        if foe.free_blow and after <= 5 and foe.nerve != ROUTED:
            before = battle.apart(foe, fighter) if here == fighter.at else hexes.distance(foe.square, here)
            reach = measure.measure_of(foe)
            was_in = before == reach and measure.is_open(battle, foe.square, here)
            is_in = after == reach and measure.is_open(battle, foe.square, there)
            if (was_in and not is_in) or before < reach < after:
                left.append(foe)
            elif is_in and not was_in:
                entered.append(foe)
    return left, entered


def invited(battle: Battle, fighter: Fighter, path: Path) -> list[Fighter]:
    steps = zip((fighter.square, *path), path, strict=False)
    return list(dict.fromkeys(foe for step in steps for foes in crossed(battle, fighter, *step) for foe in foes))


def destinations(battle: Battle, fighter: Fighter, points: int) -> dict[Square, Destination[Action]]:
    """Nobody turns on arriving: that would cost a point, and a strike turns for nothing."""
    found, reach = {}, max(1, measure.measure_of(fighter))
    for path, spent in Ways(battle, fighter).within(0 if fighter.prone else points):
        end = path[-1] if path else fighter.square
        near = [
            f
            for f in battle.foes(fighter)
            if hexes.distance(end, f.square) <= reach and measure.is_open(battle, end, f.square)
        ]
        behind = tuple(foe.id for foe in near if measure.side_struck(foe, end) == REAR)
        names = [foe.name for foe in invited(battle, fighter, path)]
        warning = f"Invites a free blow from {join_names(names)}" if names else ""
        found[end] = Destination(
            Action("move", path=path), spent, tuple(foe.id for foe in near), behind, warning, "Reaches"
        )
    return found


def begin(battle: Battle, table: Table, fighter: Fighter, action: Action) -> None:
    battle.route = list(action.path)
    if action.path:
        kind, count = "flees" if fighter.nerve == ROUTED else "moves", len(action.path)
        table.tell(kind, fighter, far=_FAR[min(count, len(_FAR)) - 1])
    else:
        table.tell("turns", fighter)
    battle.then(walk, fighter.id, action.face, 0)


def walk(battle: Battle, table: Table, who: str, face: str, braved: int) -> None:
    """On until a step invites a blow. `braved`: the blows for leaving this hex have been struck."""
    if not battle.able(who):
        return
    fighter = battle.combatants[who]
    ways = Ways(battle, fighter)
    while battle.route:
        here, there = fighter.square, battle.route[0]
        if fighter.prone or hexes.distance(here, there) != 1 or not ways.cost(here, there):
            battle.route = []
            return
        left, entered = crossed(battle, fighter, here, there)
        if left and not braved:
            battle.then(walk, who, face, 1)
            strikes.invite(battle, left, fighter, "who is leaving the measure")
            return
        _step(battle, table, fighter, ways)
        braved = 0
        if entered:
            battle.then(walk, who, face, 0)
            strikes.invite(battle, entered, fighter, "who steps into the measure")
            return
    fighter.facing = hexes.nearest_facing(face or fighter.facing)


def _step(battle: Battle, table: Table, fighter: Fighter, ways: Ways) -> None:
    here, there = fighter.square, battle.route.pop(0)
    for door in ways.doors(here, there):
        battle.board = battle.map.with_door(door, True)
        table.tell("opens-door", fighter)
    measure.let_go(battle, fighter)
    fighter.at, fighter.facing = there, hexes.facing_toward(here, there)
    if fighter.nerve == ROUTED:
        fighter.pressed |= measure.is_threatened(battle, fighter)


def from_edge(battle: Battle, edge: str) -> Callable[[Square], int]:
    """How many hexes lie between one and an edge of the field."""
    field = battle.map.bounds or _OPEN_FIELD
    axis, first, size = (0, field.left, field.width) if edge in "we" else (1, field.top, field.height)
    if edge in "wn":
        return lambda at: max(0, at[axis] - first)
    return lambda at: max(0, first + size - 1 - at[axis])


def flight(battle: Battle, fighter: Fighter) -> Path:
    """As far toward their own edge as their points go."""
    ways = Ways(battle, fighter)
    return ways.affordable(ways.toward(from_edge(battle, battle.sides[fighter.side].edge)), fighter.points)
