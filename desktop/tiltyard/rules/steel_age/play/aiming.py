"""Whom a spell or an item reaches, and what it does when it lands. These rules are Tiltyard's own."""

from tiltyard.rules.core.engine.questions import Coverage
from tiltyard.rules.core.engine.results import queue_results
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.engine.zones import MOST_ZONES, add_zone
from tiltyard.rules.core.schema.results import BURST
from tiltyard.rules.core.space.aimed_area import AimedArea
from tiltyard.rules.core.space.map_space import MapSpace
from tiltyard.rules.core.space.squares import FEET, Square
from tiltyard.rules.core.space.walls import BLOCKED
from tiltyard.rules.steel_age.catalog.gear import Item, Spell
from tiltyard.rules.steel_age.catalog.results import Zone
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.ranged import band_limit
from tiltyard.rules.steel_age.play.state import Battle, Fighter


def reach(battle: Battle, thing: Spell | Item) -> float:
    """Return how far off it can land, in feet. With no range, an item needs touch and a spell only a line of fire."""
    if thing.range:
        return band_limit(battle.rules, thing.range)
    return FEET if isinstance(thing, Item) else float("inf")


def aim_problem(battle: Battle, user: Fighter, thing: Spell | Item, action: Action) -> str:
    """Return why it cannot be used on the action's target or square, or "" if it can."""
    space = battle.space
    for who in filter(None, (action.target, *action.caught)):
        if who not in battle.combatants or battle.combatants[who].fate == "escaped":
            return f"“{battle.name_of(who)}” is not here"
    if thing.area and thing.zone_rounds and len(battle.zones) >= MOST_ZONES:
        return f"a fight holds {MOST_ZONES} zones at most"
    if action.at and not thing.area:
        return f"the {thing.name} has no area, so it takes a target and not a square"
    if not isinstance(space, MapSpace):
        return "this fight has no map, so say who is caught" if action.at else ""
    if action.caught:
        return "on a map, the squares decide who is caught"
    at = _square(battle, action)
    if at is None or (thing.area and thing.area.shape != BURST):
        return ""
    place = list(at) if action.at else battle.name_of(action.target)
    if not battle.map.holds(at):
        return f"{place} is not on the map"
    if (feet := space.distance(user, at)) > (limit := reach(battle, thing)):
        return f"{place} is {feet}′ away, and {user.name}'s {thing.name} reaches {limit}′"
    is_open = space.line_of_fire(user, at) != BLOCKED if limit > FEET else space.can_touch(user, at)
    return "" if is_open else f"a wall or a closed door stands between {user.name} and {place}"


def caught(battle: Battle, user: Fighter, thing: Spell | Item, action: Action) -> list[Fighter]:
    """Return whom it lands on: all who are in its area, or else its target, or else its user."""
    if aimed := _aimed(battle, user, thing, action):
        return aimed.caught()
    named = {*action.caught, action.target} if thing.area else {action.target or user.id}
    return [each for each in battle.in_order() if each.id in named]


def coverage(battle: Battle, user: Fighter, thing: Spell | Item, action: Action) -> Coverage | None:
    if thing.area is None:
        return None
    aimed = _aimed(battle, user, thing, action)
    return Coverage(aimed.squares() if aimed else (), tuple(each.id for each in caught(battle, user, thing, action)))


def land(battle: Battle, table: Table, user: Fighter, thing: Spell | Item, action: Action) -> None:
    """Give its results to all whom it lands on, or else leave its zone."""
    area, covered = thing.area, caught(battle, user, thing, action)
    if any(battle.space.is_hostile(user, each) for each in covered):
        user.hidden = False
    if area and thing.zone_rounds:
        squares = aimed.squares() if (aimed := _aimed(battle, user, thing, action)) else ()
        if squares or not aimed:
            zone = Zone(
                thing.name, thing.results, thing.zone_rounds, area.difficult, area.lit, area.blocks_sight,
                squares=squares, caught=() if aimed else tuple(each.id for each in covered), source=user.id,
            )  # fmt: skip
            table.tell("zone-appears", zone=add_zone(battle, zone).name)
        return
    if area:
        table.tell("zone-catches" if covered else "catches-nobody", zone=thing.name, names=covered)
    if any(result.push for result in thing.results):  # the farthest go first, and so make room
        covered.sort(key=lambda each: -battle.space.distance(user, each))
    queue_results(battle, thing.name, user.id, thing.results, [each.id for each in covered])


def _square(battle: Battle, action: Action) -> Square | None:
    return action.at or (battle.combatants[action.target].at if action.target in battle.combatants else None)


def _aimed(battle: Battle, user: Fighter, thing: Spell | Item, action: Action) -> AimedArea | None:
    space = battle.space
    return space.aim(thing.area, user, _square(battle, action)) if thing.area and isinstance(space, MapSpace) else None
