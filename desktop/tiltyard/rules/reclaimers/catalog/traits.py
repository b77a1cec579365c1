"""What a trait can touch, and when."""

from dataclasses import dataclass

from tiltyard.rules.core.schema import traits
from tiltyard.rules.core.schema.fields import Number, declare
from tiltyard.rules.core.schema.results import on_hit_field, on_wound_field
from tiltyard.rules.reclaimers.catalog.results import Result
from tiltyard.rules.reclaimers.catalog.words import SUMS

CIRCUMSTANCES = {
    "": "Always",
    "melee": "In a melee attack",
    "thrown": "In a thrown attack",
    "ranged": "In a ranged attack",
    "magic": "In a magic attack",
    "wounded": "While Wounded",
    "armoured": "While Integrity remains",
    "first-round": "In round 1",
    "foe-wounded": "Against the Wounded",
    "foe-prone": "Against the prone",
    "foe-unaware": "Against the unaware",
}
IMMUNITIES = {
    "vitals": "Vitals hits",
    "unaware": "Being unaware",
    "prone": "Being knocked prone",
    "burning": "Catching fire",
    "disarmed": "Dropping items",
    "stunned": "Being stunned",
    "slowed": "Being slowed",
}


@dataclass(frozen=True, slots=True)
class Effect(traits.Effect):
    on: str = traits.sum_field(SUMS, "test")
    when: str = traits.circumstance_field(CIRCUMSTANCES)


@dataclass(frozen=True, slots=True)
class Trait(traits.Trait):
    penalty: int | None = declare(
        Number(
            "Declared at", -10, 0, default=None, blank="always on", sign=True, column=True,
            help="With a penalty it is a Combat Modifier: its modifiers and results count only on an attack or "
            "manoeuvre that declares it, and takes this on the test.",
        )
    )  # fmt: skip
    effects: tuple[Effect, ...] = traits.effects_field(Effect)
    immune: tuple[str, ...] = traits.immunities_field(IMMUNITIES)
    on_hit: tuple[Result, ...] = on_hit_field(Result)
    on_wound: tuple[Result, ...] = on_wound_field(Result)
