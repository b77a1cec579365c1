"""Telling how far long work has come."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

# What is being done, how much of it is done, and of how much. To cancel, raise from it: nothing will have changed.
Progress = Callable[[str, int, int], None]


def unwatched(doing: str, done: int, total: int) -> None:
    """The `Progress` of work that nobody is watching."""


def counted(items: Sequence[T], doing: str, progress: Progress, every: int = 50) -> Iterator[T]:
    for done, item in enumerate(items):
        if done % every == 0:
            progress(doing, done, len(items))
        yield item
