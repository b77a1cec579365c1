"""Weapons, armor, shields, spells and items, and the loadout that carries them."""

from dataclasses import dataclass

from tiltyard.rules.core.schema import items as core
from tiltyard.rules.core.schema.fields import Flag, Many, Named, Number, Pick, Record, Reference, Text, declare
from tiltyard.rules.core.schema.results import (
    area_field,
    on_hit_field,
    on_wound_field,
    results_field,
    zone_rounds_field,
)
from tiltyard.rules.core.schema.traits import traits_field
from tiltyard.rules.core.space.board import BRIGHTEST
from tiltyard.rules.steel_age.catalog.results import Area, Result
from tiltyard.rules.steel_age.catalog.traits import Trait

RANGES = {"short": "Short", "medium": "Medium", "long": "Long", "extreme": "Extreme"}
ATTRIBUTES = {"mind": "Mind", "prowess": "Prowess", "charm": "Charm"}


# fmt: off
@dataclass(frozen=True, slots=True)
class Weapon(Named):
    reach: int = declare(Number(
        "Reach", 0, 10, column=True, aliases=("R", "Reach bonus"), help="Added to the Clash, and to nothing else."))
    lethality: int = declare(Number(
        "Lethality", 0, 20, column=True, aliases=("L",), help="Added to Damage once a hit lands."))
    melee: bool = declare(Flag(
        "Used in melee", default=True, help="Clear it for a bow or sling: its bearer fights with another weapon."))
    binding: bool = declare(Flag("Can restrain", aliases=("Binding",), help="It hooks or binds, as a net does."))
    range: str = declare(Pick(
        "Range", {"": "Not a missile", **RANGES}, group="As a missile", column=True, aliases=("Max range",),
        help="The farthest band that it reaches."))
    attribute: str = declare(Pick(
        "Attribute", {"mind": "Mind", "prowess": "Prowess"}, default="mind", group="As a missile", needs="range",
        help="Added to the shot and its Damage: Mind for bows and other devices, Prowess for what is thrown."))
    reload: int = declare(Number(
        "Reload actions", 1, 10, default=1, group="As a missile", needs="range", aliases=("Reload",),
        help="Ready actions needed between shots."))
    thrown: bool = declare(Flag(
        "Thrown", group="As a missile", needs="range", help="It leaves the hand, and can be picked up again."))
    traits: tuple[Trait, ...] = traits_field(Trait)
    on_hit: tuple[Result, ...] = on_hit_field(Result)
    on_wound: tuple[Result, ...] = on_wound_field(Result)
    natural: bool = declare(Flag(
        "Natural", advanced=True, ours=True, help="Teeth or claws: the fallen do not drop it, and it is no loot."))
    coin_cost: int | None = core.cost_field()


@dataclass(frozen=True, slots=True)
class Armor(Named):
    av: int = declare(Number(
        "Armor Value", 0, 30, default=1, column=True, aliases=("AV", "Armor Value (AV)", "Armor"),
        help="Added to Resilience."))
    traits: tuple[Trait, ...] = traits_field(Trait)
    coin_cost: int | None = core.cost_field()


@dataclass(frozen=True, slots=True)
class Shield(Named):
    bonus: int = declare(Number(
        "Defense bonus", 0, 10, default=2, sign=True, column=True, aliases=("Bonus", "Defense", "Shield"),
        help="Added to Momentum Defense. Any shield is also Partial cover against shots from the front."))
    traits: tuple[Trait, ...] = traits_field(Trait)
    coin_cost: int | None = core.cost_field()


@dataclass(frozen=True, slots=True)
class Spell(Named):
    attribute: str = declare(Pick(
        "Casting Attribute", ATTRIBUTES, default="mind", column=True, aliases=("Attribute",), ours=True,
        help="Added to the casting roll, and to an attack's Damage."))
    cm: int = declare(Number(
        "Challenge Mark", 2, 30, default=8, column=True, aliases=("CM",), ours=True,
        help="The casting roll, and each roll to sustain the spell, must exceed it."))
    sustained: bool = declare(Flag("Sustained", ours=True, help="Rolled for again in each Aftermath."))
    range: str = declare(Pick(
        "Attack range", {"": "Not an attack", **RANGES}, group="As an attack", column=True, aliases=("Range",),
        ours=True, help="An attack is resolved as a shot. An area with no Lethality has a casting roll instead."))
    lethality: int = declare(Number("Lethality", 0, 20, group="As an attack", needs="range", aliases=("L",)))
    effect: str = declare(Text("Effect", longest=500, help="Shown when the spell lands."))
    results: tuple[Result, ...] = results_field(
        Result, "Results", "What happens to its target when it works, or hits.", group="Results")
    area: Area | None = area_field(Area)
    zone_rounds: int | None = zone_rounds_field()

    @property
    def is_attack(self) -> bool:
        """Whether it is resolved as a shot, and not by a casting roll."""
        return bool(self.lethality and not self.zone_rounds) if self.area else bool(self.range)


@dataclass(frozen=True, slots=True)
class Item(Named):
    results: tuple[Result, ...] = core.item_results_field(Result)
    range: str = declare(Pick(
        "Thrown range", {"": "Not thrown", **RANGES}, column=True, aliases=("Range",), ours=True,
        help="How far it can be thrown, with no roll. Otherwise it is used on oneself or a neighbor."))
    complex: bool = declare(Flag("Complex", help="Takes two Use Item actions in a row."))
    light: int | None = core.light_field(BRIGHTEST, "′")
    area: Area | None = area_field(Area)
    zone_rounds: int | None = zone_rounds_field()
    coin_cost: int | None = core.cost_field()


@dataclass(frozen=True, slots=True)
class Carried:
    weapon: Weapon | None = declare(Reference("Weapon", Weapon, "weapons", blank="None"))
    ammo: int | None = declare(Number(
        "Ammunition", 0, 999, default=None, blank="not counted", aliases=("Ammo",),
        help="Arrows or bolts, or how many are carried to throw. A thrown weapon with no number is a single one."))


@dataclass(frozen=True, slots=True)
class CarriedItem(core.CarriedItem):
    complex: bool = declare(Flag("Complex", help="Takes two Use Item actions in a row."))
    item: Item | None = core.item_field(Item)

    @property
    def light(self) -> int:
        return (self.item and self.item.light) or 0


@dataclass(frozen=True, slots=True)
class Loadout:
    weapons: tuple[Carried, ...] = declare(Many(
        "Weapons", Record("Weapon", Carried), most=12, aliases=("Weapon",), notation={"Unarmed": []},
        help="The first melee weapon starts in hand, and the first missile weapon starts ready."))
    armor: Armor | None = declare(Reference("Armor", Armor, "armor", blank="None", aliases=("AV", "Armor Value")))
    shield: Shield | None = declare(Reference("Shield", Shield, "shields", blank="None"))
    healers_kit: bool = declare(Flag("Healer's Kit", group="Kits", help="Without a kit, Stabilize is 2 harder."))
    surgeons_kit: bool = declare(Flag("Surgeon's Kit", group="Kits", help="Helps the patient's later Scars Test."))
    physicians_kit: bool = declare(Flag("Physician's Kit", group="Kits", help="Serves as both other kits."))
    items: tuple[CarriedItem, ...] = core.items_field(CarriedItem)
# fmt: on


UNARMED = Weapon("Unarmed", binding=True)
