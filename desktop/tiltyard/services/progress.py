"""Reporting the progress of long work."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from threading import Lock, Thread
from typing import TypeVar

T = TypeVar("T")
PULSE = 0.03  # seconds between reports on work that cannot count itself
_SWITCH = 0.0005  # seconds that a report waits for the interpreter, which it must do at each of its calls into Qt

# What is being done, how much of it is done, and of how much. To cancel, raise from it: nothing will have changed.
Progress = Callable[[str, int, int], None]
# Work that stops after each small stage to yield such a report, so that it can be done between other things.
Stages = Generator[tuple[str, int, int], None, T]


def ignore_progress(doing: str, done: int, total: int) -> None:
    """Ignore a report of progress."""


def counted(items: Sequence[T], doing: str, progress: Progress, every: int = 50) -> Iterator[T]:
    """Yield the items, reporting progress after every so many."""
    for done, item in enumerate(items):
        if done % every == 0:
            progress(doing, done, len(items))
        yield item


def pulsed(items: Iterable[T], doing: str, progress: Progress, every: int = 200) -> Iterator[T]:
    """Do as `counted` does, with items whose number is not known."""
    for done, item in enumerate(items):
        if done % every == 0:
            progress(doing, 0, 0)
        yield item


def in_batches(items: Sequence[T], doing: str, progress: Progress, size: int = 200) -> Iterator[Sequence[T]]:
    """Yield the items so many at a time, reporting progress before each batch."""
    for start in range(0, len(items), size):
        progress(doing, start, len(items))
        yield items[start : start + size]


def awaited(work: Callable[[], T], doing: str, progress: Progress) -> T:
    """Return the result of work that cannot report progress, done on another thread. Cancelling abandons it."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH)
    try:
        Thread(target=run, name=doing, daemon=True).start()
        while wait([outcome], PULSE).not_done:
            progress(doing, 0, 0)
    finally:
        sys.setswitchinterval(usual)
    return outcome.result()


def relayed(work: Callable[[Progress], T], doing: str, progress: Progress) -> T:
    """Do as `awaited` does, with work that reports its own progress. Once cancelled, it stops at its next report."""
    latest, is_wanted = (doing, 0, 0), True
    turn = Lock()  # the work waits while a report is shown, or a window would queue for the interpreter at each event

    def relay(doing: str, done: int, total: int) -> None:
        nonlocal latest
        with turn:
            latest = (doing, done, total)
        if not is_wanted:
            raise CancelledError

    def pass_on(*_: object) -> None:
        with turn:
            progress(*latest)

    try:
        return awaited(lambda: work(relay), doing, pass_on)
    finally:
        is_wanted = False
