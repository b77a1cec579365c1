"""Whom a fighter targets in a melee."""

from functools import partial

from tiltyard.rules.steel_age.play.momentum import can_press
from tiltyard.rules.steel_age.play.state import Battle, Fighter


def current_target(fighter: Fighter, foes: list[Fighter]) -> Fighter | None:
    """Return the foe whom they already hold, have Momentum over, or targeted last, in that order."""
    for who in filter(None, (fighter.holding, fighter.momentum, fighter.target)):
        for foe in foes:
            if foe.id == who:
                return foe
    return None


def choose_target(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Fighter:
    """Keep Momentum; else take a Clash that needs no roll; else keep the target; else the weakest who is no mount."""
    if len(foes) == 1:
        return foes[0]
    if fighter.player or fighter.momentum or fighter.holding:
        return current_target(fighter, foes) or foes[0]
    return max(foes, key=partial(_appeal, battle, fighter))


def _appeal(battle: Battle, fighter: Fighter, foe: Fighter) -> tuple[bool, bool, bool, int]:
    needs_no_roll = battle.space.at_rear(fighter, foe) or not can_press(battle, foe, fighter)
    return needs_no_roll and not foe.restrained, foe.id == fighter.target, not battle.space.is_ridden(foe), -foe.health
