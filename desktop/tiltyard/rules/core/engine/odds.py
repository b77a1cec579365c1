"""Exact chances: of dice, and of a whole duel."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product

from tiltyard.rules.core.engine.dice import Dice


@dataclass(frozen=True)
class Duel:
    """How two combatants fare if they fight until one falls."""

    wins: dict[str, float]  # by combatant. Exactly 0 or 1 only when it is certain
    undecided: float  # the chance that neither ever falls
    rounds: float  # the mean, over the duels that end
    terms: str  # what was assumed


@cache
def ways(dice: Dice) -> dict[int, int]:
    """Return in how many ways each sum comes up."""
    return dict(Counter(map(sum, product(range(1, dice.sides + 1), repeat=dice.count))))


@cache
def margins(dice: Dice) -> dict[int, int]:
    """Return in how many ways one throw exceeds another by each amount."""
    found: Counter[int] = Counter()
    for (one, ones), (other, others) in product(ways(dice).items(), repeat=2):
        found[one - other] += ones * others
    return dict(found)


def percent(chance: float, exact: bool = True) -> str:
    """Write a chance as a percentage. Only one that is `exact` and certain reads 0% or 100%."""
    if exact and chance in (0, 1):
        return f"{chance:.0%}"
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"


def contest(wins: int, ties: int, losses: int, neither: int = 0) -> str:
    """Write the chances of an opposed roll, given the number of ways in which each result comes about."""
    win, tie, loss = (percent(each / (wins + ties + losses + neither)) for each in (wins, ties, losses))
    return f"Wins {win}, ties {tie}, loses {loss}"


def precisely(chance: float) -> str:
    """Write an exact chance to one part in a million."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.0001%" if chance < 1e-6 else ">99.9999%" if chance > 1 - 1e-6 else f"{chance:.4%}"
