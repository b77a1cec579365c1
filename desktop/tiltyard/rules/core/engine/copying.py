"""Copying a fight's state. It is what `copy.deepcopy` does, but for sharing whatever never changes in place."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

from tiltyard.rules.core.space.board import Board

T = TypeVar("T")


def copy_state(state: T) -> T:
    """Return a copy of a list, a dict or a dataclass that is not frozen, and likewise of all those within it."""
    copied: Any
    kind: Any = type(state)
    if isinstance(state, list):
        copied = [copy_state(each) for each in state]
    elif isinstance(state, dict):
        copied = {key: copy_state(each) for key, each in state.items()}
    elif names := _changeable_fields(kind):
        copied = object.__new__(kind)
        for name in names:
            value = getattr(state, name)
            setattr(copied, name, value if type(value) in _PLAIN else copy_state(value))
    else:
        return state
    return copied  # type: ignore[no-any-return]


_PLAIN = {str, int, bool, tuple, type(None)}


@cache
def _changeable_fields(kind: type[Any]) -> tuple[str, ...]:
    is_changeable = is_dataclass(kind) and not kind.__dataclass_params__.frozen and kind is not Board  # type: ignore[attr-defined]
    return tuple(each.name for each in fields(kind)) if is_changeable else ()
