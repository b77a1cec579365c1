"""Stat blocks, gear and traits."""

from dataclasses import dataclass

from tiltyard.rules.clash_styles.catalog.house_rules import STANDARD_HEALTH
from tiltyard.rules.clash_styles.catalog.styles import STYLES
from tiltyard.rules.core.schema import traits
from tiltyard.rules.core.schema.fields import Flag, Named, Number, Pick, Reference, declare

WEIGHTS = {"unarmed": "Unarmed", "light": "Light", "standard": "Standard", "heavy": "Heavy"}
NO_ARMOR, INTACT, DAMAGED, BROKEN = "none", "intact", "damaged", "broken"
WEAR = {INTACT: "Intact", DAMAGED: "Damaged", BROKEN: "Broken"}
TACTICS = {"": "Suit the moment", **{key: f"Always {style.name}" for key, style in STYLES.items()}}
SUMS = {
    traits.ANY_ROLL: "Every draw",
    "draw": "Clash total",
    "fatigue": "Position Fatigue taken",
    "wound": "Health that their Wounds cost",
}
CIRCUMSTANCES = {
    "": "Always",
    "first-round": "In the first Exchange",
    "ahead": "While ahead on the track",
    "behind": "While behind on the track",
    "hurt": "At half Health or less",
    "foe-unarmored": "Against no armor, or Broken armor",
    "foe-unaware": "Against the unaware",
}


# fmt: off
@dataclass(frozen=True, slots=True)
class Effect(traits.Effect):
    on: str = traits.sum_field(SUMS, "draw")
    when: str = traits.circumstance_field(CIRCUMSTANCES)


@dataclass(frozen=True, slots=True)
class Trait(traits.Trait):
    effects: tuple[Effect, ...] = traits.effects_field(Effect)


@dataclass(frozen=True, slots=True)
class Weapon(Named):
    weight: str = declare(Pick(
        "Weight", WEIGHTS, default="standard", column=True, aliases=("Class", "Type"), ours=True,
        help="Gives the base: unarmed 0, light 1, standard 2 and heavy 3, unless your house rules say otherwise."))
    traits: tuple[Trait, ...] = traits.traits_field(Trait)


@dataclass(frozen=True, slots=True)
class Armor(Named):
    condition: str = declare(Pick(
        "At its best", WEAR, default=INTACT, column=True, aliases=("Condition",), ours=True,
        help="Intact armor can block two Wounds, and Damaged armor one."))
    traits: tuple[Trait, ...] = traits.traits_field(Trait)


@dataclass(frozen=True, slots=True)
class Shield(Named):
    traits: tuple[Trait, ...] = traits.traits_field(Trait)


@dataclass(frozen=True, slots=True)
class Loadout:
    weapon: Weapon | None = declare(Reference("Weapon", Weapon, "weapons", blank="Unarmed"))
    armor: Armor | None = declare(Reference("Armor", Armor, "armor", blank="None", aliases=("Armour",)))
    shield: Shield | None = declare(Reference(
        "Shield", Shield, "shields", blank="None", help="Shortens one shift against its bearer, once a fight."))


@dataclass(frozen=True, slots=True)
class Creature:
    health: int = declare(Number(
        "Health", 1, 999, default=STANDARD_HEALTH, group="Body", column=True, aliases=("HP", "Hit points"), ours=True,
        help="They are out at 0."))
    attack_base: int | None = declare(Number(
        "Attack base", 0, 99, default=None, blank="the weapon's", group="Body", aliases=("Attack",),
        help="For claws, teeth and the like. It takes the place of a weapon's base."))
    tactic: str = declare(Pick("Tactics", TACTICS, group="Nature", help="The style that the app suggests for them."))
    favored: bool = declare(Flag("Always has Favor", group="Nature", help="Draws two cards and keeps one."))
    traits: tuple[Trait, ...] = traits.traits_field(Trait)
    # fmt: on
