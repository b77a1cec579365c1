"""The table of a scenario: it answers from a written list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from tiltyard.rules.core.engine.questions import WAIVED, Choice, Question, Roll
from tiltyard.rules.core.engine.table import Ahead, RecordingTable
from tiltyard.rules.core.errors import FieldError, IllegalError
from tiltyard.rules.core.schema.fields import Values, build

A = TypeVar("A")

ADDRESS = ("who", "ask", "vs")
DECLINE = "decline"


@dataclass(eq=False)
class ScriptedAnswer:
    """One of a scenario's answers."""

    place: str  # for messages: "answer 3"
    values: Values
    binding: bool = False  # it is an error if this is never asked for

    @property
    def content(self) -> Values:
        return {key: value for key, value in self.values.items() if key not in ADDRESS}


class ScriptTable(RecordingTable):
    def __init__(self, answers: Sequence[ScriptedAnswer]) -> None:
        super().__init__()
        self.unused = list(answers)

    def roll(self, title: str, rolls: Sequence[Roll], ahead: Ahead | None = None) -> None:
        for roll in rolls:
            written = self._take(roll, roll.ask)
            if written is None and roll.usual:
                roll.dice = roll.usual
                continue
            if written is None:
                raise IllegalError(f"{_named(roll)} has no answer")
            try:
                roll.dice = _dice(roll, written.content)
            except IllegalError as error:
                raise IllegalError(f"{written.place}, {_named(roll)}: {error}") from None

    def choose_all(self, title: str, choices: Sequence[Choice[A]]) -> list[A]:
        return [self._choose(choice) for choice in choices]

    def volunteers(self, who: str, ask: str, on_a_move: bool = False) -> bool:
        """Return whether the scenario lists this roll, beyond those that its later moves may need."""
        own = [each.values for each in self.unused if each.values["who"] == who]
        later_moves = sum("path" in each for each in own) if on_a_move else 0
        return sum(each["ask"] == ask for each in own) > later_moves

    def forgoes(self, who: str, ask: str) -> bool:
        return not self.volunteers(who, ask)

    def _choose(self, choice: Choice[A]) -> A:
        for ask, implied in {choice.ask: {}, **choice.other_names()}.items():
            if written := self._take(choice, ask):
                return _checked(choice, written, {**implied, **written.content})
        if choice.by_chance:
            raise IllegalError(f"{_named(choice)} is a roll, and has no answer")
        return choice.default()

    def _take(self, question: Question, ask: str) -> ScriptedAnswer | None:
        """Remove and return the first answer that names this opponent, or else the first that names none."""
        own = [each for each in self.unused if (each.values["who"], each.values["ask"]) == (question.who, ask)]
        exact = [each for each in own if not question.vs or each.values.get("vs") == question.vs]
        for written in exact or [each for each in own if "vs" not in each.values]:
            self.unused.remove(written)
            return written
        return None


def _dice(roll: Roll, values: Values) -> int:
    if values.get("do") != DECLINE:
        return roll.die.written(values)
    if not roll.waiver:
        raise IllegalError("this roll cannot be declined")
    return WAIVED


def _checked(choice: Choice[A], written: ScriptedAnswer, values: Mapping[str, Any]) -> A:
    try:
        answer: A = build(choice.answers, values)
        problem = choice.problem(answer)
    except FieldError as error:
        problem = str(error)
    if problem:
        raise IllegalError(f"{written.place}, {_named(choice)}: {problem}")
    return answer


def _named(question: Question) -> str:
    return f"{question.who}'s “{question.ask}”" + (f" against {question.vs}" if question.vs else "")
