"""A quick measure of a blow or a shot, for comparing one with another. The package `odds` has the exact figures."""

from functools import lru_cache

from tiltyard.rules.steel_age.play.state import Fighter

_CHANCES = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}


@lru_cache(maxsize=4096)
def expected_harm(edge: int, bite: int, health: int) -> float:
    """Return the Health that an attack takes on average.

    `edge` is by how much its modifiers exceed the defense's, and `bite` is its Damage less Resilience and the margin.
    """
    margins = ((ours - theirs, one * other) for ours, one in _CHANCES.items() for theirs, other in _CHANCES.items())
    return sum(chance * max(0, min(health, margin + bite)) for margin, chance in margins if margin + edge > 0)


def resilience(fighter: Fighter) -> int:
    """Return what anyone can see of a fighter's Resilience: their build and their armor."""
    return fighter.stats.toughness_mod + (fighter.loadout.armor.av if fighter.loadout.armor else 0)
