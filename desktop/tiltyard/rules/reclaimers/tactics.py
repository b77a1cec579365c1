"""How the app plays a combatant. It weighs exact odds, and rolls no dice."""

from dataclasses import replace
from functools import lru_cache

from tiltyard.rules.core.engine.lineup import ALLIED
from tiltyard.rules.reclaimers import odds
from tiltyard.rules.reclaimers.catalog.gear import Weapon
from tiltyard.rules.reclaimers.catalog.stats import BOSS, FODDER
from tiltyard.rules.reclaimers.play import bands, totals
from tiltyard.rules.reclaimers.play.answers import ATTACK, PASS, Action, Spending
from tiltyard.rules.reclaimers.play.deeds import DEEDS
from tiltyard.rules.reclaimers.play.injuries import KILL_COST, WOUND_COST, costliest_effect, problem_inflicting
from tiltyard.rules.reclaimers.play.state import Battle, Fighter

_MOST_EXTRA = 4
_REELING = "reeling"  # Wounded and stunned already, so that only a kill changes anything


def action(battle: Battle, fighter: Fighter) -> Action:
    if fighter.loadout.items and (
        aid := DEEDS.first_aid(battle, fighter, _patients(battle, fighter), Action, WOUND_COST)
    ):
        return aid
    foes = [foe for foe in battle.foes_of(fighter) if not foe.hidden]
    if not foes:
        return Action("douse" if fighter.burning else PASS)
    target = min(foes, key=lambda foe: (foe.stunned, bands.zones_between(fighter, foe), foe.wounded, foe.integrity))
    armed = fighter.weapons[:-1]
    if fighter.disarmed and not armed and fighter.loadout.weapons:
        return Action("pick-up")
    if fighter.prone and all(each.band < bands.band_between(fighter, target) for each in fighter.weapons):
        return Action("stand")
    attacks = (_best_attack(battle, fighter, target, each) for each in armed or fighter.weapons)
    return max(attacks, key=lambda attack: attack[0])[1]


def _patients(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Return those of their side who are Wounded or Defeated, with themselves first."""
    friends = (each for each in battle.in_order() if battle.stance(fighter.side, each.side) == ALLIED and not each.fate)
    return sorted((each for each in friends if each.wounded or each.defeated), key=lambda each: each is not fighter)


def _best_attack(battle: Battle, fighter: Fighter, target: Fighter, weapon: Weapon) -> tuple[float, Action]:
    """Return what the best use of one weapon is worth, and that action."""
    move = "" if fighter.stats.tactic == "hold" else bands.INTO_RANGE
    _, blow = bands.approach(battle, fighter, target, move, weapon)
    needed = totals.dice_needed(battle, totals.attack_test(battle, fighter, target, blow))
    body, vitals = (totals.hit_result(battle, fighter, target, each) for each in (blow, replace(blow, vitals=True)))
    worth, extra, aims = _best_modifiers(
        needed, (body.damage.total, vitals.damage.total), target.integrity, _state(target), weapon.injuring,
        (weapon.extra, battle.rules.vitals), 0 if target.immune("vitals") else battle.rules.vitals_injury,
        fighter.stats.tactic == "plain",
    )  # fmt: skip
    return worth, Action(ATTACK, target.id, weapon.name, move if blow.moved else "", extra, aims)


def _state(target: Fighter) -> str:
    return _REELING if target.wounded and target.stunned else target.rank


@lru_cache(maxsize=8192)
def _best_modifiers(
    needed: int, damage: tuple[int, int], integrity: int, state: str, injuring: bool, penalties: tuple[int, int],
    vitals_injury: int, plain: bool,
) -> tuple[float, int, bool]:  # fmt: skip
    """Return the worth, Extra Damage and aim of the best attack. `damage` is to the body, then to the vitals."""

    def worth(extra: int, aims: bool) -> float:
        total = 0.0
        for double, critical, share in odds.successes(needed - extra * penalties[0] - aims * penalties[1]):
            dealt = max(0, damage[aims or double] + extra + critical)
            injury = dealt - integrity + injuring + vitals_injury * (aims or double) if dealt > integrity else 0
            total += share * _worth(state, dealt, min(dealt, integrity), injury)
        return total

    plans = [(extra, aims) for extra in range(_MOST_EXTRA + 1) for aims in (False, True)][: 1 if plain else None]
    best = max(plans, key=lambda plan: worth(*plan))
    return worth(*best), *best


def _worth(state: str, dealt: int, absorbed: int, injury: int) -> float:
    """Return a score for a hit, where putting someone out of the fight is 10."""
    if (state == FODDER and dealt) or injury >= (KILL_COST if state in (BOSS, _REELING) else WOUND_COST):
        return 10
    return absorbed + (6 if injury >= WOUND_COST and state == BOSS else 1.5 if injury else 0)


def reaction(battle: Battle, defender: Fighter, attacker: Fighter, ways: list[str]) -> str:
    """Return the likeliest of these ways, or none if it is their last Reaction and the armour will take the blow."""
    hit = totals.hit_result(battle, attacker, defender, battle.blow)
    if defender.reactions == 1 and not (hit.inflicted or battle.blow.skill or defender.rank == FODDER):
        return "none"
    tests = {way: totals.reaction_test(battle, defender, attacker, way, battle.blow.weapon) for way in ways}
    return min(ways, key=lambda way: totals.dice_needed(battle, tests[way]))


def spending(target: Fighter, injury: int) -> Spending:
    if injury >= WOUND_COST:
        return Spending(costliest_effect(injury))
    worthwhile = {"prone": target.reactions and not target.prone, "hindered": not target.hindered}
    names = [name for name, wanted in worthwhile.items() if wanted and not problem_inflicting(target, name)]
    return Spending(names[0], tuple(names[1:injury])) if names else Spending("hindered")
