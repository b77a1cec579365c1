"""Materials, weapons, layered armor, items, and the loadout that carries them."""

from dataclasses import dataclass
from typing import Any

from tiltyard.rules.aquila.catalog.modes import MODES
from tiltyard.rules.aquila.catalog.results import Area, Result
from tiltyard.rules.aquila.catalog.traits import Trait
from tiltyard.rules.core.schema import items as core
from tiltyard.rules.core.schema.fields import Flag, Many, Named, Number, Pick, Record, Reference, declare
from tiltyard.rules.core.schema.results import area_field, on_hit_field, on_wound_field, zone_rounds_field
from tiltyard.rules.core.schema.traits import traits_field
from tiltyard.rules.core.space.grid import HEXES

PLATE, MAIL = "plate", "mail"
BUILDS = {PLATE: "Plate", MAIL: "Mail", "leather": "Leather", "padding": "Padding"}
LONGEST_MEASURE = 4


def _energy(label: str, help: str, default: int = 0) -> Any:
    return declare(Number(label, 0, 2000, default=default, unit=" J", group="Energy at strength 10", column=True,
                          ours=True, help=f"{help} At 0 the weapon has no such blow."))  # fmt: skip


def _covers(label: str, default: bool = False) -> Any:
    return declare(Flag(label, default=default, group="Covers", listed=True))


def _material() -> Any:
    return declare(Reference("Material", Material, "materials", blank="Mild steel", column=True, brief=True))


BRIGHTEST = 90  # the radius of a light, in meters


# fmt: off
@dataclass(frozen=True, slots=True)
class Material(Named):
    """What a weapon or a layer of armor is made of. The defaults are mild steel's."""

    resistance: float = declare(Number(
        "Cut resistance", 0, 50, default=2.5, places=2, unit=" J/mm²", column=True, ours=True,
        help="Joules to cut through it: this × the size of the hole × its thickness."))
    hardness: int = declare(Number(
        "Hardness", 0, 3000, default=170, unit=" HV", column=True, ours=True,
        help="An edge softer than the armor rolls, and the cost of cutting rises by the square of the ratio."))
    strength: int = declare(Number(
        "Yield strength", 0, 5000, default=250, unit=" MPa", column=True, ours=True,
        help="How far it springs, and how hard it is to dent. 0 for what simply crushes."))
    stiffness: int = declare(Number(
        "Stiffness", 1, 1500, default=200, unit=" GPa", ours=True, help="A stiffer layer springs less."))
    density: int = declare(Number(
        "Density", 1, 25000, default=7860, unit=" kg/m³", column=True, ours=True,
        help="A dense weapon hits harder and tires sooner. Dense armor is slow, and hard to throw."))


MILD_STEEL = Material("Mild steel")


@dataclass(frozen=True, slots=True)
class Weapon(Named):
    material: Material | None = _material()
    volume: int = declare(Number(
        "Volume", 1, 5000, default=140, unit=" cm³", ours=True, help="Its mass is this × the material's density."))
    standard_mass: int = declare(Number(
        "Standard mass", 1, 50000, default=1100, unit=" g", ours=True,
        help="The mass at which it has the energies below. They grow with the square root of the mass."))
    measure: int = declare(Number(
        "Measure", 0, LONGEST_MEASURE, default=1, column=True, aliases=("Reach",),
        help="The distance that it fights at: 0 in the grip, 1 the next hex, 2 with a hex between."))
    natural: bool = declare(Flag(
        "Part of the body", help="Teeth or claws: always ready, weightless, and no use for turning a blow."))
    deepest: int | None = declare(Number(
        "Goes no deeper than", 1, 2000, default=None, blank="no limit", unit=" mm", ours=True,
        help="The length of a tooth or claw. What energy is left over can still break a bone."))
    cut: int = _energy("Cut", "A swing of the edge.", 80)
    thrust: int = _energy("Thrust", "A drive of the point.", 50)
    smash: int = _energy("Smash", "A blunt blow, which never cuts or finds a gap.")
    parries_high: bool = declare(Flag("Parries high", default=True, group="Held parry", ours=True))
    parries_body: bool = declare(Flag("Parries body", default=True, group="Held parry", ours=True))
    parries_low: bool = declare(Flag("Parries low", default=True, group="Held parry", ours=True))
    traits: tuple[Trait, ...] = traits_field(Trait)
    on_hit: tuple[Result, ...] = on_hit_field(Result)
    on_wound: tuple[Result, ...] = on_wound_field(Result)
    coin_cost: int | None = core.cost_field()

    @property
    def grams(self) -> float:
        return self.standard_mass if self.natural else self.volume * (self.material or MILD_STEEL).density / 1000

    @property
    def modes(self) -> list[str]:
        return [mode for mode in MODES if getattr(self, mode)]


@dataclass(frozen=True, slots=True)
class Layer:
    material: Material | None = _material()
    build: str = declare(Pick(
        "Made as", BUILDS, default=PLATE, help="Decides how far it bends, and how much blunt force it passes on."))
    thickness: float = declare(Number(
        "Thickness", 0.1, 100, default=2.0, places=1, unit=" mm", help="Mail counts as 1.1 mm."))


@dataclass(frozen=True, slots=True)
class Armor(Named):
    layers: tuple[Layer, ...] = declare(Many(
        "Layers", Record("Layer", Layer), default=(Layer(),), most=8, column=True, help="Outermost first."))
    head: bool = _covers("Head")
    neck: bool = _covers("Neck")
    chest: bool = _covers("Chest", True)
    belly: bool = _covers("Belly", True)
    arms: bool = _covers("Arms")
    thighs: bool = _covers("Thighs")
    shins: bool = _covers("Shins")
    seamless: bool = declare(Flag("Has no gaps", group="Covers", help="A beast's own hide, say."))
    traits: tuple[Trait, ...] = traits_field(Trait)
    coin_cost: int | None = core.cost_field()


@dataclass(frozen=True, slots=True)
class Item(Named):
    results: tuple[Result, ...] = core.item_results_field(Result)
    range: int | None = declare(Number(
        "Thrown range", 1, 50, default=None, blank="not thrown", unit=" m", column=True, aliases=("Range",), ours=True,
        help="How far it can be thrown, with no roll. Otherwise it is used on oneself or a neighbor."))
    light: int | None = core.light_field(BRIGHTEST, " m")
    area: Area | None = area_field(Area)
    zone_rounds: int | None = zone_rounds_field()
    coin_cost: int | None = core.cost_field()


@dataclass(frozen=True, slots=True)
class CarriedItem(core.CarriedItem):
    item: Item | None = core.item_field(Item)

    @property
    def light(self) -> int:
        return round(((self.item and self.item.light) or 0) * HEXES.feet)


@dataclass(frozen=True, slots=True)
class Loadout:
    weapons: tuple[Weapon, ...] = declare(Many(
        "Weapons", Reference("Weapon", Weapon, "weapons"), most=8, aliases=("Weapon",),
        help="The first starts in hand. Teeth and claws are always ready."))
    armor: tuple[Armor, ...] = declare(Many(
        "Armor", Reference("Armor", Armor, "armor"), most=8, aliases=("Armour",), help="Outermost first."))
    shield: bool = declare(Flag("Shield", help="Adds to defense, except from behind or on the ground."))
    items: tuple[CarriedItem, ...] = core.items_field(CarriedItem)
# fmt: on


FIST = Weapon("Fist", measure=0, natural=True, cut=0, thrust=0, smash=25)
