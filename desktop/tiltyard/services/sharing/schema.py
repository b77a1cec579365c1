"""The JSON Schema of `pack.json`, from the same declarations that check it.

To write it afresh: python -m tiltyard.services.sharing.schema docs/tiltyard.schema.json
"""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from tiltyard.files.disk import write_bytes
from tiltyard.files.packs.document import Document
from tiltyard.rules.core.schema.catalog import CREATURES, HOUSE_RULES
from tiltyard.rules.core.schema.fields import (
    Counts,
    Field,
    Flag,
    Many,
    Number,
    Pick,
    Place,
    Record,
    Reference,
    Text,
    fields_of,
)
from tiltyard.rules.registry import SYSTEMS, System
from tiltyard.services.encounter import Adventure, Plan
from tiltyard.services.library import ADVENTURES, ENCOUNTERS, lasting_fields

Schema = dict[str, Any]


def schema() -> Schema:
    (document, plan, adventure), shapes = msgspec.json.schema_components(
        [Document, Plan, Adventure], ref_template="#/$defs/{name}"
    )
    for shape in shapes.values():
        shape["additionalProperties"] = False
        if "description" in shape:
            shape["description"] = " ".join(shape["description"].split())
    games = [_when("system", system.key, _game(system, plan, adventure, shapes)) for system in SYSTEMS]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Tiltyard file",
        **document,
        "properties": {"system": {"enum": [system.key for system in SYSTEMS]}},
        "allOf": games,
        "$defs": shapes,
    }


def schema_text() -> str:
    return json.dumps(schema(), indent=1, ensure_ascii=False) + "\n"


def _game(system: System, plan: Schema, adventure: Schema, shapes: Schema) -> Schema:
    def shared(name: str, fields: Iterable[Field]) -> Schema:
        shapes[f"{system.key}.{name}"] = _table(fields)
        return {"$ref": f"#/$defs/{system.key}.{name}"}

    tables = {kind.key: shared(kind.key, kind.fields) for kind in system.catalog.kinds}
    gear = shared("loadout", fields_of(system.catalog.loadout))
    tables[ADVENTURES] = adventure
    tables[ENCOUNTERS] = plan | _with(
        rows={"items": _with(stats=tables[CREATURES], gear=gear, now=_table(system.combat.combatant.status_fields()))},
        sides={"items": _with(values=_table(system.combat.side.status_fields()))},
        scene=_table(fields_of(system.catalog.scene)),
        zones={"items": _table(fields_of(system.catalog.zone))},
        options=tables[HOUSE_RULES],
    )
    entry = _with(
        kind={"enum": list(tables)}, loadouts={"items": _with(values=gear)}, now=_table(lasting_fields(system))
    )
    entry["allOf"] = [_when("kind", kind, _with(values=table)) for kind, table in tables.items()]
    return _with(entries={"items": entry})


def _when(key: str, value: str, then: Schema) -> Schema:
    return {"if": _with(**{key: {"const": value}}), "then": then}


def _with(**properties: Schema) -> Schema:
    return {"properties": properties}


def _table(fields: Iterable[Field]) -> Schema:
    properties = {field.name: {"title": field.label, **_value(field)} for field in fields}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _value(field: Field) -> Schema:
    shape = _shape(field)
    if isinstance(field, Place) or (isinstance(field, Number | Record) and field.blank):
        shape["type"] = [shape["type"], "null"]
    return shape


def _shape(field: Field) -> Schema:
    match field:
        case Number():
            return {"type": "number" if field.places else "integer", "minimum": field.low, "maximum": field.high}
        case Flag():
            return {"type": "boolean"}
        case Text():
            return {"type": "string", "maxLength": field.longest}
        case Pick():
            return {"enum": list(field.options)}
        case Counts():
            return {"type": "object", "additionalProperties": {"type": "integer", "minimum": 0}}
        case Place():
            return {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}
        case Reference():
            return {"type": "string", "description": f"The id of one of the file's {field.kind}."}
        case Record():
            return _table(fields_of(field.record))
        case Many():
            return {"type": "array", "items": _shape(field.item), "maxItems": field.most}
    raise TypeError(f"no schema is defined for a {type(field).__name__} field")


if __name__ == "__main__":
    write_bytes(Path(sys.argv[1]), schema_text().encode())
