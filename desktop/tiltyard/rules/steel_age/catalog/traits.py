"""What a Steel Age trait can touch, and when."""

from dataclasses import dataclass

from tiltyard.rules.core.schema import traits
from tiltyard.rules.core.schema.fields import Flag, declare
from tiltyard.rules.core.schema.results import on_hit_field, on_wound_field
from tiltyard.rules.steel_age.catalog.results import Result
from tiltyard.rules.steel_age.catalog.sums import SUMS

CIRCUMSTANCES = {
    "": "Always",
    "wounded": "While Wounded",
    "unwounded": "While not Wounded",
    "momentum": "While holding Momentum",
    "outnumbered": "While Engaged with two or more",
    "beside-ally": "Beside an ally",
    "dark": "In poor light or darkness",
    "first-round": "In round 1",
    "melee": "In melee",
    "missile": "At range",
    "from-rear": "From the foe's rear",
    "foe-wounded": "Against the Wounded",
    "foe-prone": "Against the Prone",
    "foe-unaware": "Against the Unaware",
    "foe-outnumbered": "Against a foe Engaged with two or more",
}
IMMUNITIES = {
    "fatigue": "Fatigue",
    "wounded": "Wounded",
    "prone": "Being knocked Prone",
    "blind": "Blind",
    "unaware": "Unaware",
    "restrained": "Restrained",
    "swarmed": "Swarmed",
    "bleeding": "Bleeding",
    "panicked": "Panic and Rout",
}


@dataclass(frozen=True, slots=True)
class Effect(traits.Effect):
    on: str = traits.sum_field(SUMS, "clash")
    when: str = traits.circumstance_field(CIRCUMSTANCES)


@dataclass(frozen=True, slots=True)
class Trait(traits.Trait):
    effects: tuple[Effect, ...] = traits.effects_field(Effect)
    immune: tuple[str, ...] = traits.immunities_field(IMMUNITIES)
    sees_in_dark: bool = declare(Flag("Sees in the dark"))
    on_hit: tuple[Result, ...] = on_hit_field(Result)
    on_wound: tuple[Result, ...] = on_wound_field(Result)
