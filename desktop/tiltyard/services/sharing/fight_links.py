"""A fight's ties to the library: each combatant's source, in its state and all through its history."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec

from tiltyard.store.records import StoredFight

Lead = Callable[[str], str]  # from an entry's id to the one that stands for it


def relinked_fight(fight: StoredFight, lead: Lead) -> StoredFight:
    return replace(
        fight,
        heading=fight.heading._replace(encounter=lead(fight.heading.encounter)),
        state=_relinked(fight.state, lead),
        revisions=[_relinked(body, lead) for body in fight.revisions],
    )


def _relinked(body: bytes, lead: Lead) -> bytes:
    if b'"creature"' not in body:  # most steps bring nobody on and take nobody off
        return body
    data = msgspec.json.decode(body)
    _lead_sources(data, lead)
    return msgspec.json.encode(data)


def _lead_sources(value: Any, lead: Lead) -> None:
    if isinstance(value, dict):
        source = value.get("source")
        if isinstance(source, dict) and all(isinstance(source.get(key), str) for key in ("creature", "row")):
            encounter, slash, row = source["row"].partition("/")
            source |= {"creature": lead(source["creature"]), "row": lead(encounter) + slash + row}
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            _lead_sources(each, lead)
