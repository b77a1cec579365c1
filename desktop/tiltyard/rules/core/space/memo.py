"""A cache of a function's results."""

from collections.abc import Callable, Hashable
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


class Memo(dict[K, T]):
    """A function's results by its argument, up to a limit. It is quicker to read than a cached function."""

    def __init__(self, function: Callable[[K], T], most: int = 40_000) -> None:
        self._function, self._most = function, most

    def __missing__(self, key: K) -> T:
        if len(self) >= self._most:
            self.clear()
        self[key] = found = self._function(key)
        return found
