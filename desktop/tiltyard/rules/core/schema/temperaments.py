"""A temperament says how boldly the app plays a creature or a side. It is Tiltyard's own."""

from typing import Any

from tiltyard.rules.core.schema.fields import Pick, declare

MINDLESS, RECKLESS, DRILLED, COWARDLY = "mindless", "reckless", "drilled", "cowardly"
TEMPERAMENTS = {"": "Ordinary", **{each: each.capitalize() for each in (MINDLESS, RECKLESS, DRILLED, COWARDLY)}}
_HELP = (
    "The mindless go for the nearest, the reckless heed no danger, the drilled keep together, and the cowardly hang "
    "back and run. A creature's own comes before its side's."
)


def temperament_field(group: str = "Conduct", advanced: bool = True) -> Any:
    return declare(Pick("Temperament", TEMPERAMENTS, group=group, advanced=advanced, help=_HELP))
