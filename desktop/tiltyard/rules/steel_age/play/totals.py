"""Every total of the chapter, as named terms. Steps, editors and odds all get their numbers here."""

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.dice import TWO_D6
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.terms import Terms, add_term, sources_of
from tiltyard.rules.core.space.squares import FEET
from tiltyard.rules.steel_age.catalog.gear import ATTRIBUTES, Spell, Weapon
from tiltyard.rules.steel_age.play.sight import blind_to, dim_to
from tiltyard.rules.steel_age.play.situation import add_situation
from tiltyard.rules.steel_age.play.state import Battle, Fighter

FLAT_DEFENSE = 4  # stands for the dice of someone who cannot defend
HIGH_SHOT = 10  # feet above the target
HARD_FAILURE = 4  # a check that misses by this much or more
_MELEE_ROLLS = ("clash", "attack", "defense")
_BRACE = "brace"  # the source of its term


def felt_fatigue(fighter: Fighter) -> int:
    """Return the Fatigue that comes off their totals: not what was gained this round, and none in a Last Push."""
    now = fighter.this_round
    felt = fighter.fatigue - now.fresh_fatigue
    return felt if felt > 0 and not now.pushing else 0


def roll_of(battle: Battle, fighter: Fighter, ask: str, foe: Fighter | None, terms: Terms, first: bool = True) -> Roll:
    """Return 2d6 and the terms, less Fatigue, with traits and modifiers. Only the `first` of several gets one-offs."""
    if first and fighter.this_round.braced and ask in _MELEE_ROLLS:
        add_term(terms, "Brace", 1, _BRACE)
    if fighter.fatigue and (fatigue := felt_fatigue(fighter)):
        terms["Fatigue"] = -fatigue
    if fighter.traits or fighter.modifiers:
        add_situation(battle, fighter, ask, foe, terms)
        if not first:
            modifiers.withhold(terms)
    return Roll(fighter.id, ask, foe.id if foe else "", terms, TWO_D6)


def spend(fighter: Fighter, roll: Roll) -> None:
    """Use up whatever was good for one roll only and went into this one."""
    if fighter.this_round.braced and _BRACE in sources_of(roll.terms):
        fighter.this_round.braced = False
    if fighter.traits or fighter.modifiers:
        modifiers.spend(fighter, roll.terms)


def clash_roll(battle: Battle, fighter: Fighter, foe: Fighter | None, first: bool = True) -> Roll:
    reach = 0 if fighter.this_round.intent == "restrain" else fighter.weapon.reach
    terms = {"Melee": fighter.stats.melee, "Prowess": fighter.stats.prowess, "Reach": reach}
    if foe and has_high_ground(battle, fighter, foe):
        terms["High ground"] = battle.rules.high_ground
    return roll_of(battle, fighter, "clash", foe, terms, first)


def has_high_ground(battle: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """Return whether a fighter is 5′ or more above a foe. A saddle counts as 5′. This rule is Tiltyard's own."""
    saddles = FEET * (bool(fighter.rides) - bool(foe.rides))
    return battle.space.rise(fighter, foe) + saddles >= FEET


def attack_roll(battle: Battle, attacker: Fighter, defender: Fighter | None) -> Roll:
    terms = {"Melee": attacker.stats.melee, "Prowess": attacker.stats.prowess}
    attack = roll_of(battle, attacker, "attack", defender, terms)
    attack.waiver = "Don't Press"
    return attack


def defense_roll(battle: Battle, defender: Fighter, attacker: Fighter | None, first: bool = True) -> Roll:
    terms = {} if defender.prone or defender.restrained else {"Melee": defender.stats.melee}
    terms["Prowess"] = defender.stats.prowess
    if (shield := defender.loadout.shield) and can_use_shield(battle, defender, attacker):
        terms["Shield"] = shield.bonus
    return roll_of(battle, defender, "defense", attacker, terms, first)


def shot_roll(battle: Battle, shooter: Fighter, target: Fighter | None, missile: Weapon | Spell) -> Roll:
    stats = shooter.stats
    terms = {"Casting": stats.casting} if isinstance(missile, Spell) else {"Ranged": stats.ranged}
    terms[ATTRIBUTES[missile.attribute]] = getattr(stats, missile.attribute)
    if target and blind_to(battle, shooter, target):
        terms["Shooting blind"] = -2
    elif target and dim_to(battle, shooter, target):
        terms["Poor visibility"] = -2
    if target and battle.space.rise(shooter, target) >= HIGH_SHOT:
        terms["From above"] = battle.rules.high_shot
    return roll_of(battle, shooter, "shot", target, terms)


def can_use_shield(battle: Battle, fighter: Fighter, foe: Fighter | None) -> bool:
    return not (fighter.restrained or fighter.unaware or (blind_to(battle, fighter, foe) if foe else fighter.blind))


def damage(
    battle: Battle, attacker: Fighter, target: Fighter | None, margin: int, attribute: str, lethality: int
) -> Sum:
    """Return the Damage Total of a hit, whose `margin` is between the raw dice."""
    terms = {
        "Margin": max(0, margin) if battle.rules.floor_margin else margin,
        ATTRIBUTES[attribute]: getattr(attacker.stats, attribute),
        "Lethality": lethality,
    }
    return Sum("Damage", add_situation(battle, attacker, "damage", target, terms))


def resilience(battle: Battle, target: Fighter, attacker: Fighter | None) -> Sum:
    armor = target.loadout.armor
    terms = {"Toughness": target.stats.toughness_mod, "Armor": armor.av if armor else 0}
    return Sum("Resilience", add_situation(battle, target, "resilience", attacker, terms))
