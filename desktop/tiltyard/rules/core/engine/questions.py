"""What a rule can ask of the table: a roll or a choice."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

from tiltyard.rules.core.engine.dice import TWO_D6, Dice
from tiltyard.rules.core.engine.terms import Terms
from tiltyard.rules.core.errors import unknown
from tiltyard.rules.core.schema.fields import Among, Text, declare
from tiltyard.rules.core.schema.results import Check
from tiltyard.rules.core.space.squares import Square

A = TypeVar("A")

WAIVED = 0  # the dice of a roll that its owner chose not to make


@dataclass(slots=True)
class Sum:
    """Named terms with no dice of their own, such as Damage."""

    label: str
    terms: Terms

    @property
    def total(self) -> int:
        return sum(self.terms.values())


@dataclass(slots=True, eq=False)
class Roll:
    """A roll to be made. The table fills in its `dice`."""

    who: str  # a combatant, or a side
    ask: str
    vs: str
    terms: Terms
    die: Dice
    goal: str = ""  # what it must do, for the GM to see: "6 or less survives"
    waiver: str = ""  # what declining the roll is called, where that is allowed
    grave: bool = False  # a player always makes it in person
    dice: int = 0
    key: str = ""  # in the ledger
    usual: int = 0  # if set, the app draws it unseen, and a scenario that lists no answer takes this one

    @property
    def total(self) -> int:
        worth = self.dice if self.die is TWO_D6 else self.die.worth(self.dice)
        return sum(self.terms.values(), worth)

    def problem(self, dice: object) -> str:
        """Return why this cannot be the roll's result, or "" if it can."""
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
    aimed: bool = False  # its answer has a square `at`, which a click on the map chooses

    @property
    def label(self) -> str:
        return f"{self.group}: {self.detail}" if self.detail else self.group


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A change to the proposed answer that has a key of its own, such as aiming it."""

    label: str
    key: str
    changes: Mapping[str, Any]  # to the answer's fields
    hint: str = ""
    is_on: bool = False
    problem: str = ""  # why it cannot be made now


@dataclass(frozen=True, slots=True)
class Destination(Generic[A]):
    """A square that a choice can move to."""

    answer: A  # has `path` and `face`
    cost: int
    engages: tuple[str, ...]
    rears: tuple[str, ...]  # those of them whose rear it reaches
    warning: str = ""
    verb: str = "Engages"  # the game's word for what it does to them
    rise: int = 0  # feet that it is above where they stand
    turning: int = 0  # what it costs besides, to end with any facing but that of the last step


@dataclass(frozen=True, slots=True)
class Coverage:
    """What an area takes in. Without a map it has no squares."""

    squares: tuple[Square, ...]
    caught: tuple[str, ...]


class Choice(Generic[A]):
    """A decision. Its answers are instances of the declared record `answers`."""

    answers: ClassVar[type[Any]]
    key = ""  # in the ledger
    by_chance = False  # a fair draw among the options, with no default
    grave = False  # the GM sees it even when it is an NPC's
    prefilled = True  # a player is shown the advice, and need only agree
    shows_title = False  # its sheet's title says what is at stake, and is shown in place of the ask's label
    numbered = 0  # on a sheet of several, the digits pick so many of its first options
    stunt_cost = "their turn"  # what `with_stunt` spends, as it follows "It costs Kest"

    def __init__(self, who: str, ask: str, vs: str = "") -> None:
        self.who, self.ask, self.vs = who, ask, vs

    def other_names(self) -> dict[str, dict[str, str]]:
        """Return other asks by which a scenario may answer it, each with the values that it implies."""
        return {}

    def options(self) -> list[Option[A]]:
        """Return the answers that the GM is offered, including those that are not open now."""
        raise NotImplementedError

    def overview(self) -> list[Option[A]]:
        """Return enough of the options to name each action and say whether it is open, if all are slow to find."""
        return self.options()

    def adjustments(self, answer: A) -> list[Adjustment]:
        """Return what can be set on an answer. One that has any is taken only with Enter."""
        return []

    def problem(self, answer: A) -> str:
        """Return why the answer is illegal, or "" if it is legal."""
        raise NotImplementedError

    def describe(self, answer: A) -> str:
        return next((option.label for option in self.options() if option.answer == answer), "")

    def knowing(self, answers: Mapping[str, A]) -> Self:
        """Return the choice as its odds should see it, given what is written on the same sheet, by who."""
        return self

    def default(self) -> A:
        """Return the answer that a scenario takes when it lists none."""
        return self.options()[0].answer

    def advice(self) -> A:
        """Return the answer that tactics give."""
        return self.default()

    def reason(self) -> str:
        """Return why tactics give their advice, in a few words that can follow it: "to hold the doorway"."""
        return ""

    def settled(self) -> A | None:
        """Return the answer if there is no need to ask, and otherwise None."""
        open_ = [option for option in self.options() if not option.problem]
        return open_[0].answer if len(open_) == 1 else None

    def is_open(self) -> bool:
        """Return whether it deserves a look, because no earlier decision already suggests the answer."""
        return True

    def destinations(self) -> dict[Square, Destination[A]]:
        """Return the squares that a click on the map can answer with."""
        return {}

    def coverage(self, answer: A) -> Coverage | None:
        """Return what an answer's area would take in, or None if it has no area."""
        return None

    def with_stunt(self, stunt: Check, target: str) -> A | None:
        """Return the answer that spends this decision on a stunt, or None if it cannot be spent so."""
        return None


Question = Roll | Choice[Any]


@dataclass(slots=True)
class Decision:
    do: str = declare(Text("Decision"))


@dataclass(slots=True)
class Someone:
    target: str = declare(Among("Who", "combatants"))


class Decide(Choice[Decision]):
    """A choice among a few fixed words. The first option is the default."""

    answers = Decision

    def problem(self, answer: Decision) -> str:
        problems = {option.answer.do: option.problem for option in self.options()}
        return problems[answer.do] if answer.do in problems else unknown("choice", answer.do, problems)
