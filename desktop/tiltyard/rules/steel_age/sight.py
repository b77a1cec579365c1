"""Visibility: who can see whom."""

from collections.abc import Iterable

from tiltyard.rules.core.board import LIT
from tiltyard.rules.steel_age.state import Battle, Fighter


def is_lit(battle: Battle, fighter: Fighter) -> bool:
    field = battle.field
    return fighter.lit or LIT in field.terrain_at(fighter) or any(other.lit for other in field.beside(fighter))


def blind_to(battle: Battle, viewer: Fighter, other: Fighter) -> bool:
    return viewer.blind or (
        battle.scene.visibility == "none" and _obscured(battle, viewer, other) and not viewer.immune("blind")
    )


def in_sight(battle: Battle, viewer: Fighter, others: Iterable[Fighter]) -> list[Fighter]:
    return [other for other in others if not blind_to(battle, viewer, other)]


def dim_to(battle: Battle, viewer: Fighter, other: Fighter) -> bool:
    """Poor visibility hides `other` enough to spoil a shot."""
    return battle.scene.visibility == "poor" and _obscured(battle, viewer, other)


def _obscured(battle: Battle, viewer: Fighter, other: Fighter) -> bool:
    return not viewer.sees_in_dark and not is_lit(battle, other)
