"""Fighters who are tied to something: a post, someone whom they protect, or a mount."""

from tiltyard.rules.core.schema.temperaments import COWARDLY
from tiltyard.rules.core.space.squares import FEET
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.movement import pace
from tiltyard.rules.steel_age.play.state import Battle, Fighter
from tiltyard.rules.steel_age.play.unengaged import actions
from tiltyard.rules.steel_age.tactics import closing, ground
from tiltyard.rules.steel_age.tactics.care import run
from tiltyard.rules.steel_age.tactics.moves import Advice, advise, head_for, stand_ground
from tiltyard.rules.steel_age.tactics.shooting import shoot_action
from tiltyard.rules.steel_age.tactics.temper import is_shooter

_WATCHED = 15  # feet around a post or a ward, within which any enemy is taken on


def guard(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Advice:
    """Return the action of someone who guards a place: they take on whoever comes near it, and then go back."""
    space, post, why = battle.space, fighter.post, "to guard their post"
    if not (post and space.mapped):
        return shoot_action(battle, fighter, foes, may_move=False) or stand_ground(battle, fighter, foes, why)
    near = [foe for foe in foes if space.distance(foe, post) <= _WATCHED]  # type: ignore[arg-type]
    is_archer = is_shooter(battle, fighter)
    if near and not is_archer and fighter.at == post and (advice := ground.hold_doorway(battle, fighter, near)):
        return advice
    if near and not is_archer and (advice := closing.engage(battle, fighter, near, cunning=True, wary=False)):
        return advise(advice.answer, why)
    if fighter.at != post and (advice := head_for(battle, fighter, post, "back to their post")):
        return advice
    return hold(battle, fighter, foes, why)


def hold(battle: Battle, fighter: Fighter, foes: list[Fighter], why: str, feet: int = 0) -> Advice:
    """Return the action of someone who stays put, but for so many feet to cover from shots that they cannot answer."""
    if (shot := shoot_action(battle, fighter, foes, may_move=False)) and shot.answer.do != "pass":
        return shot
    if (advice := stand_ground(battle, fighter, foes, why)).answer.do != "pass":
        return advice
    return ground.take_cover(battle, fighter, foes, feet) or shot or advice


def protect(battle: Battle, fighter: Fighter, ward: Fighter, foes: list[Fighter]) -> Advice:
    """Return the action of a bodyguard: they take on whoever threatens their ward, and otherwise stay beside them."""
    space, why = battle.space, f"to protect {ward.name}"
    near = space.engaged(ward) or [foe for foe in foes if space.mapped and space.distance(foe, ward) <= _WATCHED]
    if near and (advice := closing.engage(battle, fighter, near, cunning=True, wary=False)):
        return advise(advice.answer, why)
    if space.mapped and space.distance(fighter, ward) > FEET and (advice := head_for(battle, fighter, ward, why)):
        return advice
    return hold(battle, fighter, foes, why)


def remount(battle: Battle, rider: Fighter, foes: list[Fighter]) -> Advice | None:
    """Return the mounting of their own steed, if it is at hand, and the enemy is far off where it can go."""
    space = battle.space
    for steed in space.beside(rider):
        is_far = steed.steed_of == rider.id and space.distance(rider, foes[0]) > 2 * pace(battle, rider)
        if is_far and space.can_reach(steed, foes[0]):
            action = Action(do="mount", target=steed.id)
            return None if actions.problem(battle, rider, action) else advise(action, "while there is time")
    return None


def dismount(battle: Battle, rider: Fighter) -> Advice:
    return advise(Action(do="dismount"), f"since {battle.name_of(rider.rides)} can go no farther")


def wait_for_rider(battle: Battle, steed: Fighter, foes: list[Fighter], temper: str) -> Advice | None:
    """Return a riderless mount's standing still, for as long as its rider is standing. After that a coward bolts."""
    rider = battle.combatants.get(steed.steed_of)
    if rider and rider.standing:
        return stand_ground(battle, steed, foes, f"to wait for {rider.name}")
    return advise(flight, "having lost its rider") if temper == COWARDLY and (flight := run(battle, steed)) else None
