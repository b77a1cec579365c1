"""A creature's stat block."""

from dataclasses import dataclass
from typing import Any

from tiltyard.rules.core.schema.fields import Number, Pick, Values, declare
from tiltyard.rules.core.schema.silhouettes import silhouette_field
from tiltyard.rules.core.schema.temperaments import temperament_field
from tiltyard.rules.core.schema.traits import traits_field
from tiltyard.rules.pendragon.catalog.gear import AXE, MACE, Weapon
from tiltyard.rules.pendragon.catalog.traits import Trait

ORDINARY, FEARSOME = "ordinary", "fearsome"
RENOWNS = {ORDINARY: "Ordinary", "notable": "Notable", FEARSOME: "Fearsome"}
TACTICS = {
    "": "Suit the weapons",
    "reckless": "Attack recklessly",
    "prudent": "Fight prudently",
    "bash": "Bash whoever stands",
    "target-weakness": "Target weaknesses",
}
OPPOSITES = {"reckless": "prudent", "prudent": "reckless"}
PAIR_TOTAL = 20
FAMOUS, EXALTED = 16, 21


def divide_rounded(total: int, parts: int) -> int:
    """Divide, and round to the nearest with halves up."""
    return (2 * total + parts) // (2 * parts)


def _score(group: str, label: str, help: str, *aliases: str, low: int = 0, column: bool = False) -> Any:
    return declare(Number(label, low, 99, default=10, group=group, help=help, aliases=aliases, column=column))


def _skill(label: str, help: str, *aliases: str, column: bool = False) -> Any:
    """Declare a skill. It may be under 0, where it fumbles more often."""
    return _score("Skills", label, help, *aliases, low=-20, column=column)


def _weapon_skill(label: str, help: str) -> Any:
    details: dict[str, Any] = {"blank": "as Weapon skill", "group": "Skill by weapon", "advanced": True, "help": help}
    return declare(Number(f"{label} skill", -20, 99, default=None, **details))


def _temper(label: str) -> Any:
    return _score("Character", label, "Famous from 16: another way of attacking takes a roll. Exalted over 20: never.")


# fmt: off
@dataclass(frozen=True, slots=True)
class Creature:
    siz: int = _score("Attributes", "SIZ", "A blow above this may knock them down.", "Size", low=1, column=True)
    dex: int = _score("Attributes", "DEX", "Rolled to stay up, to Dodge and to act first.", "Dexterity", low=1)
    strength: int = _score("Attributes", "STR", "Adds to damage. A Bind needs 15.", "Strength", low=1)
    con: int = _score("Attributes", "CON", "A wound of this much is Major.", "Constitution", low=1, column=True)
    skill: int = _skill("Weapon skill", "Used with any weapon that has no skill of its own.", "Skill", column=True)
    brawling: int = _skill("Brawling", "Used to grapple, at close quarters, and with empty hands.")
    horsemanship: int = _skill("Horsemanship", "Caps their skill while they ride.")
    sword_skill: int | None = _weapon_skill("Sword", "Used with any sword.")
    lance_skill: int | None = _weapon_skill("Lance", "Used with a lance.")
    spear_skill: int | None = _weapon_skill("Spear", "Used with any spear.")
    hafted_skill: int | None = _weapon_skill("Hafted", "Used with an axe, a mace or another hafted weapon.")
    dagger_skill: int | None = _weapon_skill("Dagger", "Used with a dagger.")
    bow_skill: int | None = _weapon_skill("Bow", "Used to shoot a bow.")
    javelin_skill: int | None = _weapon_skill("Javelin", "Used with a javelin, thrown or held.")
    reckless: int = _temper("Reckless")
    prudent: int = _temper("Prudent")
    renown: str = declare(Pick(
        "Renown", RENOWNS, default=ORDINARY, group="Character", column=True,
        help="Decides which experience checks their opponents can earn."))
    tactic: str = declare(Pick("Tactics", TACTICS, group="Character", ours=True, help="How the app plays them."))
    temperament: str = temperament_field("Character", advanced=False)
    silhouette: str = silhouette_field()
    traits: tuple[Trait, ...] = traits_field(Trait)
    # fmt: on

    def skill_with(self, weapon: Weapon | None) -> int:
        """Return their skill with a kind of weapon, or their Weapon skill if they have none of its own."""
        family = "" if weapon is None else "hafted" if weapon.family in (AXE, MACE) else weapon.family
        own: int | None = getattr(self, f"{family}_skill", None)
        return self.skill if own is None else own

    @property
    def hit_points(self) -> int:
        return self.siz + self.con

    @property
    def unconscious(self) -> int:
        return divide_rounded(self.hit_points, 4)

    @property
    def damage(self) -> int:
        """Their own damage: so many d6 with a weapon, or so many points with a fist."""
        return divide_rounded(self.strength + self.siz, 6)

    @property
    def move(self) -> int:
        return divide_rounded(self.strength + self.dex, 2) + 5

    @property
    def temper(self) -> str:
        """The style that a Famous or Exalted trait forces on them, if any."""
        if max(self.reckless, self.prudent) < FAMOUS:
            return ""
        return "reckless" if self.reckless >= self.prudent else "prudent"

    @property
    def is_exalted(self) -> bool:
        return max(self.reckless, self.prudent) >= EXALTED


def opposite_of(score: int) -> int:
    return max(0, PAIR_TOTAL - score)


def follow_temper(before: Values, after: Values) -> Values:
    """Return the change to Reckless or Prudent that keeps it the opposite of the other."""
    for one, other in OPPOSITES.items():
        if before[one] != after[one] and before[other] == after[other] == opposite_of(before[one]):
            return {other: opposite_of(after[one])}
    return {}
