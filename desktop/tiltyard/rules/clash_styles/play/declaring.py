"""Before any card is drawn, each fighter declares a style or concedes."""

from tiltyard.rules.clash_styles.catalog.styles import BRACE, ORDINARY, PRESS, STYLES, WORK_THE_ARMOR
from tiltyard.rules.clash_styles.play.state import CONCEDED, Battle, Fighter, both_ways
from tiltyard.rules.clash_styles.play.totals import base, why_no_style
from tiltyard.rules.core.engine.questions import Decide, Decision, Option
from tiltyard.rules.core.engine.table import Table

CONCEDE = "concede"


def tactic_of(fighter: Fighter) -> str:
    """Return the style that a fighter keeps to, if any. Styles have a price, so a player's is ordinary by default."""
    return fighter.stats.tactic or (ORDINARY if fighter.player else "")


class StyleChoice(Decide):
    def __init__(self, battle: Battle, fighter: Fighter, foe: Fighter) -> None:
        super().__init__(fighter.id, "style", foe.id)
        self.battle, self.fighter, self.foe = battle, fighter, foe
        self._problem = why_no_style(battle, fighter, foe)

    def other_names(self) -> dict[str, dict[str, str]]:
        return {CONCEDE: {"do": CONCEDE}}

    def options(self) -> list[Option[Decision]]:
        styles = [
            Option(style.name, Decision(key), hint=style.help, problem=self._problem * (key != ORDINARY), key=style.key)
            for key, style in STYLES.items()
        ]
        return [*styles, Option("Concede", Decision(CONCEDE), hint="They leave the fight as they stand.", key="C")]

    def settled(self) -> Decision | None:
        """Return an ordinary Clash if no style is open. Conceding is not worth a sheet: the GM has an edit for it."""
        return Decision(ORDINARY) if self._problem else None

    def advice(self) -> Decision:
        return Decision(ORDINARY if self._problem else tactic_of(self.fighter) or self._suited_style())

    def is_open(self) -> bool:
        return self.fighter.player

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
    choices = [StyleChoice(battle, fighter, foe) for fighter, foe in both_ways(battle.pairs()) if not fighter.style]
    for choice, answer in zip(choices, table.choose_all("Styles", choices), strict=True):
        if answer.do == CONCEDE:
            concede(table, choice.fighter)
            continue
        choice.fighter.style = answer.do
        if answer.do != ORDINARY:
            table.tell("style", choice.fighter, style=STYLES[answer.do].name)


def concede(table: Table, fighter: Fighter) -> None:
    fighter.fate = CONCEDED
    table.tell("concedes", fighter)
