"""Turning a fight's copies of gear and traits back into references to the library."""

from collections.abc import Collection
from typing import Any

from tiltyard.rules.core.schema.fields import Reference, Values, map_references
from tiltyard.rules.registry import System
from tiltyard.services.library import Library
from tiltyard.services.library.checks import LONGEST_NAME


def linked(library: Library, system: System, record: type[Any], values: Values, own: Collection[str] = ()) -> Values:
    """Return the values with an entry's id for each copy. What the library has no entry for is added to it.

    An entry is found by its name. Among namesakes, one with the same numbers comes first, and then one of `own`.
    """
    entries = library.entries

    def entry_for(field: Reference, copy: Values) -> str:
        numbers = {key: value for key, value in copy.items() if key != "name"}
        name = " ".join(copy.get("name", "").split())[:LONGEST_NAME].strip() or field.label
        namesakes = [id for id, each in entries.names(system, field.kind).items() if each == name]
        if not namesakes:
            return entries.create(system, field.kind, name, linked(library, system, field.record, numbers)).id
        return max(
            namesakes, key=lambda id: (entries.copies(field.record, entries.get(id).values) == numbers, id in own)
        )

    return map_references(record, values, entry_for)
