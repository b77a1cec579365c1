"""The rolls and sums that a trait or a modifier can change."""

from tiltyard.rules.core.schema.traits import ANY_ROLL

SUMS = {
    ANY_ROLL: "Every d20 roll",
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
    "check": "Checks and stunts",
    "resist": "Resisting a check",
}
