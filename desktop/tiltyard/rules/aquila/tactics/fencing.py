"""Striking, the guard to end in, and what to do with points that are left over."""

from dataclasses import replace

from tiltyard.rules.aquila.catalog.anatomy import FRONT, HIGH, ZONES
from tiltyard.rules.aquila.catalog.modes import CUT
from tiltyard.rules.aquila.play import measure, totals
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.state import ALBER, GUARDS, HELD, OCHS, PFLUG, VOM_TAG, Fighter
from tiltyard.rules.aquila.tactics.blow_value import FUTILE, threat
from tiltyard.rules.aquila.tactics.grip_value import wants_grip
from tiltyard.rules.aquila.tactics.situation import Plan, Situation
from tiltyard.rules.core.engine.conduct import Advice
from tiltyard.rules.core.schema.temperaments import MINDLESS

_SHUTS = {HIGH: OCHS, "body": PFLUG}  # no guard shuts the low line
_PARRY_OVER_STRIKE = 0.6  # what a blow turned aside counts for, against one that is landed first
_WORTH_A_PARRY = 30  # a hit that would do less is better answered with a blow


def strike(now: Situation) -> Plan:
    battle, fighter, target = now.battle, now.fighter, now.target
    if now.points < battle.rules.strike_cost or now.blow is None:
        return None
    if battle.distance(fighter, target) > 1 and now.can_walk and wants_grip(battle, fighter, target):
        return None
    if now.temperament == MINDLESS:
        return Advice(replace(now.blow.action, line=""), "as the nearest foe")
    if _would_rather_parry(now, now.blow.worth):
        return Advice(Action("hold"), "as a parry is worth more than a blow")
    action = now.blow.action
    if fighter.weapon and not fighter.prone and battle.distance(fighter, target):
        guard = _guard_after(now, action)
        action = replace(action, guard=guard if guard != fighter.guard else "")
    return Advice(action, _why_strike(now, action))


def _why_strike(now: Situation, action: Action) -> str:
    guard = totals.guard_of(now.target)
    if action.line in ZONES:
        return "the surest way in"
    if threat(now.battle, now.fighter, now.target) < FUTILE:
        return "in hope of a gap"
    if guard in _SHUTS.values() and action.line and _SHUTS.get(action.line) != guard:
        return f"as {GUARDS[guard]} leaves it open"
    return "where it will do most" if action.line else "the likeliest to land"


def _would_rather_parry(now: Situation, worth: float) -> bool:
    """Return whether the last points of a turn are better held. If no blow comes, they still buy the strike."""
    battle, fighter, rules = now.battle, now.fighter, now.battle.rules
    if battle.phase == HELD or not now.heeds_danger or not rules.parry_cost <= now.points <= rules.most_held:
        return False
    coming = (foe for foe in _yet_to_strike(now) if measure.reaches(battle, foe, fighter))
    turned = [threat(battle, foe, fighter) for foe in coming if _could_parry(now, foe)]
    worst = max(turned, default=0)
    return worst >= _WORTH_A_PARRY and _PARRY_OVER_STRIKE * worst * rules.held_parry / 100 > worth


def _could_parry(now: Situation, foe: Fighter) -> bool:
    """Return whether their weapon could meet a foe's blow, if it came down the same line as the last."""
    can_turn = totals.can_turn_aside(now.battle, now.fighter, foe)
    return can_turn and bool(getattr(now.fighter.weapon, f"parries_{foe.last_line or HIGH}"))


def _yet_to_strike(now: Situation) -> list[Fighter]:
    """Return the foes who have still to act in this round, and could get to them."""
    battle, fighter = now.battle, now.fighter
    waiting = (foe for foe in now.dangers if foe.id in battle.to_act or foe.held >= battle.rules.strike_cost)
    near = (foe for foe in waiting if now.can_strike_soon(foe, fighter.square))
    return [foe for foe in near if measure.has_clear_line(battle, foe, fighter)]


def _guard_after(now: Situation, action: Action) -> str:
    """Return vom Tag between two cuts, Alber against foes who can do little, and else a guard against their blows."""
    battle, fighter = now.battle, now.fighter
    if action.do == CUT and (now.points >= 2 * battle.rules.strike_cost or not now.heeds_danger):
        return VOM_TAG
    is_proof = all(threat(battle, foe, fighter) < FUTILE for foe in now.dangers)
    return ALBER if is_proof and threat(battle, fighter, now.target) >= FUTILE else _guard_against(now)


def _guard_against(now: Situation) -> str:
    """Return the guard that shuts the line by which the nearest foe last came, or else the line most to be feared."""
    foe = (now.dangers or now.foes)[0]
    if foe.last_line:
        return _SHUTS.get(foe.last_line, PFLUG)
    is_helmeted = bool(now.fighter.body.on_line(HIGH)[0].plies)
    return PFLUG if is_helmeted else OCHS


def prepare(now: Situation) -> Plan:
    """Spend spare points on facing the foe and on a guard, or else hold them against a blow that may come."""
    battle, fighter, points = now.battle, now.fighter, now.points
    if fighter.prone or now.temperament == MINDLESS:
        return None
    if (facing := _best_facing(now)) != fighter.facing:
        return Advice(Action("move", face=facing), "to face the foe")
    if fighter.weapon and points != battle.rules.parry_cost and not measure.grapplers(battle, fighter):
        guard = _guard_against(now)
        if not fighter.guard or (fighter.guard == VOM_TAG and now.heeds_danger):
            return Advice(Action("guard", guard=guard), "against the next blow")
    can_hold = battle.phase != HELD and points >= battle.rules.give_cost
    return Advice(Action("hold"), "to meet the next blow") if can_hold and _expects_blow(now) else None


def _expects_blow(now: Situation) -> bool:
    """Return whether a foe may yet strike. One who has hung back for rounds is not waited for again."""
    is_lull = now.battle.round - now.battle.last_blood > 2
    return any(not is_lull or measure.reaches(now.battle, foe, now.fighter) for foe in _yet_to_strike(now))


def _best_facing(now: Situation) -> str:
    """Return the facing that keeps the most of the nearest foes in front. They keep their own if it is as good."""
    battle, fighter, grid = now.battle, now.fighter, now.space.grid
    near = [foe for foe in now.dangers if battle.distance(fighter, foe) <= battle.rules.points]
    if all(measure.side_struck(battle, fighter, foe) == FRONT for foe in near):
        return fighter.facing

    def exposure(facing: str) -> float:
        off = ((grid.notches_off(fighter.square, facing, foe.square), foe) for foe in near)
        return sum(max(0, notches - 1) ** 2 / now.space.distance(fighter, foe) ** 2 for notches, foe in off)

    return min((fighter.facing, *grid.facings), key=exposure)
