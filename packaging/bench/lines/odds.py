"""The exact odds of a duel, from asking a new worker process until its answer. Always by the wall clock."""

from collections.abc import Iterator
from functools import partial

from bench.figures import Figure, took
from bench.harness import Bench
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.services.balance.duels import DuelSetup, solve_duels
from tiltyard.services.balance.workers import Workers

DUELS = (("Freyja", "Kest"), ("Errant Knight", "Errant Knight"))


def measure(bench: Bench) -> Iterator[Figure]:
    with bench.library() as library:
        setups = [
            DuelSetup.between(library, *(bench.named(library, CREATURES, name) for name in pair)) for pair in DUELS
        ]
    works = (partial(solve, setup) for setup in setups)
    for (one, other), seconds in zip(DUELS, Bench(bench.folder).in_turn(*works, times=3), strict=True):
        yield Figure(f"Exact odds, {one} against {other}", took(seconds), "", seconds, 2, " s")


def solve(setup: DuelSetup) -> None:
    with Workers(1) as workers:
        list(solve_duels(workers, [setup]))
