"""Riders and the carried. They are wherever their carrier is, and the two move as one."""

from collections.abc import Iterable
from typing import TypeVar

from tiltyard.rules.core.engine.fight import AnyFight, Combatant
from tiltyard.rules.core.engine.lineup import HOSTILE

C = TypeVar("C", bound=Combatant)


def groups_of(combatants: Iterable[C]) -> dict[C, tuple[C, ...]]:
    """Return, for each who rides, is carried or bears another, all who move together. The one on foot is first."""
    everyone = {each.id: each for each in combatants}
    groups: dict[C, list[C]] = {}
    for passenger in (each for each in everyone.values() if each.rides or each.carried_by):
        walker = passenger
        while (carrier := walker.rides or walker.carried_by) in everyone:
            walker = everyone[carrier]
        if walker is not passenger:
            groups.setdefault(walker, [walker]).append(passenger)
    return {each: tuple(group) for group in groups.values() for each in group}


def group_of(fight: AnyFight, combatant: C) -> tuple[C, ...]:
    """Return a combatant with all who move when they do, on the field or in reserve."""
    return groups_of((*fight.combatants.values(), *fight.reserves)).get(combatant, (combatant,))


def seat_passengers(fight: AnyFight) -> None:
    """Put every rider and everyone carried where their carrier is, or let them off if it is gone."""
    everyone = [*fight.combatants.values(), *fight.reserves]
    groups = groups_of(everyone)
    for each in everyone:
        walker = groups.get(each, (each,))[0]
        if walker is each:
            each.rides = each.carried_by = ""
        each.at, each.facing = walker.at, walker.facing
        each.size = (walker if each.rides else each).own_size
    fight.reset_space()


def problem_riding(fight: AnyFight, rider: Combatant, mount: Combatant) -> str:
    """Return why one cannot ride the other, wherever they are, or "" if they can."""
    others = [each for each in group_of(fight, mount) if each not in (rider, mount)]
    if rider is mount or mount.rides or mount.carried_by:
        return f"{mount.name} cannot be ridden by {rider.name}"
    if any(each.rides for each in others):
        return f"someone already rides {mount.name}"
    if any(each.rides == rider.id for each in group_of(fight, rider)):
        return f"someone is riding {rider.name}"
    if fight.stance(rider.side, mount.side) == HOSTILE:
        return f"{mount.name} is {rider.name}'s enemy"
    if rider.own_size > mount.own_size:
        return f"{mount.name} is too small for {rider.name} to ride"
    return (
        "" if rider.standing and mount.standing else f"{(mount if rider.standing else rider).name} is out of the fight"
    )


def problem_carrying(fight: AnyFight, bearer: Combatant, fallen: Combatant) -> str:
    """Return why one cannot carry the other, wherever they are, or "" if they can."""
    if fallen.standing or fallen.fate == "escaped":
        return f"{fallen.name} has not fallen"
    if not bearer.standing:
        return f"{bearer.name} is out of the fight"
    if fallen.own_size > bearer.own_size:
        return f"{fallen.name} is too large for {bearer.name} to carry"
    load = load_of(fight, bearer)
    return f"{bearer.name} already carries {load.name}" if load else ""


def load_of(fight: AnyFight, bearer: C) -> C | None:
    """Return whom someone carries."""
    return next((each for each in group_of(fight, bearer) if each.carried_by == bearer.id), None)
