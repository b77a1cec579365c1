"""Spending action points on an item, on gear or on a stunt. These rules are Tiltyard's own."""

from tiltyard.rules.aquila.catalog.gear import Item
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.checks import CHECKS
from tiltyard.rules.aquila.play.equipment import GEAR, is_weapon, take_in_hand
from tiltyard.rules.aquila.play.results import RESULTS
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.engine import items
from tiltyard.rules.core.engine.deeds import Deeds
from tiltyard.rules.core.engine.fight import Piece
from tiltyard.rules.core.engine.handling import Handling
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import unknown
from tiltyard.rules.core.schema.items import DROP, PICK_UP, STUNT, TAKE, USE_ITEM
from tiltyard.rules.core.space import aiming
from tiltyard.rules.core.space.squares import Square


class AquilaHandling(Handling[Battle, Fighter]):
    def can_touch(self, fight: Battle, actor: Fighter, other: Fighter) -> bool:
        return fight.space.can_touch(actor, other)

    def can_reach(self, fight: Battle, actor: Fighter, at: Square | None) -> bool:
        return fight.space.can_touch(actor, at)

    def is_loose(self, piece: Piece) -> bool:
        """Teeth and claws stay where they are, and armor takes longer than a fight to unbuckle."""
        return is_weapon(piece) or piece.slot not in ("weapons", "armor")


HANDLING = AquilaHandling(GEAR, RESULTS)
DEED_RULES = Deeds(HANDLING, CHECKS)  # for all but the use of an item, which in Aquila is aimed on the map


def known_item(fighter: Fighter, name: str) -> Item | None:
    """Return the item that they carry by this name, if the app knows what it does."""
    item: Item | None = items.item_named(fighter, name)
    return item if item and (item.results or item.area) else None


def problem(battle: Battle, fighter: Fighter, action: Action) -> str:
    if action.do not in (STUNT, DROP) and not fighter.has_a_hand:
        return f"both of {fighter.name}'s arms are useless"
    if action.do != USE_ITEM:
        return DEED_RULES.problem(battle, fighter, action)
    if items.carried_item(fighter, action.item) is None:
        return f"{fighter.name}: {unknown('item', action.item, items.items_left(fighter))}"
    item = known_item(fighter, action.item)
    out_of_reach = aiming.problem(battle.space, fighter, item, action, item.range or 1, " m") if item else ""
    return items.used_up_problem(fighter, action.item) or out_of_reach


def perform(battle: Battle, table: Table, fighter: Fighter, action: Action) -> None:
    """Do a deed that has no problem. A weapon that is picked up or taken comes straight into the hand."""
    if action.do == STUNT:
        DEED_RULES.perform(battle, table, fighter, action)
    elif action.do == USE_ITEM:
        item = known_item(fighter, action.item)
        target = None if item and item.area else battle.combatants.get(action.target)
        items.use_up(table, fighter, action.item, target, is_known=item is not None)
        if item:
            aiming.land(battle.space, table, fighter, item, action)
    elif is_weapon(piece := HANDLING.perform(battle, table, fighter, action)) and action.do in (PICK_UP, TAKE):
        take_in_hand(fighter, piece.value["name"])
