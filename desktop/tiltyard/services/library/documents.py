"""What an encounter and an adventure hold, as their entries' `values`."""

from dataclasses import dataclass, field

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.lineup import HOSTILE, Faction
from tiltyard.rules.core.schema.fields import Values
from tiltyard.rules.core.space.board import Board
from tiltyard.rules.core.space.scenery import NEW_FLOOR
from tiltyard.rules.core.space.squares import Square
from tiltyard.services.library.entry import Entry

PARTY, FOES = "party", "foes"  # the ids of the sides that a new encounter and a quick fight have


@dataclass
class Row:
    """One combatant of an encounter, or a place for one of the Party."""

    id: str
    creature: str  # empty: a place, filled by whichever Party member plays
    side: str
    name: str = ""  # the creature's name and `number`, unless `renamed`
    number: int = 0  # 0: none
    renamed: bool = False
    at: Square | None = None  # None only without a map
    facing: str = "n"
    loadout: str = ""  # the id of one of the creature's; empty: its usual one
    stats: Values = field(default_factory=dict)  # overrides of `Catalog.creature`
    gear: Values = field(default_factory=dict)  # overrides of `Catalog.loadout`
    now: Values = field(default_factory=dict)  # of `Combatant.status_fields`: starting wounds, conditions, hidden
    reserve: bool = False
    arrives: int | None = None  # the round on which a reserve enters; None: when the GM says
    rides: str = ""  # the id of their mount's row, whose square, facing, side and entrance they share
    auto_facing: bool = False  # nobody has turned them, so they face the nearest enemy wherever they are put
    rolled: list[str] = field(default_factory=list)  # the parts of an individual that the dice gave
    pinned: bool = False  # an individual who is not to be rolled again

    @property
    def is_place(self) -> bool:
        return not self.creature


@dataclass
class Plan:
    """An encounter. The GM's private notes are its entry's `notes`."""

    sides: list[Faction] = field(default_factory=list)  # a leader is a row's id
    rows: list[Row] = field(default_factory=list)
    board: Board | None = None  # None: played without a map
    scene: Values = field(default_factory=dict)  # of `Catalog.scene`
    house_rules: str | None = None  # a set's id; empty: the book; None: the library's default
    options: Values = field(default_factory=dict)  # of `Catalog.house_rules`, over that set
    read_aloud: str = ""
    serial: int = 0  # how many ids have been given out, so that none is used twice
    zones: list[Values] = field(default_factory=list)  # of `Catalog.zone`; those `caught` are rows' ids
    treasure: Values = field(default_factory=dict)  # part of a `Catalog.loadout`: gear to be found afterwards
    coin: int = 0  # likewise

    def row(self, id: str) -> Row:
        for row in self.rows:
            if row.id == id:
                return row
        raise TiltyardError("that combatant is no longer in the encounter")

    def with_partners(self, rows: list[Row]) -> list[Row]:
        """Return these rows, and then their mounts and riders."""
        ids, mounts = {row.id for row in rows}, {row.rides for row in rows}
        return [*rows, *(row for row in self.rows if row.id not in ids and (row.id in mounts or row.rides in ids))]

    def side(self, id: str) -> Faction:
        for side in self.sides:
            if side.id == id:
                return side
        raise TiltyardError(f"the encounter has no side “{id}”")

    def zone(self, index: int) -> Values:
        if not 0 <= index < len(self.zones):
            raise TiltyardError("that zone is no longer in the encounter")
        return self.zones[index]

    def stance(self, one: str, other: str) -> str:
        return stance_between(self.side(one), self.side(other))

    def drop_stale_ids(self) -> None:
        """Forget each leader or mount who has left their side, and whoever is protected or in a zone but is gone."""
        members = {row.id: row.side for row in self.rows}
        for row in self.rows:
            if members.get(row.rides) != row.side:
                row.rides = ""
        for side in self.sides:
            if members.get(side.leader) != side.id:
                side.leader = ""
        for row in self.rows:
            if row.now.get("protects", row.id) not in members:
                del row.now["protects"]
        self.zones = [zone | {"caught": [id for id in zone["caught"] if id in members]} for zone in self.zones]

    def new_id(self, prefix: str) -> str:
        self.serial += 1
        return f"{prefix}{self.serial}"


@dataclass
class Adventure:
    """An adventure: encounters in playing order. The GM's private notes are its entry's `notes`."""

    encounters: list[str] = field(default_factory=list)  # ids, in playing order
    read_aloud: str = ""


def stance_between(one: Faction, other: Faction) -> str:
    return one.stances.get(other.id) or other.stances.get(one.id) or HOSTILE


def plan_of(entry: Entry) -> Plan:
    return msgspec.convert(entry.values, Plan)


def adventure_of(entry: Entry) -> Adventure:
    return msgspec.convert(entry.values, Adventure)


def as_values(document: Plan | Adventure) -> Values:
    values: Values = msgspec.to_builtins(document)
    return values


def blank_plan(mapped: bool = True) -> Plan:
    """Return a plan with two hostile sides, on an empty map if the game has maps."""
    return Plan([Faction(PARTY, "Party"), Faction(FOES, "Foes")], board=Board(floor=NEW_FLOOR) if mapped else None)
