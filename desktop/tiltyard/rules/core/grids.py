"""Facing and depth on whichever grid a game's maps are ruled in. `grid` is a `System.grid`."""

from tiltyard.rules.core import hexes, squares
from tiltyard.rules.core.squares import Square


def nearest_facing(grid: str, facing: str) -> str:
    """Any of the eight facing words, as one that the grid has."""
    return hexes.nearest_facing(facing) if grid == hexes.HEXES else facing


def facing_toward(grid: str, start: Square, end: Square) -> str:
    return hexes.facing_toward(start, end) if grid == hexes.HEXES else squares.facing_toward(start, end)


def turned(grid: str, facing: str, notches: int) -> str:
    """Clockwise, by so many of the grid's facings."""
    return hexes.turned(facing, notches) if grid == hexes.HEXES else squares.turned(facing, notches)


def row_depth(grid: str) -> float:
    """How far apart its rows are on the ground, in widths of a cell."""
    return hexes.ROW if grid == hexes.HEXES else 1
