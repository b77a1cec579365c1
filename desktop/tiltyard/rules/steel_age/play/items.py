"""Use Item. What an item does is Tiltyard's own rule; one with no results is left to the GM."""

from tiltyard.rules.core.engine import items
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.space import aiming
from tiltyard.rules.steel_age.catalog.gear import Item
from tiltyard.rules.steel_age.play.aiming import aim_problem
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.state import Battle, Fighter


def item_named(fighter: Fighter, name: str) -> Item | None:
    """Return the item that they carry by this name, if the app knows what it does."""
    item: Item | None = items.item_named(fighter, name)
    return item if item and (item.results or item.area) else None


def aimed_use(fighter: Fighter, action: Action) -> Action:
    """Return an action that finishes with a complex item, aimed as the first was unless it says otherwise."""
    begun = fighter.begun
    is_finishing = begun and (begun.do, begun.item) == (action.do, action.item)
    return action.aimed_as(begun) if begun and is_finishing else action


def use_problem(battle: Battle, fighter: Fighter, action: Action) -> str:
    if problem := items.used_up_problem(fighter, action.item):
        return problem
    item = item_named(fighter, action.item)
    return aim_problem(battle, fighter, item, aimed_use(fighter, action)) if item else ""


def use(battle: Battle, table: Table, fighter: Fighter, action: Action) -> None:
    action, held, name = aimed_use(fighter, action), items.carried_item(fighter, action.item), action.item or "an item"
    is_complex = action.complex or bool(held and (held.complex or (held.item and held.item.complex)))
    fighter.begun = action if is_complex and not fighter.begun else None
    if fighter.begun:
        table.tell("begins-item", fighter, item=name)
        return
    item = item_named(fighter, action.item)
    target = None if item and item.area else battle.combatants.get(action.target)
    items.use_up(table, fighter, action.item, target, is_known=item is not None)
    if item:
        aiming.land(battle.space, table, fighter, item, action)
