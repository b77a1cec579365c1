"""Large writes are made in parts, so that whoever waits can be told how far they are, and can cancel by raising."""

from collections.abc import Callable

PART = 500  # rows

OnPart = Callable[[int, int], None]  # how many rows are written, and of how many


def ignore_parts(done: int, total: int) -> None:
    """Ignore a report of progress."""
