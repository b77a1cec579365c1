"""What the rounds of every game have in common: reserves arrive, modifiers run out, and the fight may be over."""

from tiltyard.rules.core import modifiers, muster
from tiltyard.rules.core.fight import AnyFight, C, Fight, S
from tiltyard.rules.core.lineup import HOSTILE
from tiltyard.rules.core.log import listed
from tiltyard.rules.core.table import Table

QUIET_ROUNDS = 10


def bring_on_reserves(fight: Fight[C, S], table: Table) -> list[C]:
    """Those whose round has come."""
    due = [reserve for reserve in fight.reserves if reserve.arrives is not None and reserve.arrives <= fight.round]
    for reserve in due:
        muster.call_up(fight, reserve)
        table.tell("arrives", reserve)
    if due:
        muster.spread_out(fight, due)
        fight.forget()
    return due


def close_round(fight: AnyFight, table: Table) -> None:
    """The start of the step that ends a round. It may stop for the GM, so nothing is changed before it."""
    table.end_round()
    for combatant in fight.in_order():
        if combatant.modifiers or combatant.in_use:
            modifiers.expire(combatant, table)
    fight.round += 1


def ending(fight: AnyFight, someone_is_dying: bool = False) -> str:
    """Why the fight could end now, or nothing. It never ends by itself."""
    present = [*fight.combatants.values(), *(each for each in fight.reserves if each.arrives is not None)]
    standing = {each.side for each in present if each.standing}
    at_peace = not any(fight.stance(one, other) == HOSTILE for one in standing for other in standing)
    if at_peace and not someone_is_dying:
        names = [side.name for side in fight.sides.values() if side.id in standing]
        return f"Left standing: {listed(names)}." if names else "Nobody is left standing."
    if fight.round - fight.last_blood > QUIET_ROUNDS:
        return f"Nobody has been hurt for {fight.round - fight.last_blood - 1} rounds."
    return ""
