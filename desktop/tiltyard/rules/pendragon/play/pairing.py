"""Who rolls against whom, and at what value."""

from tiltyard.rules.core.engine.terms import Terms, nonzero
from tiltyard.rules.pendragon.catalog.gear import FAMILIES, NATURAL, SPEAR, Weapon
from tiltyard.rules.pendragon.play.actions import ACTIONS, GRAPPLES
from tiltyard.rules.pendragon.play.d20 import Attempt, attempt
from tiltyard.rules.pendragon.play.state import Battle, Knight


def pairings(battle: Battle) -> list[tuple[Knight, Knight]]:
    """Return each pair who roll against each other: everyone meets the foe whom they chose, and all who chose them."""
    pairs: dict[frozenset[str], tuple[Knight, Knight]] = {}
    for knight in battle.active():
        foe = chosen_foe(battle, knight)
        if foe and _reaches(battle, knight, foe):
            pairs.setdefault(frozenset((knight.id, foe.id)), (knight, foe))
    return list(pairs.values())


def chosen_foe(battle: Battle, knight: Knight) -> Knight | None:
    foe = battle.combatants.get(knight.target)
    return foe if foe and foe.standing and knight.turn.do and ACTIONS[knight.turn.do].aimed else None


def _reaches(battle: Battle, knight: Knight, foe: Knight) -> bool:
    """Return whether a knight can strike this round. Only a rider, or two who meet, can both close in and fight."""
    return not (knight.away or foe.away) or bool(knight.mount) or chosen_foe(battle, foe) is knight


def weapon_in_play(knight: Knight, foe: Knight, do: str) -> Weapon | None:
    return None if do in (*GRAPPLES, "dodge", "evade") else knight.weapon_against(foe)


def skill_name(weapon: Weapon | None) -> str:
    return "Brawling" if weapon is None else "Weapon skill" if weapon.family == NATURAL else FAMILIES[weapon.family]


def combat_roll(battle: Battle, knight: Knight, foe: Knight, do: str, opponents: int) -> Attempt:
    rules, (ask, terms) = battle.rules, _ask_and_terms(knight, foe, do)
    bonus = {
        "defend": rules.defend,
        "reckless": rules.reckless,
        "charge": rules.charge,
        "target-weakness": -rules.weakness,
    }
    extras = {
        ACTIONS[do].label: bonus.get(do, 0),
        "Height": rules.height * (_is_above(knight, foe) - _is_above(foe, knight)),
        f"for {opponents} opponents": -rules.outnumbered * (opponents - 1),
    }
    made = attempt(battle, knight, ask, terms | nonzero(extras), foe)
    made.spread = int(do == "target-weakness")
    return made


def shot_roll(battle: Battle, shooter: Knight, foe: Knight) -> Attempt:
    return attempt(battle, shooter, "skill", _skill_terms(shooter, shooter.weapon), foe)


def _ask_and_terms(knight: Knight, foe: Knight, do: str) -> tuple[str, Terms]:
    stats = knight.stats
    if do == "dodge":
        return "dex", {"DEX": stats.dex}
    if do == "evade":
        return "move", {"Move": knight.mount.move if knight.mount else stats.move}
    return "skill", _skill_terms(knight, weapon_in_play(knight, foe, do))


def _skill_terms(knight: Knight, weapon: Weapon | None) -> Terms:
    stats = knight.stats
    skill = stats.skill_with(weapon) if weapon else stats.brawling
    terms = {skill_name(weapon): skill}
    if knight.mount and skill > stats.horsemanship:
        terms["Horsemanship cap"] = stats.horsemanship - skill
    return terms


def _is_above(one: Knight, other: Knight) -> bool:
    if one.prone or other.prone:
        return not one.prone
    weapon = other.weapon
    has_long_spear = weapon is not None and weapon.family == SPEAR and weapon.two_handed
    return bool(one.mount) and not other.mount and not has_long_spear
