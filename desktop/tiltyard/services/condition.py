"""What the Party and named NPCs carry from fight to fight."""

from dataclasses import replace

from tiltyard.rules.core.engine.combatants import make_combatant
from tiltyard.rules.core.engine.lineup import Entrant
from tiltyard.rules.core.schema.fields import Counts, Field, Flag, Many, Number, Record, Values, values_of
from tiltyard.rules.registry import System
from tiltyard.services.library import Entry, Library, lasting_fields

RESTED = "Rested"


def status(library: Library, entry: Entry, now: Values) -> Values:
    """Return the lasting values with which a creature would enter a fight."""
    game, copies = entry.game, library.entries.copies
    stats, gear = copies(game.catalog.creature, entry.values), copies(game.catalog.loadout, entry.loadout().values)
    values = values_of(make_combatant(game.combat, Entrant("", entry.name, "", stats, gear, now=now)))
    return {field.name: values[field.name] for field in lasting_fields(game)}


def _is_gauge(field: Field) -> bool:
    """Return whether a field's default means "full", so that its real limit is the creature's own."""
    return isinstance(field, Number) and field.default == field.high


def summary(library: Library, entry: Entry) -> str:
    """Describe a creature's lasting state, as in "Health 4/9, Fatigue 2"."""
    if not entry.now:
        return RESTED
    rested, now = status(library, entry, {}), status(library, entry, entry.now)
    parts = []
    for field in sorted(lasting_fields(entry.game), key=lambda field: isinstance(field, Counts)):
        name, value = entry.game.catalog.lasting[field.name], now[field.name]
        if value == rested[field.name]:
            continue
        if isinstance(field, Number):
            parts.append(f"{name} {field.show(value)}" + f"/{rested[field.name]}" * _is_gauge(field))
        elif rested[field.name] == {} or (isinstance(field, Many) and isinstance(field.item, Record)):
            parts.append(f"{name} ({', '.join(value) if isinstance(field, Counts) else field.show(value)})")
        else:
            parts.append(field.label if isinstance(field, Flag) else field.show(value))
    return ", ".join(parts) or RESTED


def editable_fields(system: System, rested: Values) -> list[Field]:
    """Return the lasting fields that this creature has a use for, each gauge ending at the creature's own full."""
    return [_fitted(field, rested) for field in lasting_fields(system) if rested[field.name] != {}]


def _fitted(field: Field, rested: Values) -> Field:
    field = replace(field, group="", advanced=False)
    return replace(field, high=rested[field.name]) if isinstance(field, Number) and _is_gauge(field) else field
