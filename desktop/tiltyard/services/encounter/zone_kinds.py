"""The usual kinds of zone, from which a GM starts one in the builder or in a fight. They are Tiltyard's own."""

from dataclasses import replace

from tiltyard.rules.core.edits.improvising import AddZone
from tiltyard.rules.core.schema.fields import Field, Values, build, fields_of, values_of
from tiltyard.rules.registry import System

_KINDS: tuple[Values, ...] = (
    {"name": "Fire", "results": [{"harm": "1d3"}], "lit": True},
    {"name": "Smoke", "blocks_sight": True},
    {"name": "Light", "lit": True},
    {"name": "Tangle", "difficult": True},
    {"name": "Trap", "results": [{"harm": "1d6"}], "hidden": True, "once": True},
)


def has_zones(system: System) -> bool:
    return any(edit.key == AddZone.key for edit in system.combat.edits)


def zone_kinds(system: System, mapped: bool) -> list[Values]:
    """Return the plain values of each kind, leaving out any that the game or the lack of a map has no use for."""
    usable = {field.name for field in zone_fields(system, mapped)}
    return [values_of(build(system.catalog.zone, kind)) for kind in _KINDS if kind.keys() <= usable]


def zone_fields(system: System, mapped: bool) -> list[Field]:
    """Return the fields of a zone's form. On a map its squares say who is in it; without one there is no ground."""
    omitted = ("squares", "caught" if mapped else "difficult")
    fields = [field for field in fields_of(system.catalog.zone) if field.name not in omitted]
    # Its results have rounds of their own, just above.
    return [replace(field, label="Rounds it lasts") if field.name == "rounds" else field for field in fields]
