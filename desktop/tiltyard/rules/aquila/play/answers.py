"""The records that answer Aquila's choices."""

from dataclasses import KW_ONLY, dataclass

from tiltyard.rules.aquila.catalog import results
from tiltyard.rules.aquila.catalog.anatomy import LINES, ZONES
from tiltyard.rules.aquila.catalog.modes import MODES
from tiltyard.rules.aquila.play.state import GUARDS
from tiltyard.rules.core.engine.questions import Decision
from tiltyard.rules.core.schema import items
from tiltyard.rules.core.schema.fields import Among, Many, Pick, Place, Text, declare
from tiltyard.rules.core.schema.results import Check
from tiltyard.rules.core.space.squares import FACING_NAMES, Square

ACTIONS = {
    **MODES,
    "move": "Move",
    "close": "Close",
    "throw": "Throw",
    "pin": "Pin",
    "break-free": "Break free",
    "rise": "Get up",
    "demand": "Call to yield",
    "leave": "Leave the field",
    "guard": "Guard",
    "draw": "Draw",
    items.USE_ITEM: "Use item",
    items.STUNT: "Stunt",
    items.PICK_UP: "Pick up",
    items.TAKE: "Take from the fallen",
    items.HAND_OVER: "Hand over",
    items.DROP: "Drop",
    "hold": "Hold",
    "pass": "End turn",
}
NO_GUARD = "none"
_NEW_GUARDS = {"": "As before", NO_GUARD: GUARDS[""], **{key: name for key, name in GUARDS.items() if key}}


@dataclass(frozen=True, slots=True)
class Action(items.Deed):
    do: str = declare(Pick("Action", ACTIONS, default="pass"))
    target: str = declare(Among("Target", "combatants", blank="Nobody"))
    line: str = declare(Pick("Line", {"": "Unaimed", **LINES, **ZONES}))
    weapon: str = declare(Text("Weapon"))
    guard: str = declare(Pick("End in guard", _NEW_GUARDS, help="A strike carries a change of guard for nothing."))
    path: tuple[Square, ...] = declare(Many("Path", Place("Hex"), most=200))
    face: str = declare(Pick("Face", {"": "The way of the last step", **FACING_NAMES}))
    _: KW_ONLY
    at: Square | None = declare(Place("Aimed at"))
    stunt: Check | None = items.stunt_field(results.Check)


CHOICES = {"turn": Action, "free-blow": Action, "answer": Decision, "explore": Decision}
