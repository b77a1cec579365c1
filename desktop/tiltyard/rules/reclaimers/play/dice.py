"""The test: two dice, kept apart because doubles matter. A 4 and a 3 are held, and typed, as 43."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from tiltyard.rules.core.engine.dice import Dice
from tiltyard.rules.core.errors import IllegalError

THROWS = tuple(10 * first + second for first in range(1, 7) for second in range(1, 7))
CRITICAL, BLUNDER = 66, 11
HOW_TO_WRITE = "dice are the two faces, each from 1 to 6, such as [4, 3]"


class TwoFaces(Dice):
    __slots__ = ()

    @property
    def sums(self) -> Sequence[int]:
        return THROWS

    def worth(self, dice: int) -> int:
        return sum(divmod(dice, 10))

    def show(self, dice: int) -> str:
        return "{}+{}".format(*divmod(dice, 10))

    @property
    def how_to_type(self) -> str:
        return "type both faces, such as 43 for a 4 and a 3"

    def written(self, values: Mapping[str, Any]) -> int:
        faces = values.get("dice")
        if not is_a_pair(faces) or not all(1 <= face <= 6 for face in values["dice"]):
            raise IllegalError("it needs dice" if faces is None else f"2d6 cannot roll {faces!r}: {HOW_TO_WRITE}")
        return int(10 * values["dice"][0] + values["dice"][1])

    def problem(self, dice: object) -> str:
        return "" if type(dice) is int and dice in THROWS else f"2d6 cannot roll {dice!r}: {self.how_to_type}"

    def throw(self, rng: Random) -> int:
        return THROWS[int(rng.random() * len(THROWS))]


DICE = TwoFaces(2, 6)


def is_a_pair(faces: object) -> bool:
    return isinstance(faces, list) and [type(face) for face in faces] == [int, int]


def is_double(dice: int) -> bool:
    return dice % 11 == 0


def succeeds(dice: int, needed: int) -> bool:
    """Return whether a throw passes a test in which the dice alone must come to `needed`."""
    return dice == CRITICAL or (dice != BLUNDER and DICE.worth(dice) >= needed)
