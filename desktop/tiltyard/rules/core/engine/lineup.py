"""Everything that a fight needs in order to begin, with no tie left to a library."""

from dataclasses import dataclass, field

from tiltyard.rules.core.schema.fields import Values
from tiltyard.rules.core.space.board import Board
from tiltyard.rules.core.space.squares import Square

HOSTILE, NEUTRAL, ALLIED = "hostile", "neutral", "allied"
STANCES = {HOSTILE: "Hostile", NEUTRAL: "Neutral", ALLIED: "Allied"}
MOST_COMBATANTS = 500


@dataclass(frozen=True)
class Source:
    """Where a combatant was copied from."""

    creature: str  # the library's id
    loadout: str = ""
    row: str = ""  # the encounter's row, whose overrides apply
    mark: str = ""  # a digest of what was copied, which shows when the original has changed
    creature_name: str = ""  # of an individual, whose own name does not say what they are


@dataclass
class Entrant:
    id: str
    name: str
    side: str
    stats: Values = field(default_factory=dict)  # of `Catalog.creature`, with each reference replaced by a copy
    loadout: Values = field(default_factory=dict)  # of `Catalog.loadout`, likewise
    now: Values = field(default_factory=dict)  # of `Combatant.status_fields`: wounds, conditions, `player`, `hidden`
    at: Square | None = None
    facing: str = "n"
    reserve: bool = False  # waits off the field
    arrives: int | None = None  # the round on which a reserve enters; None: when the GM says
    source: Source | None = None
    portrait: str | None = None
    rides: str = ""  # the id of their mount
    auto_facing: bool = False  # nobody has turned them, so they face the nearest enemy wherever they are put


@dataclass
class Faction:
    """One side of a line-up."""

    id: str
    name: str
    values: Values = field(default_factory=dict)  # of `Side.status_fields`, such as morale
    leader: str = ""  # an entrant's id
    stances: dict[str, str] = field(default_factory=dict)  # toward other sides, by id; one of a pair need say it


@dataclass
class Lineup:
    sides: list[Faction] = field(default_factory=list)
    entrants: list[Entrant] = field(default_factory=list)
    board: Board | None = None  # None: played without a map
    rules: Values = field(default_factory=dict)  # of `Catalog.house_rules`
    scene: Values = field(default_factory=dict)  # of `Catalog.scene`, such as visibility
    zones: list[Values] = field(default_factory=list)  # of `Catalog.zone`
