"""What a burst, a cone or a line takes in, and what zones make of a map."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, Any

from tiltyard.rules.core.schema.results import BURST, CONE, Area, Zone
from tiltyard.rules.core.space import shapes
from tiltyard.rules.core.space.board import DIFFICULT, LIT, Board
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.walls import BLOCKED

if TYPE_CHECKING:
    from tiltyard.rules.core.space.map_space import MapSpace


@dataclass(frozen=True)
class AimedArea:
    """An area on a map: a burst around `at`, or a cone or line from `user` toward it."""

    space: "MapSpace[Any]"
    area: Area
    user: Square
    at: Square

    @property
    def origin(self) -> Square:
        return self.at if self.area.shape == BURST else self.user

    def holds(self, square: Square) -> bool:
        """Return whether a square is in the shape, with a line of fire from its origin."""
        space, origin = self.space, self.origin
        if space.distance(origin, square) > self.area.size or not space.fight.map.holds(square):
            return False
        if self.area.shape != BURST:
            in_shape = shapes.in_cone if self.area.shape == CONE else shapes.in_line
            if not in_shape(space.grid, origin, self.at, square):
                return False
        return square == origin or space.line_of_fire(origin, square) != BLOCKED

    def squares(self) -> tuple[Square, ...]:
        (x, y), steps = self.origin, self.area.size // self.space.step
        return tuple(filter(self.holds, product(range(x - steps, x + steps + 1), range(y - steps, y + steps + 1))))

    def caught(self) -> list[Any]:
        """Return everyone in it, friend or foe, in the fight's order."""
        (x, y), steps, found = self.origin, self.area.size // self.space.step, []
        for each in self.space.fight.in_order():
            for at in self.space.squares_of(each) if each.fate != "escaped" else ():
                if abs(at[0] - x) <= steps and abs(at[1] - y) <= steps and self.holds(at):
                    found.append(each)
                    break
        return found


def squares_of_zones(zones: Iterable[Zone]) -> frozenset[Square]:
    return frozenset(square for zone in zones for square in zone.squares)


def with_zones(board: Board, zones: Sequence[Zone]) -> Board:
    """Return a board on which the zones' difficult ground and light are terrain. Hidden zones show nothing."""
    if not any(zone.difficult or zone.lit for zone in zones):
        return board
    terrain = dict(board.terrain)
    for zone in zones:
        for kind in [DIFFICULT] * zone.difficult + [LIT] * zone.lit if not zone.hidden else ():
            terrain[kind] = sorted({*terrain.get(kind, ()), *zone.squares})
    return replace(board, terrain=terrain)
