"""An answer or an undo in a fight's window, until it is on disk and redrawn."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import count
from random import Random
from statistics import median, quantiles

from bench.figures import Figure, in_frames, took
from bench.harness import Bench, Work
from bench.lineups import toe_to_toe
from bench.windows import redraw, shown, start_qt
from tiltyard.rules.core.engine.lineup import Lineup
from tiltyard.services.fight.fights import Fights
from tiltyard.services.fight.session import Session
from tiltyard.services.library import Library
from tiltyard.ui.fight.window import FightWindow

NOISE = 1.15  # how far two like measurements can differ


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library:
        for combatants, frames, sheets in ((12, 2, 80), (120, 6, 240)):
            yield from play(bench, library, bench.skirmish(library, combatants), frames, sheets)
        yield late_against_early(bench, library)


def play(bench: Bench, library: Library, lineup: Lineup, frames: int, sheets: int, where: str = "") -> Iterator[Figure]:
    """Time resolving so many sheets from the start, then undoing them."""
    numbers = count()

    def commit() -> None:
        library.settings.set("bench", next(numbers))

    with window_on(library, begin(bench, library, lineup)) as window:
        answers = [(bench.time(resolving(window)), bench.time(commit)) for _ in range(sheets)]
        undos = [(bench.time(undoing(window)), bench.time(commit)) for _ in range(sheets)]
    for what, pairs in (("Answer", answers), ("Undo", undos)):
        seconds, commits = zip(*pairs, strict=True)
        detail = f" (19 in 20 within {took(quantiles(seconds, n=20)[-1])})"
        disk = f"; a bare commit, {took(median(commits))}"
        yield in_frames(f"{what}, {len(lineup.entrants)} combatants{where}", median(seconds), frames, detail, disk)


def late_against_early(bench: Bench, library: Library) -> Figure:
    """Compare round 100 with round 1. The fighters start toe to toe and never fall, so each round is the same work."""
    lineup = toe_to_toe(bench.skirmish(library, 18))
    old, new = begin(bench, library, lineup), begin(bench, library, lineup)
    while old.fight.round < 100:
        old.play_on()
    with window_on(library, old) as first, window_on(library, new) as second:
        late, early = bench.in_turn(there_and_back(first), there_and_back(second), times=15)
    return Figure("Answer or undo in round 100", took(late / 8), f"in round 1, {took(early / 8)}", late / early, NOISE)


def begin(bench: Bench, library: Library, lineup: Lineup) -> Session:
    return Fights(library, Random(1)).start(bench.system, "Skirmish", lineup)


def window_on(library: Library, session: Session) -> AbstractContextManager[FightWindow]:
    return shown(FightWindow(library, session))


def resolving(window: FightWindow) -> Work:
    return lambda: succeed(window, window.controller.session.resolve)


def undoing(window: FightWindow) -> Work:
    return lambda: succeed(window, window.controller.session.undo)


def playing_on(window: FightWindow) -> Work:
    return lambda: succeed(window, window.controller.session.play_on)


def there_and_back(window: FightWindow) -> Work:
    return lambda: [work() for work in [resolving(window)] * 4 + [undoing(window)] * 4]


def succeed(window: FightWindow, change: Work) -> None:
    if not window.controller.do(change):
        raise RuntimeError("the fight refused an input, so there is nothing to time")
    redraw()
