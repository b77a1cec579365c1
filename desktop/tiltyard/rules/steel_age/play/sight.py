"""Visibility: who can see whom."""

from collections.abc import Iterable

from tiltyard.rules.core.display.cards import Darkness
from tiltyard.rules.core.space.board import LIT
from tiltyard.rules.core.space.map_space import MapSpace
from tiltyard.rules.steel_age.play.state import Battle, Fighter

_DEPTHS = {"low": 0.3, "poor": 0.65, "none": 1.0}


def is_lit(battle: Battle, fighter: Fighter) -> bool:
    field = battle.field
    return fighter.lit or LIT in field.terrain_at(fighter) or any(other.lit for other in field.beside(fighter))


def darkness(battle: Battle, seen: Iterable[Fighter]) -> Darkness | None:
    """The lit squares are those on which someone would be lit."""
    if battle.scene.visibility not in _DEPTHS or battle.board is None or not isinstance(battle.field, MapSpace):
        return None
    bearers = [each.at for each in seen if each.lit and each.at and each.fate != "escaped"]
    pools = [at for bearer in bearers for at in (bearer, *battle.field.ground.next_to(bearer))]
    return Darkness(_DEPTHS[battle.scene.visibility], frozenset((*battle.board.terrain.get(LIT, ()), *pools)))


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
