"""A game's steps and edits are slow to import, and the library window needs neither."""

from collections.abc import Callable
from typing import Any


def on_first_use(make: Callable[[Any], Any]) -> Any:
    """Decorates a method that gives a class attribute. Its result takes its place, so later uses cost nothing more."""
    return _Late(make)


class _Late:
    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __get__(self, instance: object, owner: type) -> Any:
        value = self._make(instance)
        setattr(owner, self._make.__name__, value)
        return value
