"""What the GM can tell any game's tactics: a temperament, and a place to guard or someone to protect.

These are Tiltyard's own. A game that heeds them declares `temperament` on its creature and its side, declares
`guarding` and `protects` on its combatant, and lists the edit `Duty`.
"""

from typing import Any, Generic, NamedTuple, TypeVar

from tiltyard.rules.core.engine.fight import AnyFight, C, Combatant, Fight
from tiltyard.rules.core.schema.fields import Among, Flag, declare

A = TypeVar("A")

ORDERS = "Orders"  # the group of their fields


class Advice(NamedTuple, Generic[A]):
    """What tactics would do, and why. `Choice.advice` gives the one, and `Choice.reason` the other."""

    answer: A
    why: str = ""  # a few words, such as "to hold the doorway"


def guarding_field() -> Any:
    help = "They fight whoever comes near, and do not give chase."
    return declare(Flag("Guards this place", group=ORDERS, advanced=True, help=help))


def protects_field() -> Any:
    help = "They stay by this one, and take on whoever threatens them."
    return declare(Among("Protects", "combatants", blank="Nobody", group=ORDERS, advanced=True, help=help))


def temperament_of(fight: AnyFight, combatant: Combatant) -> str:
    """Return a creature's own temperament, or else its side's. It is "" if neither has one."""
    temperament: str = combatant.stats.temperament or fight.sides[combatant.side].temperament
    return temperament


def ward_of(fight: Fight[C, Any], protector: C) -> C | None:
    """Return whom someone protects, for as long as that one is standing and no enemy."""
    ward = fight.combatants.get(protector.protects)
    return ward if ward and ward.standing and ward is not protector and ward not in fight.foes_of(protector) else None


def take_up_posts(fight: AnyFight) -> None:
    """Give each who has just been told to guard a place their own square as their post, and take it from the rest."""
    for each in (*fight.combatants.values(), *fight.reserves):
        if (post := (each.post or each.at) if each.guarding else None) != each.post:
            each.post = post
