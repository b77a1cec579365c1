"""Choosing an action for a turn. Each function tries things in order of preference, and takes the first that fits."""

from tiltyard.rules.core.engine.conduct import ward_of
from tiltyard.rules.core.engine.improvising.zones import is_in
from tiltyard.rules.core.schema.temperaments import COWARDLY, MINDLESS
from tiltyard.rules.core.space.vision.watch import known_enemies
from tiltyard.rules.steel_age.catalog.gear import UNARMED
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.movement import pace
from tiltyard.rules.steel_age.play.sight import blind_to, in_sight
from tiltyard.rules.steel_age.play.state import OPENING, Battle, Fighter
from tiltyard.rules.steel_age.play.unengaged import actions, spells
from tiltyard.rules.steel_age.tactics import care, closing, duties, ground, searching, shooting
from tiltyard.rules.steel_age.tactics.moves import PASS, Advice, advise, head_for, moving, stand_ground
from tiltyard.rules.steel_age.tactics.supplies import rearm, use_item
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
        flight = care.flight(battle, fighter)
        return moving(flight, "having lost their nerve") or advise(PASS, "with nowhere safer to go")
    foes = [foe for foe in space.nearest_enemies(fighter) if not foe.hidden]
    if fighter.blind or (battle.scene.visibility == "none" and (is_shooter(battle, fighter) or not fighter.light)):
        foes = in_sight(battle, fighter, foes)  # whoever carries a light will see them on getting there
    if space.watching:
        foes = known_enemies(space, fighter, foes)
    if fighter.begun and (advice := _finish(battle, fighter, foes)):
        return advice
    if temper != MINDLESS and (advice := _see_to_needs(battle, fighter, foes, temper)):
        return advice
    return _take_part(battle, fighter, foes, temper)


def _take_part(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str) -> Advice:
    """Return what a fighter's orders and tactic call for."""
    if fighter.protects and (ward := ward_of(battle, fighter)):
        return duties.protect(battle, fighter, ward, foes)
    if not foes:
        return searching.search(battle, fighter) or advise(PASS, "with no enemy in sight")
    if fighter.guarding:
        return duties.guard(battle, fighter, foes)
    if fighter.steed_of and (advice := duties.wait_for_rider(battle, fighter, foes, temper)):
        return advice
    style = fighter.stats.tactic or suited_tactic(fighter)
    if style == "hold":
        feet = pace(battle, fighter) if fighter.health < fighter.stats.health else 0
        return duties.hold(battle, fighter, foes, "to hold their position", feet)
    if style == "skirmish" and (advice := _skirmish(battle, fighter, foes, temper)):
        return advice
    return _close(battle, fighter, foes, temper, cunning=style != "charge" and temper != MINDLESS)


def suited_tactic(fighter: Fighter) -> str:
    """Return the tactic that suits a fighter's weapons and nature."""
    if (fighter.missile and not fighter.missile.melee) or (fighter.stats.spells and has_offensive_spell(fighter)):
        return "skirmish"
    return "charge" if fighter.stats.committed else "flank"


def _finish(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Advice | None:
    """Return the second half of what they have begun, if it is still legal."""
    assert fighter.begun is not None
    action = fighter.begun
    if spell := spells.being_cast(fighter):
        plan = shooting.spell_plan(battle, fighter, foes, spell)
        if not plan and (spell.is_attack or spell.results):
            return None
        action = plan[1] if plan else Action(do="cast-complete")
    elif action.do == "stabilize-begin":
        action = Action(do="stabilize-finish")
    return None if actions.problem(battle, fighter, action) else advise(action, "to finish what they began")


def _see_to_needs(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str) -> Advice | None:
    """Return what comes before fighting: a harmful zone, an item, healing, a dropped weapon, the dying, their life."""
    if battle.zones and (advice := _leave_hazard(battle, fighter, foes, temper)):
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


def _leave_hazard(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str) -> Advice | None:
    """Return a move off harmful ground: the one that they would make anyway if that will do, or else the shortest."""
    hazards = battle.space.hazards_known_to(fighter)
    if not any(is_in(zone, fighter) for zone in hazards):
        return None
    onward = _take_part(battle, fighter, foes, temper)
    way = onward.answer.path if onward.answer.do == "move" and not is_badly_hurt(battle, fighter) else ()
    if way and not any(way[-1] in zone.squares for zone in hazards):
        return onward
    return moving(battle.space.way_out(fighter, pace(battle, fighter)), "off harmful ground")


def _skirmish(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str) -> Advice | None:
    """Return a shooter's action, or None if they must close. They give ground in Opening only, so a pursuer gains."""
    space = battle.space
    if temper not in HEEDLESS and is_shooter(battle, fighter):
        gives_ground = fighter.loading and battle.phase == OPENING and _keeps_away(battle, fighter, foes[0], temper)
        if gives_ground and (advice := care.fall_back(battle, fighter, foes, "to keep out of reach")):
            return advice
        if battle.board and battle.board.heights and (advice := ground.take_high_ground(battle, fighter, foes)):
            return advice
        is_stung = fighter.loading and fighter.health < fighter.stats.health  # until then, cover is not worth a shot
        if is_stung and (advice := ground.take_cover(battle, fighter, foes, pace(battle, fighter))):
            return advice
    if advice := shooting.shoot_action(battle, fighter, foes):
        return (advice.answer is PASS and _without_a_shot(battle, fighter, foes, temper)) or advice
    if space.height_of(fighter) > space.height_of(foes[0]) and is_patient(battle) and is_shooter(battle, fighter):
        return advise(PASS, "to keep the high ground")
    return None


def _without_a_shot(battle: Battle, shooter: Fighter, foes: list[Fighter], temper: str) -> Advice | None:
    """Return anything better than waiting for a shot: a foe's rear for the bold who have a sidearm, or else cover."""
    is_above = battle.space.height_of(shooter) > battle.space.height_of(foes[0])
    stays_out = is_above or shooter.weapon == UNARMED or shooter.stats.tactic == "skirmish" or temper == COWARDLY
    if not stays_out and (advice := closing.take_rear(battle, shooter, foes, "having no clear shot")):
        return advice
    return None if temper in HEEDLESS else ground.take_cover(battle, shooter, foes, pace(battle, shooter))


def _keeps_away(battle: Battle, shooter: Fighter, foe: Fighter, temper: str) -> bool:
    """Return whether a shooter who is seen is one who keeps away, or is out in front of friends who could screen."""
    space = battle.space
    if battle.is_dark and blind_to(battle, foe, shooter):
        return False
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
    if is_nearest_unseen and (advice := searching.keep_to_the_light(battle, fighter)):
        return advice
    if advice := closing.advance(battle, fighter, goal):
        return closing.watch_the_free(battle, fighter, advice, foes) if wary and space.is_engaged(goal) else advice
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
