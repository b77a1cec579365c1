"""Range bands. Everyone stands in one of a row of zones, so that a move changes every distance consistently."""

from tiltyard.rules.core.engine.lineup import ALLIED, HOSTILE
from tiltyard.rules.reclaimers.catalog.gear import BAND_KEYS, BAND_NAMES, Weapon
from tiltyard.rules.reclaimers.play.state import ZONES, Battle, Blow, Fighter

FAR = len(BAND_KEYS) - 1
INTO_RANGE = "range"
_HOME = 3  # the first side's zone, which leaves each side room to fall back


def zones_between(one: Fighter, other: Fighter) -> int:
    return abs(one.current_zone - other.current_zone)


def band_between(one: Fighter, other: Fighter) -> int:
    return min(zones_between(one, other), FAR)


def free_move(fighter: Fighter) -> int:
    """Return the band that a fighter can move with no penalty, or -1 if they have no free move."""
    return min(max(fighter.stats.agility - 2 - fighter.slowed, -1), FAR)


def free_move_in_words(fighter: Fighter) -> str:
    return (*BAND_NAMES, "none")[free_move(fighter)]


def move_penalty(fighter: Fighter, zones: int) -> int:
    return min(0, free_move(fighter) - zones) if zones else 0


def approach(battle: Battle, mover: Fighter, target: Fighter, move: str, weapon: Weapon) -> tuple[int, Blow]:
    """Return the zone in which a move ends, which may be out of bounds, and a plain blow that is struck from there."""
    zone = here = mover.current_zone
    there, gap = target.current_zone, zones_between(mover, target)
    if move and not (move == INTO_RANGE and mover.prone):
        wanted = min(gap, weapon.band) if move == INTO_RANGE else BAND_KEYS.index(move)
        if wanted != min(gap, FAR):
            outward = (here - there) // gap if gap else -1 if _is_with_first_side(battle, mover) else 1
            zone = there + outward * max(wanted, gap - FAR)  # closing in covers no more than Far
    return zone, Blow(weapon, moved=abs(zone - here), band=min(abs(zone - there), FAR))


def pushed(battle: Battle, target: Fighter, source: Fighter | None, zones: int) -> int:
    """Return the zone to which someone is pushed: away from the source, or else toward their own side's rear."""
    apart = target.current_zone - source.current_zone if source else 0
    outward = apart // abs(apart) if apart else -1 if _is_with_first_side(battle, target) else 1
    return max(ZONES[0], min(target.current_zone + outward * zones, ZONES[-1]))


def problem_moving(mover: Fighter, zone: int) -> str:
    if zone != mover.current_zone and mover.prone:
        return f"{mover.name} is prone, and must stand before moving"
    return "" if zone in ZONES else f"{mover.name} has no room to fall back that far"


def outnumbering(battle: Battle, target: Fighter) -> int:
    """Return the bonus against a target, from the heads on each side of their own melee or of the whole fight."""
    stances = [
        battle.stance(target.side, each.side)
        for each in battle.combatants.values()
        if (each.zone == target.zone or not battle.rules.crowding) and (each.standing or each is target)
    ]
    foes, friends = stances.count(HOSTILE), stances.count(ALLIED)
    return (foes > friends) + (foes > 2 * friends)


def line_up(battle: Battle) -> None:
    """Place whoever has no zone, or everyone if the opening distance has been changed."""
    afresh = battle.lined_up not in ("", battle.scene.distance)
    battle.lined_up = battle.scene.distance
    for fighter in battle.combatants.values():
        if afresh or fighter.zone is None:
            fighter.zone = _HOME + BAND_KEYS.index(battle.lined_up) * (not _is_with_first_side(battle, fighter))


def _is_with_first_side(battle: Battle, fighter: Fighter) -> bool:
    return battle.stance(next(iter(battle.sides)), fighter.side) == ALLIED
