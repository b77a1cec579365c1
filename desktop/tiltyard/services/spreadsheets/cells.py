"""One field's value as a cell, and back.

A list is `Spear; Sling`. A record is its first field, then the others in brackets: `Sling (Ammunition: 12)`. A list or
record within a record stands in square brackets, and text with punctuation in quotation marks.
"""

import json
import re
from contextlib import suppress
from typing import Any

from tiltyard.files.spreadsheets import Cell
from tiltyard.rules.core.errors import FieldError, unknown
from tiltyard.rules.core.schema.fields import (
    Field,
    Flag,
    Many,
    Number,
    Pick,
    Record,
    Reference,
    Text,
    Values,
    fields_of,
)
from tiltyard.services.library.checks import defaults
from tiltyard.services.spreadsheets import words
from tiltyard.services.spreadsheets.entry_index import EntryIndex, MissingError
from tiltyard.services.spreadsheets.scalars import names_of, read_flag, read_number, read_pick

MOST_COMMAS_IN_A_NAME = 3
MOST_WORDS_IN_A_PHRASE = 16

_TIMES = re.compile(r"(?P<what>.+) [x×] ?(?P<count>\d+)|(?P<first>\d+) ?[x×]? (?P<rest>.+)")
_JOINED = re.compile(r" (?:and|&|\+) | ?/ ?")
_COUNTED = re.compile(r"[x×]? ?(\d+)(?: [^\W\d]+)?")  # "12 arrows"


def write(field: Field, value: Any, index: EntryIndex) -> Cell:
    """Return a value's cell. It is empty for no value, and for a deleted entry."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(field, (Number, Text)):
        return "" if value is None else value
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
    if not isinstance(cell, str) or _is_compound(field):
        return str(cell)
    return words.quoted(cell, always=bool(_TIMES.fullmatch(cell))) if cell else ""


def _write_record(field: Record, value: Values, index: EntryIndex) -> str:
    blank = defaults(field.record)
    value = blank | value
    head, *others = fields_of(field.record)
    if isinstance(head, Reference) and value[head.name] and not index.mention(value[head.name]):
        return ""

    def inner(each: Field) -> str:
        text = _write_member(each, value[each.name], index)
        return f"[{text}]" if text and _is_compound(each) else text or words.DASH

    details = ", ".join(f"{words.quoted(each.label)}: {inner(each)}" for each in others
                        if value[each.name] != blank[each.name])  # fmt: skip
    return f"{inner(head)} ({details})" if details else "[]" if inner(head) == words.DASH else inner(head)


def _is_compound(field: Field) -> bool:
    return isinstance(field, Many | Record) and not isinstance(field, Reference)


def read(field: Field, text: str, index: EntryIndex) -> Any:
    """Return the plain value of a cell that is not empty, with references as ids, or raise a FieldError."""
    if isinstance(field, Number):
        return read_number(field, text)
    if isinstance(field, Flag):
        return read_flag(field, text)
    if isinstance(field, Pick):
        return read_pick(field, text)
    if isinstance(field, Text):
        return field.clean("" if words.is_dash(text) else text)
    if isinstance(field, Reference):
        return _read_reference(field, text, index)
    if isinstance(field, Record):
        return None if field.blank and words.is_nothing(text) else _read_record(field, text, index)
    if isinstance(field, Many):
        return within_most(field, _read_list(field, text, index))
    try:
        return field.dump(field.clean(json.loads(text)))
    except (ValueError, RecursionError):
        return field.dump(field.clean(text))


def within_most(field: Many, members: list[Any]) -> list[Any]:
    if len(members) > field.most:
        raise FieldError(f"{field.label} may hold {field.most} at most")
    return members


def _read_reference(field: Reference, text: str, index: EntryIndex) -> str | None:
    meant_as_none = words.is_dash(text) or (words.is_nothing(text) and not index.called(field.kind, text))
    if field.blank and (meant_as_none or (text in ("0", field.blank) and not index.called(field.kind, text))):
        return None
    return index.find(field.kind, text)


def _read_member(field: Field, text: str, index: EntryIndex) -> Any:
    if _is_compound(field):
        return read(field, text, index)
    bare = words.unquoted(text)
    if bare != text and isinstance(field, Text):
        return field.clean(bare)
    if bare != text and isinstance(field, Reference):
        return index.find(field.kind, bare)
    return read(field, bare, index)


def _read_list(field: Many, text: str, index: EntryIndex) -> list[Any]:
    if words.is_nothing(text):
        return []
    members = []
    for piece in within_most(field, words.split(text, ";\n")):
        parts = words.split(piece, ",")
        within_most(field, parts[:: MOST_COMMAS_IN_A_NAME + 1])
        while parts:
            taken, found = _next_members(field.item, parts, index)
            members += found
            parts = parts[taken:]
    return [each for each in members if each is not None]


def _next_members(item: Field, parts: list[str], index: EntryIndex) -> tuple[int, list[Any]]:
    """Return how many comma-separated parts the next members take, and those members. The longest known name wins."""
    if _is_named(item):
        for count in range(min(len(parts), MOST_COMMAS_IN_A_NAME + 1), 1, -1):
            with suppress(MissingError):
                return count, [_read_member(item, ", ".join(parts[:count]), index)]
    try:
        return 1, [_read_member(item, parts[0], index)]
    except FieldError as error:
        with suppress(FieldError):
            if len(joined := _JOINED.split(parts[0])) > 1:
                return 1, [_read_member(item, each, index) for each in joined]
        if len(parts) > 1 and isinstance(error, MissingError):
            raise MissingError(f"{error.cause} (reading “{', '.join(parts)}”)") from None
        raise


def _is_named(item: Field) -> bool:
    return isinstance(item, Reference) or (isinstance(item, Record) and _is_named(fields_of(item.record)[0]))


def _read_record(field: Record, text: str, index: EntryIndex) -> Values:
    head, *others = fields_of(field.record)
    values = defaults(field.record)
    if text == "[]":
        return values | {head.name: read(head, words.DASH, index)}
    if isinstance(head, Reference) and index.called(head.kind, text):
        return values | {head.name: index.find(head.kind, text)}
    first, details = _parts_of_record(head, text)
    try:
        values[head.name] = _read_inner(head, first, index)
        for detail in details:
            values |= _read_detail(others, detail, index)
    except FieldError:
        if not isinstance(head, Text) or any(words.labelled(each)[0] for each in details):
            raise
        return defaults(field.record) | {head.name: head.clean(text)}  # "Rope (hemp)" is all name
    return values


def _parts_of_record(head: Field, text: str) -> tuple[str, list[str]]:
    """Split a record such as "Sling (12)", "Sling ×12", "2 Torch" or "+1 Clash" into its first value and details."""
    first, inside = words.bracketed(text)
    details = words.split(inside, ",;")
    if isinstance(head, Number):
        first, _, phrase = first.partition(" ")
        return first, [phrase, *details] if phrase else details
    if not details and not text.startswith('"') and (times := _TIMES.fullmatch(text)):
        return times["what"] or times["rest"], [times["count"] or times["first"]]
    return first, details


def _read_inner(field: Field, text: str, index: EntryIndex) -> Any:
    if _is_compound(field) and text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    return _read_member(field, text, index)


def _read_detail(fields: list[Field], text: str, index: EntryIndex) -> Values:
    label, value = words.labelled(text)
    if not label:
        return _read_phrase(fields, text, index)
    for field in fields:
        if words.word_key(label) in map(words.word_key, names_of(field)):
            return {field.name: _read_inner(field, value, index)}
    raise FieldError(unknown("detail", label, [field.label for field in fields]))


def _read_phrase(fields: list[Field], text: str, index: EntryIndex) -> Values:
    """Read values without labels, in the order of their fields: "12 arrows", "to Clash while Wounded"."""
    counted = _COUNTED.fullmatch(text)
    left = [counted[1]] if counted else text.split()
    values = {}
    for field in fields if len(left) <= MOST_WORDS_IN_A_PHRASE else ():
        start = int(len(left) > 1 and words.word_key(left[0]) == words.word_key(field.label))
        for end in range(len(left), start, -1):
            try:
                values[field.name] = read(field, " ".join(left[start:end]), index)
            except FieldError:
                if counted and isinstance(field, Number):
                    raise
            else:
                left = left[end:]
                break
    if left:
        raise FieldError(f"“{' '.join(left)}” is not a value of {' or '.join(field.label for field in fields)}")
    return values
