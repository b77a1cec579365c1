"""Reporting the progress of long work."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

# What is being done, how much of it is done, and of how much. To cancel, raise from it: nothing will have changed.
Progress = Callable[[str, int, int], None]


def ignore_progress(doing: str, done: int, total: int) -> None:
    """Ignore a report of progress."""


def counted(items: Sequence[T], doing: str, progress: Progress, every: int = 50) -> Iterator[T]:
    """Yield the items, reporting progress after every so many."""
    for done, item in enumerate(items):
        if done % every == 0:
            progress(doing, done, len(items))
        yield item
