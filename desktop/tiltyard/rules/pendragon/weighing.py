"""What an exchange of blows is worth to a knight, by the exact odds. Tactics choose by it."""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from tiltyard.rules.pendragon.catalog.house_rules import HouseRules
from tiltyard.rules.pendragon.play.actions import STRIKES, as_armed
from tiltyard.rules.pendragon.play.blows import has_shield, weapon_dice, winning_dice
from tiltyard.rules.pendragon.play.d20 import D20, Result, result_of
from tiltyard.rules.pendragon.play.opposed_result import LOSS, TIE, WIN, opposed_result
from tiltyard.rules.pendragon.play.pairing import combat_roll
from tiltyard.rules.pendragon.play.state import Battle, Knight

_MOST_DICE = 30


class Stance(NamedTuple):
    """The numbers of one side of an exchange."""

    do: str
    value: int
    spread: int
    dice: int
    armor: int
    shield: int
    parry: int


class Prospect(NamedTuple):
    """The Hit Points that an exchange takes from each side, on average."""

    dealt: float
    taken: float


@cache
def results_of(value: int, spread: int = 0) -> tuple[Result, ...]:
    return tuple(result_of(die, value, spread) for die in D20.sums)


def opponents_of(battle: Battle, knight: Knight, foe: Knight) -> int:
    """Return how many a knight will roll against if they take on this foe."""
    return len({foe.id, *(each.id for each in battle.active() if each.target == knight.id)})


def prospect(battle: Battle, knight: Knight, foe: Knight, do: str) -> Prospect:
    """Return what an action comes to against a foe who attacks in their own usual way."""
    own, other = _stance(battle, knight, foe, do), _stance(battle, foe, knight, foe.stats.temper or "attack")
    return _exchange(battle.rules, own, other)


def _stance(battle: Battle, knight: Knight, foe: Knight, do: str) -> Stance:
    knight = as_armed(battle, knight, do)
    made, weapon = combat_roll(battle, knight, foe, do, opponents_of(battle, knight, foe)), knight.weapon_against(foe)
    shield = knight.loadout.shield.points if knight.loadout.shield and has_shield(knight) else 0
    dice = sum(weapon_dice(knight, weapon).values()) if weapon else 1
    armor = knight.armor + battle.rules.prudent_armor * (do == "prudent")
    return Stance(do, made.value.total, made.spread, dice, armor, shield, weapon.parry if weapon else 0)


@lru_cache(maxsize=4096)
def _exchange(rules: HouseRules, own: Stance, other: Stance) -> Prospect:
    dealt = taken = 0.0
    for mine, times in Counter(results_of(own.value, own.spread)).items():
        for theirs, often in Counter(results_of(other.value, other.spread)).items():
            outcome = opposed_result(own.do, mine, other.do, theirs, rules.lead, rules.reckless_critical)
            if outcome in (WIN, TIE):
                dealt += times * often * _blow(rules, own, mine, other, theirs, outcome == WIN)
            if outcome in (LOSS, TIE):
                taken += times * often * _blow(rules, other, theirs, own, mine, outcome == LOSS)
    return Prospect(dealt / D20.sides**2, taken / D20.sides**2)


def _blow(rules: HouseRules, striker: Stance, rolled: Result, victim: Stance, replied: Result, won: bool) -> float:
    if striker.do not in STRIKES:
        return 0
    dice = striker.dice + won * sum(winning_dice(rules, striker.do, rolled, replied).values())
    shield = victim.shield * ("reckless" not in (striker.do, victim.do))
    return mean_wound(dice, victim.armor + replied.succeeded * (shield or victim.parry))


@cache
def mean_wound(dice: int, protection: int) -> float:
    """Return how much of so many d6 gets past protection, on average."""
    dice = max(0, min(dice, _MOST_DICE))
    return float(sum(max(0, total - protection) * ways for total, ways in _sums(dice).items()) / 6**dice)


@cache
def _sums(dice: int) -> Counter[int]:
    ways = Counter({0: 1}) if not dice else Counter[int]()
    for total, count in _sums(dice - 1).items() if dice else ():
        ways.update(dict.fromkeys(range(total + 1, total + 7), count))
    return ways
