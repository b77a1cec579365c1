"""How the app plays a turn. It rolls no dice."""

from dataclasses import replace
from functools import partial

from tiltyard.rules.aquila.catalog.anatomy import HIGH
from tiltyard.rules.aquila.catalog.modes import CUT
from tiltyard.rules.aquila.play import actions, measure, movement
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.state import ALBER, OCHS, PFLUG, ROUTED, VOM_TAG, Battle, Fighter
from tiltyard.rules.aquila.tactics import footwork, supplies
from tiltyard.rules.aquila.tactics.blow_value import FUTILE, best_blow, threat, weapon_value
from tiltyard.rules.core.space.free_movement import way_to
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.watch import known_enemies, place_to_search

_CRAMPED = {1: 0.7, 2: 0.35}  # what is left of a weapon's worth in a grip, by its measure
_OUTWEIGHED = 60  # kg: nobody wrestles a foe who is heavier by this much


def choose_action(battle: Battle, fighter: Fighter) -> Action:
    """Return the first legal action, in order of preference."""
    for urgent in (_escape_hazard, supplies.first_aid):
        if (action := urgent(battle, fighter)) and not actions.problem(battle, fighter, action):
            return action
    foes = known_enemies(battle.space, fighter, [foe for foe in battle.space.enemies(fighter) if not foe.hidden])
    if not foes:
        return _search(battle, fighter)
    target = min(foes, key=lambda foe: _target_rank(battle, fighter, foe))
    for consider in (
        _get_up, _rearm, footwork.circle, _wrestle, _draw_main_weapon, _strike, supplies.throw, _approach,
        _prepare,
    ):  # fmt: skip
        action = consider(battle, fighter, target)
        if action and not actions.problem(battle, fighter, action):
            return action
    return Action()


def _search(battle: Battle, fighter: Fighter) -> Action:
    """Walk a patrol, or to where an enemy may be."""
    if not (place := place_to_search(battle.space, fighter)):
        return Action()
    way = way_to(battle.space, fighter, place[0])
    path = battle.space.walk(fighter).within(tuple(way), points := actions.points_of(battle, fighter))
    if way and not path:  # a friend is in the way
        path = movement.wary_path(battle, fighter, partial(battle.space.distance, way[:points][-1]), points)[0]
    action = Action("rise") if fighter.prone else Action("move", path=path)
    return action if (path or fighter.prone) and not actions.problem(battle, fighter, action) else Action()


def _target_rank(battle: Battle, fighter: Fighter, foe: Fighter) -> float:
    """Return a score that is lowest for the best target: one who is near, and can still do harm."""
    apart = battle.distance(fighter, foe)
    walled = 3 * (not measure.has_clear_line(battle, fighter, foe))
    return apart + walled + 6 * (foe.nerve == ROUTED) + 2.5 * (foe.lamed and not fighter.prone) - foe.pain / 200


def _escape_hazard(battle: Battle, fighter: Fighter) -> Action | None:
    """Leave a harmful zone, but first snatch up a lost weapon if there are points enough for both."""
    way_out = footwork.leave_hazard(battle, fighter)
    if not (way_out and (snatch := supplies.rearm(battle, fighter))):
        return way_out
    both = actions.cost(battle, fighter, snatch) + actions.cost(battle, fighter, way_out)
    return snatch if both <= actions.points_of(battle, fighter) else way_out


def _rearm(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    return supplies.rearm(battle, fighter)


def _get_up(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    return Action("rise") if fighter.prone else None


def _wants_grip(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    if measure.measure_of(fighter) == 0:
        return True
    if target.stats.mass > fighter.stats.mass + _OUTWEIGHED:
        return False
    return fighter.stats.tactic == "wrestle" or threat(battle, fighter, target) < FUTILE


def _wrestle(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    apart = battle.distance(fighter, target)
    if apart > 1:
        return None
    wants = _wants_grip(battle, fighter, target)
    if apart:
        return Action("close", target.id) if wants and target.stats.mass <= 2 * fighter.stats.mass + 20 else None
    if wants and not target.prone and not fighter.prone and _should_throw(battle, fighter, target):
        return Action("throw", target.id)
    return _draw_dagger(battle, fighter, target)


def _draw_dagger(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    """Draw a dagger in a grip, if it would do more than the cramped weapon that is in hand."""
    held = fighter.weapon
    dagger = next((each for each in fighter.loadout.weapons if each.measure == 0 and not each.natural), None)
    if not (held and held.measure and dagger):
        return None
    kept = weapon_value(battle, fighter, target, held) * _CRAMPED[min(2, held.measure)]
    return Action("draw", weapon=dagger.name) if weapon_value(battle, fighter, target, dagger) > kept else None


def _draw_main_weapon(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    """Go back to their first weapon, once they are out of the grip."""
    first = next((each for each in fighter.loadout.weapons if not each.natural), None)
    if first is None or first is fighter.weapon or not first.measure or battle.distance(fighter, target) < 2:
        return None
    return Action("draw", weapon=first.name)


def _should_throw(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    best = best_blow(battle, fighter, target)
    return fighter.stats.tactic == "wrestle" or best is None or best[0] < FUTILE


def _strike(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    best = best_blow(battle, fighter, target)
    if best is None or (battle.distance(fighter, target) > 1 and _wants_grip(battle, fighter, target)):
        return None
    action = best[1]
    if fighter.weapon:
        guard = VOM_TAG if (action.do, action.line) == (CUT, HIGH) else PFLUG if fighter.loadout.shield else OCHS
        if _can_afford_alber(battle, fighter, target):
            guard = ALBER
        return replace(action, guard=guard if guard != fighter.guard else "")
    return action


def _can_afford_alber(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    """Return whether Alber's free blow is worth its lower defense, as it is when no foe's blows can do much."""
    foes = battle.space.enemies(fighter)
    return all(threat(battle, foe, fighter) < FUTILE for foe in foes) and threat(battle, fighter, target) >= FUTILE


def _approach(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    if fighter.prone or fighter.stats.tactic == "wait":
        return None
    wanted = 1 if _wants_grip(battle, fighter, target) else measure.measure_of(fighter)
    if battle.distance(fighter, target) <= wanted and measure.has_clear_line(battle, fighter, target):
        return None

    def penalty(at: Square) -> float:
        if off := abs(battle.space.distance(at, target) - wanted):
            return off + 0.9
        if not measure.has_clear_line(battle, at, target):
            return 1
        return 0.3 * (3 - battle.space.notches_off(target, at))  # rather at the flank than in front

    points = actions.points_of(battle, fighter)
    path, arrives = movement.wary_path(battle, fighter, penalty, points)
    arrives_spent = arrives and points - movement.cost(battle, fighter, Action(path=path)) < battle.rules.strike_cost
    if arrives_spent and not target.lamed and not footwork.is_worth_baiting(battle, fighter, target):
        if len(path) > 1 and movement.wary_walk(battle, fighter).can_stop(path[-2]):
            path = path[:-1]  # no sense in taking a free blow with no strike to give back
        elif points < battle.rules.points:
            return None
    return Action("move", path=path) if path else None


def _prepare(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    """Spend spare points on a guard, or else hold them against a blow."""
    points, near = actions.points_of(battle, fighter), battle.distance(fighter, target) <= battle.rules.points
    if fighter.weapon and not fighter.guard and not fighter.prone and points != battle.rules.parry_cost:
        return Action("guard", guard=PFLUG)
    return Action("hold") if near and points >= battle.rules.give_cost and not fighter.prone else None
