"""Choosing an action for a turn. Each function tries things in order of preference, and takes the first that fits."""

from functools import partial

from tiltyard.rules.core.engine.conduct import ward_of
from tiltyard.rules.core.engine.zones import is_in
from tiltyard.rules.core.schema.temperaments import COWARDLY, MINDLESS
from tiltyard.rules.core.space.watch import known_enemies, place_to_search
from tiltyard.rules.steel_age.play import actions, spells
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.movement import as_action, pace
from tiltyard.rules.steel_age.play.sight import in_sight
from tiltyard.rules.steel_age.play.state import OPENING, Battle, Fighter
from tiltyard.rules.steel_age.tactics import care, closing, duties, ground, shooting
from tiltyard.rules.steel_age.tactics.moves import PASS, Advice, advise, head_for, moving, stand_ground, walk_to
from tiltyard.rules.steel_age.tactics.supplies import is_offensive, rearm, use_item
from tiltyard.rules.steel_age.tactics.temper import (
    HEEDLESS,
    has_offensive_spell,
    is_badly_hurt,
    is_patient,
    is_shooter,
    shooters_at,
    temper_of,
)

_WORTH_A_DELAY = 1.5  # Health that a throw must take on average, to come before closing
_STAND = advise(Action(do="stand"), "being Prone")


def choose_action(battle: Battle, fighter: Fighter) -> Advice:
    """Return the action that the app takes for a fighter or suggests to their player, and why."""
    space, temper = battle.space, temper_of(battle, fighter)
    if fighter.prone:
        return _STAND
    if fighter.nerve:
        return advise(as_action(space.retreat(fighter, pace(battle, fighter), True)), "having lost their nerve")
    foes = [foe for foe in space.nearest_enemies(fighter) if not foe.hidden]
    if fighter.blind or (battle.scene.visibility == "none" and (is_shooter(battle, fighter) or not fighter.light)):
        foes = in_sight(battle, fighter, foes)  # whoever carries a light will see them on getting there
    if space.watching:
        foes = known_enemies(space, fighter, foes)
    if fighter.begun and (advice := _finish(battle, fighter, foes)):
        return advice
    if temper != MINDLESS and (advice := _see_to_needs(battle, fighter, foes, temper)):
        return advice
    if fighter.protects and (ward := ward_of(battle, fighter)):
        return duties.protect(battle, fighter, ward, foes)
    if not foes:
        return _search(battle, fighter) or advise(PASS, "with no enemy in sight")
    if fighter.guarding:
        return duties.guard(battle, fighter, foes)
    if fighter.steed_of and (advice := duties.wait_for_rider(battle, fighter, foes, temper)):
        return advice
    style = fighter.stats.tactic or suited_tactic(fighter)
    if style == "hold":
        return duties.hold(battle, fighter, foes, "to hold their position")
    if style == "skirmish" and (advice := _skirmish(battle, fighter, foes, temper)):
        return advice
    return _close(battle, fighter, foes, temper, cunning=style != "charge" and temper != MINDLESS)


def suited_tactic(fighter: Fighter) -> str:
    """Return the tactic that suits a fighter's weapons and nature."""
    if (fighter.missile and not fighter.missile.melee) or (fighter.stats.spells and has_offensive_spell(fighter)):
        return "skirmish"
    return "charge" if fighter.stats.committed else "flank"


def _search(battle: Battle, fighter: Fighter) -> Advice | None:
    """Return a move on patrol, or to where an enemy may be. A shooter who is above that place stays there."""
    space = battle.space
    if not (goal := place_to_search(space, fighter)):
        return None
    is_above = space.height_of(fighter) > space.height_of(goal[0]) and is_shooter(battle, fighter)
    stays = fighter.stats.tactic == "hold" or (is_above and (is_patient(battle) or battle.sides[fighter.side].by_sight))
    if stays and not fighter.patrol:
        return None
    return _keep_to_the_light(battle, fighter) or walk_to(battle, fighter, *goal)


def _keep_to_the_light(battle: Battle, fighter: Fighter) -> Advice | None:
    """Return the following of a friend who has a light, for someone who has none in the dark."""
    space, why = battle.space, "to keep to the light"
    needs_light = battle.is_dark and not (fighter.light or fighter.sees_in_dark or battle.sides[fighter.side].by_sight)
    if not (needs_light and is_patient(battle) and (bearers := [each for each in space.allies(fighter) if each.light])):
        return None
    bearer = min(bearers, key=partial(space.distance, fighter))
    return (bearer not in space.beside(fighter) and head_for(battle, fighter, bearer, why)) or advise(PASS, why)


def _finish(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Advice | None:
    """Return the second half of what they have begun, if it is still legal."""
    assert fighter.begun is not None
    action = fighter.begun
    if spell := spells.being_cast(fighter):
        plan = shooting.spell_plan(battle, fighter, foes, spell)
        if not plan and is_offensive(spell):
            return None
        action = plan[1] if plan else Action(do="cast-complete")
    elif action.do == "stabilize-begin":
        action = Action(do="stabilize-finish")
    return None if actions.problem(battle, fighter, action) else advise(action, "to finish what they began")


def _see_to_needs(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str) -> Advice | None:
    """Return what comes before fighting: a harmful zone, an item, healing, a dropped weapon, the dying, their life."""
    space = battle.space
    is_in_danger = battle.zones and any(is_in(zone, fighter) for zone in space.hazards_known_to(fighter))
    if is_in_danger and (advice := moving(space.way_out(fighter, pace(battle, fighter)), "off harmful ground")):
        return advice
    if fighter.loadout.items and (action := use_item(battle, fighter)):
        return advise(action, "where it does most good")
    is_healer = fighter.stats.spells and not has_offensive_spell(fighter)
    if is_healer and (advice := shooting.begin_spell(battle, fighter, foes)):
        return advice
    if battle.ground and foes and (action := rearm(battle, fighter)):
        return advise(action, "which they dropped")
    if not (foes and temper in HEEDLESS) and (advice := care.tend(battle, fighter, foes)):
        return advice
    is_hurt = foes and fighter.health < fighter.stats.health and is_badly_hurt(battle, fighter)
    return care.keep_out(battle, fighter, foes, temper) if is_hurt else None


def _skirmish(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str) -> Advice | None:
    """Return a shooter's action, or None if they must close. They give ground in Opening only, so a pursuer gains."""
    space = battle.space
    if temper not in HEEDLESS and is_shooter(battle, fighter):
        gives_ground = fighter.loading and battle.phase == OPENING and _keeps_away(battle, fighter, foes[0], temper)
        if gives_ground and (advice := care.fall_back(battle, fighter, foes, "to keep out of reach")):
            return advice
        if battle.board and battle.board.heights and (advice := ground.take_high_ground(battle, fighter, foes)):
            return advice
        if fighter.loading and (advice := ground.take_cover(battle, fighter, foes, pace(battle, fighter))):
            return advice
    if advice := shooting.shoot_action(battle, fighter, foes):
        return advice
    if fighter.stats.spells and (advice := shooting.wait_for_a_spell(battle, fighter, foes)):
        return advice
    if space.height_of(fighter) > space.height_of(foes[0]) and is_patient(battle) and is_shooter(battle, fighter):
        return advise(PASS, "to keep the high ground")
    return None


def _keeps_away(battle: Battle, shooter: Fighter, foe: Fighter, temper: str) -> bool:
    """Return whether a shooter is one who keeps away, or is out in front of friends who could screen them."""
    space = battle.space
    if shooter.stats.tactic == "skirmish" or temper == COWARDLY:
        return True
    line = [each for each in space.allies(shooter) if not (space.is_engaged(each) or is_shooter(battle, each))]
    return bool(line) and all(space.distance(each, foe) > space.distance(shooter, foe) for each in line)


def _close(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str, cunning: bool) -> Advice:
    """Return the action of someone who fights hand to hand."""
    space, wary = battle.space, cunning and temper not in HEEDLESS
    if space.beside(fighter) and (advice := duties.remount(battle, fighter, foes)):
        return advice
    if wary and len(fighter.loadout.weapons) > 1 and (advice := closing.draw_best_weapon(battle, fighter, foes[0])):
        return advice
    if cunning and fighter.missile and (advice := shooting.throw_action(battle, fighter, foes, _WORTH_A_DELAY)):
        return advice
    if wary and (advice := closing.hold_back(battle, fighter, foes, temper)):
        return advice
    if advice := closing.engage(battle, fighter, foes, cunning, wary) or shooting.throw_action(battle, fighter, foes):
        return advice
    if not (goal := next((foe for foe in foes if space.can_reach(fighter, foe)), None)):
        return _barred(battle, fighter, foes, temper)
    is_nearest_unseen = battle.is_dark and foes[0] is not space.nearest_enemies(fighter)[0]
    if is_nearest_unseen and (advice := _keep_to_the_light(battle, fighter)):
        return advice
    if advice := closing.advance(battle, fighter, goal):
        return advice
    if fighter.rides and not space.is_engaged(goal):
        return duties.dismount(battle, fighter)
    return stand_ground(battle, fighter, foes, "with no way forward")


def _barred(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str) -> Advice:
    """Return the action of someone whom walls, heights or a portcullis keep from every enemy."""
    space, why = battle.space, "with no way to the enemy"
    has_hands = temper != MINDLESS and battle.sides[fighter.side].morale != "beast"
    if fighter.rides and not is_shooter(battle, fighter):
        return duties.dismount(battle, fighter)
    is_behind_archers = is_patient(battle, 2) and any(
        shooters_at(battle, foe, space.allies(fighter)) for foe in foes[:1]
    )
    if has_hands and not is_behind_archers and (advice := ground.raise_gate(battle, fighter, foes[0])):
        return advice
    if temper == MINDLESS or is_shooter(battle, fighter) or not any(is_shooter(battle, foe) for foe in foes):
        return head_for(battle, fighter, foes[0], "as near as they can get") or stand_ground(battle, fighter, foes, why)
    return ground.leave_line_of_fire(battle, fighter, foes) or advise(PASS, why)
