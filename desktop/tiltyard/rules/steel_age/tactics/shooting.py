"""Whom to shoot, and what to do with a missile weapon or a spell."""

from functools import lru_cache

from tiltyard.rules.core.space.walls import BLOCKED
from tiltyard.rules.steel_age.catalog.gear import Spell, Weapon
from tiltyard.rules.steel_age.play import actions, equipment
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.missiles import is_spent
from tiltyard.rules.steel_age.play.ranged import band_limit
from tiltyard.rules.steel_age.play.state import Battle, Fighter
from tiltyard.rules.steel_age.tactics.supplies import Plan, best_aim, is_offensive, strength

PASS, _READY = Action(), Action(do="ready")


@lru_cache(maxsize=1024)  # an Action has many fields, and is slow to make
def _against(do: str, target: str) -> Action:
    return Action(do=do, target=target)


def shoot_action(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Action | None:
    """Return the next action of someone who shoots, or None if they have no missile or nobody is in range."""
    missile = fighter.missile
    if fighter.stats.spells and ((action := begin_spell(battle, fighter, foes)) or has_offensive_spell(fighter)):
        return action
    if missile is None or (missile.thrown and _is_last_blade(fighter, missile)):
        return None
    if is_spent(battle, fighter, missile):
        return _take_up_spare(battle, fighter)
    if fighter.loading:
        return _READY
    in_range = _in_range(battle, fighter, foes, missile)
    if not in_range:
        return None
    if mark := _best_of(battle, fighter, in_range):
        return _against("release", mark.id)
    if fighter.aim:
        return PASS
    aim = _against("aim", in_range[0].id)
    return PASS if actions.problem(battle, fighter, aim) else aim


def _take_up_spare(battle: Battle, fighter: Fighter) -> Action | None:
    for weapon in equipment.carried(fighter):
        if weapon.range and not weapon.melee and not is_spent(battle, fighter, weapon):
            return Action(do="ready", weapon=weapon.name)
    return None


def throw_action(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Action | None:
    """Return a Release of the missile that is already in hand, for someone who cannot close this turn."""
    action = None if fighter.loading or not fighter.missile else shoot_action(battle, fighter, foes)
    return action if action and action.do == "release" else None


def shot_target(battle: Battle, shooter: Fighter, foes: list[Fighter], missile: Weapon | Spell) -> Fighter | None:
    return _best_of(battle, shooter, _in_range(battle, shooter, foes, missile))


def _best_of(battle: Battle, shooter: Fighter, in_range: list[Fighter]) -> Fighter | None:
    """Return the one aimed at, else the nearest, but a foe in a melee only to help a lone friend who is losing it.

    With two friends beside the foe, the shot is likelier to strike one of them.
    """
    if shooter.aim:
        in_range = sorted(in_range, key=lambda foe: foe.id != shooter.aim)
    space, losing = battle.space, None
    for foe in in_range:
        friends = space.allies_beside(foe, shooter)
        if not friends:
            return foe
        if losing is None and len(friends) == 1 and (foe.momentum == friends[0].id or battle.is_wounded(friends[0])):
            losing = foe
    return losing


def _in_range(battle: Battle, shooter: Fighter, foes: list[Fighter], missile: Weapon | Spell) -> list[Fighter]:
    """Return those of `foes`, who are nearest first, whom the missile reaches and no wall or smoke hides."""
    space, limit, within = battle.space, band_limit(battle.rules, missile.range), len(foes)
    while within and space.distance(shooter, foes[within - 1]) > limit:
        within -= 1
    seen = [foe for foe in foes[:within] if not space.is_veiled(shooter, foe)] if battle.zones else foes[:within]
    return [foe for foe in seen if space.line_of_fire(shooter, foe) != BLOCKED]


def _is_last_blade(fighter: Fighter, missile: Weapon) -> bool:
    return (
        missile == fighter.weapon
        and fighter.ammo.get(missile.name) == 1
        and not any(
            weapon.melee and weapon.lethality >= missile.lethality and weapon != missile
            for weapon in equipment.carried(fighter)
        )
    )


def spell_plan(battle: Battle, caster: Fighter, foes: list[Fighter], spell: Spell) -> Plan | None:
    """Return the completion of a spell that would do the most good, or None if none would do any."""
    if spell.is_attack and not spell.area:
        mark = shot_target(battle, caster, foes, spell)
        return (strength(spell), _against("cast-complete", mark.id)) if mark else None
    return best_aim(battle, caster, spell, Action(do="cast-complete"))


def begin_spell(battle: Battle, caster: Fighter, foes: list[Fighter]) -> Action | None:
    """Return the beginning of the spell that would do the most good."""
    worths = {each.name: plan[0] for each in caster.stats.spells if (plan := spell_plan(battle, caster, foes, each))}
    return Action(do="cast-begin", spell=max(worths, key=worths.__getitem__)) if worths else None


def has_offensive_spell(fighter: Fighter) -> bool:
    return any(map(is_offensive, fighter.stats.spells))
