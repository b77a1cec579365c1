"""Every total of the chapter, as named terms. Steps, editors and odds all get their numbers here."""

from tiltyard.rules.core import modifiers
from tiltyard.rules.core.questions import TWO_D6, Roll, Sum, Terms
from tiltyard.rules.steel_age.gear import ATTRIBUTES, Spell, Weapon
from tiltyard.rules.steel_age.sight import blind_to, dim_to
from tiltyard.rules.steel_age.situation import situation
from tiltyard.rules.steel_age.state import Battle, Fighter

FLAT_DEFENSE = 4  # stands for the dice of someone who cannot defend
HARD_FAILURE = 4


def felt_fatigue(fighter: Fighter) -> int:
    """Fatigue gained this round is not yet felt, and in a Last Push none is."""
    now = fighter.this_round
    felt = fighter.fatigue - now.fresh_fatigue
    return felt if felt > 0 and not now.pushing else 0


def roll_of(battle: Battle, fighter: Fighter, ask: str, foe: Fighter | None, terms: Terms, first: bool = True) -> Roll:
    """2d6 and the terms, less Fatigue, with whatever is situational. Of several, the `first` gets what is one-off."""
    if fighter.fatigue and (fatigue := felt_fatigue(fighter)):
        terms["Fatigue"] = -fatigue
    if fighter.traits or fighter.modifiers:
        situation(battle, fighter, ask, foe, terms)
        if not first:
            modifiers.withhold(fighter, ask, terms)
    return Roll(fighter.id, ask, foe.id if foe else "", terms, TWO_D6)


def spend(fighter: Fighter, roll: Roll, vs: str = "") -> None:
    """The roll has been made: use up what was good for one roll only. `vs` is for a roll that names nobody."""
    if "Brace" in roll.terms:
        fighter.this_round.braced = False
    if fighter.traits or fighter.modifiers:
        modifiers.spend(fighter, roll.ask, roll.vs or vs, roll.terms)


def clash_roll(battle: Battle, fighter: Fighter, foe: Fighter | None, first: bool = True) -> Roll:
    stats, now = fighter.stats, fighter.this_round
    reach = 0 if now.intent == "restrain" else fighter.weapon.reach
    terms = {"Melee": stats.melee, "Prowess": stats.prowess, "Reach": reach}
    if now.braced and first:
        terms["Brace"] = 1
    return roll_of(battle, fighter, "clash", foe, terms, first)


def attack_roll(battle: Battle, attacker: Fighter, defender: Fighter | None) -> Roll:
    terms = {"Melee": attacker.stats.melee, "Prowess": attacker.stats.prowess}
    if attacker.this_round.braced:
        terms["Brace"] = 1
    return roll_of(battle, attacker, "attack", defender, terms)


def defense_roll(battle: Battle, defender: Fighter, attacker: Fighter | None, first: bool = True) -> Roll:
    terms = {} if defender.prone or defender.restrained else {"Melee": defender.stats.melee}
    terms["Prowess"] = defender.stats.prowess
    if (shield := defender.loadout.shield) and can_use_shield(battle, defender, attacker):
        terms["Shield"] = shield.bonus
    if first and defender.this_round.braced:
        terms["Brace"] = 1
    return roll_of(battle, defender, "defense", attacker, terms, first)


def shot_roll(battle: Battle, shooter: Fighter, target: Fighter | None, missile: Weapon | Spell) -> Roll:
    stats = shooter.stats
    terms = {"Casting": stats.casting} if isinstance(missile, Spell) else {"Ranged": stats.ranged}
    terms[ATTRIBUTES[missile.attribute]] = getattr(stats, missile.attribute)
    if target and blind_to(battle, shooter, target):
        terms["Shooting blind"] = -2
    elif target and dim_to(battle, shooter, target):
        terms["Poor visibility"] = -2
    return roll_of(battle, shooter, "shot", target, terms)


def can_use_shield(battle: Battle, fighter: Fighter, foe: Fighter | None) -> bool:
    return not (fighter.restrained or fighter.unaware or (blind_to(battle, fighter, foe) if foe else fighter.blind))


def damage(
    battle: Battle, attacker: Fighter, target: Fighter | None, margin: int, attribute: str, lethality: int
) -> Sum:
    """`margin` is between the raw dice."""
    terms = {
        "Margin": max(0, margin) if battle.rules.floor_margin else margin,
        ATTRIBUTES[attribute]: getattr(attacker.stats, attribute),
        "Lethality": lethality,
    }
    return Sum("Damage", situation(battle, attacker, "damage", target, terms))


def resilience(battle: Battle, target: Fighter, attacker: Fighter | None) -> Sum:
    armor = target.loadout.armor
    terms = {"Toughness": target.stats.toughness_mod, "Armor": armor.av if armor else 0}
    return Sum("Resilience", situation(battle, target, "resilience", attacker, terms))
