"""The records that answer Aquila's choices."""

from dataclasses import dataclass

from tiltyard.rules.aquila.catalog.anatomy import LINES
from tiltyard.rules.aquila.catalog.gear import MODES
from tiltyard.rules.aquila.play.state import GUARDS
from tiltyard.rules.core.engine.questions import Decision
from tiltyard.rules.core.schema.fields import Among, Many, Pick, Place, Text, declare
from tiltyard.rules.core.space.squares import FACING_NAMES, Square

ACTIONS = {
    **MODES,
    "move": "Move",
    "close": "Close",
    "throw": "Throw",
    "rise": "Get up",
    "guard": "Guard",
    "draw": "Draw",
    "hold": "Hold",
    "pass": "End turn",
}
NO_GUARD = "none"
_NEW_GUARDS = {"": "As before", NO_GUARD: GUARDS[""], **{key: name for key, name in GUARDS.items() if key}}


@dataclass(slots=True)
class Action:
    do: str = declare(Pick("Action", ACTIONS, default="pass"))
    target: str = declare(Among("Target", "combatants", blank="Nobody"))
    line: str = declare(Pick("Line", {"": "Unaimed", **LINES}))
    weapon: str = declare(Text("Weapon"))
    guard: str = declare(Pick("End in guard", _NEW_GUARDS, help="A strike carries a change of guard for nothing."))
    path: tuple[Square, ...] = declare(Many("Path", Place("Hex"), most=200))
    face: str = declare(Pick("Face", {"": "The way of the last step", **FACING_NAMES}))


CHOICES = {"turn": Action, "free-blow": Action, "answer": Decision}
