"""Visibility: who can see whom."""

from collections.abc import Iterable

from tiltyard.rules.core.display.cards import Darkness
from tiltyard.rules.core.space.aimed_area import with_zones
from tiltyard.rules.core.space.board import LIT
from tiltyard.rules.steel_age.play.state import Battle, Fighter

_DEPTHS = {"low": 0.3, "poor": 0.65, "none": 1.0}


def is_lit(battle: Battle, fighter: Fighter) -> bool:
    space = battle.space
    return fighter.lit or LIT in space.terrain_at(fighter) or any(other.lit for other in space.beside(fighter))


def darkness(battle: Battle, seen: Iterable[Fighter]) -> Darkness | None:
    """Return how dark the map is, with the squares on which someone would be lit."""
    if battle.scene.visibility not in _DEPTHS or battle.board is None:
        return None
    pools = [at for each in seen if each.lit and each.fate != "escaped" for at in battle.space.squares_around(each)]
    lit = with_zones(battle.board, battle.zones).terrain.get(LIT, ())
    return Darkness(_DEPTHS[battle.scene.visibility], frozenset((*lit, *pools)))


def blind_to(battle: Battle, viewer: Fighter, other: Fighter) -> bool:
    """Return whether the viewer is Blind, or as good as Blind toward the other because of darkness or smoke."""
    if viewer.blind:
        return True
    is_unseen = (battle.scene.visibility == "none" and _obscured(battle, viewer, other)) or (
        bool(battle.zones) and battle.space.is_veiled(viewer, other)
    )
    return is_unseen and not viewer.immune("blind")


def in_sight(battle: Battle, viewer: Fighter, others: list[Fighter]) -> list[Fighter]:
    """Return those of the others to whom the viewer is not Blind. By day, they know who is behind smoke."""
    if viewer.blind or battle.scene.visibility == "none":
        return [other for other in others if not blind_to(battle, viewer, other)]
    return others


def dim_to(battle: Battle, viewer: Fighter, other: Fighter) -> bool:
    """Return whether poor visibility hides `other` enough to spoil a shot."""
    return battle.scene.visibility == "poor" and _obscured(battle, viewer, other)


def _obscured(battle: Battle, viewer: Fighter, other: Fighter) -> bool:
    return not viewer.sees_in_dark and not is_lit(battle, other)
