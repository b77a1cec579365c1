"""What a rule can ask of the table: a roll or a choice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from math import floor
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.space.squares import Square

A = TypeVar("A")
Terms = dict[str, int]

WAIVED = 0  # the dice of a roll that its owner chose not to make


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
        """Every result."""
        return range(self.count, self.count * self.sides + 1)

    def worth(self, dice: int) -> int:
        """What a result adds to a total."""
        return dice

    def show(self, dice: int) -> str:
        return str(dice)

    def typed(self) -> dict[str, int]:
        """The keys that enter each result."""
        return {str(dice): dice for dice in self.sums}

    @property
    def how_to_type(self) -> str:
        return f"{self} runs from {self.sums[0]} to {self.sums[-1]}"

    def written(self, values: Mapping[str, Any]) -> int:
        """The result that a scenario's answer gives, or IllegalError."""
        dice = values.get("dice")
        if dice is None or self.problem(dice):
            raise IllegalError("it needs dice" if dice is None else self.problem(dice))
        return int(dice)

    def problem(self, dice: object) -> str:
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


def two_d6_throws(handfuls: Iterable[bytes]) -> Iterator[int]:
    """From random bytes. They are thrown by the handful, which is several times quicker than one by one."""
    return chain.from_iterable(handful.translate(_TWO_D6_OF_BYTE, _UNFAIR_BYTES) for handful in handfuls)


@dataclass(slots=True)
class Sum:
    """Named terms with no dice of their own, such as Damage."""

    label: str
    terms: Terms

    @property
    def total(self) -> int:
        return sum(self.terms.values())


class _Totalled:
    if not TYPE_CHECKING:  # mypy overlooks a dataclass's inherited slots
        __slots__ = ("total",)
    total: int  # of the terms, and of the dice once they have landed. It is not saved


@dataclass(slots=True, eq=False, init=False)
class Roll(_Totalled):
    """A roll to be made, whose terms are final. The table makes its dice `land`."""

    who: str  # a combatant, or a side
    ask: str
    vs: str
    terms: Terms
    die: Dice
    goal: str = ""  # what it must do, for the GM to see: "6 or less survives"
    waiver: str = ""  # what declining the roll is called, where that is allowed
    grave: bool = False  # a player always makes it in person
    dice: int = 0
    key: str = ""
    usual: int = 0  # makes it a lesser draw: the app's own and never shown, and this in a scenario that lists none

    def __init__(
        self, who: str, ask: str, vs: str, terms: Terms, die: Dice,
        goal: str = "", waiver: str = "", grave: bool = False, usual: int = 0,
    ) -> None:  # fmt: skip
        self.who = who
        self.ask = ask
        self.vs = vs
        self.terms = terms
        self.die = die
        self.goal = goal
        self.waiver = waiver
        self.grave = grave
        self.usual = usual
        self.dice = 0
        self.key = ""
        self.total = sum(terms.values()) if terms else 0

    def __post_init__(self) -> None:
        """Only for one that is read back from a saved fight, or copied."""
        self.land(self.dice)

    def land(self, dice: int) -> None:
        self.dice, self.total = dice, self.die.worth(dice) + sum(self.terms.values())

    def problem(self, dice: object) -> str:
        return "" if dice == WAIVED and self.waiver else self.die.problem(dice)


@dataclass(frozen=True, slots=True)
class Option(Generic[A]):
    """One answer to a choice, as it is offered to the GM."""

    group: str  # the action, shared by options that differ only in their object: "Release"
    answer: A
    detail: str = ""  # the object: "Kest"
    hint: str = ""
    problem: str = ""  # why it is not open now
    key: str = ""  # a letter that picks the group
    target: str = ""  # the combatant whom a click would pick it by
    form: tuple[str, ...] = ()  # fields of the answer that the GM may set

    @property
    def label(self) -> str:
        return f"{self.group}: {self.detail}" if self.detail else self.group


@dataclass(frozen=True, slots=True)
class Destination(Generic[A]):
    """A square that a choice can move to."""

    answer: A  # has `path` and `face`
    cost: int
    engages: tuple[str, ...]
    rears: tuple[str, ...]  # those of them whose rear it reaches
    warning: str = ""
    verb: str = "Engages"  # the game's word for what it does to them


class Choice(Generic[A]):
    """A decision. Its answers are instances of the declared record `answers`."""

    __slots__ = ("ask", "key", "who")
    answers: ClassVar[type[Any]]
    vs = ""
    by_chance = False  # a fair draw among the options, with no default
    grave = False  # the GM sees it even when it is an NPC's
    prefilled = True  # a player is shown the advice, and need only agree
    shows_title = False  # its sheet's title says what is at stake, and is shown in place of the ask's label

    def __init__(self, who: str, ask: str) -> None:
        self.who = who
        self.ask = ask
        self.key = ""

    def other_names(self) -> dict[str, dict[str, str]]:
        """Other asks by which a scenario may answer it, each with the values that it implies."""
        return {}

    def options(self) -> list[Option[A]]:
        raise NotImplementedError

    def problem(self, answer: A) -> str:
        """Why the answer is illegal, or nothing."""
        raise NotImplementedError

    def describe(self, answer: A) -> str:
        return next((option.label for option in self.options() if option.answer == answer), "")

    def default(self) -> A:
        """What a scenario takes when it lists no answer."""
        return self.options()[0].answer

    def advice(self) -> A:
        """What tactics would do."""
        return self.default()

    def settled(self) -> A | None:
        """The answer, when there is no need to ask."""
        open_ = [option for option in self.options() if not option.problem]
        return open_[0].answer if len(open_) == 1 else None

    def is_open(self) -> bool:
        """Whether it deserves a look, because no earlier decision already suggests the answer."""
        return True

    def destinations(self) -> dict[Square, Destination[A]]:
        return {}


Question = Roll | Choice[Any]
