"""A check is Tiltyard's own: a card, cut from a whole deck and put back, must beat a difficulty or another card."""

from itertools import product

from tiltyard.rules.clash_styles.catalog import results
from tiltyard.rules.clash_styles.catalog.deck import parse_deck, power_of
from tiltyard.rules.clash_styles.play import totals
from tiltyard.rules.clash_styles.play.dealing import Draw
from tiltyard.rules.clash_styles.play.state import Battle, Fighter
from tiltyard.rules.core.engine.checks import CheckRules
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.schema.fields import plain
from tiltyard.rules.core.schema.results import Abilities, Check


class ClashStylesChecks(CheckRules[Battle, Fighter]):
    record = results.Check

    def can_roll(self, combatant: Fighter) -> bool:
        return combatant.fate != "escaped"

    def check_roll(self, fight: Battle, check: Check, maker: Fighter, target: Fighter | None) -> Roll:
        return _cut(fight, maker, "check", target, check)

    def resist_roll(self, fight: Battle, check: Check, target: Fighter, maker: Fighter) -> Roll:
        return _cut(fight, target, "resist", maker, check.against or Abilities())

    def succeeds(self, fight: Battle, check: Check, roll: Roll, resist: Roll | None) -> bool:
        return roll.total > _mark(check, resist)

    def chance(self, fight: Battle, check: Check, roll: Roll, resist: Roll | None) -> float:
        own, marks = _totals(fight, roll), _totals(fight, resist) if resist else [check.cm]
        return sum(total > mark for total, mark in product(own, marks)) / (len(own) * len(marks))

    def goal(self, fight: Battle, check: Check, roll: Roll, resist: Roll | None) -> str:
        return "must beat the resistance" if resist else f"must beat {check.cm}"

    def score(self, check: Check, roll: Roll, resist: Roll | None) -> str:
        return f"{plain(roll.total)} v {plain(_mark(check, resist))}"


CHECKS = ClashStylesChecks()


def _cut(battle: Battle, fighter: Fighter, ask: str, foe: Fighter | None, using: Check | Abilities) -> Roll:
    terms = totals.base(battle.rules, fighter) if using.skill else {}
    if using.attribute and battle.opponent_of(fighter):
        terms["Position"] = fighter.position
    totals.with_modifiers(battle, fighter, foe, ask, terms)
    return Roll(fighter.id, ask, foe.id if foe else "", terms, Draw(deck=parse_deck(battle.rules.deck)))


def _mark(check: Check, resist: Roll | None) -> int:
    return resist.total if resist else check.cm


def _totals(battle: Battle, roll: Roll) -> list[int]:
    return [power_of(card) + sum(roll.terms.values()) for card in parse_deck(battle.rules.deck)]
