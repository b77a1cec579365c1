"""What a knight has in hand: losing it, and taking up another."""

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.pendragon.catalog.gear import NATURAL, Weapon
from tiltyard.rules.pendragon.play.state import BROKEN, DROPPED, Battle, Knight


def refresh(knight: Knight) -> None:
    knight.health = min(knight.health, knight.stats.hit_points)
    knight.afoot |= (knight.prone or knight.horse_down) and knight.loadout.horse is not None
    refresh_traits(knight)


def refresh_traits(knight: Knight) -> None:
    """Work out a knight's traits, from their own and those of the gear that is in use."""
    loadout = knight.loadout
    knight.wields = max(1, min(knight.wields, len(loadout.weapons)))
    earlier = knight.uses
    modifiers.equip(
        knight, knight.stats, knight.weapon, loadout.armor, loadout.shield, knight.mount, items=loadout.items
    )
    if earlier:  # so that a weapon's limited trait is not refilled by dropping it
        idle = (trait.name for each in (*loadout.weapons, loadout.horse) if each for trait in each.traits)
        knight.uses = {name: earlier[name] for name in idle if name in earlier} | knight.uses


def mark_for_loss(knight: Knight, how: str) -> None:
    """Mark a knight's weapon to be lost once knockdowns are checked, so that it still lands the blows it earned."""
    if knight.weapon and knight.weapon.family != NATURAL and knight.turn.loses != BROKEN:
        knight.turn.loses = how


def lose_weapons(battle: Battle, table: Table, *only: str) -> None:
    for knight in battle.these_or_all(only):
        how, knight.turn.loses = knight.turn.loses, ""
        if how and (weapon := knight.weapon):
            knight.grip = how
            refresh_traits(knight)
            table.tell(f"weapon-{how}", knight, weapon=weapon.name or "weapon")


def within_reach(knight: Knight) -> dict[int, Weapon]:
    """Return the weapons that a Rearm could take up, by place in the loadout. A rider cannot reach the ground."""
    lost = knight.left_behind | {str(knight.wields): knight.grip or "in hand"}
    reachable = ("",) if knight.mount else ("", DROPPED)
    weapons = enumerate(knight.loadout.weapons, 1)
    return {place: weapon for place, weapon in weapons if lost.get(str(place), "") in reachable}


def rearm(table: Table, knight: Knight) -> None:
    spares = within_reach(knight)
    if spares:
        place = next((place for place, each in spares.items() if each.name == knight.turn.weapon), min(spares))
        _take_up(knight, place)
        table.tell("rearms", knight, weapon=spares[place].name or "weapon")


def draw_for_lance(table: Table, knight: Knight, place: int) -> None:
    """Have a rider let go of the lance, if they still hold it, and draw another weapon."""
    kind, knight.grip = "draws" if knight.grip else "drops-lance", knight.grip or DROPPED
    _take_up(knight, place)
    table.tell(kind, knight, weapon=knight.loadout.weapons[place - 1].name or "weapon")


def _take_up(knight: Knight, place: int) -> None:
    knight.left_behind[str(knight.wields)] = knight.grip
    knight.wields, knight.grip = place, ""
    refresh_traits(knight)
