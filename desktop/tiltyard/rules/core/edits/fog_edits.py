"""The GM's edits to the fog. They can be undone like any other, and put nothing in the log."""

from dataclasses import dataclass, replace
from typing import ClassVar

from tiltyard.rules.core.edits.edit import Edit
from tiltyard.rules.core.engine.fight import AnyFight
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.game import AnyCombat
from tiltyard.rules.core.schema.fields import Flag, Many, Place, declare
from tiltyard.rules.core.space.board import Board
from tiltyard.rules.core.space.fog import Fog
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.core.space.walls import room_around

_MOST_SQUARES = 250_000


def room_at(board: Board, square: Square) -> set[Square]:
    """Return the squares of the room around one. It ends even at open doors, so a click never reveals the next."""
    return room_around(replace(board, doors=tuple(door._replace(open=False) for door in board.doors)), square)


@dataclass(frozen=True, kw_only=True)
class FogEdit(Edit):
    covers: ClassVar[bool]
    squares: tuple[Square, ...] = declare(Many("Squares", Place("Square"), most=_MOST_SQUARES))
    room: Square | None = declare(Place("The room around"))
    everywhere: bool = declare(Flag("The whole map"))

    def apply(self, combat: AnyCombat, fight: AnyFight, table: Table) -> None:
        if fight.board is None:
            raise IllegalError("fog needs a map")
        if self.everywhere:
            fog = Fog(self.covers)
        else:
            room = room_at(fight.board, self.room) if self.room else ()
            fog = (fight.fog or Fog(covered=False)).changed([*self.squares, *room], self.covers)
        fight.fog = fog if fog.covered or fog.rows else None


@dataclass(frozen=True, kw_only=True)
class LiftFog(FogEdit):
    key, label, covers = "lift-fog", "Reveal", False


@dataclass(frozen=True, kw_only=True)
class LayFog(FogEdit):
    key, label, covers = "lay-fog", "Cover with fog", True
