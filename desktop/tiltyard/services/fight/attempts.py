"""A check that the GM is about to call for: its odds, what it would cost, and whom to suggest for it."""

from dataclasses import dataclass
from math import dist
from typing import Any, NamedTuple

from tiltyard.rules.core.engine.fight import Combatant
from tiltyard.rules.core.engine.questions import Choice
from tiltyard.rules.core.engine.running import edit_named
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.schema.fields import build, values_of
from tiltyard.rules.core.schema.results import Check
from tiltyard.services.fight.session import Session


class Odds(NamedTuple):
    name: str
    goal: str  # "must beat 8"
    chance: float


class Spending(NamedTuple):
    """A waiting decision, and the answer that spends it on a stunt."""

    choice: Choice[Any]
    answer: Any


@dataclass(frozen=True)
class Attempt:
    """A check by some combatants. Unless it is free, a lone maker spends their waiting decision on it if they can."""

    session: Session
    check: Check
    makers: tuple[str, ...]
    target: str = ""
    is_free: bool = False

    @property
    def spending(self) -> Spending | None:
        choice = decision_of(self.session, self.makers[0]) if len(self.makers) == 1 and not self.is_free else None
        answer = choice.with_stunt(self.check, self.target) if choice else None
        return Spending(choice, answer) if choice and answer is not None else None

    @property
    def cost(self) -> str:
        if spending := self.spending:
            return f"It costs {self.session.fight.name_of(spending.choice.who)} {spending.choice.stunt_cost}."
        return "It costs nothing."

    @property
    def problem(self) -> str:
        """Why it cannot be made, or "". Of several makers, it is enough that one can."""
        if not self.makers:
            return "say who makes it"
        if all(problems := [self._problem_of(who) for who in self.makers]):
            return problems[0]
        spending = self.spending
        return spending.choice.problem(spending.answer) if spending else ""

    def odds(self) -> list[Odds]:
        """Return the odds of each maker who can roll."""
        fight, rules, found = self.session.fight, self.session.combat.checks, []
        for maker in (fight.combatants[who] for who in self.makers if not self._problem_of(who)):
            rolls = rules.rolls(fight, self.check, maker, self._target)
            goal = [rules.goal(fight, self.check, *rolls), *rules.warnings(fight, self.check, maker, self._target)]
            found.append(Odds(maker.name, "; ".join(goal), rules.chance(fight, self.check, *rolls)))
        return found

    def make(self) -> None:
        """Bring up its dice. On a sheet of several decisions it is only written in, to be resolved with the rest."""
        session = self.session
        if problem := self.problem:
            raise IllegalError(problem)
        if spending := self.spending:
            session.give(spending.choice.key, spending.answer)
            if session.sheet.choice:
                session.resolve()
        else:
            values = values_of(self.check) | {"who": self.makers, "target": self.target}
            session.edit(build(edit_named(session.combat, "call-check"), values))

    def likely_target(self) -> str:
        """Return the foe whom a hostile check is probably aimed at. Any other check is its makers' own affair."""
        if not (self.makers and (self.check.against or any(each.is_harmful for each in self.check.results))):
            return ""
        fight = self.session.fight
        maker = fight.combatants[self.makers[0]]
        card = self.session.combat.card(fight, maker)
        rows = [row for row in self.session.sheet.rows if row.question.who == maker.id]
        opponents = [getattr(row.chosen, "target", "") or row.question.vs for row in rows] + [card.arrow, card.aim]

        def remoteness(foe: Combatant) -> tuple[int, float]:
            place = opponents.index(foe.id) if foe.id in opponents else len(opponents)
            return place, dist(maker.at, foe.at) if maker.at and foe.at else 0

        foes = fight.foes_of(maker)
        return min(foes, key=remoteness).id if foes else ""

    @property
    def _target(self) -> Combatant | None:
        return self.session.fight.combatants.get(self.target)

    def _problem_of(self, who: str) -> str:
        fight = self.session.fight
        return self.session.combat.checks.problem(fight, self.check, fight.combatants[who], self._target)


def decision_of(session: Session, who: str) -> Choice[Any] | None:
    """Return the combatant's decision on the waiting sheet, if it is one that can be spent on a stunt."""
    fight = session.fight
    for choice in (row.question for row in session.sheet.rows if row.question.who == who):
        if isinstance(choice, Choice) and who in fight.combatants:
            targets = (each for each in ("", *fight.order) if each != who)
            if any(choice.with_stunt(Check(), target) is not None for target in targets):
                return choice
    return None
