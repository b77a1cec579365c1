"""The combat round, from Opening to Aftermath."""

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.fight import agenda
from tiltyard.rules.core.engine.rounds import bring_on_reserves
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.play.aftermath import aftermath, expire, warn_of_bleeding
from tiltyard.rules.steel_age.play.consistency import after_edit
from tiltyard.rules.steel_age.play.melee import begin_melee
from tiltyard.rules.steel_age.play.opening import declare_last_push, roll_opening_order
from tiltyard.rules.steel_age.play.state import OPENING, Battle
from tiltyard.rules.steel_age.play.turns import begin_closing, begin_opening


def begin_round(battle: Battle, table: Table) -> None:
    if table.listens:
        table.tell("round", number=battle.round)
    if battle.reserves and bring_on_reserves(battle, table):
        after_edit(battle, table)
    battle.tasks += _ROUND if table.listens else _UNHEARD_ROUND
    everyone_placed = True
    for fighter in battle.roster:
        if 0 < fighter.health < fighter.stats.health:
            fighter.this_round.began_wounded = battle.is_wounded(fighter)
        if not fighter.placed:
            everyone_placed = False
        if fighter.traits and fighter.standing:
            modifiers.remind(fighter, table, battle.round, fighter.health, fighter.stats.health)
    if not everyone_placed:
        battle.then(roll_opening_order)
    if battle.rules.last_push:
        battle.then(declare_last_push)


def end_round(battle: Battle, table: Table) -> None:
    table.end_round()
    expire(battle, table)
    battle.round += 1
    battle.phase = OPENING
    battle.then(begin_round)


# A Disengage calls for one more, ahead of the Aftermath: the withdrawals.
_ROUND = agenda(begin_opening, begin_melee, warn_of_bleeding, begin_closing, aftermath, end_round)
_UNHEARD_ROUND = agenda(begin_opening, begin_melee, begin_closing, aftermath, end_round)
