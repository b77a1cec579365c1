"""Results in plain words."""

from math import log

from tiltyard.rules.core.display.log import join_names
from tiltyard.rules.core.engine.odds import percent
from tiltyard.rules.core.plurals import so_many
from tiltyard.services.balance.tally import Estimate, Tally
from tiltyard.services.balance.trials import Trial
from tiltyard.services.library.documents import PARTY

_RATIOS = (
    (1, 2), *((k, n) for n in (3, 4, 6, 7, 8, 15, 20, 30, 50, 100, 200, 500, 1000) for k in (1, n - 1)),
    (1, 5), (2, 5), (3, 5), (4, 5), (1, 10), (3, 10), (7, 10), (9, 10),
)  # fmt: skip
_LEAST_UNDECIDED_SHOWN = 0.05  # of fights undecided


def verdict(trial: Trial, tally: Tally) -> str:
    """Sum up the results, as in "The party wins 4 times in 5, and someone dies in 1 fight of 3."."""
    name = dict(trial.sides).get(trial.party, "")
    who = "The party" if PARTY in (trial.party, name.lower()) else f"The side “{name}”"
    cost = (
        _describe_losses(tally.deaths, "dies", "died")
        if trial.system.combat.deadly
        else _describe_losses(tally.falls, "falls", "fell")
    )
    said = f"{who} {_describe_wins(tally.wins(trial.party))}, and {cost}."
    undecided = tally.undecided
    return said + (
        f" {estimate(undecided)} of the fights are undecided." if undecided.value >= _LEAST_UNDECIDED_SHOWN else ""
    )


def times(chance: float) -> str:
    """Put a chance in words, as in "4 times in 5"."""
    some, of = _ratio(chance)
    return f"{so_many(some, 'time')} in {of:,}"


def estimate(share: Estimate) -> str:
    return percent(share.value, exact=False)


def with_margin(share: Estimate) -> str:
    return f"{estimate(share)} ± {max(1, round(share.margin * 100))}"


def length(tally: Tally) -> str:
    return f"{tally.rounds:.1f} rounds on average; 9 fights in 10 take {tally.length_at(0.9)} or fewer"


def tactics(trial: Trial) -> list[str]:
    """Return a line for each kind of tactics, with those who follow it."""
    players: dict[str, list[str]] = {}
    for member in trial.members:
        players.setdefault(member.tactics, []).append(member.name)
    return [f"{how}: {join_names(names)}." for how, names in players.items()]


def _describe_wins(wins: Estimate) -> str:
    if wins.runs == 1:
        return f"{'won' if wins.times else 'did not win'} the one fight"
    if wins.times in (0, wins.runs):
        return f"{'won' if wins.times else 'did not win'} {'all' if wins.times else 'any of'} {wins.runs:,} fights"
    return f"wins {times(wins.value)}"


def _describe_losses(losses: Estimate, present: str, past: str) -> str:
    if losses.times in (0, losses.runs):
        return f"someone {past} every time" if losses.times else f"none of them {past}"
    some, of = _ratio(losses.value)
    return f"someone {present} in {so_many(some, 'fight')} of {of:,}"


def _ratio(chance: float) -> tuple[int, int]:
    """Return the simple ratio that is nearest by odds, so that a rare event keeps its order of size."""
    odds = log(chance / (1 - chance))
    return min(_RATIOS, key=lambda ratio: abs(log(ratio[0] / (ratio[1] - ratio[0])) - odds))
