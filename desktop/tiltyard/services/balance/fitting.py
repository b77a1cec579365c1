"""Fit to my party: how many of a creature make a fight as dangerous as the GM wants."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace

from tiltyard.errors import TiltyardError
from tiltyard.services.balance.subjects import Subject
from tiltyard.services.balance.tally import Tally
from tiltyard.services.balance.what_ifs import FoeGroup
from tiltyard.services.balance.workers import Workers

DANGERS = {"Easy": 0.95, "Fair": 0.8, "Hard": 2 / 3, "Even": 0.5, "Deadly": 0.25}  # the party's chance to win
MOST_TRIED = 40
RUNS = 400  # for a count whose result is near the mark
_FIRST_RUNS = 40  # runs, after which a count that is plainly far from the mark is left


@dataclass(frozen=True)
class Fit:
    """The state of a search for the number of foes that gives the party the wanted chance."""

    party: str
    wanted: float
    tried: dict[int, Tally] = field(default_factory=dict)  # by count
    best: int | None = None  # once the search is over

    def chance(self, count: int) -> float:
        return self.tried[count].wins(self.party).value


def fit(workers: Workers, subject: Subject, group: FoeGroup, wanted: float, seed: int) -> Generator[Fit]:
    """Search for the count, yielding progress. It doubles until the fight is too hard, then halves the gap."""
    found = Fit(subject.party, wanted)
    fewest = 0 if len(subject.foes) > len(group.members) else 1
    easy, hard = fewest - 1, min(group.room, max(MOST_TRIED, len(group.members))) + 1
    count, bracketed = max(1, len(group.members)), False
    while hard - easy > 1:
        try:
            found = yield from _try(workers, subject, group, found, count, _FIRST_RUNS, seed)
            if _is_near(found, count):
                found = yield from _try(workers, subject, group, found, count, RUNS, seed)
            too_hard = found.chance(count) < wanted
        except _NoRoom:
            too_hard = True
        easy, hard = (easy, count) if too_hard else (count, hard)
        bracketed |= too_hard
        count = (easy + hard) // 2 if bracketed else min(count * 2, hard - 1)
    nearest = [count for count in (easy, hard) if count in found.tried]
    if not nearest:
        raise TiltyardError(f"the fight has no room for {group.name}")
    for count in nearest:
        if found.tried[count].runs < RUNS:
            found = yield from _try(workers, subject, group, found, count, RUNS, seed)
    yield replace(found, best=min(nearest, key=lambda count: abs(found.chance(count) - wanted)))


class _NoRoom(Exception):
    """Raised when so many foes cannot be put on the field."""


def _try(
    workers: Workers, subject: Subject, group: FoeGroup, found: Fit, count: int, runs: int, seed: int
) -> Generator[Fit, None, Fit]:
    try:
        trial = subject.trial(group.with_count(count))
    except TiltyardError:
        raise _NoRoom from None
    for tally in workers.simulate(trial, runs, seed):
        found = replace(found, tried=found.tried | {count: tally})
        yield found
    return found


def _is_near(found: Fit, count: int) -> bool:
    low, high = found.tried[count].wins(found.party).span
    return low <= found.wanted <= high
