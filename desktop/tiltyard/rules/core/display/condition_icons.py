"""Which icon stands for a condition. Each is a file in data/icons/conditions."""

import re

# The beginnings of the words that suggest each: the games' keys for their conditions, and what a GM might call one.
_STEMS = {
    "dead": "dead obliterated",
    "bleeding": "bleed blood dying",
    "stable": "stabilized",
    "wounded": "wound major",
    "poisoned": "poison venom toxi acid",
    "burning": "burn fire flame ablaze alight cinder ember",
    "prone": "prone",
    "blind": "blind",
    "senseless": "senseless unconscious incapacitated defeated sleep asleep",
    "unaware": "unaware",
    "restrained": "restrain held captured pinned",
    "stunned": "stun daze",
    "afraid": "panic waver breaking fear dread",
    "fleeing": "rout yield surrender escaped conceded",
    "disarmed": "disarm one_armed",
    "lamed": "lame maim slow",
    "healing": "heal regen mend knit",
    "withdrawing": "disengage",
    "mounted": "mounted",
}
_ICONS = {stem: icon for icon, stems in _STEMS.items() for stem in stems.split()}
_STEM = re.compile(rf"\b({'|'.join(_ICONS)})", re.IGNORECASE | re.ASCII)


def icon_for(name: str) -> str:
    """Return the icon for a condition's key or a lingering result's name. Any other gets a clock."""
    found = _STEM.search(name)
    return _ICONS[found[1].lower()] if found else "lingering"
