"""Attributes and modules that are worked out or imported when first used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def on_first_use(make: Callable[[], Any]) -> Any:
    """A class attribute, given by a function. Its result takes its place, so later uses cost nothing.

    What only a fight needs is slow to import, and the library's window opens without it.
    """
    return _Late(make)


class _Late:
    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        value = self._make()
        setattr(owner, self._name, value)
        return value


class Module:
    """Stands in for a module until something in it is wanted. Import the real one under TYPE_CHECKING."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        found = getattr(import_module(self._name), name)
        setattr(self, name, found)
        return found


class Cached(Generic[T]):
    """As `cached_property`, but it never opens the instance's `__dict__`, which would slow every method call on it."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, owner: type) -> T:
        value = self._work_out(instance)
        setattr(instance, self._work_out.__name__, value)
        return value
