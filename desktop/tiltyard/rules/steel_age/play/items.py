"""Use Item. What an item does is Tiltyard's own rule; one with no results is left to the GM."""

from dataclasses import replace

from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.catalog.gear import CarriedItem, Item
from tiltyard.rules.steel_age.play import aiming
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.state import Battle, Fighter


def _carried(fighter: Fighter, name: str) -> CarriedItem | None:
    return next((each for each in fighter.loadout.items if each.label == name), None)


def item_named(fighter: Fighter, name: str) -> Item | None:
    """Return the item that they carry by this name, if the app knows what it does."""
    item = held.item if (held := _carried(fighter, name)) else None
    if item is None or not (item.results or item.area):
        return None
    return item if item.name == name else replace(item, name=name)


def aimed_use(fighter: Fighter, action: Action) -> Action:
    """Return an action that finishes with a complex item, aimed as the first was unless it says otherwise."""
    begun = fighter.begun
    is_finishing = begun and (begun.do, begun.item) == (action.do, action.item)
    return action.aimed_as(begun) if begun and is_finishing else action


def use_problem(battle: Battle, fighter: Fighter, action: Action) -> str:
    if fighter.uses.get(action.item) == 0:
        return f"{fighter.name} has no {action.item} left"
    item = item_named(fighter, action.item)
    return aiming.aim_problem(battle, fighter, item, aimed_use(fighter, action)) if item else ""


def use(battle: Battle, table: Table, fighter: Fighter, action: Action) -> None:
    action, held, name = aimed_use(fighter, action), _carried(fighter, action.item), action.item or "an item"
    is_complex = action.complex or bool(held and (held.complex or (held.item and held.item.complex)))
    fighter.begun = action if is_complex and not fighter.begun else None
    if fighter.begun:
        table.tell("begins-item", fighter, item=name)
        return
    if action.item in fighter.uses:
        fighter.uses[action.item] -= 1
    item = item_named(fighter, action.item)
    if item is None:
        table.tell("uses-item", fighter, item=name)
        return
    target = None if item.area or action.target == fighter.id else battle.combatants.get(action.target)
    table.tell("uses-item-on" if target else "uses-known-item", fighter, target, item=name)
    aiming.land(battle, table, fighter, item, action)
