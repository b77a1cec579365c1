"""Dice: their results, how they are typed and written, and throwing them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, count
from math import floor
from random import Random
from typing import Any

from tiltyard.rules.core.errors import IllegalError


@dataclass(frozen=True, slots=True)
class Dice:
    """Dice whose result is their sum.

    A game whose results say more (two faces, a card) subclasses this, and packs each result into a number above 0.
    """

    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def sums(self) -> Sequence[int]:
        """Every possible result."""
        return range(self.count, self.count * self.sides + 1)

    def worth(self, dice: int) -> int:
        """Return what a result adds to a total."""
        return dice

    def show(self, dice: int) -> str:
        return str(dice)

    def typed(self) -> dict[str, int]:
        """Return each result by the keys that enter it."""
        return {str(dice): dice for dice in self.sums}

    def marked(self, dice: int, key: str) -> int | None:
        """Return what a result becomes if this key is typed straight after it, or None if the key is no mark."""
        return None

    def awaits_mark(self, dice: int) -> bool:
        """Return whether a mark is likely enough after this result that the sheet should wait for one."""
        return False

    @property
    def how_to_type(self) -> str:
        return f"{self} runs from {self.sums[0]} to {self.sums[-1]}"

    def written(self, values: Mapping[str, Any]) -> int:
        """Return the result that a scenario's answer gives, or raise IllegalError."""
        dice = values.get("dice")
        if dice is None or self.problem(dice):
            raise IllegalError("it needs dice" if dice is None else self.problem(dice))
        return int(dice)

    def problem(self, dice: object) -> str:
        """Return why these dice cannot give a result, or "" if they can."""
        if type(dice) is int and dice in self.sums:
            return ""
        return f"{self} cannot roll {dice!r}: it gives a whole number from {self.sums[0]} to {self.sums[-1]}"

    def throw(self, rng: Random) -> int:
        total = self.count
        for _ in range(self.count):
            total += floor(rng.random() * self.sides)
        return total


TWO_D6 = Dice(2, 6)


_TWO_D6_OF_BYTE = bytes(2 + byte % 6 + byte // 6 % 6 for byte in range(256))
_UNFAIR_BYTES = bytes(range(7 * 36, 256))


def two_d6_throws(seed: str) -> Iterator[int]:
    """Return endless throws of 2d6, from the bytes of a hash. That is several times quicker than `throw`."""
    digests = (blake2b(f"{seed}/{number}".encode()).digest() for number in count())
    return chain.from_iterable(digest.translate(_TWO_D6_OF_BYTE, _UNFAIR_BYTES) for digest in digests)
