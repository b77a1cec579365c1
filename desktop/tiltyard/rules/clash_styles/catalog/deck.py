"""Cards, and drawing them. A card is packed into one number, as the table takes every roll."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from random import Random
from typing import Any

from tiltyard.rules.core.engine.dice import Dice
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.errors import FieldError, IllegalError
from tiltyard.rules.core.schema.fields import Number, Text

MARKS = ("", "!", "M")  # no trigger, the ! trigger, Momentum
MOST_POWER = 99
_POWER = Number("power", 0, MOST_POWER)
_TRIGGERS = {"!": "!", "momentum": "M"}


def card(power: int, mark: str = "") -> int:
    """Of two cards, the greater number has the higher Power or, at equal Power, the trigger."""
    return 1 + power * len(MARKS) + MARKS.index(mark)


def power_of(packed: int) -> int:
    return (packed - 1) // len(MARKS)


def trigger_of(packed: int) -> str:
    return MARKS[(packed - 1) % len(MARKS)]


def face(packed: int) -> str:
    return f"{power_of(packed)}{trigger_of(packed)}"


def in_words(packed: int) -> str:
    return f"{power_of(packed)}" + {"": "", "!": " with the ! trigger", "M": " with Momentum"}[trigger_of(packed)]


@lru_cache(maxsize=32)
def deck_from(text: str) -> tuple[int, ...]:
    cards = []
    for word in text.replace(",", " ").split():
        if not (found := re.fullmatch(r"([0-9]{1,2})([!M]?)", word.upper())):
            raise FieldError(f"“{word}” is not a card: write its Power, then ! or M for a trigger, as in 5, 2! or 7M")
        cards.append(card(int(found[1]), found[2]))
    if not cards:
        raise FieldError("a deck needs at least one card")
    return tuple(cards)


@dataclass(frozen=True, kw_only=True)
class DeckList(Text):
    """Every card of a deck, written out."""

    def clean(self, value: object) -> str:
        deck_from(text := super().clean(value))
        return text


def without(cards: Sequence[int], taken: Iterable[int]) -> list[int]:
    """A card that was typed in need not be among them."""
    left = list(cards)
    for each in taken:
        if each in left:
            left.remove(each)
    return left


def card_written(values: Mapping[str, Any]) -> int:
    """From a scenario's `power` and `trigger`, or FieldError."""
    trigger = values.get("trigger", False)
    mark = "!" * trigger if isinstance(trigger, bool) else _TRIGGERS.get(str(trigger).lower())
    if mark is None:
        raise FieldError(f"trigger is true, false, “!” or “momentum”, not “{trigger}”")
    return card(_POWER.clean(values.get("power")) or 0, mark)


@dataclass(frozen=True, slots=True)
class Draw(Dice):
    """One card. The app takes it from `pile`; one that is typed in may be any card at all."""

    count: int = 1
    sides: int = 0
    deck: Sequence[int] = ()
    pile: Sequence[int] = ()
    dealt: list[Roll] = field(default_factory=list, compare=False, repr=False)  # from this deck, on the same sheet

    def __str__(self) -> str:
        return "card"

    @property
    def highest(self) -> int:
        return max(9, power_of(max(self.deck)))

    @property
    def sums(self) -> Sequence[int]:
        return range(1, card(self.highest, MARKS[-1]) + 1)

    def worth(self, dice: int) -> int:
        return power_of(dice)

    def show(self, dice: int) -> str:
        return face(dice)

    def typed(self) -> dict[str, int]:
        return _keys(self.highest)

    @property
    def how_to_type(self) -> str:
        return f"type Power 0–{self.highest}, after ! or m for a trigger"

    def written(self, values: Mapping[str, Any]) -> int:
        try:
            return card_written(values)
        except FieldError as error:
            raise IllegalError(str(error)) from None

    def problem(self, dice: object) -> str:
        return "" if type(dice) is int and dice in self.sums else f"there is no such card: {self.how_to_type}"

    def throw(self, rng: Random) -> int:
        """When the pile runs out, all that is not on the table is shuffled. Past that, a second deck is opened."""
        on_table = [roll.dice for roll in self.dealt if roll.dice and roll.die is not self]
        return rng.choice(without(self.pile, on_table) or without(self.deck, on_table) or self.deck)


@cache
def _keys(highest: int) -> dict[str, int]:
    """The trigger comes first, so that a plain card is one key and needs no Enter."""
    return {f"{mark.lower()}{power}": card(power, mark) for mark in MARKS for power in range(highest + 1)}
