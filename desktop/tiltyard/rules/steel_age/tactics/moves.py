"""The plain moves and stances that the rest of the tactics are made of."""

from dataclasses import replace

from tiltyard.rules.core.engine import conduct
from tiltyard.rules.core.space.map_space import MapSpace
from tiltyard.rules.core.space.pathfinding.free_movement import way_to
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import FEET, Square
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.movement import as_action, pace
from tiltyard.rules.steel_age.play.state import OPENING, Battle, Fighter

Advice = conduct.Advice[Action]
advise = conduct.Advice  # making one through the alias is slow

PASS, BRACE, WAIT = Action(quiet=True), Action(do="brace"), Action(do="wait")


def moving(move: Move | None, why: str) -> Advice | None:
    return advise(as_action(move), why) if move else None


def head_for(battle: Battle, fighter: Fighter, goal: Fighter | Square, why: str) -> Advice | None:
    """Return a move toward a goal or the opening of a door on the way, or None if they can get no nearer."""
    if beyond := battle.space.door_ahead(fighter, goal):
        return advise(Action(do="open-door", path=(beyond,)), why)
    return moving(battle.space.advance(fighter, goal, pace(battle, fighter)), why)


def walk_to(battle: Battle, fighter: Fighter, goal: Square, why: str) -> Advice | None:
    """Return a move along the way that the map draws for a patrol, or else any that gets nearer."""
    space = battle.space
    assert isinstance(space, MapSpace)
    walk = space.walk(fighter, shuns=space.hazards_known_to(fighter))
    path = walk.within(tuple(way_to(space, fighter, goal)), pace(battle, fighter))
    return moving(Move(path=path), why) if path else head_for(battle, fighter, goal, why)


def facing(battle: Battle, fighter: Fighter, move: Move, foe: Fighter) -> Move:
    """Return the same move, ending with a turn toward a foe."""
    return replace(move, face=battle.space.facing_from(fighter, (fighter.square, *move.path)[-1], foe))


def can_close(battle: Battle, foe: Fighter, on: Fighter, moves: int = 1) -> bool:
    """Return whether a foe is free, and near enough to Engage someone in so many moves."""
    if foe.nerve or foe.unaware or battle.space.is_engaged(foe):
        return False
    return is_within_a_walk(battle, foe, on, moves * pace(battle, foe))


def is_within_a_walk(battle: Battle, mover: Fighter, other: Fighter, feet: int) -> bool:
    """Return whether a walk of so many feet, round any walls and ledges, would bring a mover beside someone."""
    if battle.board is None:
        return True
    if battle.space.distance(mover, other) > feet + FEET:
        return False
    return not has_barriers(battle) or bool(battle.space.approach(mover, other, feet))


def has_barriers(battle: Battle) -> bool:
    """Return whether the map has walls, doors or heights, which can part two people who are near."""
    return bool((board := battle.board) and (board.walls or board.doors or board.heights))


def stand_ground(battle: Battle, fighter: Fighter, foes: list[Fighter], why: str) -> Advice:
    """Return what someone does who stays where they are: turn to the nearest foe, and Brace if one may come."""
    space = battle.space
    if fighter.at and foes and space.at_rear(foes[0], fighter) and space.facing_from(fighter, fighter.at, foes[0]):
        return advise(as_action(facing(battle, fighter, Move(), foes[0])), "to guard their rear")
    if battle.phase == OPENING and any(foe.id in battle.to_act and can_close(battle, foe, fighter) for foe in foes):
        return advise(BRACE, why)
    return advise(PASS, why)
