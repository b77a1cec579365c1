"""What an Aquila trait can touch, and when."""

from dataclasses import dataclass

from tiltyard.rules.core.schema import traits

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
    on: str = traits.sum_field(SUMS, "hit")
    when: str = traits.circumstance_field(CIRCUMSTANCES)


@dataclass(frozen=True, slots=True)
class Trait(traits.Trait):
    effects: tuple[Effect, ...] = traits.effects_field(Effect)
    immune: tuple[str, ...] = traits.immunities_field(IMMUNITIES)
