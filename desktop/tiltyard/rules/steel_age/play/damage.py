"""Damage Resolution, falling, and the Trauma Check."""

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.questions import TWO_D6, Roll, Sum
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.play import totals
from tiltyard.rules.steel_age.play.momentum import interrupt, review
from tiltyard.rules.steel_age.play.situation import situation
from tiltyard.rules.steel_age.play.state import Battle, Fighter

Rolls = tuple[Roll, ...]
_LOWEST_ROLL = TWO_D6.sums[0]


def resolve_damage(
    battle: Battle, table: Table, attacker: Fighter, target: Fighter, damage: Sum, rolls: Rolls = ()
) -> None:
    """A hit has landed. It always tires; it wounds by as much as Damage exceeds Resilience."""
    resilience = totals.resilience(battle, target, attacker)
    if attacker.traits or attacker.modifiers or target.traits or target.modifiers:
        modifiers.spend(attacker, "damage", target.id, damage.terms)
        modifiers.spend(target, "resilience", attacker.id, resilience.terms)
    target.this_round.hits += 1
    target.unaware = False
    loss = damage.total - resilience.total
    if table.listens:
        _tell_hit(table, attacker, target, loss, *rolls, damage, resilience)
    if loss > 0:
        lose_health(battle, table, target, loss)


def _tell_hit(table: Table, attacker: Fighter, target: Fighter, loss: int, *sums: Roll | Sum) -> None:
    if loss <= 0:
        table.tell("graze", attacker, target, *sums)
    else:
        left = max(0, target.health - loss)
        table.tell("wound", attacker, target, *sums, loss=target.health - left, left=left)


def melee_damage(battle: Battle, attacker: Fighter, target: Fighter, margin: int) -> Sum:
    return totals.damage(battle, attacker, target, margin, "prowess", attacker.weapon.lethality)


def lose_health(battle: Battle, table: Table, target: Fighter, loss: int) -> None:
    is_news = table.listens and not battle.is_wounded(target)
    wound_margin = loss - target.health
    target.health = max(0, target.health - loss)
    target.aim = ""
    target.orders = None
    battle.last_blood = battle.round
    if target.health == 0:
        fall(battle, table, target)
        battle.then(trauma_check, target.id, wound_margin)
    elif is_news and battle.is_wounded(target):
        table.tell("wounded", target)
    if target.traits:
        modifiers.remind(target, table, battle.round, target.health, target.stats.health)


def fall(battle: Battle, table: Table, fighter: Fighter) -> None:
    """They are at 0 Health, and drop out of everything that they were part of."""
    battle.drop(fighter)
    fighter.prone = True
    fighter.restrained = fighter.unaware = False
    fighter.nerve = fighter.cover = ""
    interrupt(table, fighter)
    review(battle, table, (fighter, *battle.field.beside(fighter)))


def trauma_check(battle: Battle, table: Table, who: str, wound_margin: int) -> None:
    fighter = battle.combatants[who]
    if fighter.health or fighter.dead:
        return
    terms = {"Toughness": fighter.stats.toughness, "Wound Margin": -wound_margin}
    threshold = Sum("Trauma threshold", situation(battle, fighter, "trauma", None, terms))
    highest = threshold.total
    if highest < _LOWEST_ROLL:
        die(fighter)
        table.tell("killed-outright", fighter, None, threshold)
    else:
        roll = Roll(who, "trauma", "", {}, TWO_D6, f"{highest} or less survives", grave=True)
        table.roll("Trauma Check", (roll,))
        if roll.dice > highest:
            die(fighter)
        table.tell("trauma-failed" if fighter.dead else "trauma-passed", fighter, None, roll, threshold)
    modifiers.spend(fighter, "trauma", "", terms)


def die(fighter: Fighter) -> None:
    fighter.health = 0
    fighter.dead = True
    fighter.stabilized = False
    fighter.reassess()
