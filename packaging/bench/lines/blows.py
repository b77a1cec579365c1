"""Simulating the game with the heaviest rules: a thousand fights of three against three, on two cores."""

from collections import deque
from collections.abc import Iterator

from bench.figures import Figure
from bench.workbench import Bench
from tiltyard.rules.registry import system_named
from tiltyard.services.balance.sources import named_encounter
from tiltyard.services.balance.workers import Workers, cores

RUNS = 1000


def measure(bench: Bench) -> Iterator[Figure]:
    with bench.library() as library:
        trial = named_encounter(library, system_named("aquila"), "The Toll at the Ford").trial()
    with Workers(jobs := min(2, cores())) as workers:
        (seconds,) = Bench(bench.folder).in_turn(lambda: deque(workers.simulate(trial, RUNS, 1), 0), times=1)
    yield Figure("Aquila, three against three", f"{RUNS:,} fights", f"cores: {jobs}", seconds, 30, " s")
