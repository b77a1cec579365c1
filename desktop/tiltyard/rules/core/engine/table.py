"""The table answers the rules' questions and hears what happens.

Who answers is the only difference between play, a scenario and a simulation.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import count
from random import Random
from typing import Any, TypeVar

from tiltyard.rules.core.engine.fight import Combatant, Side
from tiltyard.rules.core.engine.questions import TWO_D6, Choice, Roll, Sum, two_d6_throws
from tiltyard.rules.core.late import Cached

A = TypeVar("A")
Ahead = Callable[[], Sequence[Roll]]


@dataclass(slots=True)
class Event:
    kind: str
    who: Combatant | Side | None
    vs: Combatant | None
    sums: tuple[Roll | Sum, ...]
    facts: dict[str, Any]


class Table:
    """A step asks at most once, with `roll` or `choose_all`, and before it changes anything."""

    listens = False  # if not, a step may spare itself the telling and the names of terms: the fight is never saved
    takes_advice = False  # if it always does, no GM steps in, and a step may spare itself putting the choice

    def roll(self, title: str, rolls: Sequence[Roll], ahead: Ahead | None = None) -> None:
        """Fill in the rolls' dice. `ahead` lists rolls that the next steps will probably want."""
        raise NotImplementedError

    def choose_all(self, title: str, choices: Sequence[Choice[A]]) -> list[A]:
        raise NotImplementedError

    def choose(self, title: str, choice: Choice[A]) -> A:
        return self.choose_all(title, (choice,))[0]

    def volunteers(self, who: str, ask: str, on_a_move: bool = False) -> bool:
        """Whether the table calls for a roll that the rules allow but do not require. Only a scenario does."""
        return False

    def forgoes(self, who: str, ask: str) -> bool:
        """Whether the table does without a roll that can only help its maker. Only a scenario does."""
        return False

    def end_round(self) -> None:
        """Called before a round closes. A table with a GM stops here if the round has asked nothing."""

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
    """Keeps what it is told."""

    listens = True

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
    """Seeded dice and tactics: nobody is asked."""

    takes_advice = True

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._two_d6 = two_d6_throws(blake2b(f"{seed}/{number}".encode()).digest() for number in count())
        self.listens, self.takes_advice = self.listens, self.takes_advice  # quicker to read here than on the class

    @Cached
    def rng(self) -> Random:
        """For all but 2d6. Seeding one takes as long as fifty rolls, and many fights need none."""
        return Random(self._seed)

    def roll(self, title: str, rolls: Sequence[Roll], ahead: Ahead | None = None) -> None:
        for roll in rolls:
            if roll.die is TWO_D6:  # `land`, written out for the commonest dice
                roll.dice = dice = next(self._two_d6)
                roll.total += dice
            else:
                roll.land(roll.die.throw(self.rng))

    def choose_all(self, title: str, choices: Sequence[Choice[A]]) -> list[A]:
        return [self.choose(title, choice) for choice in choices]

    def choose(self, title: str, choice: Choice[A]) -> A:
        return automatic_choice(choice, self.rng) if choice.by_chance else choice.advice()


def automatic_choice(choice: Choice[A], rng: Random) -> A:
    return rng.choice(choice.options()).answer if choice.by_chance else choice.advice()
