"""The combat round: declare, resolve, outcomes, and only then movement."""

from collections.abc import Callable

from tiltyard.rules.core import modifiers
from tiltyard.rules.core.rounds import bring_on_reserves, close_round
from tiltyard.rules.core.table import Table
from tiltyard.rules.pendragon import arms, bind, blows, falls, grappling, readying, tactics, wounds
from tiltyard.rules.pendragon.declaring import declare_actions
from tiltyard.rules.pendragon.exchange import exchange
from tiltyard.rules.pendragon.pairing import picked
from tiltyard.rules.pendragon.state import DECLARE, MOVEMENT, Knight, Melee, Turn


def begin_round(melee: Melee, table: Table) -> None:
    table.tell("round", number=melee.round)
    bring_on_reserves(melee, table)
    for knight in melee.active():
        modifiers.remind(knight, table, melee.round, knight.health, knight.stats.hit_points)
        if knight.squire_coming:
            readying.squire_helps(table, knight)
    tactics.pair_off(melee)
    melee.phase = DECLARE
    melee.plan(*_ROUND)


def loosen_holds(melee: Melee, table: Table) -> None:
    grappling.let_go(melee)


def begin_movement(melee: Melee, table: Table) -> None:
    melee.phase = MOVEMENT


def move(melee: Melee, table: Table) -> None:
    engaged = {who for pair in melee.bearings.engaged for who in pair}
    for knight in melee.active():
        _finish_action(melee, table, knight)
    for knight in melee.active():
        if knight.turn.do == "flee" and knight.id not in engaged:
            knight.fate = "escaped"
            table.tell("escapes", knight)
    for knight in melee.active():
        foe = picked(melee, knight)
        if foe and knight.id not in engaged and (knight.away or foe.away):
            knight.away = foe.away = False
            table.tell("closes-in", knight, foe)
    grappling.let_go(melee)


def _finish_action(melee: Melee, table: Table, knight: Knight) -> None:
    turn = knight.turn
    if turn.rising and knight.prone:
        knight.prone = False
        table.tell("gets-up", knight)
    if turn.do == "rearm":
        arms.rearm(table, knight)
    elif turn.do in ("mount", "dismount") and not knight.prone:
        knight.afoot = turn.do == "dismount"
        arms.take_stock(knight)
        table.tell(f"{turn.do}s", knight)
    elif turn.evaded:
        disengage(melee, knight)
        table.tell("disengages", knight)


def disengage(melee: Melee, knight: Knight) -> None:
    knight.away = True
    melee.bearings.engaged = [pair for pair in melee.bearings.engaged if knight.id not in pair]
    for who in knight.close:
        grappling.part(knight, melee.combatants[who])


def end_round(melee: Melee, table: Table) -> None:
    close_round(melee, table)
    for knight in melee.in_order():
        knight.turn = Turn()
    melee.then(begin_round)


_ROUND: tuple[Callable[..., None], ...] = (
    declare_actions, loosen_holds,
    readying.resist_tempers, readying.control_mounts, readying.call_squires, readying.get_up,
    arms.lose_weapons, exchange, bind.settle_ties, bind.roll_binds,
    falls.recover_from_charges, blows.roll_damage, falls.check_knockdowns, arms.lose_weapons, wounds.roll_shields,
    wounds.land_blows, falls.hit_the_ground, begin_movement, move, end_round,
)  # fmt: skip

# A paused fight stores these names, so they never change.
_OTHERS: tuple[Callable[..., None], ...] = (begin_round, readying.race)
STEPS = {step.__name__: step for step in (*_ROUND, *_OTHERS)}
