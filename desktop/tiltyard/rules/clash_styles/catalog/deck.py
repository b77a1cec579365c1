"""Cards and decks. A card is packed into one number, as the table takes every roll."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.fields import Number, Text

MARKS = ("", "!", "M")  # no trigger, the ! trigger, Momentum
MOST_POWER = 99
_POWER = Number("power", 0, MOST_POWER)
_TRIGGERS = {"!": "!", "momentum": "M"}


def card(power: int, mark: str = "") -> int:
    """Pack a card into a number. The greater of two has the higher Power or, at equal Power, the trigger."""
    return 1 + power * len(MARKS) + MARKS.index(mark)


def power_of(packed: int) -> int:
    return (packed - 1) // len(MARKS)


def trigger_of(packed: int) -> str:
    return MARKS[(packed - 1) % len(MARKS)]


def card_text(packed: int) -> str:
    return f"{power_of(packed)}{trigger_of(packed)}"


def in_words(packed: int) -> str:
    return f"{power_of(packed)}" + {"": "", "!": " with the ! trigger", "M": " with Momentum"}[trigger_of(packed)]


@lru_cache(maxsize=32)
def parse_deck(text: str) -> tuple[int, ...]:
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
    """A field that holds every card of a deck, written out."""

    def clean(self, value: object) -> str:
        parse_deck(text := super().clean(value))
        return text


def without(cards: Sequence[int], taken: Iterable[int]) -> list[int]:
    """Return the cards less those taken. A card that was typed in need not be among them."""
    left = list(cards)
    for each in taken:
        if each in left:
            left.remove(each)
    return left


def read_card(values: Mapping[str, Any]) -> int:
    """Return the card that a scenario's `power` and `trigger` give, or raise FieldError."""
    trigger = values.get("trigger", False)
    mark = "!" * trigger if isinstance(trigger, bool) else _TRIGGERS.get(str(trigger).lower())
    if mark is None:
        raise FieldError(f"trigger is true, false, “!” or “momentum”, not “{trigger}”")
    return card(_POWER.clean(values.get("power")) or 0, mark)
