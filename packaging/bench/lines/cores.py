"""What a second core adds to a simulation, against what it adds to a plain loop. Always by the wall clock."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from bench.figures import Figure
from bench.harness import Bench
from tiltyard.services.balance.sources import EncounterSource
from tiltyard.services.balance.workers import Workers, cores
from tiltyard.services.library import ENCOUNTERS

RUNS, TURNS = 1000, 15_000_000


def measure(bench: Bench) -> Iterator[Figure]:
    if cores() < 2:
        return
    with bench.library() as library:
        trial = EncounterSource(library, bench.named(library, ENCOUNTERS, "The Clearing Road")).subject().trial()
    with Workers(1) as one, Workers(2) as two, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        works = (
            lambda: deque(one.simulate(trial, RUNS, 1), 0),
            lambda: deque(two.simulate(trial, RUNS, 1), 0),
            lambda: pool.submit(spin, 2 * TURNS).result(),
            lambda: list(pool.map(spin, (TURNS, TURNS))),
        )
        alone, shared, loop_alone, loop_shared = Bench(bench.folder).in_turn(*works, times=5)
    gain, plain = alone / shared, loop_alone / loop_shared
    measured, yardstick = f"{gain:.2f}× one core", f"a plain loop, {plain:.2f}×"
    yield Figure("Simulation on two cores", measured, yardstick, 100 * gain / plain, 85, "%", at_least=True)


def spin(turns: int) -> int:
    return sum(turn & 7 for turn in range(turns))
