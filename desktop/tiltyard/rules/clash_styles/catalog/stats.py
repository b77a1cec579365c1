"""A creature's stat block."""

from dataclasses import dataclass

from tiltyard.rules.clash_styles.catalog.house_rules import STANDARD_HEALTH
from tiltyard.rules.clash_styles.catalog.styles import STYLES
from tiltyard.rules.clash_styles.catalog.traits import Trait
from tiltyard.rules.core.schema.fields import Flag, Number, Pick, declare
from tiltyard.rules.core.schema.silhouettes import silhouette_field
from tiltyard.rules.core.schema.temperaments import temperament_field
from tiltyard.rules.core.schema.traits import traits_field

TACTICS = {"": "Suit the moment", **{key: f"Always {style.name}" for key, style in STYLES.items()}}


# fmt: off
@dataclass(frozen=True, slots=True)
class Creature:
    health: int = declare(Number(
        "Health", 1, 999, default=STANDARD_HEALTH, group="Body", column=True, aliases=("HP", "Hit points"), ours=True,
        help="They are out at 0."))
    attack_base: int | None = declare(Number(
        "Attack base", 0, 99, default=None, blank="the weapon's", group="Body", aliases=("Attack",),
        help="For claws, teeth and the like. It takes the place of a weapon's base."))
    tactic: str = declare(Pick("Tactics", TACTICS, group="Nature", help="The style that the app suggests for them."))
    temperament: str = temperament_field("Nature", advanced=False)
    favored: bool = declare(Flag("Always has Favor", group="Nature", help="Draws two cards and keeps one."))
    silhouette: str = silhouette_field()
    traits: tuple[Trait, ...] = traits_field(Trait)
# fmt: on
