"""A check is Tiltyard's own: 2d6 + a skill + an attribute − Fatigue must beat a CM, or the target's like roll."""

from tiltyard.rules.core.engine.checks import CheckRules
from tiltyard.rules.core.engine.dice import TWO_D6
from tiltyard.rules.core.engine.odds import margins, ways
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.engine.terms import Terms
from tiltyard.rules.core.schema.fields import plain
from tiltyard.rules.core.schema.results import Abilities, Check
from tiltyard.rules.core.space.ledges import ledge_warnings
from tiltyard.rules.steel_age.catalog import results
from tiltyard.rules.steel_age.play import totals
from tiltyard.rules.steel_age.play.state import Battle, Fighter


class SteelAgeChecks(CheckRules[Battle, Fighter]):
    record = results.Check

    def can_roll(self, combatant: Fighter) -> bool:
        return not combatant.dead and combatant.fate != "escaped"

    def check_roll(self, fight: Battle, check: Check, maker: Fighter, target: Fighter | None) -> Roll:
        return totals.roll_of(fight, maker, "check", target, _terms(maker, check))

    def resist_roll(self, fight: Battle, check: Check, target: Fighter, maker: Fighter) -> Roll:
        return totals.roll_of(fight, target, "resist", maker, _terms(target, check.against or Abilities()))

    def succeeds(self, fight: Battle, check: Check, roll: Roll, resist: Roll | None) -> bool:
        return roll.total > _mark(check, resist)

    def chance(self, fight: Battle, check: Check, roll: Roll, resist: Roll | None) -> float:
        edge = sum(roll.terms.values()) - (sum(resist.terms.values()) if resist else check.cm)
        throws = margins(TWO_D6) if resist else ways(TWO_D6)
        return sum(count for dice, count in throws.items() if dice + edge > 0) / sum(throws.values())

    def goal(self, fight: Battle, check: Check, roll: Roll, resist: Roll | None) -> str:
        return "must beat the resistance" if resist else f"must beat {check.cm}"

    def warnings(self, fight: Battle, check: Check, maker: Fighter, target: Fighter | None) -> list[str]:
        return ledge_warnings(fight.space, check.results, maker, target)

    def score(self, check: Check, roll: Roll, resist: Roll | None) -> str:
        return f"{plain(roll.total)} v {plain(_mark(check, resist))}"


CHECKS = SteelAgeChecks()


def _mark(check: Check, resist: Roll | None) -> int:
    return resist.total if resist else check.cm


def _terms(fighter: Fighter, using: Check | Abilities) -> Terms:
    """Return the skill and the attribute as terms. Toughness adds its modifier."""
    labels = results.SKILLS | results.ATTRIBUTES
    names = filter(None, (using.skill, using.attribute))
    return {labels[name]: getattr(fighter.stats, "toughness_mod" if name == "toughness" else name) for name in names}
