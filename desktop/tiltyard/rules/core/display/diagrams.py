"""Plain data for two things that a game may have drawn: a body with its wounds, and where a blow's energy went."""

from dataclasses import dataclass

from tiltyard.rules.core.space.board import Point

SOUND, HURT, GRAVELY_HURT, USELESS = range(4)


@dataclass(frozen=True)
class Region:
    label: str
    outline: tuple[Point, ...]  # a polygon within the diagram's size; y grows downward
    severity: int = SOUND
    wounds: tuple[str, ...] = ()
    dents: tuple[str, ...] = ()
    armor: str = ""  # what covers it, outermost first
    bleeding: str = ""  # how fast, with its unit; nothing if it does not bleed


@dataclass(frozen=True)
class Diagram:
    size: Point  # width and height, in the outlines' own units
    regions: tuple[Region, ...]
    blood: int  # mL left
    full_blood: int
    caption: str = ""  # the whole body in a line: pain, bleeding


@dataclass(frozen=True)
class EnergyShare:
    """Where some of a blow's energy went."""

    label: str
    joules: int
    note: str = ""  # what became of that layer
    in_body: bool = False  # as against the armor, or the air


@dataclass(frozen=True)
class BlowResult:
    """One blow that was tried outside a fight. Its shares run from the outside in, and add up to `joules`."""

    sentence: str
    joules: int
    working: str  # how the blow came by its energy
    shares: tuple[EnergyShare, ...]
