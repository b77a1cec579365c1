"""Copying a fight's state. It is what `copy.deepcopy` does, but for sharing whatever never changes in place."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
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
    if not (plan := _plan_for(kind)):
        return state
    read_fields, nested = plan
    values = [*read_fields(state)]
    for place in nested:
        if values[place] is not None:
            values[place] = copy_state(values[place])
    return kind(*values)


@cache
def _plan_for(kind: Any) -> tuple[Callable[[Any], tuple[Any, ...]], list[int]] | None:
    """Return a reader of a class's fields, and the places of those that need copying. None if it can be shared."""
    if is_fixed(kind) or not is_dataclass(kind):
        return None
    nested = [place for place, each in enumerate(fields(kind)) if not is_fixed(each.type)]
    return attrgetter(*(each.name for each in fields(kind))), nested


def is_fixed(kind: Any) -> bool:
    """Return whether a value of this type is known never to change in place. A fight replaces its board."""
    if get_origin(kind) is UnionType:
        return all(map(is_fixed, get_args(kind)))
    is_frozen = is_dataclass(kind) and kind.__dataclass_params__.frozen  # type: ignore[union-attr]
    return is_frozen or (get_origin(kind) or kind) in (str, int, bool, tuple, NoneType, Board)
