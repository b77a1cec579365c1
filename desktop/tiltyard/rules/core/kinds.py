"""The kinds of thing that a game keeps in the library."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tiltyard.rules.core.fields import Field, Values, fields_of


class Figure(NamedTuple):
    """A number worked out from others, for an editor or a stat card."""

    label: str
    value: str
    working: str = ""


@dataclass(frozen=True)
class Boxes:
    """A status field that is ticked off on paper."""

    label: str
    count: Callable[[Any, Any], int]  # for a combatant, under a set of house rules


def _nothing_follows(before: Values, after: Values) -> Values:
    return {}


class Kind(NamedTuple):
    key: str  # as on the command line: "weapons"
    label: str  # of the list: "Weapons"
    singular: str  # in a sentence: "weapon"
    record: type[Any]
    icon: str
    help: str = ""  # what it is for, shown while the list is empty
    advanced: bool = False  # not needed for a first fight
    follow: Callable[[Values, Values], Values] = _nothing_follows  # further changes that an edit suggests

    @property
    def fields(self) -> tuple[Field, ...]:
        """Its numbers. The library keeps the name apart."""
        return tuple(field for field in fields_of(self.record) if field.name != "name")
