"""Declaring targets, and with them the intent to Disengage, Restrain, hold or try a stunt."""

from typing import Any

from tiltyard.rules.core.engine.guards import note_attack
from tiltyard.rules.core.engine.improvising.checks import name_of
from tiltyard.rules.core.engine.questions import Choice, Option
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.play.answers import INTENTS, Declaration
from tiltyard.rules.steel_age.play.melee.momentum import let_go, lose_momentum, pressable
from tiltyard.rules.steel_age.play.state import Battle, Fighter
from tiltyard.rules.steel_age.tactics.targets import (
    choose_intent,
    choose_target,
    current_target,
    intent_reason,
    target_reason,
)

_HINTS = {
    "strike": "Win the Clash to gain Momentum, then Press.",
    "disengage": "Win every Clash to break away as Closing ends.",
    "restrain": "Reach counts as 0. A Press won by a wide margin takes them alive.",
    "hold": "Keep the captive, and make no Press.",
}


class Target(Choice[Declaration]):
    answers = Declaration
    stunt_cost = "their Press. It needs Momentum, and failure ends that"

    def __init__(self, battle: Battle, fighter: Fighter, foes: list[Fighter]) -> None:
        super().__init__(fighter.id, "target")
        self.battle, self.fighter, self.foes = battle, fighter, foes

    def complete(self, answer: Declaration) -> Declaration:
        """Return the answer with whatever it leaves unsaid filled in."""
        if answer.target and answer.intent:
            return answer
        target = answer.target or self.default().target
        return Declaration(target, answer.intent or _usual_intent(self.fighter, target), answer.stunt)

    def default(self) -> Declaration:
        return self.complete(Declaration((current_target(self.fighter, self.foes) or self.foes[0]).id))

    def advice(self) -> Declaration:
        battle, fighter, foes = self.battle, self.fighter, self.foes
        target = foes[0] if len(foes) == 1 else choose_target(battle, fighter, foes)
        return Declaration(target.id, choose_intent(battle, fighter, target, foes) or _usual_intent(fighter, target.id))

    def reason(self) -> str:
        battle, fighter = self.battle, self.fighter
        return intent_reason(battle, fighter, self.advice().intent) or target_reason(battle, fighter, self.foes)

    def is_open(self) -> bool:
        return len(self.foes) > 1 and not current_target(self.fighter, self.foes)

    def options(self) -> list[Option[Declaration]]:
        return [
            Option(
                INTENTS[intent],
                answer := Declaration(foe.id, intent),
                detail=foe.name,
                hint=_HINTS[intent] + self._caveat(intent),
                problem=self.problem(answer),
                key=INTENTS[intent][0],
                target=foe.id,
            )
            for intent in _HINTS
            for foe in self.foes
            if intent != "hold" or foe.id == self.fighter.holding
        ]

    def describe(self, answer: Declaration) -> str:
        declared = self.complete(answer)
        if declared.stunt:
            return f"{name_of(declared.stunt)}: {self.battle.name_of(declared.target)}"
        return super().describe(declared)

    def with_stunt(self, stunt: Any, target: str) -> Declaration | None:
        return Declaration(target, "stunt", stunt) if target else None

    def problem(self, answer: Declaration) -> str:
        fighter, declared = self.fighter, self.complete(answer)
        if all(foe.id != declared.target for foe in self.foes):
            return f"{fighter.name} is not Engaged with {self.battle.name_of(declared.target)}, or cannot see them"
        if (declared.intent == "stunt") != bool(declared.stunt):
            return f"{fighter.name} needs both the intent “stunt” and a stunt to make"
        if fighter.nerve == "panicked" and declared.intent != "disengage":
            return f"{fighter.name} is Panicked, and must try to Disengage"
        if fighter.stats.committed and declared.intent == "disengage":
            return f"{fighter.name} is Committed, and never Disengages"
        if declared.intent == "hold" and declared.target != fighter.holding:
            return f"{fighter.name} is not holding {self.battle.name_of(declared.target)}"
        if declared.intent == "restrain" and self.battle.combatants[declared.target].immune("restrained"):
            return f"{self.battle.name_of(declared.target)} cannot be Restrained"
        return ""

    def _caveat(self, intent: str) -> str:
        unfit = intent == "restrain" and not self.fighter.weapon.binding
        return f" The {self.fighter.weapon.name} cannot bind, so this is on your word." if unfit else ""


def _usual_intent(fighter: Fighter, target: str) -> str:
    if fighter.nerve == "panicked":
        return "disengage"
    return "hold" if target == fighter.holding else "strike"


def declare_targets(battle: Battle, table: Table) -> None:
    """Everyone who could Press someone declares a target. Changing it ends their Momentum or their hold."""
    choices = [
        Target(battle, fighter, foes)
        for fighter in battle.in_order()
        if fighter.nerve != "routed" and (foes := pressable(battle, fighter)) and not battle.space.is_ridden(fighter)
    ]
    for choice, answer in zip(choices, table.choose_all("Targets", choices), strict=True):
        fighter, declared = choice.fighter, choice.complete(answer)
        if declared.intent != "strike" or declared.target != fighter.target:
            table.tell(f"declare-{declared.intent}", fighter, battle.combatants[declared.target])
        fighter.target, fighter.this_round.intent, fighter.hidden = declared.target, declared.intent, False
        fighter.this_round.stunt = declared.stunt
        if battle.space.watching:
            note_attack(battle, table, fighter, battle.combatants[declared.target])
        if fighter.momentum not in ("", declared.target):
            lose_momentum(battle, table, fighter)
        if fighter.holding not in ("", declared.target):
            let_go(battle, table, fighter)
