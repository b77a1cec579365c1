"""The game's skills, types of damage and sums, which its stat blocks, gear, traits and results all name."""

from tiltyard.rules.core.schema.traits import ANY_ROLL

ATTRIBUTE_OF = {
    "physique": "strength",
    "endurance": "strength",
    "coordination": "agility",
    "reflexes": "agility",
    "ascendancy": "spirit",
}
TYPES = {name: name.capitalize() for name in ("rending", "piercing", "impact", "heat", "cold", "life")}
SUMS = {
    ANY_ROLL: "Every test",
    "test": "Attacks and manoeuvres",
    "avoid": "Avoid",
    "parry": "Parry",
    "endurance": "Endurance",
    "damage": "Damage dealt",
    "injury": "Injury dealt",
    "check": "Checks and stunts",
    "resist": "Resisting a check",
}
