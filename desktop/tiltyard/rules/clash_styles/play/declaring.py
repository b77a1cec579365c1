"""Before any card is drawn, each fighter declares a style or a deed, or concedes."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from tiltyard.rules.clash_styles.catalog.results import Check
from tiltyard.rules.clash_styles.catalog.styles import BRACE, ORDINARY, PRESS, STYLES, WORK_THE_ARMOR
from tiltyard.rules.clash_styles.play.deeds import DEEDS, do_deed
from tiltyard.rules.clash_styles.play.state import CONCEDED, Battle, Fighter, both_ways
from tiltyard.rules.clash_styles.play.totals import base, why_no_style
from tiltyard.rules.core.engine.deeds import DEED_KEYS
from tiltyard.rules.core.engine.items import items_left
from tiltyard.rules.core.engine.lineup import ALLIED
from tiltyard.rules.core.engine.questions import Choice, Option
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import unknown
from tiltyard.rules.core.schema.fields import Text, declare
from tiltyard.rules.core.schema.items import DROP, PICK_UP, STUNT, Deed, stunt_field

CONCEDE = "concede"


@dataclass(frozen=True, slots=True)
class Declaration(Deed):
    do: str = declare(Text("Decision"))
    _: KW_ONLY
    stunt: Check | None = stunt_field(Check)


def tactic_of(fighter: Fighter) -> str:
    """Return the style that a fighter keeps to, if any. Styles have a price, so a player's is ordinary by default."""
    return fighter.stats.tactic or (ORDINARY if fighter.player else "")


class StyleChoice(Choice[Declaration]):
    answers = Declaration
    stunt_cost = "their style, and lowers their Clash total"

    def __init__(self, battle: Battle, fighter: Fighter, foe: Fighter) -> None:
        super().__init__(fighter.id, "style", foe.id)
        self.battle, self.fighter, self.foe = battle, fighter, foe
        self._problem = why_no_style(battle, fighter, foe)

    def other_names(self) -> dict[str, dict[str, str]]:
        return {CONCEDE: {"do": CONCEDE}}

    def options(self) -> list[Option[Declaration]]:
        styles = [
            Option(
                style.name, Declaration(key), hint=style.help, problem=self._problem * (key != ORDINARY), key=style.key
            )
            for key, style in STYLES.items()
        ]
        deeds = [] if self.fighter.unaware else DEEDS.options(self.battle, self.fighter, Declaration, keys=("U", "V"))
        return [
            *styles,
            *deeds,
            Option("Concede", Declaration(CONCEDE), hint="They leave the fight as they stand.", key="C"),
        ]

    def problem(self, answer: Declaration) -> str:
        if answer.do in DEED_KEYS:
            is_unaware = f"{self.fighter.name} is unaware" * self.fighter.unaware
            return is_unaware or DEEDS.problem(self.battle, self.fighter, answer)
        if answer.do not in (*STYLES, CONCEDE):
            return unknown("choice", answer.do, (*STYLES, CONCEDE, *DEED_KEYS))
        return self._problem * (answer.do not in (ORDINARY, CONCEDE))

    def describe(self, answer: Declaration) -> str:
        if answer.do in DEED_KEYS:
            return DEEDS.describe(self.battle, self.fighter, answer)
        return STYLES[answer.do].name if answer.do in STYLES else "Concede"

    def with_stunt(self, stunt: Any, target: str) -> Declaration:
        return Declaration(STUNT, target, stunt=stunt)

    def default(self) -> Declaration:
        return Declaration(ORDINARY)

    def settled(self) -> Declaration | None:
        """Return an ordinary Clash if no style is open and they have no item to use or weapon to pick up.

        Conceding is not worth a sheet: the GM has an edit for it.
        """
        has_a_deed = not self.fighter.unaware and (items_left(self.fighter) or self._rearming())
        return Declaration(ORDINARY) if self._problem and not has_a_deed else None

    def advice(self) -> Declaration:
        if not self.fighter.unaware and (deed := self._first_aid() or self._rearming()):
            return deed
        return Declaration(ORDINARY if self._problem else tactic_of(self.fighter) or self._suited_style())

    def is_open(self) -> bool:
        return self.fighter.player

    def _first_aid(self) -> Declaration | None:
        """Return the use of a healing item on themselves at half Health, or else on a friend who is out."""
        battle, fighter = self.battle, self.fighter
        if not fighter.loadout.items:
            return None
        friends = (each for each in battle.in_order() if battle.stance(fighter.side, each.side) == ALLIED)
        fallen = [each for each in friends if not (each.health or each.fate)]
        return DEEDS.first_aid(
            battle, fighter, [fighter] * (fighter.health * 2 <= fighter.stats.health) + fallen, Declaration
        )

    def _rearming(self) -> Declaration | None:
        """Return the picking up of their own weapon, if they are without one."""
        for dropped in () if self.fighter.loadout.weapon else self.battle.ground:
            if dropped.owner == self.fighter.id and dropped.piece.slot == "weapon":
                answer = Declaration(PICK_UP, item=dropped.piece.name)
                return None if self.problem(answer) else answer
        return None

    def _suited_style(self) -> str:
        fighter, foe, rules = self.fighter, self.foe, self.battle.rules
        room, lead = rules.fatigue_held - fighter.fatigue, sum(base(rules, fighter).values())
        lead -= sum(base(rules, foe).values())
        if foe.protected and fighter.position > 0 and lead > 0:
            return WORK_THE_ARMOR
        if room >= 3 and fighter.position > 0:
            return PRESS
        return BRACE if room <= 0 and fighter.position <= 0 else ORDINARY


def declare_styles(battle: Battle, table: Table) -> None:
    """Ask all who have yet to declare. Deeds are done before the draw, and one who drops something is asked again."""
    choices = [StyleChoice(battle, fighter, foe) for fighter, foe in both_ways(battle.pairs()) if not fighter.style]
    answers = table.choose_all("Styles", choices)
    for choice, answer in zip(choices, answers, strict=True):
        if answer.do == CONCEDE:
            concede(table, choice.fighter)
        elif answer.do == DROP:
            DEEDS.perform(battle, table, choice.fighter, answer)
        elif answer.do in DEED_KEYS:
            choice.fighter.style, choice.fighter.deed = ORDINARY, answer.plain()
        else:
            choice.fighter.style = answer.do
            if answer.do != ORDINARY:
                table.tell("style", choice.fighter, style=STYLES[answer.do].name)
    if any(answer.do == DROP for answer in answers):
        battle.then(declare_styles)
    for choice in reversed(choices):
        if choice.fighter.deed:
            battle.then(do_deed, choice.who)


def concede(table: Table, fighter: Fighter) -> None:
    fighter.fate = CONCEDED
    table.tell("concedes", fighter)
