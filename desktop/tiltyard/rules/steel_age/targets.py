"""Declaring targets, and with them the intent to Disengage, Restrain or hold."""

from functools import lru_cache, partial

from tiltyard.rules.core.questions import Choice, Option
from tiltyard.rules.core.table import Table
from tiltyard.rules.steel_age.answers import INTENTS, Declaration
from tiltyard.rules.steel_age.disengage import settle_disengagements
from tiltyard.rules.steel_age.momentum import can_press, let_go, lose_momentum, pressable
from tiltyard.rules.steel_age.press import roll_attacks
from tiltyard.rules.steel_age.restraint import coordinated_control
from tiltyard.rules.steel_age.state import Battle, Fighter

_HINTS = {
    "strike": "Win the Clash to gain Momentum, then Press.",
    "disengage": "Win every Clash to break away as Closing ends.",
    "restrain": "Reach counts as 0. A Press won by a wide margin takes them alive.",
    "hold": "Keep the captive, and make no Press.",
}
_declaration = lru_cache(maxsize=1024)(Declaration)  # shared: never changed


class Target(Choice[Declaration]):
    answers = Declaration

    def __init__(self, battle: Battle, fighter: Fighter, foes: list[Fighter]) -> None:
        super().__init__(fighter.id, "target")
        self.battle, self.fighter, self.foes = battle, fighter, foes

    def complete(self, answer: Declaration) -> Declaration:
        """With whatever the answer leaves unsaid filled in."""
        return _against(self.fighter, answer.target or self.default().target, answer.intent)

    def default(self) -> Declaration:
        return _against(self.fighter, (_standing_target(self.fighter, self.foes) or self.foes[0]).id)

    def advice(self) -> Declaration:
        return _advice(self.battle, self.fighter, self.foes)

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


def _against(fighter: Fighter, target: str, intent: str = "") -> Declaration:
    if not intent and fighter.nerve == "panicked":
        intent = "disengage"
    return _declaration(target, intent or ("hold" if target == fighter.holding else "strike"))


def _standing_target(fighter: Fighter, foes: list[Fighter]) -> Fighter | None:
    for target in (fighter.holding, fighter.momentum, fighter.target):
        for foe in foes:
            if foe.id == target:
                return foe
    return None


def _advice(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Declaration:
    """Keep Momentum; else take a Clash that needs no roll; else keep the target; else finish the weakest."""
    if len(foes) == 1:
        foe = foes[0]
    elif fighter.player or fighter.momentum or fighter.holding:
        foe = _standing_target(fighter, foes) or foes[0]
    else:
        foe = max(foes, key=partial(_appeal, battle, fighter))
    return _against(fighter, foe.id)


def _appeal(battle: Battle, fighter: Fighter, foe: Fighter) -> tuple[bool, bool, int]:
    open_ = battle.field.at_rear(fighter, foe) or not can_press(battle, foe, fighter)
    return open_ and not foe.restrained, foe.id == fighter.target, -foe.health


def declare_targets(battle: Battle, table: Table) -> None:
    able, engagements = [], battle.field.engagements
    for fighter in battle.roster:
        if engagements[fighter] and fighter.nerve != "routed" and (foes := pressable(battle, fighter)):
            able.append((fighter, foes))
    if table.takes_advice:
        declarations = [(fighter, _advice(battle, fighter, foes)) for fighter, foes in able]
    else:
        choices = [Target(battle, fighter, foes) for fighter, foes in able]
        answers = zip(choices, table.choose_all("Targets", choices), strict=True)
        declarations = [(choice.fighter, choice.complete(answer)) for choice, answer in answers]
    for fighter, declared in declarations:
        _declare(battle, table, fighter, declared)


def _declare(battle: Battle, table: Table, fighter: Fighter, declared: Declaration) -> None:
    target, intent = declared.target, declared.intent
    if intent != "strike" or target != fighter.target:
        table.tell(f"declare-{intent}", fighter, battle.combatants[target])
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
