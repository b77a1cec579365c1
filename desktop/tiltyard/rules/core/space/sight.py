"""Who sees what. The rules, the tactics and the fog all ask `hindrance`. These rules are Tiltyard's own."""

from collections.abc import Iterable
from itertools import product

from tiltyard.rules.core.engine.fight import C
from tiltyard.rules.core.space.aimed_area import with_zones
from tiltyard.rules.core.space.board import LIT
from tiltyard.rules.core.space.map_space import MapSpace
from tiltyard.rules.core.space.space import Space
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.walls import BLOCKED

BLINDNESS, DARKNESS, SMOKE, WALLS = "blindness", "darkness", "smoke", "walls"  # the last includes higher ground


def hindrance(space: Space[C], viewer: C, thing: C | Square) -> str:
    """Return the first thing that keeps a viewer from seeing someone or a square, or "" if they see it."""
    if viewer.is_blind:
        return BLINDNESS
    if space.fight.is_dark and is_in_shadow(space, viewer, thing):
        return DARKNESS
    if space.fight.zones and space.is_veiled(viewer, thing):
        return SMOKE
    return WALLS if space.line_of_fire(viewer, thing) == BLOCKED else ""


def sees(space: Space[C], viewer: C, thing: C | Square) -> bool:
    return not hindrance(space, viewer, thing)


def is_in_shadow(space: Space[C], viewer: C, thing: C | Square) -> bool:
    """Return whether a viewer needs light, and none falls on someone or a square."""
    if viewer.sees_in_dark or LIT in space.terrain_at(thing):
        return False
    return not any(space.shines_on(*light, thing) for light in lights(space, space.fight.in_order()))


def lights(space: Space[C], bearers: Iterable[C]) -> list[tuple[C | Square, int]]:
    """Return the source and radius of each light on the map, and of each that one of `bearers` carries."""
    found: list[tuple[C | Square, int]] = [
        (each, each.light) for each in bearers if each.light and each.fate != "escaped"
    ]
    return found + [(light.square, light.radius) for light in (space.fight.map.lights if space.mapped else ())]


def lit_squares(space: MapSpace[C], bearers: Iterable[C]) -> frozenset[Square]:
    """Return the squares that are lit, leaving out the lights of any who are not among `bearers`."""
    lit = set(with_zones(space.fight.map, space.fight.zones).terrain.get(LIT, ()))
    for source, radius in lights(space, bearers):
        (x, y), reach = space.squares_of(source)[0], space.cells_in(radius) + len(space.squares_of(source))
        near = product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1))
        lit.update([at for at in near if at not in lit and space.shines_on(source, radius, at)])
    return frozenset(lit)
