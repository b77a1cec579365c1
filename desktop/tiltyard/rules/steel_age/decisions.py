"""Choices among a few fixed words."""

from tiltyard.rules.core.errors import unknown
from tiltyard.rules.core.questions import Choice
from tiltyard.rules.steel_age.answers import Decision


class Decide(Choice[Decision]):
    """The first option is the default."""

    answers = Decision

    def problem(self, answer: Decision) -> str:
        problems = {option.answer.do: option.problem for option in self.options()}
        return problems[answer.do] if answer.do in problems else unknown("choice", answer.do, problems)
