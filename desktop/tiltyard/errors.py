"""The one kind of error that a GM is meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class TiltyardError(Exception):
    """Something was refused and nothing changed. The message names the place and the cause, in plain words."""


@contextmanager
def concerning(place: object) -> Iterator[None]:
    """Put a file's name, or another place, before the message of any TiltyardError raised in the block."""
    try:
        yield
    except TiltyardError as error:
        raise TiltyardError(f"{place}: {error}") from None
