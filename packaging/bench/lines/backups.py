"""Answers in a fight's window while a backup is made, in a library of many creatures and large maps."""

from collections.abc import Iterator
from random import Random
from statistics import median

from bench.figures import LONGEST_WAIT, Figure, took
from bench.harness import Bench
from bench.lines.answers import begin, resolving, undoing, window_on
from bench.windows import start_qt
from tiltyard.services.library.backups import Backups, backups_in
from tiltyard.services.recovery.contents import contents_of

MAPS, MAP_BYTES = 8, 25_000_000
BACKUPS = 3


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library(10_000) as library:
        for number in range(MAPS):
            library.images.add(Random(number).randbytes(MAP_BYTES))
        with window_on(library, begin(bench, library, bench.skirmish(library, 12))) as window:

            def there_and_back() -> list[float]:
                return [bench.time(resolving(window)), bench.time(undoing(window))]

            quiet: list[float] = []
            during: list[float] = []
            for _ in range(BACKUPS):
                quiet += [seconds for _ in range(10) for seconds in there_and_back()]
                # Each is the first of a sitting, which is the one that decodes the whole library.
                library.backups.stop()
                library.backups, made = Backups(library.store, contents_of), len(backups_in(library.folder))
                during.append(bench.time(library.backups.back_up_if_due))
                while len(backups_in(library.folder)) == made:
                    during += there_and_back()
                    library.backups.back_up_if_due()  # which raises, if it has failed
    work = f"Answer during a backup of 10,000 creatures and {MAPS} large maps"
    yield Figure(
        work, took(median(during)), f"with no backup, {took(median(quiet))}", median(during) / median(quiet), 2
    )
    yield Figure(
        "The slowest of those",
        took(max(during)),
        f"with no backup, {took(max(quiet))}",
        max(during),
        LONGEST_WAIT,
        " s",
    )
