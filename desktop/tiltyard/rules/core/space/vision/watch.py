"""Keeping watch: what a side that knows only what it sees has noticed, and where its members go for it."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from tiltyard.rules.core.engine.guards import Patroller, WatchingSide
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.space.map_space import MapSpace
from tiltyard.rules.core.space.pathfinding.free_movement import way_to
from tiltyard.rules.core.space.space import Space
from tiltyard.rules.core.space.squares import Square, by_eye
from tiltyard.rules.core.space.vision.sight import sees

P = TypeVar("P", bound=Patroller)

_SEARCHED_TO = 3  # steps from a square, within which someone who sees it knows that it is empty


def keep_watch(space: Space[P], table: Table) -> None:
    """Bring each watching side's knowledge and patrols up to date. A game calls it after anyone has moved."""
    if not isinstance(space, MapSpace):
        return
    for side in space.watching:
        lookouts = _lookouts(space, side)
        for who, square in list(side.last_seen.items()):
            if _is_cold(space, lookouts, who, square):
                del side.last_seen[who]
        for foe in space.enemies(lookouts[0]) if lookouts else ():
            is_news = not foe.hidden and side.last_seen.get(foe.id) != foe.at
            if is_news and (lookout := noticer(space, lookouts, foe)):
                _note_sighting(space, table, lookout, foe, foe.square)
    for each in space.patrollers:
        if (stop := each.next_stop) and each.standing and _is_as_near_as_can_be(space, each, stop):
            each.stops_made += 1


def watch_passing(space: Space[P], table: Table, mover: P, path: Sequence[Square]) -> None:
    """Let each watching side notice an enemy who is about to cross its view."""
    for side in space.watching if not mover.hidden else ():
        lookouts = [each for each in _lookouts(space, side) if space.is_hostile(each, mover)]
        sightings = ((each, at) for at in reversed(path) for each in lookouts if sees(space, each, at))
        if sighting := next(sightings, None):
            _note_sighting(space, table, sighting[0], mover, sighting[1])


def noticer(space: Space[P], lookouts: Sequence[P], foe: P) -> P | None:
    """Return the first of the lookouts who sees a foe, or is right beside them."""
    return next((each for each in lookouts if each in space.beside(foe) or sees(space, each, foe)), None)


def known_enemies(space: Space[P], combatant: P, foes: list[P]) -> list[P]:
    """Return those of the foes whose place a combatant's side knows."""
    side = space.fight.sides[combatant.side]
    return [foe for foe in foes if side.last_seen.get(foe.id) == foe.at] if side in space.watching else foes


def place_to_search(space: Space[P], combatant: P) -> tuple[Square, str] | None:
    """Return where someone who has no enemy to fight goes next, and why. None if they stay where they are.

    A side that knows everything goes looking for those whom it cannot see, but not for a hidden ambush.
    """
    sides = space.fight.sides
    if not space.mapped:
        return None
    if (side := sides[combatant.side]) in space.watching:
        standing = {foe.id for foe in space.enemies(combatant)}
        leads, why = [at for who, at in side.last_seen.items() if who in standing], "to where an enemy was last seen"
    else:
        foes = (foe for foe in space.enemies(combatant) if not foe.hidden or sides[foe.side].by_sight)
        leads, why = [foe.square for foe in foes], "to find the enemy"
    if leads and not combatant.guarding:
        return min(leads, key=partial(by_eye, combatant.square)), why
    if combatant.next_stop and side in space.watching:
        return combatant.next_stop, "on patrol"
    return (combatant.post, "back to their post") if combatant.post not in (None, combatant.at) else None


def _lookouts(space: Space[P], side: WatchingSide) -> list[P]:
    return [each for each in space.fight.in_order() if each.side == side.id and each.is_watchful]


def _note_sighting(space: Space[P], table: Table, lookout: P, foe: P, at: Square) -> None:
    side = space.fight.sides[lookout.side]
    side.last_seen[foe.id] = at
    if not side.alerted_in:
        side.alerted_in = space.fight.round
        table.tell("alarm-seen", lookout, foe)


def _is_cold(space: MapSpace[P], lookouts: list[P], who: str, square: Square) -> bool:
    """Return whether the place where an enemy was last seen is no longer worth going to."""
    foe = space.fight.combatants.get(who)
    if not (foe and foe.standing and lookouts and space.is_hostile(lookouts[0], foe)):
        return True
    near = (each for each in lookouts if space.distance(each, square) <= _SEARCHED_TO * space.step)
    return any(space.can_touch(each, square) or sees(space, each, square) for each in near)


def _is_as_near_as_can_be(space: MapSpace[P], mover: P, stop: Square) -> bool:
    if stop in space.squares_of(mover) or not space.fight.map.holds(stop):
        return True
    return not any(map(space.walk(mover, shuns=space.hazards_known_to(mover)).can_stop, way_to(space, mover, stop)))
