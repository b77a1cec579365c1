"""Choices among a few fixed words, or among combatants."""

from dataclasses import dataclass

from tiltyard.rules.core.engine.questions import Choice
from tiltyard.rules.core.errors import unknown
from tiltyard.rules.core.schema.fields import Among, Text, declare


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
