"""Twelve combatants who must find each other in a dungeon of rooms."""

from collections.abc import Iterator

from bench.figures import Figure
from bench.harness import Bench
from bench.lines.answers import begin, playing_on, window_on
from bench.lines.rounds import Rounds, against_the_road, clearing_road
from bench.lineups import in_dungeon
from bench.waits import longest_wait
from bench.windows import start_qt


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library:
        with window_on(library, begin(bench, library, in_dungeon(bench.skirmish(library, 12), 200))) as window:
            yield longest_wait(bench, "the first Play on in a 200×200 dungeon", playing_on(window))
        dungeon, road = Rounds(bench, in_dungeon(bench.skirmish(library, 12), 100), 2), clearing_road(bench, library)
    yield against_the_road("Simulated round, 12 in a 100×100 dungeon", dungeon, road, 9, 10)
