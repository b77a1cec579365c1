"""Body plans. Every figure is for a body of the reference mass, and is scaled to the creature's own."""

from dataclasses import dataclass
from typing import Any

from tiltyard.rules.core.schema.fields import Flag, Many, Named, Number, Pick, Record, Text, declare

REFERENCE_KG = 70
FRONT, FLANK, REAR = "front", "flank", "rear"
SIDES = {FRONT: "Front", FLANK: "Flank", REAR: "Rear"}
HIGH = "high"
LINES = {HIGH: "High", "body": "Body", "low": "Low"}
ZONES = {zone: zone.capitalize() for zone in ("head", "neck", "chest", "belly", "arms", "thighs", "shins")}
LINE_OF = dict(zip(ZONES, (HIGH, HIGH, "body", "body", "body", "low", "low"), strict=True))
LIMB, SPINE, SENSELESS = "limb", "spine", "senseless"
EFFECTS = {"": "Nothing more", LIMB: "The limb is useless", SPINE: "The legs fail", SENSELESS: "Senseless"}


def _mm(label: str, default: int, help: str = "") -> Any:
    return declare(Number(label, 0, 2000, default=default, unit=" mm", help=help))


def _depth(label: str) -> Any:
    return declare(Number(label, 0, 2000, default=None, blank="out of reach", unit=" mm"))


# fmt: off
@dataclass(frozen=True, slots=True)
class Part:
    name: str = declare(Text("Part", default="Chest", longest=40))
    zone: str = declare(Pick("Zone", ZONES, default="chest", help="Decides its line, and which armor covers it."))
    paired: bool = declare(Flag("Left and right"))
    share: int = declare(Number("Share of blows", 1, 100, default=25, unit="%", help="For a pair, both together."))
    lands: int = declare(Number("Left after recoil", 1, 100, default=100, unit="%"))
    cushion: int = _mm("Cushion", 15, "The flesh that soaks up blunt force before the bone.")
    across: int = _mm("Across", 320, "What a point from the flank has to cross.")
    deep: int = _mm("Front to back", 210)
    skin: int = _mm("Skin", 2)
    fat: int = _mm("Fat", 5)
    muscle: int = _mm("Muscle", 8, "Down to the bone, from the front or flank.")
    muscle_behind: int = _mm("Muscle behind", 25)
    bone: str = declare(Text("Bone", default="ribs", longest=40))
    breaks: int = declare(Number("Bone breaks at", 0, 999, default=8, unit=" J", help="0: it has no bone."))
    broken: str = declare(Pick("Once it is broken", EFFECTS))


@dataclass(frozen=True, slots=True)
class Organ:
    name: str = declare(Text("Organ or vessel", default="lung", longest=40))
    zone: str = declare(Pick("Zone", ZONES, default="chest"))
    chance: int = declare(Number(
        "In the way", 1, 100, default=30, unit="%", help="A blow meets one of its zone's organs at most."))
    front: int | None = _depth("Depth from the front")
    flank: int | None = _depth("From the flank")
    rear: int | None = _depth("From behind")
    bleeds: int = declare(Number("Bleeds", 0, 500, default=8, unit=" mL/s"))
    pain: int = declare(Number("Pain", 0, 200, default=15, help="Less in a larger body, by volume."))
    effect: str = declare(Pick("Once it is reached", EFFECTS))
    vessel: bool = declare(Flag("An artery", help="It is opened whenever its limb is severed."))
    volume: int = declare(Number(
        "Volume", 1, 20000, default=1000, unit=" mL", needs="fatal",
        help="It grows with the body's mass, so the same wound destroys a smaller share of it."))
    fatal: int | None = declare(Number(
        "Kills on losing", 1, 100, default=None, blank="never", unit="%", help="Of its volume, to one blow."))


HUMAN_PARTS = (
    Part("Head", "head", False, 12, 75, 6, 155, 195, 3, 1, 2, 2, "skull", 28, SENSELESS),
    Part("Neck", "neck", False, 3, 85, 30, 120, 120, 2, 3, 45, 30, "spine", 30, SPINE),
    Part(),
    Part("Belly", "belly", False, 15, 100, 40, 290, 210, 2, 15, 12, 30, "", 0),
    Part("Upper arm", "arms", True, 10, 60, 25, 95, 95, 2, 4, 19, 19, "humerus", 20, LIMB),
    Part("Forearm", "arms", True, 10, 60, 25, 75, 65, 2, 3, 20, 20, "bone", 12, LIMB),
    Part("Thigh", "thighs", True, 15, 85, 50, 160, 160, 2, 8, 40, 55, "femur", 42, LIMB),
    Part("Shin", "shins", True, 10, 75, 4, 105, 110, 2, 1, 1, 45, "tibia", 28, LIMB),
)
HUMAN_ORGANS = (
    Organ("brain", "head", 80, 20, 16, 18, 8, 40, SENSELESS, volume=1350, fatal=1),
    Organ("neck artery", "neck", 60, 25, 20, 70, 25, 15, vessel=True),
    Organ("heart", "chest", 25, 45, 120, 115, 80, 50, volume=300, fatal=5),
    Organ("lung", "chest", 60, 30, 25, 45, 8, 20),
    Organ("spine", "chest", 15, 170, 150, 50, 0, 20, SPINE),
    Organ("liver", "belly", 30, 40, 35, 80, 8, 20),
    Organ("gut", "belly", 40, 35, 45, 110, 2, 20),
    Organ("kidney", "belly", 15, 140, 70, 55, 6, 25),
    Organ("spine", "belly", 15, 150, 135, 60, 0, 20, SPINE),
    Organ("artery", "arms", 25, 20, 24, 45, 15, 5, vessel=True),
    Organ("artery", "thighs", 25, 35, 70, 90, 15, 5, vessel=True),
    Organ("artery", "shins", 15, 45, 40, 40, 15, 5, vessel=True),
)


@dataclass(frozen=True, slots=True)
class Body(Named):
    four_legs: bool = declare(Flag(
        "Goes on four legs", column=True, help="Its arms are forelegs, and it stays up on any three legs."))
    parts: tuple[Part, ...] = declare(Many(
        "Parts, at 70 kg", Record("Part", Part), default=HUMAN_PARTS, most=20, group="Parts, at 70 kg",
        aliases=("Parts",), ours=True))
    organs: tuple[Organ, ...] = declare(Many(
        "Organs", Record("Organ", Organ), default=HUMAN_ORGANS, most=40, group="Organs", ours=True))
# fmt: on


HUMAN = Body("Human")
