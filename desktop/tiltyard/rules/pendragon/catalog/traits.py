"""What a special trait can touch, and when. Reckless and Prudent are numbers in the stat block instead."""

from dataclasses import dataclass

from tiltyard.rules.core.schema import traits

SUMS = {
    traits.ANY_ROLL: "Every d20 roll",
    "skill": "Weapon skill or Brawling",
    "dex": "DEX",
    "str": "STR",
    "move": "Move",
    "horsemanship": "Horsemanship",
    "squire": "Call Squire",
    "reckless": "Reckless",
    "prudent": "Prudent",
    "damage": "Damage dealt",
    "protection": "Protection",
    "shield": "Shield against an axe",
    "fall": "Damage from a fall",
}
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
