"""Situational modifiers: a fighter's traits, and whatever the GM has added."""

from functools import partial

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.terms import Terms
from tiltyard.rules.steel_age.play.state import Battle, Fighter

_NOT_ROLLS = ("damage", "resilience", "trauma")


def add_situation(battle: Battle, fighter: Fighter, on: str, foe: Fighter | None, terms: Terms) -> Terms:
    """Add to `terms` each trait and modifier that touches this sum, by name."""
    if fighter.traits or fighter.modifiers:
        modifiers.add(fighter, on, on not in _NOT_ROLLS, foe, terms, partial(_holds, battle, fighter, foe))
    return terms


def _holds(battle: Battle, fighter: Fighter, foe: Fighter | None, when: str) -> bool:
    space = battle.space
    match when:
        case "wounded" | "unwounded":
            return battle.is_wounded(fighter) == (when == "wounded")
        case "momentum":
            return bool(fighter.momentum)
        case "outnumbered":
            return len(space.engaged(fighter)) > 1
        case "beside-ally":
            return bool(space.allies_beside(fighter, of=fighter))
        case "dark":
            return battle.scene.visibility in ("poor", "none")
        case "first-round":
            return battle.round == 1
    if foe is None:
        return False
    match when:
        case "melee" | "missile":
            return (foe in space.beside(fighter)) == (when == "melee")
        case "from-rear":
            return space.at_rear(fighter, foe)
        case "foe-wounded":
            return battle.is_wounded(foe)
        case "foe-prone":
            return foe.prone
        case "foe-unaware":
            return foe.unaware
    return len(space.engaged(foe)) > 1
