"""Simulating the game with the heaviest rules: a thousand fights of three against three, on two cores."""

from collections import deque
from collections.abc import Iterator

from bench.figures import Figure
from bench.harness import Bench
from tiltyard.rules.registry import system_named
from tiltyard.services.balance.sources import EncounterSource
from tiltyard.services.balance.workers import Workers, cores
from tiltyard.services.library import ENCOUNTERS

RUNS = 1000


def measure(bench: Bench) -> Iterator[Figure]:
    with bench.library() as library:
        names = library.entries.names(system_named("aquila"), ENCOUNTERS)
        ford = next(id for id in names if names[id] == "The Toll at the Ford")
        trial = EncounterSource(library, ford).subject().trial()
    jobs = 1 if bench.cpu else min(2, cores())  # CPU time is counted for this process alone
    with Workers(jobs, here=bench.cpu) as workers:
        seconds = bench.time(lambda: deque(workers.simulate(trial, RUNS, 1), 0))
    yield Figure("Aquila, three against three", f"{RUNS:,} fights", f"cores: {jobs}", seconds, 30, " s")
