"""The entries of a token's menu that mount, dismount, lift and set down in one click."""

from collections.abc import Iterator
from math import dist

from tiltyard.rules.core.edits.edit import Edit
from tiltyard.rules.core.edits.riding_edits import Carry, Ride
from tiltyard.rules.core.engine.fight import AnyFight, Combatant
from tiltyard.rules.core.engine.riding import load_of, problem_carrying, problem_riding
from tiltyard.rules.core.space.squares import distance

_MOST = 3  # of each kind; the forms in the Combatant menu list everyone


def _is_beside(one: Combatant, other: Combatant) -> bool:
    if one.at is None or other.at is None:
        return True
    near = one.footprint.nearest(other.at)
    return distance(near, other.footprint.nearest(near)) <= 1


def riding_offers(fight: AnyFight, one: Combatant) -> Iterator[tuple[str, Edit]]:
    """Yield a title and an edit for each way in which someone could ride, carry or be carried, the nearest first."""
    others = sorted(fight.in_order(), key=lambda each: dist(each.at or (0, 0), one.at or (0, 0)))
    for rider in (each for each in others if each.rides and one.id in (each.id, each.rides)):
        yield "Dismount" if rider is one else f"Dismount {rider.name}", Ride(who=rider.id, mount="")
    larger = (each for each in others if each.own_size > one.own_size and not one.rides)
    for mount in [each for each in larger if not problem_riding(fight, one, each)][:_MOST]:
        yield f"Ride {mount.name}", Ride(who=one.id, mount=mount.id)
    if load := one if one.carried_by else load_of(fight, one):
        yield f"Set {load.name} down", Carry(who=load.carried_by, target="")
        return
    beside = [each for each in others if each is not one and _is_beside(one, each)]
    for fallen in [each for each in beside if not each.carried_by and not problem_carrying(fight, one, each)][:_MOST]:
        yield f"Carry {fallen.name}", Carry(who=one.id, target=fallen.id)
    for bearer in [each for each in beside if not problem_carrying(fight, each, one)][:_MOST]:
        yield f"Have {bearer.name} carry them", Carry(who=bearer.id, target=one.id)
