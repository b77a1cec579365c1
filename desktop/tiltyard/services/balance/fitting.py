"""Fit to my party: the line-up of the opposition that makes a fight as dangerous as the GM wants."""

from collections.abc import Generator
from dataclasses import dataclass, field

from tiltyard.services.balance.opposition import Mix, Opposition
from tiltyard.services.balance.searching import Search
from tiltyard.services.balance.subjects import Variation
from tiltyard.services.balance.tally import Estimate, Tally
from tiltyard.services.balance.verdict import with_margin
from tiltyard.services.balance.workers import Workers

DANGERS = {"Easy": 0.95, "Fair": 0.8, "Hard": 2 / 3, "Even": 0.5, "Deadly": 0.25}  # the party's chance to win
NEAR_ENOUGH = 0.05  # a line-up within this of the wanted chance meets the mark
RUNS = 400  # for a line-up whose result is near the mark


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
    runs = runs or RUNS
    search = Search(workers, opposition, wanted, seed, runs)
    for progress in search.settle():
        yield Fit(opposition, wanted, runs, dict(search.tried), progress)
    yield Fit(opposition, wanted, runs, search.tried, 1, search.best)
