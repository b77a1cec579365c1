"""Gear that a cell gives with its numbers, as in "Goad (R2, L1)", or by a number alone, as in "2" under Armor."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any
from uuid import uuid4

from tiltyard.rules.core.schema.catalog import Kind
from tiltyard.rules.core.schema.fields import Field, Flag, Number, Pick, Values
from tiltyard.services.library import Entry, checks
from tiltyard.services.spreadsheets.entry_index import EntryIndex
from tiltyard.services.spreadsheets.scalars import is_name_of, read_number

_BARE = re.compile(r"[-+−]?\d+(?:[.,]\d+)?")


def main_number(kind: Kind) -> Number | None:
    """Return the number that can stand for a whole entry. It has the kind's own word among its aliases."""
    return next((each for each in kind.fields if isinstance(each, Number) and is_name_of(each, kind.singular)), None)


def bare_numbers(kind: Kind, details: Sequence[str]) -> Values:
    """Return the values of unlabelled numbers: the main number alone, or all the numbers that the kind's list shows."""
    main, listed = main_number(kind), [each for each in kind.fields if isinstance(each, Number) and each.column]
    fields = listed if len(details) > 1 else [main] if main else []
    if len(fields) != len(details) or not all(map(_BARE.fullmatch, details)):
        return {}
    return {field.name: read_number(field, text) for field, text in zip(fields, details, strict=True)}


def agrees(entry: Entry, values: Values, index: EntryIndex) -> bool:
    return values.items() <= index.whole(entry).values.items()


def entry_for(index: EntryIndex, kind_key: str, name: str, values: Values) -> str:
    """Return the id of the entry of this name if it has these values, or else of one that is proposed to `index`.

    One that differs from its namesake is like it in all else, and has its numbers in its name.
    """
    kind = index.system.catalog.kind(kind_key)
    stem = checks.checked_name(name or kind.singular.capitalize())
    namesakes, described = index.candidates(kind_key, stem), _in_words(kind, values)
    stem = namesakes[0].name if namesakes else stem
    for each in (*namesakes, *index.candidates(kind_key, f"{stem} ({described})")):
        if agrees(each, values, index):
            return each.id
    usual = index.whole(namesakes[0]).values if namesakes and name else checks.entry_defaults(kind.record)
    for free in _names(stem, described) if namesakes or not name else [stem]:
        others = index.candidates(kind_key, free)
        if same := [each for each in others if agrees(each, values, index)]:
            return same[0].id
        if not others:
            break
    return index.propose(Entry(str(uuid4()), index.system.key, kind_key, free, usual | values))


def usual_one(index: EntryIndex, kind_key: str) -> str | None:
    """Return the id of the entry that a plain "yes" means: the one called "Shield", say, or any if all are alike."""
    kind = index.system.catalog.kind(kind_key)
    are_alike = not any(field.column for field in kind.fields)
    return (
        entry_for(index, kind_key, kind.singular.capitalize(), {})
        if are_alike or index.called(kind_key, kind.singular)
        else None
    )


def _names(stem: str, described: str) -> Iterator[str]:
    if described and len(full := f"{stem} ({described})") <= checks.LONGEST_NAME:
        yield full
    yield from (f"{stem[: checks.LONGEST_NAME - 8]} {number}" for number in count(2))


def _in_words(kind: Kind, values: Values) -> str:
    return ", ".join(filter(None, (_phrase(each, values[each.name]) for each in kind.fields if each.name in values)))


def _phrase(field: Field, value: Any) -> str:
    """Return a value as briefly as a book writes it: "R2", "AV 3", "+1" or "Thrown"."""
    if isinstance(field, Flag):
        return field.label if value else ""
    if not isinstance(field, Number):
        return field.show(value) if isinstance(field, Pick) else ""
    short = next((each for each in field.aliases if each.isupper()), "" if field.sign else field.label)
    return f"{short}{' ' * (len(short) > 1)}{field.show(value)}"
