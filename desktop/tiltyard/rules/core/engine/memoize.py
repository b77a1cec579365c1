"""A cache for pure functions of frozen records, which are slow to hash but are shared by every copy of a fight."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
_MOST_RESULTS = 2048


def memoize(function: F) -> F:
    """Remember a function's results. Its positional arguments are looked up by identity first, and then by value."""
    by_value = lru_cache(_MOST_RESULTS)(function)
    by_identity: dict[tuple[int, ...], tuple[Any, object]] = {}

    def memoized(*arguments: Any) -> Any:
        key = tuple(map(id, arguments))
        if not (found := by_identity.get(key)):
            if len(by_identity) >= _MOST_RESULTS:
                by_identity.clear()
            found = by_identity[key] = by_value(*arguments), arguments  # kept alive, so that no id is used again
        return found[0]

    return cast(F, memoized)
