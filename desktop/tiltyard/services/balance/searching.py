"""Searching among line-ups for one that the party beats with a wanted chance."""

from collections.abc import Generator
from dataclasses import replace
from math import sqrt
from typing import Protocol

from tiltyard.errors import TiltyardError
from tiltyard.services.balance.forecast import Forecast, Presence
from tiltyard.services.balance.opposition import Mix
from tiltyard.services.balance.tally import Estimate, Tally
from tiltyard.services.balance.trials import Trial
from tiltyard.services.balance.workers import Workers

_SPOT_ON = 0.02  # a line-up that has had all its runs, and is within this of the mark, ends the search
_FIRST_RUNS = 8  # for a line-up. Each further look doubles its runs
_FORECAST_RUNS = 20  # that the forecast counts as, beside a line-up's own
_BENEFIT_OF_DOUBT = 0.5  # standard errors
_MOST_RUNS = 3  # in all, as a multiple of those for one line-up
_COST_OF_ODDNESS = 0.02  # one odd foe is as bad as missing the mark by this


class Choices(Protocol):
    """The line-ups that a search may try."""

    @property
    def now(self) -> Mix:
        """The one to begin from."""

    def ladder(self) -> list[Mix]:
        """Return natural line-ups of every size."""

    def neighbors(self, mix: Mix) -> list[Mix]:
        """Return small changes to one."""

    def presence(self, mix: Mix) -> Presence: ...

    def oddness(self, mix: Mix) -> float:
        """Return about how many of its foes a natural line-up would not have."""

    def trial(self, mix: Mix) -> Trial:
        """Return it ready to simulate, or raise a TiltyardError if the field has no room for it."""


class Search:
    """Plays a few runs of the most promising line-up, learns from them, and chooses again.

    Its course depends on the seed alone, and not on the number of cores or their speed.
    """

    def __init__(self, workers: Workers, choices: Choices, wanted: float, seed: int, runs: int) -> None:
        """Prepare a search in which the line-up that is chosen gets so many `runs`."""
        self._workers, self._choices, self._wanted, self._seed, self._runs = workers, choices, wanted, seed, runs
        self.tried: dict[Mix, Tally] = {}
        self.best = choices.now
        self._trials: dict[Mix, Trial | None] = {self.best: self._quiet_trial(self.best)}
        self._wins: dict[Mix, Estimate] = {}
        self._known: dict[Mix, tuple[Presence, float]] = {}  # with its oddness
        self._forecast = Forecast(choices.presence(self.best))
        self._consider([self.best, *choices.ladder()])

    def settle(self) -> Generator[float]:
        """Set `best`, yielding the progress from 0 to 1. Call it again after `note` has shown that to be wrong."""
        spent, most, mix = 0, _MOST_RUNS * self._runs, self._choose() if self.tried else self.best
        while self._played(mix) < self._runs and spent < most:
            more = min(max(_FIRST_RUNS, self._played(mix)), self._runs - self._played(mix))
            for _ in self._play(mix, more):
                yield spent / (spent + self._runs)
            spent += more
            mix = self._choose()
        is_settled = self._played(mix) >= self._runs
        self.best = mix if is_settled else min(self.tried, key=lambda each: self._miss(each) + self._doubt(each))
        for _ in self._play(self.best, self._runs - self._played(self.best)):
            yield spent / (spent + self._runs)

    @property
    def turns(self) -> int:
        """The work done so far: one for each combatant in each round that has been played."""
        return sum(tally.played * len(self.trial(mix).members) for mix, tally in self.tried.items())

    def trial(self, mix: Mix) -> Trial:
        trial = self._trials[mix]
        assert trial is not None
        return trial

    def note(self, mix: Mix, tally: Tally) -> Estimate:
        """Learn from a line-up's whole tally, which may include runs from elsewhere. Return its chance."""
        self.tried[mix], self._wins[mix] = tally, tally.wins(self.trial(mix).party)
        self._forecast.learn([(self._known[each][0], wins) for each, wins in self._wins.items()])
        self._consider(self._choices.neighbors(mix))
        return self._wins[mix]

    def _play(self, mix: Mix, more: int) -> Generator[None]:
        if more > 0:
            runs, done = self._played(mix) + more, self.tried.get(mix)
            for tally in self._workers.simulate(self.trial(mix), runs, self._seed, done):
                self.tried[mix] = tally
                yield
            self.note(mix, self.tried[mix])

    def _consider(self, mixes: list[Mix]) -> None:
        for mix in (each for each in mixes if each not in self._known):
            self._known[mix] = self._choices.presence(mix), self._choices.oddness(mix)

    def _choose(self) -> Mix:
        """Return the line-up to play next. None has more than about twice the foes of any that has been tried."""
        most = 2 * max(sum(mix.counts) for mix in self.tried) + 1
        ranked = sorted((mix for mix in self._known if sum(mix.counts) <= most), key=self._rank)
        return next(filter(self._has_room, ranked))

    def _rank(self, mix: Mix) -> tuple[float, int, float]:
        """Put first those that may be on the mark: the most played of them, and then the most natural."""
        miss, played = self._miss(mix), self._played(mix)
        slack = _SPOT_ON + self._doubt(mix)
        return round(miss, 2) if miss > slack else 0, -played, miss + _COST_OF_ODDNESS * self._known[mix][1]

    def _miss(self, mix: Mix) -> float:
        """Return how far from the mark a line-up probably is. The forecast counts until it has had all its runs."""
        times, runs = self._wins.get(mix, (0, 0))
        weight = _FORECAST_RUNS if runs < self._runs else 0
        return abs((times + weight * self._forecast.chance(self._known[mix][0])) / (runs + weight) - self._wanted)

    def _doubt(self, mix: Mix) -> float:
        return _BENEFIT_OF_DOUBT * sqrt(self._wanted * (1 - self._wanted) / (self._played(mix) + _FORECAST_RUNS))

    def _played(self, mix: Mix) -> int:
        return self.tried[mix].runs if mix in self.tried else 0

    def _quiet_trial(self, mix: Mix) -> Trial:
        return replace(self._choices.trial(mix), explains=False)

    def _has_room(self, mix: Mix) -> bool:
        if mix not in self._trials:
            try:
                self._trials[mix] = self._quiet_trial(mix)
            except TiltyardError:
                self._trials[mix] = None
        return self._trials[mix] is not None
