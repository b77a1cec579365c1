"""What an Aquila trait can touch, and when."""

from dataclasses import dataclass

from tiltyard.rules.aquila.catalog.results import Result
from tiltyard.rules.aquila.catalog.sums import SUMS
from tiltyard.rules.core.schema import traits
from tiltyard.rules.core.schema.results import on_hit_field, on_wound_field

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
    on_hit: tuple[Result, ...] = on_hit_field(Result)
    on_wound: tuple[Result, ...] = on_wound_field(Result)
