"""Copying a fight's state. It is what `copy.deepcopy` does, but for sharing whatever never changes in place."""

from dataclasses import fields, is_dataclass
from functools import cache
from itertools import repeat
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from tiltyard.rules.core.space.board import Board


def copy_state(state: Any) -> Any:
    """Return a copy of a list, a dict or a dataclass that is not frozen, and likewise of all those within it."""
    kind: Any = type(state)
    if kind is list:
        return [each if type(each) is str else copy_state(each) for each in state] if state else []
    if kind is dict:
        return {key: copy_state(each) for key, each in state.items()} if state else {}
    names, nested = _fields_to_copy(kind)
    if not names:
        return state
    copied = object.__new__(kind)
    list(map(setattr, repeat(copied), names, map(getattr, repeat(state), names)))  # twice as quick as a loop
    for name in nested:
        if (value := getattr(state, name)) is not None:
            setattr(copied, name, copy_state(value))
    return copied


@cache
def _fields_to_copy(kind: Any) -> tuple[list[str], list[str]]:
    """Return a class's fields, and those of them that can hold something changeable. Neither, if it can be shared."""
    if _is_fixed(kind) or not is_dataclass(kind):
        return [], []
    nested = [each.name for each in fields(kind) if not _is_fixed(each.type)]
    return [each.name for each in fields(kind)], nested


def _is_fixed(kind: Any) -> bool:
    """Return whether a value of this type is known never to change in place. A fight replaces its board."""
    if get_origin(kind) is UnionType:
        return all(map(_is_fixed, get_args(kind)))
    is_frozen = is_dataclass(kind) and kind.__dataclass_params__.frozen  # type: ignore[union-attr]
    return is_frozen or (get_origin(kind) or kind) in (str, int, bool, tuple, NoneType, Board)
