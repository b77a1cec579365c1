"""What a fighter has in hand and has left, as follows from their stat block and loadout."""

from tiltyard.rules.steel_age.catalog.gear import UNARMED, Weapon
from tiltyard.rules.steel_age.catalog.traits import Trait
from tiltyard.rules.steel_age.play.state import Fighter


def carried(fighter: Fighter) -> list[Weapon]:
    return [each.weapon for each in fighter.loadout.weapons if each.weapon]


def carried_by_name(fighter: Fighter, name: str) -> Weapon | None:
    return next((weapon for weapon in carried(fighter) if weapon.name == name), None)


def still_has(fighter: Fighter, weapon: Weapon) -> bool:
    return not weapon.thrown or fighter.ammo.get(weapon.name, 1) > 0


def restock(fighter: Fighter) -> None:
    """Keep the counts of what they still carry, and start those of what is new."""
    ammo: dict[str, int] = {}
    for each in fighter.loadout.weapons:
        if each.weapon and each.weapon.range and (each.ammo is not None or each.weapon.thrown):
            ammo[each.weapon.name] = ammo.get(each.weapon.name, 0) + (1 if each.ammo is None else each.ammo)
    uses = {item.name: item.count for item in fighter.loadout.items if item.count is not None}
    fighter.ammo = {name: fighter.ammo.get(name, count) for name, count in ammo.items()}
    take_up_weapons(fighter)
    uses |= {trait.name: trait.uses for trait in _every_trait(fighter) if trait.uses is not None}
    fighter.uses = {name: fighter.uses.get(name, count) for name, count in uses.items()}


def take_up_weapons(fighter: Fighter, melee: str = "", missile: str = "") -> None:
    """Hold the named weapons, else those held before, else the first that are still carried."""
    weapons = carried(fighter)
    for_melee = [weapon for weapon in weapons if weapon.melee and still_has(fighter, weapon)]
    to_shoot = sorted((weapon for weapon in weapons if weapon.range), key=lambda weapon: weapon.melee)
    fighter.weapon = _choose(for_melee, melee or fighter.weapon.name) or UNARMED
    fighter.missile = _choose(to_shoot, missile or (fighter.missile.name if fighter.missile else ""))
    if melee == UNARMED.name:
        fighter.weapon = UNARMED
    gear = (fighter.weapon, fighter.missile, fighter.loadout.armor, fighter.loadout.shield)
    traits = (*fighter.stats.traits, *(trait for item in gear if item for trait in item.traits))
    fighter.traits = tuple(dict.fromkeys(traits))


def _choose(weapons: list[Weapon], name: str) -> Weapon | None:
    return next((weapon for weapon in weapons if weapon.name == name), weapons[0] if weapons else None)


def _every_trait(fighter: Fighter) -> list[Trait]:
    return [*fighter.traits, *(trait for weapon in carried(fighter) for trait in weapon.traits)]
