"""From the click on Balance until its verdict is good to three points. Always by the wall clock."""

from collections.abc import Iterator
from statistics import median
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer

from bench.figures import Figure, took
from bench.harness import Bench
from bench.windows import redraw, shown, start_qt
from tiltyard.services.balance.workers import cores
from tiltyard.services.library import ENCOUNTERS
from tiltyard.ui.app import make_window
from tiltyard.ui.balance.opener import BalanceOpener

MARGIN, TIMES = 0.03, 7


def measure(bench: Bench) -> Iterator[Figure]:
    start_qt()
    with bench.library() as library, shown(make_window(library)) as window:
        (opener,) = window.findChildren(BalanceOpener)
        road = bench.named(library, ENCOUNTERS, "The Clearing Road")
        seconds = median(time_verdict(opener, road) for _ in range(TIMES))
    yield Figure("A verdict to ± 3 points on The Clearing Road", took(seconds), f"cores: {cores()}", seconds, 1.5, " s")


def time_verdict(opener: BalanceOpener, encounter: str) -> float:
    """Each window starts worker processes of its own, so that is timed too."""
    began = perf_counter()
    opener.open_encounter(encounter)
    (case,) = opener.windows[encounter].controller.cases
    while not case.tally.runs or case.tally.wins(case.trial.party).margin > MARGIN:
        wait(5)
    redraw()
    seconds = perf_counter() - began
    opener.close_all()
    wait(500)  # for its workers to end
    return seconds


def wait(milliseconds: int) -> None:
    """Run the event loop as the app does. `QTest.qWait` would keep the thread that feeds the workers from running."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
