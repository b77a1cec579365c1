"""What the store takes and gives, as plain data."""

from dataclasses import dataclass
from typing import NamedTuple


class EntryRow(NamedTuple):
    """The columns of `EntryModel`."""

    id: str
    system: str
    kind: str
    name: str
    tags: str
    notes: str
    portrait: str | None
    origin: str
    deleted: float | None
    base: str | None
    party: bool
    fields: str
    extras: str
    sort_key: str
    words: str


class FightHeading(NamedTuple):
    """What a list of fights shows of one."""

    id: str
    system: str
    name: str
    encounter: str
    started: float
    played: float
    finished: bool
    standing: str


@dataclass
class StoredFight:
    """A fight with its history. Its state, revisions and answers are JSON that the store does not look into."""

    heading: FightHeading
    state: bytes
    revisions: list[bytes]  # by number
    marks: list[tuple[str, int]]
    position: int
    answers: dict[str, bytes]
