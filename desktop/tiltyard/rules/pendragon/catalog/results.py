"""Results, checks and zones in Pendragon's terms. All of them are Tiltyard's own."""

from dataclasses import dataclass
from typing import Any

from tiltyard.rules.core.schema import results as core
from tiltyard.rules.core.schema import traits
from tiltyard.rules.core.schema.fields import Number, Pick, declare
from tiltyard.rules.pendragon.catalog.sums import SUMS

CONDITIONS = {
    "prone": "Prone",
    "unhorsed": "Unhorsed",
    "disengaged": "Disengaged",
    "unconscious": "Unconscious",
    "major-wound": "Gravely wounded",
    "dead": "Dead",
    "hidden": "Hidden",
}
VALUES = {
    "dex": "DEX",
    "str": "STR",
    "con": "CON",
    "siz": "SIZ",
    "move": "Move",
    "skill": "Weapon skill",
    "brawling": "Brawling",
    "horsemanship": "Horsemanship",
    "reckless": "Reckless",
    "prudent": "Prudent",
}


def _value(options: dict[str, str], **details: Any) -> Any:
    return declare(Pick("Roll against", options, default="dex", help="A d20 at or under it succeeds.", **details))


# fmt: off
@dataclass(frozen=True, slots=True)
class Result(core.Result):
    harm: str = core.amount_field("Wound", "Hit Points lost as one wound, past armor.")
    damage: str = core.amount_field("Damage", "A blow against armor but no shield, which can knock down.")
    heal: str = core.amount_field("Heal", "Hit Points regained, and taken off the latest wounds.")
    condition: str = core.condition_field(CONDITIONS)
    on: str = traits.sum_field(SUMS, traits.ANY_ROLL)


@dataclass(frozen=True, slots=True)
class Abilities(core.Abilities):
    skill: str = _value(VALUES)


@dataclass(frozen=True, slots=True)
class Check(core.Check):
    skill: str = _value({**VALUES, "": "Another value"}, column=True)
    cm: int = declare(Number(
        "Modifier", -40, 40, sign=True,
        help="Added to the value. With Another value, such as their Awareness or Valorous, type that value here."))
    against: Abilities | None = core.against_field(Abilities)
    results: tuple[Result, ...] = core.success_field(Result)
    failure: tuple[Result, ...] = core.failure_field(Result)


@dataclass(frozen=True, slots=True)
class Zone(core.Zone):
    usual_harm = "1d6"

    results: tuple[Result, ...] = core.zone_results_field(Result)
# fmt: on
