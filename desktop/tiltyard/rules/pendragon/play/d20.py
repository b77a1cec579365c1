"""Rolling a d20 at or under a value, alone or against another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.dice import Dice
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.engine.terms import Terms
from tiltyard.rules.core.schema.fields import plain
from tiltyard.rules.pendragon.catalog.stats import ORDINARY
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


def judge(die: int, value: int, spread: int = 0) -> Result:
    """`spread` widens the critical to either side of the value."""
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
    on: str  # the sum that modifiers name
    value: Sum
    roll: Roll
    spread: int = 0

    @property
    def result(self) -> Result:
        return judge(self.roll.dice, self.value.total, self.spread)

    @property
    def sums(self) -> tuple[Roll, Sum]:
        return self.roll, self.value


def attempt(battle: Battle, knight: Knight, ask: str, terms: Terms, foe: Knight | None = None) -> Attempt:
    """The first of the terms names what is rolled."""
    add_modifiers(battle, knight, ask, terms, foe)
    roll = Roll(knight.id, ask, foe.id if foe else "", {}, D20)
    return Attempt(knight, ask, Sum(f"{knight.name} needs", terms), roll)


def add_modifiers(battle: Battle, knight: Knight, on: str, terms: Terms, foe: Knight | None) -> Terms:
    """Add the knight's traits and the GM's modifiers to the terms of a sum, and return them."""
    return modifiers.add(knight, on, on not in _NOT_D20, foe, terms, partial(_holds, battle, knight, foe))


def throw(table: Table, title: str, attempts: Sequence[Attempt]) -> None:
    """Ask for them all on one sheet."""
    rolling = set()
    for each in attempts:
        if each.knight.id in rolling:
            modifiers.withhold(each.value.terms)
        rolling.add(each.knight.id)
        each.roll.goal = _goal(each)
    table.roll(title, [each.roll for each in attempts])
    for each in attempts:
        modifiers.spend(each.knight, each.value.terms)


def _goal(made: Attempt) -> str:
    value = made.value.total
    goal = f"{next(iter(made.value.terms))} {plain(value)}"
    if value > TOP:
        return f"{goal}: the die gains {value - TOP}"
    if made.spread and value > 1:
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
