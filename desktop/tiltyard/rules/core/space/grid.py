"""The two grids that a map can be ruled in, behind one interface."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tiltyard.rules.core.space import hexes, squares
from tiltyard.rules.core.space.board import METERS_IN_A_FOOT
from tiltyard.rules.core.space.squares import Square


@dataclass(frozen=True, eq=False)
class Grid:
    """A grid's geometry. The cells of either are named by a `Square`."""

    noun: str
    plural: str
    facings: tuple[str, ...]  # clockwise
    row_depth: float  # how far apart its rows are on the ground, in widths of a cell
    neighbors: Callable[[Square], Sequence[Square]]
    distance: Callable[[Square, Square], int]  # in steps
    facing_toward: Callable[[Square, Square], str]
    notches_off: Callable[[Square, str, Square], int]  # how many facings lie between someone's own and a square
    is_behind: Callable[[Square, Square, str], bool]  # whether a square is at the rear of someone who faces that way
    is_diagonal: Callable[[Square, Square], bool]  # of a step
    line: Callable[[Square, Square], tuple[Square, ...]]  # the squares entered on a shortest way over open ground
    nearest_facing: Callable[[str], str]  # to any of the eight compass words
    center: Callable[[Square], tuple[float, float]]  # of a cell, in cells across and rows down
    feet: float = squares.FEET  # the width of a cell, for heights and lights

    def facing_after(self, start: Square, facing: str, path: Sequence[Square]) -> str:
        """Return the way that someone faces after walking a path: along its last step, if it has one."""
        return self.facing_toward(*(start, *path)[-2:]) if path else facing

    def turned(self, facing: str, notches: int) -> str:
        """Return the facing that is so many notches clockwise."""
        return self.facings[(self.facings.index(self.nearest_facing(facing)) + notches) % len(self.facings)]


SQUARES = Grid(
    "square", "squares", tuple(squares.FACINGS), 1, squares.neighbors, squares.distance, squares.facing_toward,
    squares.eighths_off, squares.is_behind, squares.is_diagonal, squares.line_to, nearest_facing=str,
    center=squares.center,
)  # fmt: skip
HEXES = Grid(
    "hex", "hexes", hexes.FACINGS, hexes.ROW, hexes.neighbors, hexes.distance, hexes.facing_toward,
    hexes.sixths_off, hexes.is_behind, lambda here, there: False, hexes.line_to, hexes.nearest_facing, hexes.center,
    feet=1 / METERS_IN_A_FOOT,
)  # fmt: skip
