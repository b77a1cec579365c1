"""The table answers the rules' questions and hears what happens.

Who answers is the only difference between play, a scenario and a simulation.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from tiltyard.rules.core.engine.cached import cached_attribute
from tiltyard.rules.core.engine.dice import TWO_D6, two_d6_throws
from tiltyard.rules.core.engine.fight import Combatant, Side
from tiltyard.rules.core.engine.questions import Choice, Roll, Sum

A = TypeVar("A")
Ahead = Callable[[], Sequence[Roll]]


@dataclass(slots=True)
class Event:
    """Something that a step has told the table."""

    kind: str
    who: Combatant | Side | None
    vs: Combatant | None
    sums: tuple[Roll | Sum, ...]
    facts: dict[str, Any]


class Table:
    """Answers the rules' questions, and hears what happens. This one answers nothing and forgets what it hears.

    A step asks at most once, with `roll` or `choose_all`, and before it changes anything.
    """

    def roll(self, title: str, rolls: Sequence[Roll], ahead: Ahead | None = None) -> None:
        """Fill in the rolls' dice. `ahead` lists rolls that the next steps will probably want."""
        raise NotImplementedError

    def choose_all(self, title: str, choices: Sequence[Choice[A]]) -> list[A]:
        raise NotImplementedError

    def choose(self, title: str, choice: Choice[A]) -> A:
        return self.choose_all(title, (choice,))[0]

    def volunteers(self, who: str, ask: str, on_a_move: bool = False) -> bool:
        """Return whether it calls for a roll that the rules allow but do not require. Only a scenario does."""
        return False

    def forgoes(self, who: str, ask: str) -> bool:
        """Return whether it does without a roll that can only help its maker. Only a scenario does."""
        return False

    def end_round(self) -> None:
        """Stop for the GM if the round that is about to close has asked nothing."""

    def tell(
        self,
        kind: str,
        who: Combatant | Side | None = None,
        vs: Combatant | None = None,
        *sums: Roll | Sum,
        **facts: Any,
    ) -> None:
        """Report what happened, with each sum behind it."""


class RecordingTable(Table):
    """A table that keeps the events that it is told."""

    def __init__(self) -> None:
        self.events: list[Event] = []

    def tell(
        self,
        kind: str,
        who: Combatant | Side | None = None,
        vs: Combatant | None = None,
        *sums: Roll | Sum,
        **facts: Any,
    ) -> None:
        self.events.append(Event(kind, who, vs, sums, facts))


class AutoTable(Table):
    """Answers from seeded dice and tactics, so that nobody is asked."""

    def __init__(self, seed: str) -> None:
        self._seed, self._two_d6 = seed, two_d6_throws(seed)

    @cached_attribute
    def _rng(self) -> Random:
        """For all but 2d6. Seeding it takes as long as fifty rolls, and many fights need none."""
        return Random(self._seed)

    def roll(self, title: str, rolls: Sequence[Roll], ahead: Ahead | None = None) -> None:
        for roll in rolls:
            roll.dice = next(self._two_d6) if roll.die is TWO_D6 else roll.die.throw(self._rng)

    def choose_all(self, title: str, choices: Sequence[Choice[A]]) -> list[A]:
        return [self.choose(title, choice) if choice.by_chance else choice.advice() for choice in choices]

    def choose(self, title: str, choice: Choice[A]) -> A:
        return automatic_choice(choice, self._rng) if choice.by_chance else choice.advice()


def automatic_choice(choice: Choice[A], rng: Random) -> A:
    """Return the app's own answer to a choice: a fair draw, or what tactics advise."""
    return rng.choice(choice.options()).answer if choice.by_chance else choice.advice()
