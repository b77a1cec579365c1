"""Closing, throwing and getting up."""

from tiltyard.rules.aquila.play import measure, strikes, totals
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.engine.table import Table


def begin_closing(battle: Battle, fighter: Fighter, target: Fighter) -> None:
    battle.space.face(fighter, target)
    fighter.grip, fighter.hidden = "", False
    battle.then(close, fighter.id, target.id)
    strikes.offer_free_blows(battle, measure.threats_to(battle, fighter), fighter, "who tries to close")


def close(battle: Battle, table: Table, who: str, vs: str) -> None:
    if not battle.all_standing(who, vs):
        return
    fighter, target = battle.combatants[who], battle.combatants[vs]
    if fighter.prone or not measure.is_beside(battle, fighter, target):
        return
    ours, theirs = _contest(battle, table, fighter, target, "close", "shrug-off")
    if ours.total > theirs.total:
        fighter.grip = vs
    table.tell("closes" if fighter.grip == vs else "shrugged-off", fighter, target, ours, theirs)


def throw(battle: Battle, table: Table, who: str, vs: str) -> None:
    if not battle.all_standing(who, vs) or battle.distance(battle.combatants[who], battle.combatants[vs]):
        return
    fighter, target = battle.combatants[who], battle.combatants[vs]
    ours, theirs = _contest(battle, table, fighter, target, "throw", "keep-feet")
    target.prone |= ours.total > theirs.total
    battle.space.face(fighter, target)
    table.tell("throws" if ours.total > theirs.total else "throw-fails", fighter, target, ours, theirs)


def _contest(battle: Battle, table: Table, one: Fighter, other: Fighter, ask: str, reply: str) -> tuple[Roll, Roll]:
    rolls = totals.contest(battle, one, other, ask), totals.contest(battle, other, one, reply)
    table.roll(ask.capitalize(), rolls)
    for fighter, roll in zip((one, other), rolls, strict=True):
        modifiers.spend(fighter, roll.terms)
    return rolls


def begin_rising(battle: Battle, fighter: Fighter) -> None:
    battle.then(rise, fighter.id)
    holders = [foe for foe in battle.space.enemies(fighter) if not battle.distance(foe, fighter)]
    strikes.offer_free_blows(battle, holders, fighter, "who tries to get up")


def rise(battle: Battle, table: Table, who: str) -> None:
    if battle.all_standing(who) and not (fighter := battle.combatants[who]).lamed:
        fighter.prone = False
        table.tell("rises", fighter)
