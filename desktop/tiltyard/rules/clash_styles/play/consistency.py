"""Keeping what follows from a fighter's gear, and from who faces whom, true after a change."""

from tiltyard.rules.clash_styles.catalog.gear import WEAR
from tiltyard.rules.clash_styles.play.state import Battle, Fighter
from tiltyard.rules.core.engine import modifiers


def refresh(fighter: Fighter) -> None:
    gear = fighter.loadout
    modifiers.equip(fighter, fighter.stats, gear.weapon, gear.armor, gear.shield, items=gear.items)
    fighter.health = min(fighter.health, fighter.stats.health)
    if gear.armor:
        fighter.armor = max(fighter.armor, gear.armor.condition, key=list(WEAR).index)


def after_edit(battle: Battle) -> None:
    for fighter in battle.in_order():
        other = battle.combatants.get(fighter.opponent)
        if other is None or other.opponent != fighter.id:
            fighter.opponent, fighter.position = "", 0
        fighter.position = battle.rules.on_track(fighter.position)
        fighter.fatigue = min(fighter.fatigue, battle.rules.fatigue_held)
