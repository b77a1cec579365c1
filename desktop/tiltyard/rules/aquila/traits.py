"""What an Aquila trait can touch, and when."""

from dataclasses import dataclass
from typing import Any

from tiltyard.rules.core import traits
from tiltyard.rules.core.fields import Many, Pick, Record, declare

SUMS = {
    traits.ANY_ROLL: "Every roll",
    "hit": "Chance to hit",
    "defense": "Defense",
    "energy": "Joules of a blow",
    "contest": "Closing and throwing",
    "nerve": "Nerve",
}
CIRCUMSTANCES = {
    "": "Always",
    "wounded": "While wounded",
    "grappling": "Inside the measure",
    "beside-ally": "Beside a friend",
    "first-round": "In round 1",
    "foe-prone": "Against a foe on the ground",
}
IMMUNITIES = {"fear": "Tests of nerve", "pain": "Pain", "bleeding": "Bleeding", "tiring": "Tiring", "throws": "Throws"}


@dataclass(frozen=True, slots=True)
class Effect(traits.Effect):
    on: str = declare(Pick("To", SUMS, default="hit"))
    when: str = declare(Pick("When", CIRCUMSTANCES))


@dataclass(frozen=True, slots=True)
class Trait(traits.Trait):
    effects: tuple[Effect, ...] = declare(Many("Modifiers", Record("Modifier", Effect), most=12))
    immune: tuple[str, ...] = declare(Many("Immune to", Pick("Immunity", IMMUNITIES, default="fear"), most=12))


def traits_field() -> Any:
    return traits.traits_field(Trait)
