"""A check is Tiltyard's own: a d100 + a skill + an attribute must beat a difficulty, or the target's like roll."""

from tiltyard.rules.aquila.catalog import results
from tiltyard.rules.aquila.play import totals
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.engine.checks import CheckRules
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.schema.fields import plain
from tiltyard.rules.core.schema.results import Abilities, Check
from tiltyard.rules.core.space.ledges import ledge_warnings

_ORDINARY_COURAGE = 30  # as much as an ordinary man's strength or speed adds


class AquilaChecks(CheckRules[Battle, Fighter]):
    record = results.Check

    def can_roll(self, combatant: Fighter) -> bool:
        return not combatant.is_gone

    def check_roll(self, fight: Battle, check: Check, maker: Fighter, target: Fighter | None) -> Roll:
        return _roll(fight, maker, "check", target, check)

    def resist_roll(self, fight: Battle, check: Check, target: Fighter, maker: Fighter) -> Roll:
        return _roll(fight, target, "resist", maker, check.against or Abilities())

    def succeeds(self, fight: Battle, check: Check, roll: Roll, resist: Roll | None) -> bool:
        return roll.total > _mark(check, resist)

    def chance(self, fight: Battle, check: Check, roll: Roll, resist: Roll | None) -> float:
        added = sum(roll.terms.values())
        if resist:
            return totals.odds_of_winning(added - sum(resist.terms.values()))
        return min(100, max(0, 100 + added - check.cm)) / 100

    def goal(self, fight: Battle, check: Check, roll: Roll, resist: Roll | None) -> str:
        return "must beat the resistance" if resist else f"must beat {check.cm}"

    def warnings(self, fight: Battle, check: Check, maker: Fighter, target: Fighter | None) -> list[str]:
        return ledge_warnings(fight.space, check.results, maker, target)

    def score(self, check: Check, roll: Roll, resist: Roll | None) -> str:
        return f"{plain(roll.total)} to {plain(_mark(check, resist))}"


CHECKS = AquilaChecks()


def _mark(check: Check, resist: Roll | None) -> int:
    return resist.total if resist else check.cm


def _roll(battle: Battle, fighter: Fighter, ask: str, other: Fighter | None, using: Check | Abilities) -> Roll:
    stats = fighter.stats
    attributes = {
        "strength": 3 * stats.strength,
        "speed": 3 * totals.speed(battle, fighter).total,
        "courage": _ORDINARY_COURAGE + stats.courage,
        "mass": stats.mass // 2,
    }
    terms = {results.ATTRIBUTES[using.attribute]: attributes[using.attribute]} if using.attribute else {}
    terms |= {"fighting": {"Skill": stats.skill}, "wrestling": totals.wrestling(fighter)}.get(using.skill, {})
    terms = totals.with_modifiers(battle, fighter, ask, other, terms | totals.weariness(battle, fighter))
    return Roll(fighter.id, ask, other.id if other else "", terms, totals.D100)
