"""Guessing how a line-up would fare from the results of others, so that a search need not play them all."""

from collections.abc import Sequence
from math import exp, log
from operator import mul

from tiltyard.services.balance.tally import Estimate

Presence = Sequence[float]  # how many there are of each kind of foe

_STEEPNESS = 4.5  # as a first guess: doubling the foes divides the party's odds by 2 to this power
_SPREAD_OF_STEEPNESS, _SPREAD_OF_KINDS, _SPREAD_OF_LEVEL = 0.3, 0.6, 1.5  # how wrong each first guess may be, in logs
_MOST_TRUST = 120  # runs; the curve is too simple for one line-up's result to count as more
_STRIDES = (0.4, 0.12, 0.04)
_MOST_STRIDES = 8
_HALVED_AFTER = 4  # rounds of absence


def share_of_fight(arrives: int | None, now: int = 0) -> float:
    """Return roughly what a reserve is worth, as a share of one who is on the field from the start."""
    return 0 if arrives is None else _HALVED_AFTER / (_HALVED_AFTER + max(0, arrives - now - 1))


class Forecast:
    """Gives each kind of foe a strength. The party's odds fall as a power of the foes' summed strength."""

    def __init__(self, first: Presence) -> None:
        """Begin by supposing that the kinds are alike, and that the `first` line-up is an even match."""
        self._level = -log(sum(first))
        self._logs = [log(_STEEPNESS), *(self._level for _ in first)]  # of the steepness, then of each strength
        self._steepness, *self._strengths = map(exp, self._logs)

    def chance(self, presence: Presence) -> float:
        """Return the party's likely chance to win."""
        return float(1 / (1 + sum(map(mul, presence, self._strengths)) ** self._steepness))

    def learn(self, results: Sequence[tuple[Presence, Estimate]]) -> None:
        """Move the strengths to those that best explain these results: all together, and then one at a time."""
        places = range(len(self._logs))
        least = self._surprise(self._logs, results)
        for stride in _STRIDES:
            for moved in (places[1:], *([place] for place in places)):
                for step in (stride, -stride):
                    for _ in range(_MOST_STRIDES):
                        logs = [value + step * (place in moved) for place, value in enumerate(self._logs)]
                        if (surprise := self._surprise(logs, results)) >= least:
                            break
                        least, self._logs = surprise, logs
        self._steepness, *self._strengths = map(exp, self._logs)

    def _surprise(self, logs: list[float], results: Sequence[tuple[Presence, Estimate]]) -> float:
        """Return the negative log of how likely these values are, given the first guesses and the results."""
        steepness, *strengths = map(exp, logs)
        level = sum(logs[1:]) / len(strengths)
        errors = [(logs[0] - log(_STEEPNESS)) / _SPREAD_OF_STEEPNESS, (level - self._level) / _SPREAD_OF_LEVEL]
        errors += [(each - level) / _SPREAD_OF_KINDS for each in logs[1:]]
        total = sum(error * error for error in errors) / 2
        for presence, wins in results:
            against = steepness * log(sum(map(mul, presence, strengths)))
            trust = wins.runs * _MOST_TRUST / (wins.runs + _MOST_TRUST)
            total += trust * (log(1 + exp(against)) - (1 - wins.value) * against)
        return total
