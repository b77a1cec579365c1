"""A creature's stat block."""

from dataclasses import dataclass
from typing import Any

from tiltyard.rules.core.schema.fields import Number, Pick, declare
from tiltyard.rules.core.schema.silhouettes import silhouette_field
from tiltyard.rules.core.schema.temperaments import temperament_field
from tiltyard.rules.core.schema.traits import traits_field
from tiltyard.rules.reclaimers.catalog.gear import types_field
from tiltyard.rules.reclaimers.catalog.traits import Trait

FODDER, ELITE, BOSS = "fodder", "elite", "boss"
RANKS = {FODDER: "Fodder", ELITE: "Elite", BOSS: "Boss or hero"}
TACTICS = {
    "": "Take the best odds",
    "hold": "Hold this position",
    "plain": "Never aim for Vitals or Extra Damage",
}


def _attribute(label: str, help: str) -> Any:
    return declare(Number(label, 0, 10, default=3, group="Attributes", column=True, help=help, aliases=(label[:3],)))


def _skill(label: str, help: str) -> Any:
    return declare(Number(label, -20, 20, default=0, blank="untrained", sign=True, group="Skills", help=help))


# fmt: off
@dataclass(frozen=True, slots=True)
class Creature:
    strength: int = _attribute("Strength", "Added to Physique and Endurance.")
    agility: int = _attribute("Agility", "Added to Coordination and Reflexes. It sets the free move and Reactions.")
    spirit: int = _attribute("Spirit", "Added to Ascendancy.")
    physique: int | None = _skill("Physique", "Melee and thrown attacks, and Parry.")
    coordination: int | None = _skill("Coordination", "Ranged attacks.")
    ascendancy: int | None = _skill("Ascendancy", "Magic attacks.")
    reflexes: int | None = _skill("Reflexes", "Avoid.")
    endurance: int | None = _skill("Endurance", "Fighting on while Wounded.")
    rank: str = declare(Pick(
        "Rank", RANKS, default=BOSS, group="Nature", column=True,
        help="Fodder fall to any damage, and Elites when Wounded. Bosses and players may fight on."))
    reactions: int | None = declare(Number(
        "Reactions", 0, 20, default=None, blank="as Agility", group="Nature", help="For the whole fight."))
    tactic: str = declare(Pick("Tactics", TACTICS, group="Nature", help="How the app plays their turns."))
    temperament: str = temperament_field("Nature", advanced=False)
    weak: tuple[str, ...] = types_field("Weak to", "Nature", "+1 Damage from these, in armour or out of it.")
    resist: tuple[str, ...] = types_field("Resists", "Nature", "−1 Damage from these, in armour or out of it.")
    silhouette: str = silhouette_field()
    traits: tuple[Trait, ...] = traits_field(Trait)

    @property
    def max_reactions(self) -> int:
        return self.agility if self.reactions is None else self.reactions
# fmt: on
