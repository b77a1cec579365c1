"""Fit to my party: the line-up of the opposition that makes a fight as dangerous as the GM wants."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace

from tiltyard.errors import TiltyardError
from tiltyard.services.balance.opposition import Mix, Opposition
from tiltyard.services.balance.subjects import Variation
from tiltyard.services.balance.tally import Estimate, Tally
from tiltyard.services.balance.trials import Trial
from tiltyard.services.balance.verdict import with_margin
from tiltyard.services.balance.workers import Workers

DANGERS = {"Easy": 0.95, "Fair": 0.8, "Hard": 2 / 3, "Even": 0.5, "Deadly": 0.25}  # the party's chance to win
NEAR_ENOUGH = 0.05  # a line-up within this of the wanted chance meets the mark
_SPOT_ON = 0.03  # and one within this ends the search at once
RUNS = 400  # for a line-up whose result is near the mark
_FIRST_RUNS = 30  # after which one that is plainly far from the mark is left
_PASSES = 3  # of small changes, once the size is right
_MOST_NEIGHBORS = 16  # tried in one pass
_FINALISTS = 3  # of those, played in full


@dataclass(frozen=True)
class Fit:
    """The state of a search. `best` is None until it is over."""

    opposition: Opposition
    wanted: float
    runs: int  # for a line-up that comes close
    tried: dict[Mix, Tally] = field(default_factory=dict)
    progress: float = 0  # from 0 to 1
    best: Mix | None = None

    def wins(self, mix: Mix) -> Estimate:
        return self.tried[mix].wins(self.opposition.subject.party)

    def miss(self, mix: Mix) -> float:
        return abs(self.wins(mix).value - self.wanted)

    @property
    def nearest(self) -> Mix:
        """The best line-up so far, of those that have been played most."""
        return self.best or min(self.tried, key=lambda mix: (self.tried[mix].runs < self.runs, self.miss(mix)))

    @property
    def is_met(self) -> bool:
        return self.miss(self.nearest) <= NEAR_ENOUGH + 1e-9

    @property
    def variation(self) -> Variation:
        """The what-if that gives the best line-up. A `SubjectSource` can adopt it."""
        return self.opposition.variation(self.nearest)

    @property
    def foes(self) -> dict[str, int]:
        return self.opposition.foes(self.nearest)

    def in_words(self) -> str:
        wins = self.wins(self.nearest)
        said = f"{self.variation.label}: the party wins {with_margin(wins)}."
        if self.is_met:
            return said
        chances = [self.wins(mix).value for mix in self.tried]
        if max(chances) < self.wanted and sum(self.nearest.counts) == 1:
            why = "even one of them is too many"
        elif min(chances) > self.wanted:
            why = "even the most that were tried are too few"
        else:
            why = "each change that was tried is too large or too small"
        return f"No line-up of these foes comes near {self.wanted:.0%}: {why}. The nearest is this. {said}"


def fit(workers: Workers, opposition: Opposition, wanted: float, seed: int, runs: int = 0) -> Generator[Fit]:
    """Search for the line-up that the party beats with the `wanted` chance. Every one tried has a foe on the field.

    It yields its state about ten times a second, and the last has `best`. To cancel, stop reading and close it.
    Fewer `runs` than the usual `RUNS` make it quicker and rougher.
    """
    search = _Search(workers, Fit(opposition, wanted, runs or RUNS), seed)
    yield from search.find_size()
    for number in range(_PASSES):
        before = search.found.nearest
        if search.found.is_met:
            break
        yield from search.try_neighbors(0.5 + 0.5 * number / _PASSES, 0.5 / _PASSES)
        if search.found.nearest == before:
            break
    yield replace(search.found, progress=1, best=search.found.nearest)


class _Search:
    def __init__(self, workers: Workers, found: Fit, seed: int) -> None:
        self._workers, self.found, self._seed = workers, found, seed
        self._opposition = found.opposition
        self._trials: dict[Mix, Trial | None] = {found.opposition.now: found.opposition.subject.trial()}

    def find_size(self) -> Generator[Fit]:
        """Find the two rungs of the ladder on each side of the mark, in strides that double and then halve."""
        ladder = self._opposition.ladder()
        easy, hard, rung, stride = -1, len(ladder), ladder.index(self._opposition.now), 1
        while hard - easy > 1:
            mix = ladder[rung]
            yield from self._weigh(mix)
            if mix in self.found.tried and self.found.wins(mix).value >= self.found.wanted:
                easy = rung
            else:
                hard = rung
            if (
                self.found.tried[self.found.nearest].runs >= self.found.runs
                and self.found.miss(self.found.nearest) < _SPOT_ON
            ):
                return
            self.found = replace(self.found, progress=self.found.progress + (0.5 - self.found.progress) / 4)
            if easy < 0 or hard == len(ladder):
                rung, stride = max(0, hard - stride) if easy < 0 else min(easy + stride, hard - 1), stride * 2
            else:
                rung = (easy + hard) // 2
        ends = [mix for mix in ladder[max(0, easy) : hard + 1] if mix in self.found.tried]
        yield from self._play(min(ends or self.found.tried, key=self.found.miss), self.found.runs)

    def try_neighbors(self, progress: float, share: float) -> Generator[Fit]:
        """Glance at small changes to the nearest line-up, and play the likeliest in full."""
        nearest = self.found.nearest
        too_easy = self.found.wins(nearest).value > self.found.wanted
        mixes = [
            mix for mix in self._opposition.neighbors(nearest)
            if sum(mix.counts) != sum(nearest.counts) + (-1 if too_easy else 1)
        ]  # fmt: skip
        mixes = [mix for mix in mixes if mix not in self._trials][:_MOST_NEIGHBORS]
        for number, mix in enumerate(mixes):
            self.found = replace(self.found, progress=progress + share * number / len(mixes))
            yield from self._play(mix, min(self.found.runs, 2 * _FIRST_RUNS))
        unsettled = [mix for mix, tally in self.found.tried.items() if tally.runs < self.found.runs]
        for mix in sorted(unsettled, key=self.found.miss)[:_FINALISTS]:
            if not self.found.is_met:
                yield from self._weigh(mix, self.found.miss(self.found.nearest))

    def _weigh(self, mix: Mix, slack: float = 0) -> Generator[Fit]:
        """Play a line-up until it is plainly more than `slack` from the mark, or has had all its runs."""
        for runs in (_FIRST_RUNS, 4 * _FIRST_RUNS, self.found.runs):
            yield from self._play(mix, min(runs, self.found.runs))
            if mix not in self.found.tried:
                return
            low, high = self.found.wins(mix).span
            if not low - slack <= self.found.wanted <= high + slack:
                return

    def _play(self, mix: Mix, runs: int) -> Generator[Fit]:
        """Bring a line-up's tally up to so many runs, unless the field has no room for it."""
        if mix not in self._trials:
            try:
                self._trials[mix] = self._opposition.subject.trial(self._opposition.variation(mix))
            except TiltyardError:
                self._trials[mix] = None
        if trial := self._trials[mix]:
            for tally in self._workers.simulate(trial, runs, self._seed, self.found.tried.get(mix)):
                self.found = replace(self.found, tried=self.found.tried | {mix: tally})
                yield self.found
