"""Declaring targets, and with them the intent to Disengage, Restrain or hold."""

from tiltyard.rules.core.engine.questions import Choice, Option
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.play.answers import INTENTS, Declaration
from tiltyard.rules.steel_age.play.disengage import settle_disengagements
from tiltyard.rules.steel_age.play.momentum import can_press, let_go, lose_momentum, pressable
from tiltyard.rules.steel_age.play.press import roll_attacks
from tiltyard.rules.steel_age.play.restraint import coordinated_control
from tiltyard.rules.steel_age.play.state import Battle, Fighter

_HINTS = {
    "strike": "Win the Clash to gain Momentum, then Press.",
    "disengage": "Win every Clash to break away as Closing ends.",
    "restrain": "Reach counts as 0. A Press won by a wide margin takes them alive.",
    "hold": "Keep the captive, and make no Press.",
}


class Target(Choice[Declaration]):
    answers = Declaration

    def __init__(self, battle: Battle, fighter: Fighter, foes: list[Fighter]) -> None:
        super().__init__(fighter.id, "target")
        self.battle, self.fighter, self.foes = battle, fighter, foes

    def complete(self, answer: Declaration) -> Declaration:
        """With whatever the answer leaves unsaid filled in."""
        target = answer.target or self.default().target
        return Declaration(target, answer.intent or _usual_intent(self.fighter, target))

    def default(self) -> Declaration:
        return self.complete(Declaration((_standing_target(self.fighter, self.foes) or self.foes[0]).id))

    def advice(self) -> Declaration:
        return self.complete(Declaration(_best_target(self.battle, self.fighter, self.foes).id))

    def is_open(self) -> bool:
        return len(self.foes) > 1 and not _standing_target(self.fighter, self.foes)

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
        return super().describe(self.complete(answer))

    def problem(self, answer: Declaration) -> str:
        fighter, declared = self.fighter, self.complete(answer)
        if all(foe.id != declared.target for foe in self.foes):
            return f"{fighter.name} is not Engaged with {self.battle.name_of(declared.target)}, or cannot see them"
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


def _standing_target(fighter: Fighter, foes: list[Fighter]) -> Fighter | None:
    for target in (fighter.holding, fighter.momentum, fighter.target):
        if target:
            for foe in foes:
                if foe.id == target:
                    return foe
    return None


def _best_target(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Fighter:
    """Keep Momentum; else take a Clash that needs no roll; else keep the target; else finish the weakest."""
    if fighter.player or fighter.momentum or fighter.holding:
        return _standing_target(fighter, foes) or foes[0]
    best, most = foes[0], None
    for foe in foes:
        is_open = battle.field.at_rear(fighter, foe) or not can_press(battle, foe, fighter)
        appeal = is_open and not foe.restrained, foe.id == fighter.target, -foe.health
        if most is None or appeal > most:
            best, most = foe, appeal
    return best


def declare_targets(battle: Battle, table: Table) -> None:
    able = {}
    for fighter, engaged in battle.field.engagements.items():
        if engaged and fighter.nerve != "routed" and (foes := pressable(battle, fighter)):
            able[fighter] = foes
    if not table.takes_advice:
        _ask_for_targets(battle, table, able)
        return
    battle.targets = targets = {}
    for fighter, foes in able.items():
        targets[fighter] = foe = foes[0] if len(foes) == 1 else _best_target(battle, fighter, foes)
        if fighter.nerve or fighter.holding or fighter.hidden or foe.id != fighter.target:
            _declare(battle, table, fighter, foe, _usual_intent(fighter, foe.id))
        else:
            fighter.this_round.intent = "strike"  # as in the last round


def _ask_for_targets(battle: Battle, table: Table, able: dict[Fighter, list[Fighter]]) -> None:
    choices = [Target(battle, fighter, foes) for fighter, foes in able.items()]
    answers = table.choose_all("Targets", choices)
    battle.targets = None
    for choice, declared in zip(choices, map(Target.complete, choices, answers), strict=True):
        _declare(battle, table, choice.fighter, battle.combatants[declared.target], declared.intent)


def _declare(battle: Battle, table: Table, fighter: Fighter, foe: Fighter, intent: str) -> None:
    target = foe.id
    if table.listens and (intent != "strike" or target != fighter.target):
        table.tell(f"declare-{intent}", fighter, foe)
    fighter.target = target
    if intent != "strike":
        battle.call_for(settle_disengagements, before=roll_attacks)
        battle.call_for(coordinated_control, before=roll_attacks)
    fighter.this_round.intent = intent
    fighter.hidden = False
    if fighter.momentum and fighter.momentum != target:
        lose_momentum(battle, table, fighter)
    if fighter.holding and fighter.holding != target:
        let_go(battle, table, fighter)
