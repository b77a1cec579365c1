"""Bringing combatants into a fight, and finding them room on its map."""

from typing import Any

from tiltyard.rules.core.engine.fight import AnyFight, Combatant
from tiltyard.rules.core.engine.lineup import MOST_COMBATANTS
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.space.board import OBSTRUCTED
from tiltyard.rules.core.space.placement import nearest_free_square
from tiltyard.rules.core.space.squares import Square


def enlist(fight: AnyFight, newcomer: Combatant, reserve: bool = False) -> None:
    """Add a combatant to the fight or to its reserves, or raise IllegalError."""
    fight.find_side(newcomer.side)
    if len(fight.combatants) + len(fight.reserves) >= MOST_COMBATANTS:
        raise IllegalError(f"a fight holds {MOST_COMBATANTS} combatants at most")
    if newcomer.id in fight.combatants or any(newcomer.id == other.id for other in fight.reserves):
        raise IllegalError(f"{newcomer.name} is in the fight twice")
    newcomer.listed = fight.enlisted
    fight.enlisted += 1
    if reserve:
        fight.reserves.append(newcomer)
    else:
        fight.combatants[newcomer.id] = newcomer
        fight.order.append(newcomer.id)


def call_up(fight: AnyFight, reserve: Combatant) -> None:
    """Move a reserve onto the field, last in the order."""
    fight.reserves.remove(reserve)
    fight.combatants[reserve.id] = reserve
    fight.reorder([*fight.order, reserve.id])


def spread_out(fight: AnyFight, movers: list[Any]) -> None:
    """Put each of `movers` on the free square nearest to their own or, if they have none, to their side."""
    if fight.board is None:
        return
    taken = {other.at for other in fight.in_order() if other.standing and other not in movers}
    taken.update(fight.board.terrain.get(OBSTRUCTED, ()))
    for mover in movers:
        friends = [other.at for other in fight.in_order() if other.side == mover.side and other.at is not None]
        wanted: Square = mover.at or (friends[0] if friends else (0, 0))
        mover.at = nearest_free_square(fight.board, wanted, taken)
        if mover.at is None:
            raise IllegalError(f"the map has no room for {mover.name}")
        if mover.standing:
            taken.add(mover.at)
    fight.reset_space()
