"""Items, gear and stunts. Each takes the turn, and a touch needs Reach. These rules are Tiltyard's own."""

from tiltyard.rules.core.engine.deeds import DEED_KEYS, Deeds
from tiltyard.rules.core.engine.fight import Piece
from tiltyard.rules.core.engine.gear import GearRules
from tiltyard.rules.core.engine.handling import Handling
from tiltyard.rules.core.schema.items import HAND_OVER, PICK_UP, Deed
from tiltyard.rules.reclaimers.play import bands, consistency
from tiltyard.rules.reclaimers.play.checks import CHECKS
from tiltyard.rules.reclaimers.play.results import RESULTS
from tiltyard.rules.reclaimers.play.state import Battle, Fighter


class ReclaimersHandling(Handling[Battle, Fighter]):
    def can_touch(self, fight: Battle, actor: Fighter, other: Fighter) -> bool:
        return not bands.zones_between(actor, other)

    def is_loose(self, piece: Piece) -> bool:
        if piece.slot == "weapons":
            return not (piece.value["natural"] or piece.value["kind"] == "magic")
        return piece.slot != "armor"


GEAR = GearRules(consistency.refresh, wear={"armor": "integrity"})
DEEDS = Deeds(ReclaimersHandling(GEAR, RESULTS), CHECKS)


def is_deed(action: Deed) -> bool:
    """Return whether an action is one of these. With no item, two of their keys mean something else in this game."""
    return bool(action.item) if action.do in (PICK_UP, HAND_OVER) else action.do in DEED_KEYS
