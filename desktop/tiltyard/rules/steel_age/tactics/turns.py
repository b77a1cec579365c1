"""Choosing an action for a turn."""

from functools import partial

from tiltyard.rules.core.engine.zones import is_in
from tiltyard.rules.core.space.free_movement import way_to
from tiltyard.rules.core.space.map_space import MapSpace
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.watch import known_enemies, place_to_search
from tiltyard.rules.steel_age.play import actions, spells
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.movement import as_action, pace
from tiltyard.rules.steel_age.play.sight import in_sight
from tiltyard.rules.steel_age.play.state import OPENING, Battle, Fighter
from tiltyard.rules.steel_age.tactics.shooting import (
    PASS,
    begin_spell,
    has_offensive_spell,
    shoot_action,
    spell_plan,
    throw_action,
)
from tiltyard.rules.steel_age.tactics.supplies import is_offensive, rearm, use_item

_CONSIDERED = 4  # enemies, nearest first, whom a fighter thinks of closing with
_STAND, _BRACE = Action(do="stand"), Action(do="brace")


def choose_action(battle: Battle, fighter: Fighter) -> Action:
    """Return the action that the app takes for a fighter, or suggests to their player."""
    space = battle.space
    if fighter.prone:
        return _STAND
    if fighter.nerve:
        return as_action(space.retreat(fighter, pace(battle, fighter), may_leave=True))
    foes = in_sight(battle, fighter, [foe for foe in space.nearest_enemies(fighter) if not foe.hidden])
    if space.watching:
        foes = known_enemies(space, fighter, foes)
    if fighter.begun and (action := _finish(battle, fighter, foes)):
        return action
    if action := _see_to_supplies(battle, fighter, foes):
        return action
    if (not foes or foes[0].nerve) and all(foe.nerve for foe in foes) and (action := _tend(battle, fighter)):
        return action
    if not foes:
        place = place_to_search(space, fighter)
        return (place and _walk_to(battle, fighter, place[0])) or PASS
    style = fighter.stats.tactic or suited_tactic(fighter)
    if style == "hold":
        return shoot_action(battle, fighter, foes) or (_BRACE if battle.phase == OPENING else PASS)
    if fighter.stats.tactic == "skirmish" and (action := _keep_away(battle, fighter, foes[0])):
        return action
    if style == "skirmish" and (action := shoot_action(battle, fighter, foes)):
        return action
    return (
        _engage(battle, fighter, foes, style != "charge")
        or throw_action(battle, fighter, foes)
        or _advance(battle, fighter, foes)
    )


def _see_to_supplies(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Action | None:
    """Return what comes before fighting: getting out of a harmful zone, an item, a healing spell, a dropped weapon."""
    space = battle.space
    is_in_danger = battle.zones and any(is_in(zone, fighter) for zone in space.hazards_known_to(fighter))
    if is_in_danger and (move := space.way_out(fighter, pace(battle, fighter))):
        return as_action(move)
    if fighter.loadout.items and (action := use_item(battle, fighter)):
        return action
    if fighter.stats.spells and not has_offensive_spell(fighter) and (action := begin_spell(battle, fighter, foes)):
        return action
    return rearm(battle, fighter) if battle.ground and foes else None


def suited_tactic(fighter: Fighter) -> str:
    """Return the tactic that suits a fighter's weapons and nature."""
    if (fighter.missile and not fighter.missile.melee) or (fighter.stats.spells and has_offensive_spell(fighter)):
        return "skirmish"
    return "charge" if fighter.stats.committed else "flank"


def _finish(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Action | None:
    """Return the second half of what they have begun, if it is still legal."""
    assert fighter.begun is not None
    action = fighter.begun
    if spell := spells.being_cast(fighter):
        plan = spell_plan(battle, fighter, foes, spell)
        if not plan and is_offensive(spell):
            return None
        action = plan[1] if plan else Action(do="cast-complete")
    elif action.do == "stabilize-begin":
        action = Action(do="stabilize-finish")
    return None if actions.problem(battle, fighter, action) else action


def _tend(battle: Battle, healer: Fighter) -> Action | None:
    """Return the next action toward Stabilizing the nearest bleeding ally, if there is one."""
    space = battle.space
    patients = [each for each in battle.in_order() if each.bleeding and space.is_allied(healer, each)]
    if not patients:
        return None
    patient = min(patients, key=partial(space.distance, healer))
    if space.can_touch(healer, patient):
        return Action(do="stabilize-begin", target=patient.id)
    return _head_for(battle, healer, patient)


def _engage(battle: Battle, fighter: Fighter, foes: list[Fighter], cunning: bool) -> Action | None:
    """Return a move that reaches an enemy this turn. The cunning take a rear, or else join an ally's fight."""
    space, feet = battle.space, pace(battle, fighter)
    near = foes[:_CONSIDERED]
    if cunning and len(near) > 1:
        ranks = {}  # two on one is best; with no map everyone is in reach, so take on the free before ganging up
        for foe in near:
            fighting = len(space.engaged(foe))
            ranks[foe] = abs(fighting - 1) if space.mapped else fighting
        near.sort(key=ranks.__getitem__)
    for rear in (True, False) if cunning else (False,):
        for foe in near:
            if move := space.approach(fighter, foe, feet, rear):
                return as_action(move)
    return None


def _advance(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Action:
    """Return a move toward the nearest foe whom walls leave a way to."""
    goal = next((foe for foe in foes if battle.space.can_reach(fighter, foe)), foes[0])
    return _head_for(battle, fighter, goal) or PASS


def _head_for(battle: Battle, fighter: Fighter, goal: Fighter | Square) -> Action | None:
    if beyond := battle.space.door_ahead(fighter, goal):
        return Action(do="open-door", path=(beyond,))
    move = battle.space.advance(fighter, goal, pace(battle, fighter))
    return as_action(move) if move else None


def _walk_to(battle: Battle, fighter: Fighter, goal: Square) -> Action | None:
    """Return a move along the way that the map draws for a patrol, or else any that gets nearer."""
    space = battle.space
    assert isinstance(space, MapSpace)
    path = space.walk(fighter).within(tuple(way_to(space, fighter, goal)), pace(battle, fighter))
    return as_action(Move(path=path)) if path else _head_for(battle, fighter, goal)


def _keep_away(battle: Battle, fighter: Fighter, nearest: Fighter) -> Action | None:
    """Return a retreat for a skirmisher who is reloading. It is in Opening only, so that a pursuer still gains."""
    space = battle.space
    if fighter.loading and battle.phase == OPENING and space.mapped:
        threatened = space.distance(fighter, nearest) <= pace(battle, nearest) and not space.engaged(nearest)
        if threatened and (move := space.retreat(fighter, pace(battle, fighter))).path:
            return as_action(move)
    return None
