"""Amounts that may be left to the dice, such as 4 or 1d6+1."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.fields import Text

MOST_DICE, MOST_SIDES, LARGEST_NUMBER = 100, 100, 9999
_PART = r"(\d{0,9})d(\d{1,9}|%)|(\d{1,9})"


class Formula(NamedTuple):
    """Some dice and a number, to be added up."""

    dice: tuple[tuple[int, int], ...]  # how many, of how many sides
    bonus: int

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for count, sides in self.dice)
        return (f"{dice}{self.bonus:+}" if self.bonus else dice) if dice else str(self.bonus)

    @property
    def mean(self) -> float:
        return self.bonus + sum(count * (sides + 1) / 2 for count, sides in self.dice)


@lru_cache(maxsize=512)
def parse_formula(text: str) -> Formula:
    """Read "4", "d20" or "2d6 + 1d4 − 1", or raise FieldError. No text is 0."""
    written = "".join(text.split()).lower().replace("−", "-") or "0"
    if not re.fullmatch(rf"\+?(?:{_PART})(?:\+(?:{_PART})|-\d{{1,9}})*", written):
        raise FieldError(f"“{text}” is neither a number of 0 or more nor dice such as 2d6+1")
    parts = re.findall(rf"(-?)(?:{_PART})", written)
    dice = tuple((int(count or 1), int(sides.replace("%", "100"))) for _, count, sides, _ in parts if sides)
    bonus = sum(int(sign + number) for sign, _, _, number in parts if number)
    if sum(count for count, _ in dice) > MOST_DICE or not all(
        count and 2 <= sides <= MOST_SIDES for count, sides in dice
    ):
        raise FieldError(f"“{text}” must have 1 to {MOST_DICE} dice, each of 2 to {MOST_SIDES} sides")
    if abs(bonus) > LARGEST_NUMBER or (bonus < 0 and not dice):
        raise FieldError(f"“{text}” must be a number from 0 to {LARGEST_NUMBER}")
    return Formula(dice, bonus)


@dataclass(frozen=True, eq=False, repr=False)
class Amount(Text):
    """A whole number or dice, kept as text. Empty means none, which is not the same as 0."""

    typical: str = ""  # what a form suggests, in a game whose numbers are on a scale of their own

    def clean(self, value: object) -> str:
        text = super().clean(str(value) if type(value) is int else value).strip()
        try:
            return text and str(parse_formula(text))
        except FieldError as error:
            raise FieldError(f"{self.label}: {error}") from None
