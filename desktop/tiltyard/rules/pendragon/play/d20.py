"""Rolling a d20 at or under a value, alone or against another."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.dice import Dice
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.engine.terms import Terms
from tiltyard.rules.core.schema.fields import field_of, plain
from tiltyard.rules.pendragon.catalog.stats import ORDINARY, Creature
from tiltyard.rules.pendragon.play.state import Battle, Knight

D20 = Dice(1, 20)
TOP = 20
FUMBLE, FAILURE, SUCCESS, CRITICAL = range(4)
_NOT_D20 = ("damage", "protection", "shield", "fall")


class Result(NamedTuple):
    grade: int
    score: int = 0  # what it counts for in a lead: 20 for a critical, 0 for a failure

    @property
    def succeeded(self) -> bool:
        return self.grade >= SUCCESS

    def __str__(self) -> str:
        return ("a fumble", "a failure", str(self.score), "a critical")[self.grade]


def result_of(die: int, value: int, spread: int = 0) -> Result:
    """Return the result of a d20 against a value. `spread` widens the critical to either side of the value."""
    if value > TOP:
        die, value = min(TOP, die + value - TOP), TOP
    if abs(die - value) <= spread:
        return Result(CRITICAL, TOP)
    if die < value:
        return Result(SUCCESS, die)
    return Result(FUMBLE if die >= TOP + min(value, 0) else FAILURE)


@dataclass(slots=True)
class Attempt:
    """One d20 roll, with the value that it is made against."""

    knight: Knight
    value: Sum
    roll: Roll
    spread: int = 0

    @property
    def result(self) -> Result:
        return result_of(self.roll.dice, self.value.total, self.spread)

    @property
    def sums(self) -> tuple[Roll, Sum]:
        return self.roll, self.value


def attempt(battle: Battle, knight: Knight, ask: str, terms: Terms, foe: Knight | None = None) -> Attempt:
    """Return a d20 roll against these terms, with modifiers added. The first term names what is rolled."""
    add_modifiers(battle, knight, ask, terms, foe)
    roll = Roll(knight.id, ask, foe.id if foe else "", {}, D20)
    return Attempt(knight, Sum(f"{knight.name} needs", terms), roll)


def stat_attempt(battle: Battle, knight: Knight, ask: str, foe: Knight | None = None) -> Attempt:
    """Return a roll against the number of the stat block that `ask` names."""
    field = field_of(Creature, "strength" if ask == "str" else ask)
    return attempt(battle, knight, ask, {field.label: getattr(knight.stats, field.name)}, foe)


def opposed_attempts(battle: Battle, one: Knight, other: Knight, ask: str) -> list[Attempt]:
    return [stat_attempt(battle, one, ask, other), stat_attempt(battle, other, ask, one)]


def add_modifiers(
    battle: Battle, knight: Knight, on: str, terms: Terms, foe: Knight | None, alone: bool = False
) -> Terms:
    """Add the knight's traits and modifiers to a sum's terms, and return them. `alone` omits those to every roll."""
    return modifiers.add(knight, on, not alone and on not in _NOT_D20, foe, terms, partial(_holds, battle, knight, foe))


def roll_attempts(table: Table, title: str, attempts: list[Attempt]) -> list[Attempt]:
    """Ask for the attempts' dice on one sheet, and return the attempts."""
    rolling = set()
    for each in attempts:
        if each.knight.id in rolling:
            modifiers.withhold(each.value.terms)
        rolling.add(each.knight.id)
        each.roll.goal = goal(each.value, each.spread)
    table.roll(title, [each.roll for each in attempts])
    for each in attempts:
        modifiers.spend(each.knight, each.value.terms)
    return attempts


def goal(against: Sum, spread: int = 0) -> str:
    """Say what a d20 must do against a value."""
    value = against.total
    goal = f"{next(iter(against.terms))} {plain(value)}"
    if value > TOP:
        return f"{goal}: the die gains {value - TOP}"
    if spread and value > 1:
        return f"{goal}: critical on {value - 1}–{min(TOP, value + 1)}"
    return f"{goal} or less" if value > 0 else f"{goal}: cannot succeed"


def _holds(battle: Battle, knight: Knight, foe: Knight | None, circumstance: str) -> bool:
    return {
        "mounted": bool(knight.mount),
        "afoot": not knight.mount,
        "charging": knight.turn.do == "charge",
        "wounded": knight.health * 2 <= knight.stats.hit_points,
        "first-round": battle.round == 1,
        "foe-mounted": bool(foe and foe.mount),
        "foe-prone": bool(foe and foe.prone),
        "foe-notable": bool(foe and foe.stats.renown != ORDINARY),
    }[circumstance]
