"""Drawing an encounter's patrols."""

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.guards import MOST_STOPS, Patroller
from tiltyard.rules.core.space.squares import Square
from tiltyard.rules.registry import System
from tiltyard.services.encounter.encounters import Encounters
from tiltyard.services.encounter.plans import board_of


def has_patrols(system: System) -> bool:
    return issubclass(system.combat.combatant, Patroller)


def add_stop(encounters: Encounters, id: str, rows: list[str], square: Square) -> None:
    """Add a stop to each row's patrol, which begins where they stand. Their side then knows only what it sees."""
    with encounters.editing(id, "Draw a patrol") as plan:
        if not rows:
            raise TiltyardError("select whoever is to walk the patrol first")
        if not board_of(plan).holds(square):
            raise TiltyardError(f"the square {list(square)} is off the map")
        for row in map(plan.row, rows):
            stops = row.now.get("patrol") or [list(row.at or square)]
            if len(stops) >= MOST_STOPS:
                raise TiltyardError(f"a patrol has {MOST_STOPS} stops at most")
            row.now["patrol"] = stops + [list(square)] * (tuple(stops[-1]) != square)
            plan.side(row.side).values["by_sight"] = True
