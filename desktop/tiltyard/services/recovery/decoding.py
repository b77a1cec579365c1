"""Whether what a library stores can be decoded. No rule is run, so a mistake in one is never taken for damage."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.fields import Field, Flag, Many, Number, Pick, Record, Reference, Text, fields_of
from tiltyard.rules.registry import system_named
from tiltyard.services.fight.history import Answer, History, Mark, Revision, state_after
from tiltyard.services.library.documents import Adventure, Plan
from tiltyard.services.library.entry import ADVENTURES, ENCOUNTERS, ORIGINS
from tiltyard.services.sharing.checks import strictly
from tiltyard.store.records import EntryRow, FightHeading, StoredFight

_decode = msgspec.json.decode
_DOCUMENTS = {ENCOUNTERS: Plan, ADVENTURES: Adventure}


def is_sound_entry(row: EntryRow) -> bool:
    return _passes(_decode_entry, row)


def is_sound_fight(fight: StoredFight) -> bool:
    return _passes(_decode_fight, fight)


def is_sound_setting(key: str, value: str) -> bool:
    return _passes(str.encode, key) and _passes(_decode, value)


def _passes(decode: Callable[[Any], object], stored: object) -> bool:
    try:
        decode(stored)
    except (msgspec.MsgspecError, TiltyardError, LookupError, TypeError, ValueError, AttributeError):
        return False
    return True


def _decode_entry(row: EntryRow) -> None:
    "".join((row.id, row.name, row.notes, row.sort_key, row.words)).encode()
    if row.origin not in ORIGINS or row.party not in (0, 1) or not isinstance(row.deleted, float | int | None):
        raise ValueError("a column holds what it cannot")
    _decode(row.tags, type=list[str])
    values, extras = _decoders(row.system, row.kind)
    values.decode(row.fields)
    if row.kind in _DOCUMENTS:
        strictly(_decode(row.fields), _DOCUMENTS[row.kind])
    if not extras.decode(row.extras).loadouts and row.kind == CREATURES and not row.base:
        raise ValueError("a creature has no loadout")


@cache
def _decoders(system: str, kind: str) -> tuple[msgspec.json.Decoder[Any], msgspec.json.Decoder[Any]]:
    """Return the decoders of a kind's `fields` and `extras`. They are far quicker than checking each field."""
    game = system_named(system)
    values = dict if kind in _DOCUMENTS else _shape_of(game.catalog.kind(kind).record)
    loadout = _struct({"id": str, "name": str, "values": _shape_of(game.catalog.loadout), "dropped": bool})
    extras = _struct({"keeps_wounds": bool, "now": dict, "loadouts": list[loadout], "usual": str})  # type: ignore[valid-type]
    return msgspec.json.Decoder(values), msgspec.json.Decoder(extras)


def _shape_of(record: Any) -> Any:
    return _struct({field.name: _type_of(field) for field in fields_of(record)})


def _struct(types: dict[str, Any]) -> Any:
    """Return a type that has only these keys. Any may be missing, as in a variant."""
    return msgspec.defstruct("Stored", [(*each, None) for each in types.items()], forbid_unknown_fields=True)


def _type_of(field: Field) -> Any:
    match field:
        case Reference():
            return str | None
        case Record():
            return _shape_of(field.record) | None
        case Many():
            return list[_type_of(field.item)]  # type: ignore[misc]
        case Number():
            return float | None
        case Pick():
            return Literal[tuple(field.options)]
        case Flag():
            return bool
        case Text():
            return str
    return Any


def _decode_fight(fight: StoredFight) -> None:
    msgspec.convert(_decode(msgspec.json.encode([*fight.heading])), FightHeading, strict=False)
    for key, body in fight.answers.items():
        key.encode()
        _decode(body, type=Answer)
    revisions = [_decode(body, type=Revision) for body in fight.revisions]
    marks = [Mark(*mark) for mark in _decode(msgspec.json.encode(fight.marks), type=list[tuple[str, int]])]
    if any(each.number != number or not -1 <= each.parent < number for number, each in enumerate(revisions)):
        raise ValueError("a revision is out of order")
    if fight.position < 0 or any(not 0 <= mark.revision < len(revisions) for mark in marks):
        raise ValueError("a mark lies outside the history")
    state, shape = _decode(fight.state), system_named(fight.heading.system).combat.fight
    strictly(state, shape)
    history = History(revisions, marks, fight.position)
    for number in (len(revisions) - 1, 0):  # as redo and undo would
        for crossing in history.move_to(number):
            state = state_after(crossing, state, shape)
    msgspec.convert(state, shape)
