"""Telling how far long work has come."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # what is being done, how many are done, of how many; it cancels by raising

ROWS_A_REPORT = 1000


def unwatched(doing: str, done: int, total: int) -> None:
    """The Progress of work that nobody is waiting on."""
