"""Copying one fight thousands of times: what needs copying is worked out once."""

from collections.abc import Callable, Container
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, Generic

from tiltyard.rules.core.game import F

Copier = Callable[[], Any]


class Snapshot(Generic[F]):
    """Gives fresh copies of a fight. They share what no step changes in place: frozen records and the board's parts."""

    def __init__(self, fight: F) -> None:
        fixed = {id(part) for part in vars(fight.board).values() if part} if fight.board else set()
        self.copy: Callable[[], F] = _record_copier(fight, fixed)


def _copier(thing: Any, fixed: Container[int]) -> Copier | None:
    """None if the thing can be shared."""
    if id(thing) in fixed:
        return None
    if is_dataclass(thing):
        return None if thing.__dataclass_params__.frozen else _record_copier(thing, fixed)  # type: ignore[union-attr]
    if isinstance(thing, dict):
        return _holder_copier(thing.copy(), _copiers(thing, fixed))
    if isinstance(thing, list | set):
        return _holder_copier(thing.copy(), _copiers(dict(enumerate(thing)), fixed))
    if isinstance(thing, tuple) and (items := _copiers(dict(enumerate(thing)), fixed)):
        as_list, make = _holder_copier(list(thing), items), getattr(thing, "_make", tuple)
        return lambda: make(as_list())
    return None


def _copiers(parts: dict[Any, Any], fixed: Container[int]) -> dict[Any, Copier]:
    return {key: copier for key, part in parts.items() if (copier := _copier(part, fixed))}


def _holder_copier(holder: Any, copiers: dict[Any, Copier]) -> Copier:
    def copy() -> Any:
        made = holder.copy()
        for key, copier in copiers.items():
            made[key] = copier()
        return made

    return copy if copiers else holder.copy


def _record_copier(record: Any, fixed: Container[int]) -> Copier:
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    copiers = _copiers(values, fixed)
    kind: type = type(record)
    return _assembler(kind, frozenset(copiers))(kind, *(values | copiers).values())


@cache
def _assembler(kind: type, copied: frozenset[str]) -> Callable[..., Copier]:
    """Written out as `dataclasses` writes an `__init__`, since passing a fighter's forty fields by name is slow."""
    names = [field.name for field in fields(kind)]
    source = [
        f"def assembler(_kind, {', '.join(names)}):",
        " def copy():",
        "  _made = _new(_kind)",
        *(f"  _made.{name} = {name}{'()' if name in copied else ''}" for name in names),
        "  _made.__post_init__()" if hasattr(kind, "__post_init__") else "",
        "  return _made",
        " return copy",
    ]
    scope: dict[str, Any] = {"_new": object.__new__}
    exec("\n".join(source), scope)
    return scope["assembler"]  # type: ignore[no-any-return]
