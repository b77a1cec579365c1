"""Closing and getting up, each after the free blows that it invites."""

from tiltyard.rules.aquila.play import contests, measure, strikes
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.engine.table import Table


def begin_closing(battle: Battle, fighter: Fighter, target: Fighter) -> None:
    battle.space.face(fighter, target)
    fighter.grip, fighter.hidden = "", False
    measure.end_broken_pins(battle)
    battle.then(contests.close, fighter.id, target.id)
    strikes.offer_free_blows(battle, measure.threats_to(battle, fighter), fighter, "who tries to close")


def begin_rising(battle: Battle, fighter: Fighter) -> None:
    battle.then(rise, fighter.id)
    holders = [foe for foe in battle.space.enemies(fighter) if not battle.distance(foe, fighter)]
    strikes.offer_free_blows(battle, holders, fighter, "who tries to get up")


def rise(battle: Battle, table: Table, who: str) -> None:
    if battle.all_standing(who) and not (fighter := battle.combatants[who]).is_helpless:
        fighter.prone = False
        table.tell("rises", fighter)
