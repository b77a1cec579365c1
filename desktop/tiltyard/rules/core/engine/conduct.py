"""What the GM can tell any game's tactics: a temperament, and a place to guard or someone to protect.

These are Tiltyard's own. A game that heeds them declares `temperament` on its creature and its side, declares
`guarding` and `protects` on its combatant, and lists the edit `Duty`. One that has no map leaves out `guarding`, and
lists `Protect`.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from tiltyard.rules.core.engine.fight import AnyFight, C, Combatant, Fight
from tiltyard.rules.core.engine.lineup import ALLIED
from tiltyard.rules.core.schema.fields import Among, Flag, declare
from tiltyard.rules.core.schema.temperaments import COWARDLY, DRILLED, MINDLESS, RECKLESS

A = TypeVar("A")

ORDERS = "Orders"  # the group of their fields
HEEDLESS = (MINDLESS, RECKLESS)
_BADLY_HURT, _COWARD_HURT = 1 / 3, 2 / 3  # of their health left
_OUTMATCHED = 2  # times their side's strength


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


def friends_of(fight: Fight[C, Any], combatant: C) -> list[C]:
    """Return everyone else of their side and its allies who has not left the fight, fallen or not."""
    allies = fight.sides_that_are(ALLIED, combatant.side)
    return [each for each in fight.in_order() if each.side in allies and each is not combatant and not each.fate]


def would_break_off(fight: Fight[C, Any], combatant: C, health_left: float, strength: Callable[[C], float]) -> bool:
    """Return whether an NPC with this share of their health is hurt and outmatched enough to give up a mapless fight.

    The drilled stay while a friend stands, and a protector while their ward does. A coward needs only one of the two
    causes in full.
    """
    temper = temperament_of(fight, combatant)
    if combatant.player or temper in HEEDLESS or (health_left > _BADLY_HURT and temper != COWARDLY):
        return False
    friends = [each for each in friends_of(fight, combatant) if each.standing]
    if ward_of(fight, combatant) or (friends and temper == DRILLED):
        return False
    ours, theirs = sum(map(strength, (combatant, *friends))), sum(map(strength, fight.foes_of(combatant)))
    return theirs >= ours * (1 if temper == COWARDLY and health_left <= _COWARD_HURT else _OUTMATCHED)


def take_up_posts(fight: AnyFight) -> None:
    """Give each who has just been told to guard a place their own square as their post, and take it from the rest."""
    for each in (*fight.combatants.values(), *fight.reserves):
        if (post := (each.post or each.at) if each.guarding else None) != each.post:
            each.post = post
