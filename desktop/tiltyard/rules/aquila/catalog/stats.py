"""A creature's stat block."""

from dataclasses import dataclass

from tiltyard.rules.aquila.catalog.anatomy import REFERENCE_KG, Body
from tiltyard.rules.aquila.catalog.traits import Trait
from tiltyard.rules.core.schema.fields import Flag, Number, Pick, Reference, declare
from tiltyard.rules.core.schema.silhouettes import silhouette_field
from tiltyard.rules.core.schema.temperaments import temperament_field
from tiltyard.rules.core.schema.traits import traits_field

TACTICS = {"": "Strike, and wrestle what cannot be cut", "wrestle": "Close and throw", "wait": "Hold this position"}
_RANKS = {"Untrained": 0, "Drilled": 15, "Seasoned": 25, "Expert": 35, "Master": 50}


# fmt: off
@dataclass(frozen=True, slots=True)
class Creature:
    strength: int = declare(Number(
        "Strength", 1, 60, default=10, group="Body", column=True, aliases=("Str",), ours=True,
        help="A blow's energy is in proportion to it. 10 is an ordinary man."))
    mass: int = declare(Number(
        "Mass", 1, 9000, default=REFERENCE_KG, unit=" kg", group="Body", column=True, aliases=("Weight",),
        help="Scales the body plan: its depths, bones, blood and organs."))
    body: Body | None = declare(Reference("Body plan", Body, "bodies", blank="Human", group="Body", brief=True))
    skill: int = declare(Number(
        "Skill", 0, 50, default=20, group="Fighting", column=True, ranks=_RANKS, ours=True,
        help="Added to the chance to hit and to wrestling. Half of it is defense."))
    quickness: int = declare(Number(
        "Quickness", 1, 40, default=10, group="Fighting", aliases=("Speed",), ours=True,
        help="Speed is this, less what they carry. The quickest acts first, or holds and acts last."))
    courage: int = declare(Number(
        "Courage", -50, 50, sign=True, group="Fighting", ours=True, help="Added to every test of nerve."))
    sees_in_dark: bool = declare(Flag(
        "Sees in the dark", group="Fighting", ours=True, help="They need no light in a dark scene."))
    tactic: str = declare(Pick("Tactics", TACTICS, group="Fighting", help="How the app plays their turns."))
    temperament: str = temperament_field("Fighting", advanced=False)
    silhouette: str = silhouette_field()
    traits: tuple[Trait, ...] = traits_field(Trait)
# fmt: on
