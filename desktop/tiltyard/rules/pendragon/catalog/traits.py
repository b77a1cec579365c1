"""What a special trait can touch, and when. Reckless and Prudent are numbers in the stat block instead."""

from dataclasses import dataclass

from tiltyard.rules.core.schema import traits
from tiltyard.rules.core.schema.results import on_hit_field, on_wound_field
from tiltyard.rules.pendragon.catalog.results import Result
from tiltyard.rules.pendragon.catalog.sums import SUMS

CIRCUMSTANCES = {
    "": "Always",
    "mounted": "While mounted",
    "afoot": "While on foot",
    "charging": "In a charge",
    "wounded": "At half Hit Points or less",
    "first-round": "In round 1",
    "foe-mounted": "Against a rider",
    "foe-prone": "Against the prone",
    "foe-notable": "Against a notable or fearsome foe",
}
IMMUNITIES = {"knockdown": "Knockdown", "major-wound": "Major Wounds", "unconscious": "Falling unconscious"}


@dataclass(frozen=True, slots=True)
class Effect(traits.Effect):
    on: str = traits.sum_field(SUMS, "skill")
    when: str = traits.circumstance_field(CIRCUMSTANCES)


@dataclass(frozen=True, slots=True)
class Trait(traits.Trait):
    effects: tuple[Effect, ...] = traits.effects_field(Effect)
    immune: tuple[str, ...] = traits.immunities_field(IMMUNITIES)
    on_hit: tuple[Result, ...] = on_hit_field(Result)
    on_wound: tuple[Result, ...] = on_wound_field(Result)
