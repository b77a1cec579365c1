"""Staying alive and keeping friends alive: withdrawing, falling back, and Stabilizing."""

from dataclasses import replace
from functools import partial
from itertools import filterfalse
from operator import attrgetter

from tiltyard.rules.core.schema.temperaments import COWARDLY
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import FEET
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.movement import as_action, pace
from tiltyard.rules.steel_age.play.state import Battle, Fighter
from tiltyard.rules.steel_age.tactics import closing, ground
from tiltyard.rules.steel_age.tactics.moves import Advice, advise, can_close, facing, head_for, moving
from tiltyard.rules.steel_age.tactics.temper import (
    fit_friends,
    is_badly_hurt,
    is_outmatched,
    is_patient,
    is_shooter,
    shooters_at,
)

_HEALTH = attrgetter("health")
_ROUNDS_LEFT = 3  # to someone bleeding, at which any friend who safely can breaks off to save them


def flight(battle: Battle, fighter: Fighter) -> Move | None:
    """Return a move away from the enemy and off the map, unless they are cornered."""
    move = battle.space.retreat(fighter, pace(battle, fighter), may_leave=True)
    return move if move.path or not battle.space.mapped else None


def run(battle: Battle, fighter: Fighter) -> Action | None:
    """Return a Retreat, unless they are cornered."""
    return replace(as_action(move), do="retreat") if (move := flight(battle, fighter)) else None


def keep_out(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str) -> Advice | None:
    """Return what someone badly hurt does in place of fighting a foe who outmatches them. A coward leaves the field.

    Anyone else leaves the fight to their friends but for a blow from behind. They give ground if no friend is at hand,
    and do not stand to be shot.
    """
    if fighter.guarding or fighter.protects:
        return None
    if temper == COWARDLY:
        return advise(retreat, "to save their life") if (retreat := run(battle, fighter)) else None
    if is_shooter(battle, fighter):
        return None
    can_be_spared = battle.space.is_engaged(foes[0]) or is_outmatched(battle, fighter, foes[:1])
    if not (can_be_spared and is_patient(battle) and (friends := fit_friends(battle, fighter))):
        return None
    if advice := closing.take_rear(battle, fighter, [*filter(battle.space.is_engaged, foes)], "while they are busy"):
        return advice
    why, is_alone = "being badly hurt", not any(can_close(battle, each, foes[0]) for each in friends)
    advice = fall_back(battle, fighter, foes, why) if is_alone else None
    return advice or ground.leave_line_of_fire(battle, fighter, foes) or closing.wait_for(battle, fighter, foes, why)


def fall_back(battle: Battle, fighter: Fighter, foes: list[Fighter], why: str) -> Advice | None:
    """Return a move away, if the nearest foe could otherwise reach them and there is anywhere to go."""
    space = battle.space
    if space.mapped and can_close(battle, foes[0], fighter):
        move = space.retreat(fighter, pace(battle, fighter))
        return moving(facing(battle, fighter, move, foes[0]), why) if move.path else None
    return None


def tend(battle: Battle, healer: Fighter, foes: list[Fighter]) -> Advice | None:
    """Return the next action toward Stabilizing the nearest bleeding ally, if it is safe and they can be spared.

    Once no enemy will fight on, those who take prisoners see to the enemy's fallen too.
    """
    space, patients = battle.space, []
    for each in filterfalse(_HEALTH, battle.combatants.values()):
        if each.bleeding and (not foes or foes[0].nerve or space.is_allied(healer, each)):
            patients.append(each)
    if not patients:
        return None
    threats = [foe for foe in foes if not foe.nerve]
    own = [each for each in patients if space.is_allied(healer, each)]
    if healer.steed_of or battle.sides[healer.side].morale == "beast":
        return None
    patients = own or (patients if battle.sides[healer.side].takes_prisoners and not threats else [])
    if threats:
        patients = [each for each in patients if _can_spare(battle, healer, each, threats)]
    if not patients:
        return None
    patient = min(patients, key=partial(space.distance, healer))
    if space.can_touch(healer, patient):
        return advise(Action(do="stabilize-begin", target=patient.id), "while it is safe")
    return head_for(battle, healer, patient, f"to Stabilize {patient.name}")


def _can_spare(battle: Battle, healer: Fighter, patient: Fighter, threats: list[Fighter]) -> bool:
    """Return whether a patient is safe to tend and a move away, with nobody seeing to them, and the healer is spare."""
    space, kits = battle.space, healer.loadout
    if healer.rides or healer.guarding or space.is_engaged(patient):
        return False
    if space.mapped and space.distance(healer, patient) > pace(battle, healer) + FEET:
        return False
    is_needed = not all(map(space.is_engaged, threats)) or len(space.allies(healer)) < len(threats)
    is_urgent = patient.fatigue + _ROUNDS_LEFT >= patient.stats.toughness
    if is_needed and not (is_urgent or kits.healers_kit or kits.physicians_kit or is_badly_hurt(battle, healer)):
        return False
    if shooters_at(battle, patient, threats) or any(can_close(battle, foe, patient, moves=2) for foe in threats):
        return False
    if any(each.begun and each.begun.target == patient.id for each in space.allies(healer)):
        return False
    if space.can_touch(healer, patient):
        return True
    is_attended = any(not space.is_engaged(each) for each in space.allies_beside(patient, healer))
    return not is_attended and bool(space.approach(healer, patient, pace(battle, healer)))
