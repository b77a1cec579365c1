"""Whom to shoot, and what to do with a missile weapon or a spell."""

from bisect import bisect_right
from functools import lru_cache, partial

from tiltyard.rules.core.engine.conduct import temperament_of
from tiltyard.rules.core.schema.temperaments import MINDLESS
from tiltyard.rules.core.space.pathfinding.positions import friends_in_line, move_to_best
from tiltyard.rules.core.space.squares import Square, feet_between
from tiltyard.rules.core.space.walls import BLOCKED
from tiltyard.rules.steel_age.catalog.gear import Spell, Weapon
from tiltyard.rules.steel_age.play import equipment, totals
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.movement import pace
from tiltyard.rules.steel_age.play.ranged import band_limit, shot_defense
from tiltyard.rules.steel_age.play.sight import in_sight
from tiltyard.rules.steel_age.play.state import Battle, Fighter
from tiltyard.rules.steel_age.play.unengaged import actions
from tiltyard.rules.steel_age.play.unengaged.missiles import is_spent
from tiltyard.rules.steel_age.tactics.ground import has_cover
from tiltyard.rules.steel_age.tactics.moves import PASS, Advice, advise, facing, moving
from tiltyard.rules.steel_age.tactics.odds import expected_harm, resilience
from tiltyard.rules.steel_age.tactics.supplies import Plan, best_aim, strength
from tiltyard.rules.steel_age.tactics.temper import has_offensive_spell, is_patient, is_shooter

_READY = advise(Action(do="ready"), "for the next shot")
_WEIGHED = 5  # targets, nearest first
_SHOOTER = 1.1  # times the worth of any other target, since nobody else can stop their shooting
_SAFE_DISTANCE, _ELBOW_ROOM = 30, 15  # feet
_USUAL_DICE = 7
_WORTH_A_THROW = 1  # Health that it must take on average, for someone with nothing better to do


@lru_cache(maxsize=1024)  # an Action has many fields, and is slow to make
def _against(do: str, target: str, why: str = "") -> Advice:
    return advise(Action(do=do, target=target), why)


def shoot_action(battle: Battle, fighter: Fighter, foes: list[Fighter], may_move: bool = True) -> Advice | None:
    """Return the next action of someone who shoots, or None if they have no missile or nobody is in range."""
    missile = fighter.missile
    if fighter.stats.spells and ((advice := begin_spell(battle, fighter, foes)) or has_offensive_spell(fighter)):
        return advice or _wait_for_a_spell(battle, fighter, foes, may_move)
    if missile is None or missile.melee:
        return throw_action(battle, fighter, foes)
    if is_spent(battle, fighter, missile):
        return _take_up_spare(battle, fighter)
    if fighter.loading:
        return _READY
    in_range = _in_range(battle, fighter, foes, missile)
    if not in_range:
        return None
    marks = _fair_marks(battle, fighter, in_range, missile)
    if marks and (clear := _unscreened(battle, fighter, marks)):
        return _against("release", _best_of(battle, fighter, clear, missile).id, _why(battle, clear))
    if marks and may_move and (advice := _sidestep(battle, fighter, marks)):
        return advice
    if marks and not is_patient(battle):
        return None
    aim = _against(
        "aim",
        (marks or [foe for foe in in_range if not foe.steed_of] or in_range)[0].id,
        "since friends are in the way",
    )
    is_wasted = fighter.aim or fighter.last_action in ("aim", "pass")  # then a shot at them has spoiled the last
    return advise(PASS, aim.why) if is_wasted or actions.problem(battle, fighter, aim.answer) else aim


def _why(battle: Battle, marks: list[Fighter]) -> str:
    if len(marks) > 1:
        return "the most telling target"
    return "to help a friend" if battle.space.is_engaged(marks[0]) else "the one clear target"


def _sidestep(battle: Battle, shooter: Fighter, marks: list[Fighter]) -> Advice | None:
    """Return a move that clears a shot, and neither comes down from a height nor closes with the enemy.

    It costs an action however far it goes, so it goes to cover, or to where friends are least likely to be in the way.
    """
    space, mark = battle.space, marks[0].at
    if not (mark and shooter.at):
        return None
    nearest, friends = min(feet_between(shooter.at, mark), _SAFE_DISTANCE), space.allies(shooter)[:_WEIGHED]

    def appeal(square: Square) -> tuple[int, ...] | None:
        if space.height_of(square) < space.height_of(shooter) or feet_between(square, mark) < nearest:
            return None
        seen = [each for each in marks[:2] if space.line_of_fire(square, each) != BLOCKED]
        if not (clear := _unscreened(battle, shooter, seen, square)):
            return None
        room = min([_ELBOW_ROOM, *(feet_between(square, each.square) for each in friends)])
        return has_cover(battle, square), len(clear), room

    move = move_to_best(space, shooter, pace(battle, shooter), appeal)
    return moving(move and facing(battle, shooter, move, marks[0]), "for a shot past their friends")


def _take_up_spare(battle: Battle, fighter: Fighter) -> Advice | None:
    for weapon in equipment.carried(fighter):
        if weapon.range and not weapon.melee and not is_spent(battle, fighter, weapon):
            return advise(Action(do="ready", weapon=weapon.name), "having nothing left to shoot")
    return None


def throw_action(battle: Battle, fighter: Fighter, foes: list[Fighter], worth: float = _WORTH_A_THROW) -> Advice | None:
    """Return a Release of the missile that is at hand, if it is likely to hurt. A sidearm is for Point Blank only."""
    missile = fighter.missile
    if missile is None or fighter.loading or is_spent(battle, fighter, missile) or _is_kept(fighter, missile):
        return None
    marks = _fair_marks(battle, fighter, in_sight(battle, fighter, _in_range(battle, fighter, foes, missile)), missile)
    if missile.thrown and fighter.ammo.get(missile.name) == 1:
        marks = [foe for foe in marks if battle.space.distance(fighter, foe) <= battle.rules.point_blank]
    if marks := _unscreened(battle, fighter, marks):
        mark = _best_of(battle, fighter, marks, missile)
        if _harm(battle, fighter, missile, mark) >= worth * min(1, mark.health / 4):
            return _against("release", mark.id, "whom it is likely to hurt")
    return None


def _is_kept(fighter: Fighter, missile: Weapon) -> bool:
    """Return whether throwing it would leave them with a worse weapon in hand."""
    if missile != fighter.weapon or fighter.ammo.get(missile.name) != 1:
        return False
    for each in fighter.loadout.weapons:
        if (spare := each.weapon) and spare.melee and spare.lethality >= missile.lethality and spare != missile:
            return False
    return True


def _fair_marks(battle: Battle, shooter: Fighter, in_range: list[Fighter], missile: Weapon | Spell) -> list[Fighter]:
    """Return the first few foes who are in no melee, or whose lone opponent is unlikely to be struck.

    With two friends beside the foe, the shot is likelier to strike one of them. A mount is passed over for its rider.
    """
    space, marks = battle.space, []
    for foe in in_range:
        friends = space.allies_beside(foe, shooter)
        if not friends or (len(friends) == 1 and _is_worth_the_risk(battle, shooter, missile, foe, friends[0])):
            marks.append(foe)
            if len(marks) == _WEIGHED:
                break
    if len(marks) > 1:
        return [foe for foe in marks if not (foe.steed_of or foe.nerve)] or marks
    return marks


def _is_worth_the_risk(
    battle: Battle, shooter: Fighter, missile: Weapon | Spell, foe: Fighter, friend: Fighter
) -> bool:
    """Return whether a shot strays less than once in ten or, for a friend who is losing, less often than it hits."""
    least = -1 if foe.momentum == friend.id or battle.is_wounded(friend) else 0
    skill = shooter.stats.casting if isinstance(missile, Spell) else shooter.stats.ranged
    best_edge = skill + getattr(shooter.stats, missile.attribute) - battle.rules.partial_cover
    best_edge -= battle.rules.partial_cover if foe.loadout.shield else 0
    return best_edge >= least and _edge(battle, shooter, missile, foe) >= least


def _unscreened(battle: Battle, shooter: Fighter, marks: list[Fighter], start: Square | None = None) -> list[Fighter]:
    """Return the marks at whom a shot would pass through no friend, but for one whom the mark is fighting."""
    if shooter.rides:
        return marks
    return [foe for foe in marks if not friends_in_line(battle.space, shooter, start or shooter.at, foe)]


def _best_of(battle: Battle, shooter: Fighter, marks: list[Fighter], missile: Weapon | Spell) -> Fighter:
    """Return the one who stands to lose the greatest share of the Health that they have left."""
    if len(marks) == 1 or temperament_of(battle, shooter) == MINDLESS:
        return marks[0]
    harm = partial(_harm, battle, shooter, missile)
    return max(marks, key=lambda foe: harm(foe) / foe.health * _menace(battle, foe))


def _menace(battle: Battle, foe: Fighter) -> float:
    return _SHOOTER if is_shooter(battle, foe) and not battle.space.is_engaged(foe) else 1


def _harm(battle: Battle, shooter: Fighter, missile: Weapon | Spell, target: Fighter) -> float:
    bite = getattr(shooter.stats, missile.attribute) + missile.lethality - resilience(target)
    return expected_harm(_edge(battle, shooter, missile, target), bite, target.health)


def _edge(battle: Battle, shooter: Fighter, missile: Weapon | Spell, target: Fighter) -> int:
    defense = totals.FLAT_DEFENSE - _USUAL_DICE if target.unaware else shot_defense(battle, shooter, target).total
    return totals.shot_roll(battle, shooter, target, missile).total - defense


def _in_range(battle: Battle, shooter: Fighter, foes: list[Fighter], missile: Weapon | Spell) -> list[Fighter]:
    """Return those of `foes`, who are nearest first, whom the missile reaches and no wall or smoke hides."""
    space = battle.space
    near = foes[: bisect_right(foes, band_limit(battle.rules, missile.range), key=partial(space.distance, shooter))]
    seen = [foe for foe in near if not space.is_veiled(shooter, foe)] if battle.zones else near
    return [foe for foe in seen if space.line_of_fire(shooter, foe) != BLOCKED]


def spell_plan(battle: Battle, caster: Fighter, foes: list[Fighter], spell: Spell) -> Plan | None:
    """Return the completion of a spell that would do the most good, or None if none would do any."""
    if not spell.is_attack or spell.area:
        return best_aim(battle, caster, spell, Action(do="cast-complete"))
    marks = _unscreened(battle, caster, _fair_marks(battle, caster, _in_range(battle, caster, foes, spell), spell))
    if not marks:
        return None
    return strength(spell), _against("cast-complete", _best_of(battle, caster, marks, spell).id).answer


def begin_spell(battle: Battle, caster: Fighter, foes: list[Fighter]) -> Advice | None:
    """Return the beginning of the spell that would do the most good."""
    worths = {each.name: plan[0] for each in caster.stats.spells if (plan := spell_plan(battle, caster, foes, each))}
    if not worths:
        return None
    return advise(Action(do="cast-begin", spell=max(worths, key=worths.__getitem__)), "which should do most good")


def _wait_for_a_spell(battle: Battle, caster: Fighter, foes: list[Fighter], may_move: bool) -> Advice | None:
    """Return a sidestep or a Pass for a caster who has an enemy in range, but friends in the way."""
    attacks = [spell for spell in caster.stats.spells if spell.is_attack and not spell.area]
    in_range = _in_range(battle, caster, foes, attacks[0]) if attacks and is_patient(battle) else []
    marks = _fair_marks(battle, caster, in_range, attacks[0]) if in_range else []
    if marks and may_move and (advice := _sidestep(battle, caster, marks)):
        return advice
    return advise(PASS, "since friends are in the way") if in_range else None
