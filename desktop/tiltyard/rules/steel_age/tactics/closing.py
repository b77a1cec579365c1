"""Closing with the enemy: whom to Engage and from where, and when to wait for them instead."""

from itertools import filterfalse, permutations, product

from tiltyard.rules.core.engine.guards import is_off_guard
from tiltyard.rules.core.schema.temperaments import COWARDLY, DRILLED
from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.rules.core.space.map_space import MapSpace
from tiltyard.rules.core.space.pathfinding.positions import move_to_nearest
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import FEET
from tiltyard.rules.core.space.walls import CLEAR
from tiltyard.rules.steel_age.catalog.gear import Weapon
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.equipment import carried, still_has
from tiltyard.rules.steel_age.play.movement import CHARGE, as_action, pace
from tiltyard.rules.steel_age.play.state import CLOSING, OPENING, Battle, Fighter
from tiltyard.rules.steel_age.tactics import ground
from tiltyard.rules.steel_age.tactics.moves import (
    BRACE,
    PASS,
    WAIT,
    Advice,
    advise,
    can_close,
    facing,
    has_barriers,
    head_for,
    is_within_a_walk,
    moving,
    stand_ground,
)
from tiltyard.rules.steel_age.tactics.supplies import has_something_to_throw
from tiltyard.rules.steel_age.tactics.temper import is_patient, is_shooter, shooters_at

_CONSIDERED = 4  # enemies, nearest first, whom a fighter thinks of closing with
_COUNTED = 12  # enemies, nearest first, who are counted in judging the odds
_ON_THEIR_WAY = ("", "move", "open-door", "raise", "mount", "stand")  # last actions
_NEAR = 20  # feet, within which people fight as one group
_WITHIN_CALL = 30  # feet from a foe, within which their friends will be there as soon as they are needed
_FAR_BETTER = 2  # in Lethality and Reach together
_ANY_DANGER = 100
_WAIT = advise(WAIT, "to move after those who could get behind them")
_STANDOFF = 2  # rounds for which the outnumbered wait for enemies who do not come


def engage(battle: Battle, fighter: Fighter, foes: list[Fighter], cunning: bool, wary: bool) -> Advice | None:
    """Return a move that reaches an enemy this turn. The cunning take a rear, stop a shooter or help a friend.

    The wary take the first such move that puts them in no danger, or else the one that puts them in least.
    """
    space, feet = battle.space, pace(battle, fighter)
    near = foes[:_CONSIDERED]
    if cunning and len(near) > 1:
        ranks = {}  # two on one is best; with no map everyone is in reach, so take on the free before ganging up
        for foe in near:
            fighting = len(space.engaged(foe))
            ranks[foe] = abs(fighting - 1) if space.mapped else fighting
            if foe.steed_of:
                ranks[foe] += _CONSIDERED
            elif not fighting and is_shooter(battle, foe):
                ranks[foe] = -1
        if fighter.rides and space.mapped:
            ranks = {foe: rank - 2 * (space.distance(fighter, foe) > CHARGE) for foe, rank in ranks.items()}
        near.sort(key=ranks.__getitem__)
    best, least = None, _ANY_DANGER
    for rear, foe in product((True, False) if cunning else (False,), near):
        if move := space.approach(fighter, foe, feet, rear):
            danger = _danger(battle, move, foe, near) if wary and len(near) > 1 and move.path else 0
            if danger - rear < least:
                best, least = (move, foe, rear), danger - rear
            if not danger:
                break
    if wary and best and least >= 0 and len(near) > 1 and _would_be_flanked(battle, fighter, best[1], foes):
        return _WAIT
    has_a_move_to_spare = not best or (battle.phase == CLOSING and not best[2] and space.is_engaged(best[1]))
    if cunning and has_a_move_to_spare and (advice := _circle_behind(battle, fighter, foes)):
        return advice
    return best and advise(as_action(best[0]), _why(battle, fighter, *best))


def _circle_behind(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Advice | None:
    """Return the first of two moves to the rear of a foe who is Engaged, and so cannot turn.

    Melee comes only after the next Opening, so whoever does this in Closing loses no blow by it.
    """
    space, feet, near = battle.space, pace(battle, fighter), foes[:_CONSIDERED]
    for foe in filter(space.is_engaged, near) if space.mapped and not fighter.rides else ():
        way = space.approach(fighter, foe, 2 * feet, True)
        if way and FEET * len(way.path) > feet and (move := space.advance(fighter, way.path[-1], feet)):
            watched = next(filterfalse(space.is_engaged, near), foe)
            return moving(facing(battle, fighter, move, watched), f"to get behind {foe.name}")
    return None


def take_rear(battle: Battle, fighter: Fighter, foes: list[Fighter], why: str) -> Advice | None:
    """Return a move that reaches the rear of a foe this turn, if one does without danger."""
    near = foes[:_CONSIDERED]
    for foe in near:
        move = battle.space.approach(fighter, foe, pace(battle, fighter), True)
        if move and not (move.path and _danger(battle, move, foe, near)):
            return moving(move, why)
    return None


def _would_be_flanked(battle: Battle, fighter: Fighter, target: Fighter, foes: list[Fighter]) -> bool:
    """Return whether another foe is still to move, and could get behind a fighter who commits first."""
    if fighter.this_round.waited or not battle.space.mapped:
        return False
    for foe in foes[:_CONSIDERED]:
        is_due = foe is not target and foe.id in battle.to_act and not foe.this_round.waited
        if is_due and can_close(battle, foe, target) and _is_a_threat(battle, foe) and not _stays(battle, foe):
            return not battle.space.at_rear(foe, fighter)  # waiting would offer that one their back
    return False


def draw_best_weapon(battle: Battle, fighter: Fighter, foe: Fighter) -> Advice | None:
    """Return a change to a far better weapon, while the nearest foe is too far off to be reached."""
    held = fighter.weapon
    best = max((each for each in carried(fighter) if each.melee and still_has(fighter, each)), key=_worth, default=held)
    has_its_use = held.on_hit or held.on_wound or (held.binding and battle.sides[fighter.side].takes_prisoners)
    if _worth(best) < _worth(held) + _FAR_BETTER or has_its_use or not battle.space.mapped:
        return None
    is_far = battle.space.distance(fighter, foe) > pace(battle, fighter) + FEET
    return advise(Action(do="ready", weapon=best.name), "which hits harder") if is_far else None


def _worth(weapon: Weapon) -> int:
    return weapon.lethality + weapon.reach


def _danger(battle: Battle, move: Move, target: Fighter, near: list[Fighter]) -> int:
    """Return a count of what is wrong with a move: other free foes whom it meets, and any that it turns its back on."""
    end, danger = move.path[-1], 0
    for foe in near:
        if foe.at != target.at and not (foe.unaware or foe.nerve):
            steps, is_free = SQUARES.distance(foe.square, end), not battle.space.is_engaged(foe)
            danger += is_free and steps <= 1
            if FEET * steps <= (_NEAR if is_free else FEET) and SQUARES.is_behind(foe.square, end, move.face or "n"):
                danger += 2
    return danger


def _why(battle: Battle, fighter: Fighter, move: Move, foe: Fighter, rear: bool) -> str:
    if fighter.rides and FEET * len(move.path) >= CHARGE:
        return "at the charge"
    if rear:
        return "to win the Clash unopposed"
    if battle.space.is_engaged(foe):
        return "to help a friend"
    return "to stop their shooting" if is_shooter(battle, foe) else "who is within reach"


def hold_back(battle: Battle, fighter: Fighter, foes: list[Fighter], temper: str) -> Advice | None:
    """Return what a wary fighter does in place of going forward, or None if they should go.

    Two never wait for each other for long: nobody counts on an enemy who stood still on their last turn.
    """
    space, foe = battle.space, foes[0]
    if space.is_engaged(foe) or not (space.mapped and is_patient(battle) and _is_a_threat(battle, foe)):
        return None
    friends = [each for each in space.allies(fighter) if not (each.nerve or each.unaware or each.steed_of)]
    if temper != COWARDLY and any(map(space.is_engaged, friends)):
        return None
    apart, line = space.distance(fighter, foe), [each for each in friends if not is_shooter(battle, each)]
    behind = [each for each in line if space.distance(each, foe) > apart + _NEAR // 2]
    near = [each for each in foes[1:_COUNTED] if space.distance(each, foe) <= _WITHIN_CALL]
    theirs = [each for each in near if _is_a_threat(battle, each)]
    is_cautious = len(theirs) + (temper == COWARDLY) > len(line) - len(behind)
    if not (is_cautious or temper == DRILLED or foe.last_action == "move" or foe.stats.tactic == "charge"):
        return None
    if not space.can_reach(fighter, foe):
        return None
    throwers = [each for each in (foe, *theirs) if each.loadout.items and has_something_to_throw(each)]
    is_outshot = len(shooters_at(battle, fighter, foes[:_COUNTED]) + throwers) > len(friends) - len(line)
    must_come = not is_outshot and _is_coming(battle, foe)
    is_close = is_within_a_walk(battle, foe, fighter, pace(battle, fighter) + pace(battle, foe))
    if is_cautious or temper == DRILLED:
        if must_come and (advice := ground.hold_doorway(battle, fighter, foes)):
            return advice
        if (is_close or temper == DRILLED) and any(_is_coming(battle, each) for each in behind):
            return wait_for(battle, fighter, foes, "until their friends come up")
        if is_cautious and is_close and (must_come or (is_patient(battle, _STANDOFF) and not is_outshot)):
            return wait_for(battle, fighter, foes, "rather than walk into several")
    if not must_come or fighter.rides:
        return None
    if is_close and apart > pace(battle, fighter) + FEET:  # a move would only bring them within the foe's reach
        return wait_for(battle, fighter, foes, "since the enemy must come")
    return _brace_for(battle, fighter, foe) if battle.phase == OPENING else None


def _brace_for(battle: Battle, fighter: Fighter, foe: Fighter) -> Advice | None:
    """Return a Brace for a foe who is about to arrive, unless either can get at the other's rear."""
    space = battle.space
    if foe.id not in battle.to_act or not can_close(battle, foe, fighter) or space.at_rear(foe, fighter):
        return None
    is_open = any(space.approach(one, other, pace(battle, one), True) for one, other in permutations((fighter, foe)))
    return None if is_open else advise(BRACE, "since the enemy must come")


def wait_for(battle: Battle, fighter: Fighter, foes: list[Fighter], why: str) -> Advice:
    """Return a Brace if a foe is about to arrive, and otherwise the use of the time to take cover or to face them."""
    if (advice := stand_ground(battle, fighter, foes, why)).answer is not PASS:
        return advice
    way = battle.space.facing_from(fighter, fighter.at, foes[0]) if fighter.at else ""
    turn = moving(Move(face=way), why) if way not in ("", fighter.facing) else None
    return ground.take_cover(battle, fighter, foes, FEET) or turn or advice


def _is_a_threat(battle: Battle, foe: Fighter) -> bool:
    """Return whether a foe is one who would join a melee."""
    return not (foe.nerve or foe.unaware or foe.steed_of or is_shooter(battle, foe))


def _is_coming(battle: Battle, other: Fighter) -> bool:
    return other.last_action in _ON_THEIR_WAY and not _stays(battle, other)


def _stays(battle: Battle, other: Fighter) -> bool:
    return other.guarding or other.stats.tactic == "hold" or is_off_guard(battle, other.side)


def _press_on(battle: Battle, fighter: Fighter, foe: Fighter) -> Advice | None:
    """Return any move that gets nearer to a free foe over open ground, when friends fill the best way."""
    space = battle.space
    if not isinstance(space, MapSpace) or space.is_engaged(foe) or has_barriers(battle):
        return None
    apart = space.distance(fighter, foe)
    move = move_to_nearest(space, fighter, pace(battle, fighter), lambda square: space.distance(square, foe) < apart)
    return moving(move, "round their friends")


def advance(battle: Battle, fighter: Fighter, foe: Fighter) -> Advice | None:
    """Return a move toward a foe. A rider who cannot reach them stops far enough off to charge next time."""
    advice = head_for(battle, fighter, foe, "toward the nearest enemy") or _press_on(battle, fighter, foe)
    if advice and fighter.rides and advice.answer.do == "move" and battle.space.mapped:
        room = battle.space.distance(fighter, foe) - CHARGE - FEET
        if CHARGE <= room < FEET * len(advice.answer.path) and battle.space.line_of_fire(fighter, foe) == CLEAR:
            return moving(battle.space.advance(fighter, foe, room), "to leave room for a charge") or advice
    return advice


def watch_the_free(battle: Battle, fighter: Fighter, advice: Advice, foes: list[Fighter]) -> Advice:
    """Return the same move toward a melee. If it stops short, it ends facing the nearest foe who is free to come."""
    space, action = battle.space, advice.answer
    free = (foe for foe in foes[:_CONSIDERED] if _is_a_threat(battle, foe) and can_close(battle, foe, fighter, moves=2))
    if action.do != "move" or not action.path or space.contacts(fighter, action.path[-1])[0]:
        return advice
    foe = next(free, None)
    return advise(as_action(facing(battle, fighter, Move(path=action.path), foe)), advice.why) if foe else advice
