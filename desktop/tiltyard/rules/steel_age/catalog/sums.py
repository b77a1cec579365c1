"""The rolls and sums that a trait or a modifier can change."""

from tiltyard.rules.core.schema.traits import ANY_ROLL

SUMS = {
    ANY_ROLL: "Every roll",
    "order": "Opening Order",
    "clash": "Clash",
    "attack": "Press attack",
    "defense": "Press defense",
    "shot": "Shot",
    "shot-defense": "Defense against a shot",
    "damage": "Damage",
    "resilience": "Resilience",
    "trauma": "Trauma threshold",
    "healing": "Healing",
    "footing": "Footing",
    "break-free": "Breaking free",
    "hold": "Holding a captive",
    "casting": "Casting",
    "sustain": "Sustaining a spell",
    "morale": "Morale",
    "check": "Checks and stunts",
    "resist": "Resisting a check",
}
