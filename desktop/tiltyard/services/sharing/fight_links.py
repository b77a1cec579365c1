"""A fight's ties to the library: each combatant's source, in its state and all through its history."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec

from tiltyard.store.records import StoredFight

MapId = Callable[[str], str]  # from an entry's id to the one that stands for it


def relinked_fight(fight: StoredFight, map_id: MapId) -> StoredFight:
    return replace(
        fight,
        heading=fight.heading._replace(encounter=map_id(fight.heading.encounter)),
        state=_relinked(fight.state, map_id),
        revisions=[_relinked(body, map_id) for body in fight.revisions],
    )


def _relinked(body: bytes, map_id: MapId) -> bytes:
    if b'"creature"' not in body:  # most steps bring nobody on and take nobody off
        return body
    data = msgspec.json.decode(body)
    _relink_sources(data, map_id)
    return msgspec.json.encode(data)


def _relink_sources(value: Any, map_id: MapId) -> None:
    if isinstance(value, dict):
        source = value.get("source")
        if isinstance(source, dict) and all(isinstance(source.get(key), str) for key in ("creature", "row")):
            encounter, slash, row = source["row"].partition("/")
            source |= {"creature": map_id(source["creature"]), "row": map_id(encounter) + slash + row}
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            _relink_sources(each, map_id)
