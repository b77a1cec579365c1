"""Attributes that are worked out when first used."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def on_first_use(make: Callable[[Any], Any]) -> Any:
    """Decorates a method that gives a class attribute. Its result takes its place, so later uses cost nothing more.

    A game's steps and edits are slow to import, and the library window needs neither.
    """
    return _Late(make)


class _Late:
    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __get__(self, instance: object, owner: type) -> Any:
        value = self._make(instance)
        setattr(owner, self._make.__name__, value)
        return value


class Cached(Generic[T]):
    """As `cached_property`, but it never opens the instance's `__dict__`, which would slow every method call on it."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, owner: type) -> T:
        value = self._work_out(instance)
        setattr(instance, self._work_out.__name__, value)
        return value
