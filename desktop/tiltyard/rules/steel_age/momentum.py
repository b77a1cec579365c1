"""Momentum and holds last only while their two parties stay Engaged."""

from collections.abc import Iterable

from tiltyard.rules.core.table import Table
from tiltyard.rules.steel_age.sight import blind_to
from tiltyard.rules.steel_age.state import Battle, Fighter


def can_press(battle: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """The Prone, Blind, Restrained and Unaware cannot, and so lose any Clash without a roll."""
    return not (fighter.prone or fighter.restrained or fighter.unaware or blind_to(battle, fighter, foe))


def pressable(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Those of the enemies beside them whom they can Press."""
    foes = []
    for foe in battle.field.engaged(fighter):
        if can_press(battle, fighter, foe):
            foes.append(foe)
    return foes


def lose_momentum(battle: Battle, table: Table, fighter: Fighter) -> None:
    if fighter.momentum:
        table.tell("momentum-ends", fighter, battle.combatants.get(fighter.momentum))
        fighter.momentum = ""


def let_go(battle: Battle, table: Table, holder: Fighter) -> None:
    captive = battle.combatants.get(holder.holding)
    holder.holding = ""
    if captive and captive.restrained and not holders_of(battle, captive):
        captive.restrained = False
        table.tell("released", captive)


def holders_of(battle: Battle, captive: Fighter) -> list[Fighter]:
    return [other for other in battle.field.engaged(captive) if other.holding == captive.id]


def keeps_grip(battle: Battle, fighter: Fighter, on: str) -> bool:
    foe = battle.combatants.get(on)
    if foe is None or not (fighter.standing and foe.standing):
        return False
    field = battle.field
    return foe in field.beside(fighter) and foe.side in field.hostile[fighter.side] and can_press(battle, fighter, foe)


def review(battle: Battle, table: Table, fighters: Iterable[Fighter]) -> None:
    """End the Momentum and holds that these fighters can no longer keep."""
    for fighter in fighters:
        if fighter.momentum and not keeps_grip(battle, fighter, fighter.momentum):
            lose_momentum(battle, table, fighter)
        if fighter.holding and not (
            keeps_grip(battle, fighter, fighter.holding) and battle.combatants[fighter.holding].restrained
        ):
            let_go(battle, table, fighter)


def interrupt(table: Table, fighter: Fighter) -> None:
    """Becoming Engaged, or falling, ends whatever needed their attention."""
    if fighter.begun or fighter.sustaining:
        table.tell("interrupted", fighter)
    fighter.aim = ""
    fighter.begun = fighter.sustaining = fighter.orders = None
