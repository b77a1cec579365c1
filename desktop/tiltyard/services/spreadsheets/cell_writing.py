"""One field's value as a cell that `cells.read` reads back.

A list is `Spear; Sling`. A record is its first field, then the others in brackets: `Sling (Ammunition: 12)`. A list or
record within a record stands in square brackets, and text with punctuation in quotation marks.
"""

import json
from typing import Any

from tiltyard.files.spreadsheets import Cell
from tiltyard.rules.core.schema.fields import (
    Field,
    Flag,
    Many,
    Number,
    Phrased,
    Pick,
    Record,
    Reference,
    Text,
    Values,
    fields_of,
    naming_reference,
)
from tiltyard.rules.core.schema.random_tables import Lines
from tiltyard.services.library.checks import defaults
from tiltyard.services.spreadsheets import words
from tiltyard.services.spreadsheets.entry_index import EntryIndex


def write(field: Field, value: Any, index: EntryIndex) -> Cell:
    """Return a value's cell. It is empty for no value, and for a deleted entry."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(field, Lines):
        return index.table_calls().typed(value)
    if isinstance(field, (Number, Text)):
        return "" if value is None else value
    if isinstance(field, Phrased):
        return field.show(value) if value else ""
    if isinstance(field, Reference):
        return index.mention(value) if value else ""
    if isinstance(field, Record):
        return _write_record(field, value, index) if value else ""
    if isinstance(field, Many):
        return "; ".join(filter(None, [_write_member(field.item, each, index) for each in value])) if value else ""
    if isinstance(field, Flag):
        return "yes" if value else "no"
    if isinstance(field, Pick):
        return field.options.get(value, value) if value else ""
    return json.dumps(value, ensure_ascii=False)


def write_nothing(field: Field) -> str:
    """Return the cell that says "no value" outright."""
    return words.DASH if isinstance(field, Text | Reference | Many | Pick) else words.NONE


def _write_member(field: Field, value: Any, index: EntryIndex) -> str:
    cell = write(field, value, index)
    if not isinstance(cell, str) or is_compound(field):
        return str(cell)
    return words.quoted(cell, always=bool(words.TIMES.fullmatch(cell))) if cell else ""


def _write_record(field: Record, value: Values, index: EntryIndex) -> str:
    blank = defaults(field.record)
    value = blank | value
    head, *others = fields_of(field.record)
    link = naming_reference(field.record)
    if link and value[link.name] and (index.mention(value[link.name]) or not value[head.name]):
        head, others = link, [each for each in (head, *others) if each is not link]
    elif link and index.called(link.kind, value[head.name]):
        blank[link.name] = True  # so that it is written: the name alone would be read as the library's entry
    if isinstance(head, Reference) and value[head.name] and not index.mention(value[head.name]):
        return ""

    def inner(each: Field) -> str:
        text = _write_member(each, value[each.name], index)
        return f"[{text}]" if text and is_compound(each) else text or words.DASH

    details = ", ".join(f"{words.quoted(each.label)}: {inner(each)}" for each in others
                        if value[each.name] != blank[each.name])  # fmt: skip
    return f"{inner(head)} ({details})" if details else "[]" if inner(head) == words.DASH else inner(head)


def is_compound(field: Field) -> bool:
    return isinstance(field, Many | Record) and not isinstance(field, Reference | Phrased)
