"""A cached property for the objects that a simulation uses most."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached_attribute(Generic[T]):
    """As `functools.cached_property`, but it leaves the instance's `__dict__` alone.

    Once that has been touched, Python 3.11 reads every attribute of the instance more slowly.
    """

    def __init__(self, function: Callable[[Any], T]) -> None:
        self._function = function

    def __get__(self, instance: object, owner: type) -> T:
        setattr(instance, self._function.__name__, value := self._function(instance))
        return value
