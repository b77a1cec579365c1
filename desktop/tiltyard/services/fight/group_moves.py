"""The edits that move several combatants at once."""

from collections.abc import Mapping, Sequence

from tiltyard.rules.core.capabilities import HasGroupMoves
from tiltyard.rules.core.edits.combatant_edits import PlaceCombatant
from tiltyard.rules.core.edits.edit import Edit
from tiltyard.rules.core.engine.fight import BaseFight
from tiltyard.rules.core.game import AnyCombat
from tiltyard.rules.core.space.squares import Square, in_formation


def placements(fight: BaseFight, squares: Mapping[str, Square]) -> list[Edit]:
    """Return the edits that put each on a square. Those in front go first, to free the squares that they leave."""
    who, to = next(iter(squares.items()))
    way = [to[axis] - fight.combatants[who].square[axis] for axis in (0, 1)]
    order = sorted(squares, key=lambda each: -(squares[each][0] * way[0] + squares[each][1] * way[1]))
    return [PlaceCombatant(who=each, at=squares[each]) for each in order]


def orders_toward(combat: AnyCombat, fight: BaseFight, group: Sequence[str], square: Square) -> list[Edit]:
    """Return the orders that send a group toward a square in formation, if the game has such orders."""
    goals = in_formation([fight.combatants[who].square for who in group], square)
    return [*map(combat.group_move, group, goals)] if isinstance(combat, HasGroupMoves) else []
