"""Whether wrestling a foe is worth more than striking them."""

from tiltyard.rules.aquila.play import contests, measure, totals
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.aquila.tactics.blow_value import FUTILE, threat

CRAMPED = {1: 0.7, 2: 0.35}  # what is left of a weapon's worth in a grip, by its measure
FAIR_ODDS = 0.2  # of a contest; with less, nobody chooses to wrestle


def _worth_of_blows(battle: Battle, fighter: Fighter, target: Fighter) -> float:
    """Return the worth of their hardest hit, less their tiring, so that nobody hammers on plate for ever."""
    return threat(battle, fighter, target) + totals.tiring_penalty(battle, fighter)


def wants_grip(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    """Return whether their weapon needs a grip, or they are better off wrestling than striking."""
    if measure.measure_of(fighter) == 0:
        return True
    if fighter.stats.tactic != "wrestle" and _worth_of_blows(battle, fighter, target) >= FUTILE:
        return False
    if target.pinned_by or not battle.distance(fighter, target):
        return True
    return not target.immune("throws") and totals.contest_odds(battle, fighter, target) >= FAIR_ODDS


def is_worth_pinning(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    if contests.pin_problem(battle, fighter, target):
        return False
    wants_prisoner = battle.sides[fighter.side].takes_prisoners and not target.lamed
    return wants_prisoner or is_better_down(battle, fighter, target)


def is_better_down(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    """Return whether they would do more by throwing and pinning a foe whom they grip than by striking."""
    if fighter.stats.tactic == "wrestle" and not target.prone:
        return True
    worth = _worth_of_blows(battle, fighter, target) * CRAMPED.get(min(2, measure.measure_of(fighter)), 1)
    return worth < FUTILE and totals.contest_odds(battle, fighter, target) >= FAIR_ODDS / 2
