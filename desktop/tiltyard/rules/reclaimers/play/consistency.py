"""Keeping what follows from a fighter's stat block, gear and conditions true of them."""

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.schema.fields import Values
from tiltyard.rules.reclaimers.catalog.stats import BOSS
from tiltyard.rules.reclaimers.catalog.traits import IMMUNITIES
from tiltyard.rules.reclaimers.play.state import CONDITIONS, Fighter


def refresh(fighter: Fighter) -> None:
    gear = fighter.loadout
    modifiers.equip(fighter, fighter.stats, gear.armor, *gear.weapons, items=gear.items)
    fighter.integrity = min(fighter.integrity, gear.integrity)
    fighter.reactions = min(fighter.reactions, fighter.stats.max_reactions)
    fighter.dead |= fighter.obliterated
    fighter.defeated |= fighter.wounded and fighter.rank != BOSS
    for name in IMMUNITIES.keys() & CONDITIONS.keys():
        if fighter.immune(name):
            setattr(fighter, name, False)


def prepare_change(fighter: Fighter, changes: Values) -> None:
    """Clear what would undo these changes at once, such as the wound of someone who is revived."""
    if changes.get("dead") is False:
        fighter.obliterated = False
    if changes.get("defeated") is False and fighter.rank != BOSS:
        fighter.wounded = False
    fighter.endured &= "wounded" not in changes
