"""Making an encounter of a battle map's file."""

from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from pathlib import Path
from uuid import NAMESPACE_OID, uuid5

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.files.maps import MapFile, bounds_of, read_map
from tiltyard.rules.core.space import wall_editing
from tiltyard.rules.core.space.board import Board, Picture
from tiltyard.rules.core.space.grid import SQUARES, Grid
from tiltyard.rules.registry import System
from tiltyard.services.library import ENCOUNTERS, Library
from tiltyard.services.library.checks import LONGEST_NAME
from tiltyard.services.library.documents import as_values, blank_plan


@dataclass(frozen=True)
class Imported:
    id: str
    name: str
    board: Board
    is_new: bool
    is_aligned: bool
    grid: Grid

    @property
    def summary(self) -> str:
        if not self.is_new:
            return f"“{self.name}” is already in the library."
        assert self.board.bounds is not None
        size = f"“{self.name}” is {self.board.bounds.width} × {self.board.bounds.height} {self.grid.plural}"
        if not self.is_aligned:
            return f"{size}, at a guess. Align its grid in the encounter builder."
        walls, doors = len(self.board.walls), len(self.board.doors)
        return f"{size}, with {walls:,} wall segment{'s' * (walls != 1)} and {doors:,} door{'s' * (doors != 1)}."


def import_map(library: Library, system: System, path: Path) -> Imported:
    """Add an encounter named after the file, unless the same file has already made one."""
    if not system.catalog.grid:
        raise TiltyardError(f"{path}: {system.name} is played without a map")
    found, entries = read_map_for(system, path), library.entries
    name = " ".join("".join(each if each.isprintable() else " " for each in path.stem).split())[: LONGEST_NAME - 8]
    mark = sha256(msgspec.json.encode([system.key, name, found.board])).hexdigest()
    ids = (str(uuid5(NAMESPACE_OID, f"{mark}/{attempt}")) for attempt in count())
    id = next(id for id in ids if (earlier := entries.find(id)) is None or earlier.deleted is None)
    if entry := entries.find(id):
        return Imported(id, entry.name, found.board, False, found.is_aligned, system.catalog.grid)
    draft = entries.draft(system, ENCOUNTERS, entries.free_name(system, ENCOUNTERS, name or "Map"), id=id)
    library.backups.make("before-import")
    with library.edit(f"Import {draft.name}"):
        if found.picture:
            library.images.add(found.picture)
        entries.add([replace(draft, values=as_values(replace(blank_plan(), board=found.board)))])
    return Imported(id, draft.name, found.board, True, found.is_aligned, system.catalog.grid)


def read_map_for(system: System, path: Path) -> MapFile:
    """Read a map for a game's grid. A file is measured in squares, and it takes more rows of hexes to cover it."""
    grid = system.catalog.grid or SQUARES
    found, rows = read_map(path), 1 / grid.row_depth
    board = found.board
    if rows == 1 or board.bounds is None:
        return found
    picture = board.picture and scaled_vertically(board.picture, rows)
    try:
        bounds = bounds_of(board.bounds.width, max(1, round(picture.height if picture else board.bounds.height * rows)))
    except TiltyardError as error:
        raise TiltyardError(f"{path}: in rows of {grid.plural}, {error}") from None
    pieces = [
        each._replace(y1=round(each.y1 * rows, 4), y2=round(each.y2 * rows, 4)) for each in board.walls + board.doors
    ]
    return replace(found, board=wall_editing.with_walls(replace(board, bounds=bounds, picture=picture), pieces))


def scaled_vertically(picture: Picture, factor: float) -> Picture:
    return replace(picture, top=picture.top * factor, height=picture.height * factor)
