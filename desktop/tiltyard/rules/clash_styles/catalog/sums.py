"""The draws and sums that a trait or a modifier can change."""

from tiltyard.rules.core.schema.traits import ANY_ROLL

SUMS = {
    ANY_ROLL: "Every draw",
    "draw": "Clash total",
    "fatigue": "Position Fatigue taken",
    "wound": "Health that their Wounds cost",
    "check": "Checks and stunts",
    "resist": "Resisting a check",
}
