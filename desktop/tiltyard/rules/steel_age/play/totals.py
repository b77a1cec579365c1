"""Every total of the chapter, as named terms. Steps, editors and odds all get their numbers here."""

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.questions import TWO_D6, Roll, Sum, Terms
from tiltyard.rules.steel_age.catalog.gear import ATTRIBUTES, Spell, Weapon
from tiltyard.rules.steel_age.play.sight import blind_to, dim_to
from tiltyard.rules.steel_age.play.situation import situation
from tiltyard.rules.steel_age.play.state import Battle, Fighter

FLAT_DEFENSE = 4  # stands for the dice of someone who cannot defend
HARD_FAILURE = 4
_NO_TERMS: Terms = {}
_blank = object.__new__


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


def clash_roll(battle: Battle, fighter: Fighter, foe: Fighter | None, first: bool = True, named: bool = True) -> Roll:
    reach = 0 if fighter.this_round.intent == "restrain" else fighter.weapon.reach
    return _melee_roll(battle, fighter, "clash", foe, fighter.stats.melee, reach, None, first, named)


def attack_roll(battle: Battle, attacker: Fighter, defender: Fighter | None, named: bool = True) -> Roll:
    return _melee_roll(battle, attacker, "attack", defender, attacker.stats.melee, None, None, True, named)


def defense_roll(
    battle: Battle, defender: Fighter, attacker: Fighter | None, first: bool = True, named: bool = True
) -> Roll:
    melee = None if defender.prone or defender.restrained else defender.stats.melee
    shield = defender.loadout.shield
    bonus = shield.bonus if shield and can_use_shield(battle, defender, attacker) else None
    return _melee_roll(battle, defender, "defense", attacker, melee, None, bonus, first, named)


def _melee_roll(
    battle: Battle, fighter: Fighter, ask: str, foe: Fighter | None,
    melee: int | None, reach: int | None, shield: int | None, first: bool, named: bool,
) -> Roll:  # fmt: skip
    """Prowess, Brace and whichever of the three count. If nobody will read the terms, they need not be `named`."""
    prowess, braced = fighter.stats.prowess, first and fighter.this_round.braced
    if named or braced or fighter.traits or fighter.modifiers:
        terms = {"Melee": melee, "Prowess": prowess, "Reach": reach, "Shield": shield, "Brace": 1 if braced else None}
        return roll_of(battle, fighter, ask, foe, _that_count(terms), first)
    roll = _blank(Roll)  # most of a simulation's rolls are made here, and calling the class is slower
    roll.who, roll.ask, roll.vs = fighter.id, ask, foe.id if foe else ""
    roll.terms, roll.die, roll.grave = _NO_TERMS, TWO_D6, False
    roll.goal = roll.waiver = roll.key = ""
    roll.dice = roll.usual = 0
    roll.total = prowess + (melee or 0) + (reach or 0) + (shield or 0) - (fighter.fatigue and felt_fatigue(fighter))
    return roll


def _that_count(terms: dict[str, int | None]) -> Terms:
    return {name: amount for name, amount in terms.items() if amount is not None}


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
    if attacker.traits or attacker.modifiers:
        situation(battle, attacker, "damage", target, terms)
    return Sum("Damage", terms)


def resilience(battle: Battle, target: Fighter, attacker: Fighter | None) -> Sum:
    armor = target.loadout.armor
    terms = {"Toughness": target.stats.toughness_mod, "Armor": armor.av if armor else 0}
    if target.traits or target.modifiers:
        situation(battle, target, "resilience", attacker, terms)
    return Sum("Resilience", terms)
