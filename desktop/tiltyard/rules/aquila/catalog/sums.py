"""The rolls and sums that a trait or a modifier can change."""

from tiltyard.rules.core.schema.traits import ANY_ROLL

SUMS = {
    ANY_ROLL: "Every roll",
    "hit": "Chance to hit",
    "defense": "Defense",
    "energy": "Joules of a blow",
    "contest": "Closing and throwing",
    "nerve": "Nerve",
    "check": "Checks",
    "resist": "Resisting a check",
}
