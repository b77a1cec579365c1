"""The choices that follow a hit: whether to react, and what to buy with Injury."""

from tiltyard.rules.core.engine.conduct import temperament_of
from tiltyard.rules.core.schema.temperaments import MINDLESS
from tiltyard.rules.reclaimers.catalog.stats import BOSS, FODDER
from tiltyard.rules.reclaimers.play import totals
from tiltyard.rules.reclaimers.play.answers import Spending
from tiltyard.rules.reclaimers.play.injuries import KILL_COST, WOUND_COST, costliest_effect, problem_inflicting
from tiltyard.rules.reclaimers.play.state import Battle, Fighter


def reaction(battle: Battle, defender: Fighter, attacker: Fighter, ways: list[str]) -> str:
    """Return the likeliest of these ways, or none if it is their last Reaction and the armour will take the blow."""
    hit = totals.hit_result(battle, attacker, defender, battle.blow)
    if defender.reactions == 1 and not (hit.inflicted or battle.blow.skill or defender.rank == FODDER):
        return "none"
    tests = {way: totals.reaction_test(battle, defender, attacker, way, battle.blow.weapon) for way in ways}
    return min(ways, key=lambda way: totals.dice_needed(battle, tests[way]))


def spending(battle: Battle, attacker: Fighter, target: Fighter, injury: int) -> Spending:
    """Return a kill, or else a Wound that stuns, and with what is left whatever hampers the target most."""
    spares = battle.sides[attacker.side].takes_prisoners
    if not spares and (injury >= KILL_COST or temperament_of(battle, attacker) == MINDLESS):
        return Spending(costliest_effect(injury))
    worthwhile = {
        "prone": target.reactions and not target.prone,
        "drop": not target.disarmed and all(each.is_loose for each in target.weapons[:-1] or target.weapons),
        "hindered": target.hindered < battle.rules.most_hindered,
    }
    names = [name for name, wanted in worthwhile.items() if wanted and not problem_inflicting(target, name)]
    if injury >= WOUND_COST:
        return Spending("stunned", tuple(names[: injury - WOUND_COST]) if target.rank == BOSS else ())
    return Spending(names[0], tuple(names[1:injury])) if names else Spending("hindered")
