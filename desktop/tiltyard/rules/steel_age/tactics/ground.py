"""Using the ground: doorways, cover, heights, portcullises, and getting out of the line of fire."""

from dataclasses import replace

from tiltyard.rules.core.space.board import OBSTRUCTED, PARTIAL_COVER, SOLID_COVER
from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.rules.core.space.pathfinding import positions
from tiltyard.rules.core.space.space import Move
from tiltyard.rules.core.space.squares import FEET, Square
from tiltyard.rules.core.space.walls import BLOCKED
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.movement import pace
from tiltyard.rules.steel_age.play.state import Battle, Fighter
from tiltyard.rules.steel_age.play.totals import HIGH_SHOT
from tiltyard.rules.steel_age.tactics.moves import (
    PASS,
    Advice,
    advise,
    can_close,
    facing,
    has_barriers,
    head_for,
    moving,
    stand_ground,
)
from tiltyard.rules.steel_age.tactics.temper import shooters_at

_COVERS = (SOLID_COVER, PARTIAL_COVER)
_TAKE_COVER = advise(Action(do="take-cover"), "being under fire")
_FARTHEST_SHELTER = 3  # moves


def hold_doorway(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Advice | None:
    """Return the taking or holding of a doorway that the nearest foe must pass, or waiting behind its holder."""
    space, feet = battle.space, pace(battle, fighter)
    if not (doorway := positions.doorway_toward(space, fighter, foes[0], feet)):
        return None
    place, why = doorway[0], "to hold the doorway"
    if place == fighter.at:
        way = SQUARES.facing_toward(*doorway)
        return stand_ground(battle, fighter, foes, why) if fighter.facing == way else moving(Move(face=way), why)
    if any(each.at == place for each in space.allies(fighter)):
        return stand_ground(battle, fighter, foes, "behind the one in the doorway")
    move = space.advance(fighter, place, feet)
    return moving(replace(move, face=SQUARES.facing_toward(*doorway)), why) if move and move.path[-1] == place else None


def take_cover(battle: Battle, fighter: Fighter, foes: list[Fighter], feet: int) -> Advice | None:
    """Return a move of up to so many feet into cover, or Take Cover, for someone who is in the open and under fire."""
    space = battle.space
    if fighter.cover or not space.mapped or not (shooters := shooters_at(battle, fighter, foes)):
        return None
    if has_cover(battle, fighter) or space.is_sheltered(fighter, shooters[0]):
        return None
    near = [at for kind in (*_COVERS, OBSTRUCTED) for at in space.terrain_beside(kind, fighter, Move())]
    if any(space.screens(at, fighter, shooters[0]) for at in near):
        return _TAKE_COVER
    covers = {at for at in positions.good_ground_near(space, fighter, feet) if has_cover(battle, at)}
    covers = {at for at in covers if space.height_of(at) >= space.height_of(fighter)}
    move = positions.move_to_nearest(space, fighter, feet, covers.__contains__) if covers else None
    return moving(move and facing(battle, fighter, move, shooters[0]), "into cover")


def has_cover(battle: Battle, thing: Fighter | Square) -> bool:
    return any(kind in _COVERS for kind in battle.space.terrain_at(thing))


def take_high_ground(battle: Battle, shooter: Fighter, foes: list[Fighter]) -> Advice | None:
    """Return a move toward a height within two moves that overlooks the nearest foe, if there is time to get there."""
    space, foe, feet = battle.space, foes[0], pace(battle, shooter)
    wanted = space.height_of(foe) + HIGH_SHOT
    if space.height_of(shooter) >= wanted or foe.nerve or can_close(battle, foe, shooter):
        return None
    high = {at for at in positions.good_ground_near(space, shooter, 2 * feet) if space.height_of(at) >= wanted}
    high = {at for at in high if space.line_of_fire(at, foe) != BLOCKED}
    move = positions.move_to_nearest(space, shooter, 2 * feet, high.__contains__) if high else None
    return head_for(battle, shooter, move.path[-1], "for the high ground") if move else None


def raise_gate(battle: Battle, fighter: Fighter, foe: Fighter) -> Advice | None:
    """Return the next step toward raising a portcullis that bars the way, unless a friend is seeing to it."""
    space = battle.space
    if not (gate := positions.gate_toward(space, fighter, foe)):
        return None
    (place, beyond), why = gate, "to get at the enemy"
    if any(each.begun and each.begun.do == "raise" for each in space.allies(fighter)):
        return advise(PASS, "while the portcullis is raised")
    if beyond in positions.gates_beside(space, fighter):
        return advise(Action(do="raise", path=(beyond,)), why)
    return head_for(battle, fighter, place, "to raise the portcullis")


def leave_line_of_fire(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Advice | None:
    """Return a move toward the nearest square that no shooter can hit, or else into cover, or else out of range."""
    space, feet = battle.space, pace(battle, fighter)
    if not (shooters := shooters_at(battle, fighter, foes)):
        return None

    def is_safe(square: Square) -> bool:
        return all(space.line_of_fire(each, square) == BLOCKED for each in shooters)

    if has_barriers(battle) and (move := positions.move_to_nearest(space, fighter, _FARTHEST_SHELTER * feet, is_safe)):
        return head_for(battle, fighter, move.path[-1], "out of the line of fire")
    if fighter.cover or has_cover(battle, fighter):
        return None
    away = space.retreat(fighter, feet)
    is_farther = away.path and space.nearest_pass(fighter, away, shooters[0]) > FEET
    return take_cover(battle, fighter, foes, feet) or moving(away if is_farther else None, "out of range")
