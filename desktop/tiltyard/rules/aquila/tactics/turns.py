"""How the app plays a turn. It rolls no dice."""

from tiltyard.rules.aquila.catalog.anatomy import HIGH
from tiltyard.rules.aquila.catalog.gear import CUT
from tiltyard.rules.aquila.play import actions, measure
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.state import ALBER, OCHS, PFLUG, ROUTED, VOM_TAG, Battle, Fighter
from tiltyard.rules.aquila.tactics import footwork
from tiltyard.rules.aquila.tactics.blow_value import FUTILE, best_blow, promise, threat
from tiltyard.rules.core.space.routing import path_to_best
from tiltyard.rules.core.space.squares import Square

_CRAMPED = {1: 0.7, 2: 0.35}  # what is left of a weapon's worth in a grip, by its measure
_OUTWEIGHED = 60  # kg: nobody wrestles a foe who is heavier by this much


def turn(battle: Battle, fighter: Fighter) -> Action:
    """The first legal action of those that they would like."""
    foes = [foe for foe in battle.space.enemies(fighter) if not foe.hidden]
    if not foes:
        return Action()
    target = min(foes, key=lambda foe: _remoteness(battle, fighter, foe))
    for wish in (_get_up, footwork.circle, _wrestle, _lengthen, _strike, _approach, _prepare):
        action = wish(battle, fighter, target)
        if action and not actions.problem(battle, fighter, action):
            return action
    return Action()


def _remoteness(battle: Battle, fighter: Fighter, foe: Fighter) -> float:
    """Those who can no longer do much harm are left until last."""
    apart = battle.apart(fighter, foe)
    walled = 3 * (not measure.is_open(battle, fighter, foe))
    return apart + walled + 6 * (foe.nerve == ROUTED) + 2.5 * (foe.lamed and not fighter.prone) - foe.pain / 200


def _get_up(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    return Action("rise") if fighter.prone else None


def _wants_grip(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    if measure.measure_of(fighter) == 0:
        return True
    if target.stats.mass > fighter.stats.mass + _OUTWEIGHED:
        return False
    return fighter.stats.tactic == "wrestle" or threat(battle, fighter, target) < FUTILE


def _wrestle(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    apart = battle.apart(fighter, target)
    if apart > 1:
        return None
    wants = _wants_grip(battle, fighter, target)
    if apart:
        return Action("close", target.id) if wants and target.stats.mass <= 2 * fighter.stats.mass + 20 else None
    if wants and not target.prone and not fighter.prone and _should_throw(battle, fighter, target):
        return Action("throw", target.id)
    return _shorten(battle, fighter, target)


def _shorten(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    """In a grip, draw a dagger if it promises more than the cramped weapon that is in hand."""
    held = fighter.weapon
    dagger = next((each for each in fighter.loadout.weapons if each.measure == 0 and not each.natural), None)
    if not (held and held.measure and dagger):
        return None
    kept = promise(battle, fighter, target, held) * _CRAMPED[min(2, held.measure)]
    return Action("draw", weapon=dagger.name) if promise(battle, fighter, target, dagger) > kept else None


def _lengthen(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    """Out of the grip, go back to their first weapon."""
    first = next((each for each in fighter.loadout.weapons if not each.natural), None)
    if first is None or first is fighter.weapon or not first.measure or battle.apart(fighter, target) < 2:
        return None
    return Action("draw", weapon=first.name)


def _should_throw(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    best = best_blow(battle, fighter, target)
    return fighter.stats.tactic == "wrestle" or best is None or best[0] < FUTILE


def _strike(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    best = best_blow(battle, fighter, target)
    if best is None or (battle.apart(fighter, target) > 1 and _wants_grip(battle, fighter, target)):
        return None
    action = best[1]
    if fighter.weapon:
        guard = VOM_TAG if (action.do, action.line) == (CUT, HIGH) else PFLUG if fighter.loadout.shield else OCHS
        if _can_invite_blows(battle, fighter, target):
            guard = ALBER
        action.guard = guard if guard != fighter.guard else ""
    return action


def _can_invite_blows(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    """Alber trades defense for a free blow, which pays when no foe's blows can do much."""
    foes = battle.space.enemies(fighter)
    return all(threat(battle, foe, fighter) < FUTILE for foe in foes) and threat(battle, fighter, target) >= FUTILE


def _approach(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    if fighter.prone or fighter.stats.tactic == "wait":
        return None
    wanted = 1 if _wants_grip(battle, fighter, target) else measure.measure_of(fighter)
    if battle.apart(fighter, target) <= wanted and measure.is_open(battle, fighter, target):
        return None

    def remoteness(at: Square) -> float:
        if off := abs(battle.space.distance(at, target) - wanted):
            return off + 0.9
        if not measure.is_open(battle, at, target):
            return 1
        return 0.3 * (3 - battle.space.notches_off(target, at))  # rather at the flank than in front

    walk, points = battle.space.walk(fighter), actions.points_of(battle, fighter)
    whole = path_to_best(walk, remoteness)
    path = walk.within(whole, points)
    arrives_spent = path == whole and points - sum(walk.costs(path)) < battle.rules.strike_cost
    if arrives_spent and not target.lamed and not footwork.is_worth_baiting(battle, fighter, target):
        if len(path) > 1:
            path = path[:-1]  # no sense in taking a free blow with no strike to give back
        elif points < battle.rules.points:
            return None
    return Action("move", path=path) if path else None


def _prepare(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    """With points to spare: a guard, or else hold them against a blow."""
    points, near = actions.points_of(battle, fighter), battle.apart(fighter, target) <= battle.rules.points
    if fighter.weapon and not fighter.guard and not fighter.prone and points != battle.rules.parry_cost:
        return Action("guard", guard=PFLUG)
    return Action("hold") if near and points >= battle.rules.give_cost and not fighter.prone else None
