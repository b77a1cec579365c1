"""A creature's body: where a blow can land on it, and the armor over each place."""

from dataclasses import dataclass
from typing import NamedTuple

from tiltyard.rules.aquila.catalog.anatomy import HIGH, HUMAN, HUMAN_PARTS, LINE_OF, REFERENCE_KG, Organ, Part
from tiltyard.rules.aquila.catalog.gear import MILD_STEEL, PLATE, Armor, Loadout, Material
from tiltyard.rules.aquila.catalog.stats import Creature
from tiltyard.rules.core.engine.memoize import memoize

SKIN_AREA = 1.8  # m², at the reference mass
SHIELD_KG = 3
LEFT, RIGHT = "Left", "Right"
_GAPS = {
    "head": "face", "neck": "throat", "chest": "armpit", "belly": "groin", "arms": "elbow", "thighs": "hip",
    "shins": "knee",
}  # fmt: skip


class Ply(NamedTuple):
    """One layer of one piece of armor."""

    name: str
    material: Material
    build: str
    mm: float
    seamless: bool = False


@dataclass(frozen=True, slots=True)
class Location:
    """A place that a blow can land: a part, or one of a pair."""

    name: str
    part: Part
    share: float
    line: str
    hand: str  # LEFT, RIGHT or ""
    plies: tuple[Ply, ...]

    @property
    def has_gaps(self) -> bool:
        return not all(ply.seamless for ply in self.plies)

    def dent_key(self, ply: Ply) -> str:
        return f"{self.name}: {ply.name}"


class ArmoredBody:
    """A body plan at one creature's size, in its armor. `volume`, `length` and `section` are ratios to the plan's."""

    def __init__(self, stats: Creature, loadout: Loadout) -> None:
        self.plan = stats.body or HUMAN
        self.volume = stats.mass / REFERENCE_KG
        self.length: float = self.volume ** (1 / 3)
        self.section = self.length**2
        worn = [(piece, _plies(piece)) for piece in loadout.armor]
        self.locations: dict[str, Location] = {}
        for part in self.plan.parts or HUMAN_PARTS:
            plies = tuple(ply for piece, plies in worn if getattr(piece, part.zone) for ply in plies)
            share = part.share / 2 if part.paired else part.share
            for hand in (LEFT, RIGHT) if part.paired else ("",):
                name = f"{hand} {part.name.lower()}" if hand else part.name
                self.locations[name] = Location(name, part, share, LINE_OF[part.zone], hand, plies)
        self.armor_kg = SKIN_AREA * self.section * self._on_average("density") / 1000
        self.armor_quality = round(self._on_average("resistance"), 2)
        arms = sum(weapon.grams for weapon in loadout.weapons if not weapon.natural) / 1000
        self.load = self.armor_kg + arms + SHIELD_KG * loadout.shield

    def on_line(self, line: str) -> list[Location]:
        """Return the locations on a line or in a zone, or all of them for none or one that this body lacks."""
        everywhere = list(self.locations.values())
        return [each for each in everywhere if line in (each.line, each.part.zone)] or everywhere

    def locate(self, line: str, percent: int) -> Location:
        """Return the location on a line that a d100 picks."""
        locations = self.on_line(line)
        left = (percent - 0.5) / 100 * sum(each.share for each in locations)
        for location in locations:
            left -= location.share
            if left < 0:
                break
        return location

    def gap_name(self, zone: str) -> str:
        """Return the word for where a point is sought in a zone. Plate on both head and neck has a visor."""
        if self.plan.four_legs:
            return self.on_line(zone)[0].part.name.lower()
        is_helmed = all(any(ply.build == PLATE for ply in at.plies) for at in self.on_line(HIGH))
        return "visor" if zone == "head" and is_helmed else _GAPS[zone]

    def organ_at(self, zone: str, percent: int) -> Organ | None:
        """Return the organ on the track that a d100 picks through a zone, if there is one."""
        for organ in self.plan.organs:
            if organ.zone == zone and (percent := percent - organ.chance) <= 0:
                return organ
        return None

    def leg_of(self, location: Location) -> str:
        """Return the leg that a location is part of, or "" if it is part of none."""
        if location.part.zone == "arms":
            return f"{location.hand} fore" if self.plan.four_legs else ""
        return f"{location.hand} hind" if location.line == "low" else ""

    def _on_average(self, quality: str) -> float:
        """Return millimetres of armor × a quality of its material, averaged over the whole body."""
        everywhere = self.locations.values()
        total: float = sum(at.share * ply.mm * getattr(ply.material, quality) for at in everywhere for ply in at.plies)
        return total / sum(at.share for at in everywhere)


armored_body = memoize(ArmoredBody)


def _plies(piece: Armor) -> list[Ply]:
    """Return a piece's layers. A single one goes by the piece's name, and each of several by how it is made."""
    plies: list[Ply] = []
    for layer in piece.layers:
        name = piece.name.lower() if piece.name and len(piece.layers) == 1 else layer.build
        name = f"inner {name}" if any(each.name == name for each in plies) else name
        plies.append(Ply(name, layer.material or MILD_STEEL, layer.build, layer.thickness, piece.seamless))
    return plies
