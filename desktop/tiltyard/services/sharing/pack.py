"""What a `.tiltyard` file holds, in the library's own terms."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from tiltyard.files.packs.document import NO_COVER, Cover, Shared
from tiltyard.rules.registry import System
from tiltyard.services.library import ENCOUNTERS, FIGHTS, Entry
from tiltyard.services.library.entry_reader import singular
from tiltyard.services.library.links import targets
from tiltyard.services.progress import Progress, counted, ignore_progress
from tiltyard.store.records import StoredFight

_PICTURE_ID = re.compile(rb'"([0-9a-f]{64})"')


@dataclass
class Pack:
    system: System
    name: str = ""  # of the file
    chosen: list[str] = field(default_factory=list)
    entries: dict[str, Entry] = field(default_factory=dict)  # as stored, each after those that it uses
    uses: dict[str, list[str]] = field(default_factory=dict)  # the ids that each entry refers to
    fights: list[StoredFight] = field(default_factory=list)
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    without_notes: set[str] = field(default_factory=set)  # the entries whose notes were left out
    shared: dict[str, Shared] = field(default_factory=dict)  # for the entries that the sender has imported
    can_combine: bool = False  # a file of format 1 remembers no earlier copy
    cover: Cover = NO_COVER


def noun(system: System, kind: str) -> str:
    return "fight" if kind == FIGHTS else singular(system, kind)


def uses_of(entry: Entry) -> list[str]:
    """Return the ids that a stored entry cannot do without."""
    return sorted({*targets(entry), *filter(None, [entry.base])})


def pictures_of(entry: Entry) -> set[str]:
    """Return the images that an entry shows. Any image id on a board is found, whatever its field is called."""
    return _ids_in([entry.portrait, entry.values.get("board") if entry.kind == ENCOUNTERS else None])


def pictures_of_fight(fight: StoredFight, progress: Progress = ignore_progress) -> set[str]:
    """Return the images of a fight and of its history, which undo may bring back."""
    return _ids_in_json(counted([fight.state, *fight.revisions], "Looking for pictures", progress, 500))


def pictures_in_state(fight: StoredFight) -> set[str]:
    """Return the images that a fight shows as it stands."""
    state = msgspec.json.decode(fight.state)
    combatants = (*state.get("combatants", {}).values(), *state.get("reserves", ()))
    return _ids_in([state.get("board"), *(each.get("portrait") for each in combatants)])


def _ids_in(value: Any) -> set[str]:
    return _ids_in_json([msgspec.json.encode(value)])


def _ids_in_json(texts: Iterable[bytes]) -> set[str]:
    return {id.decode() for text in texts for id in _PICTURE_ID.findall(text)}
