"""What a Clash styles trait can touch, and when."""

from dataclasses import dataclass

from tiltyard.rules.clash_styles.catalog.results import Result
from tiltyard.rules.clash_styles.catalog.sums import SUMS
from tiltyard.rules.core.schema import traits
from tiltyard.rules.core.schema.results import on_hit_field, on_wound_field

CIRCUMSTANCES = {
    "": "Always",
    "first-round": "In the first Exchange",
    "ahead": "While ahead on the track",
    "behind": "While behind on the track",
    "hurt": "At half Health or less",
    "foe-unarmored": "Against no armor, or Broken armor",
    "foe-unaware": "Against the unaware",
}


@dataclass(frozen=True, slots=True)
class Effect(traits.Effect):
    on: str = traits.sum_field(SUMS, "draw")
    when: str = traits.circumstance_field(CIRCUMSTANCES)


@dataclass(frozen=True, slots=True)
class Trait(traits.Trait):
    effects: tuple[Effect, ...] = traits.effects_field(Effect)
    on_hit: tuple[Result, ...] = on_hit_field(Result)
    on_wound: tuple[Result, ...] = on_wound_field(Result)
