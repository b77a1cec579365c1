"""Fights on disk. Their states, entries and answers are JSON that this module does not look into."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from peewee import BlobField, BooleanField, CompositeKey, FloatField, ForeignKeyField, IntegerField, TextField

from tiltyard.store.database import Store, explained
from tiltyard.store.models import Table


class Fight(Table):
    id = TextField(primary_key=True)
    system = TextField()
    name = TextField()
    encounter = TextField()  # no foreign key: a fight outlives its encounter
    started = FloatField()
    played = FloatField()
    finished = BooleanField()
    standing = TextField()  # where it stands, in words, for a list
    position = IntegerField()  # of the present mark
    state = BlobField()


class _PartOfFight(Table):
    fight = ForeignKeyField(Fight, column_name="fight", backref="+", on_delete="CASCADE")


class FightEntry(_PartOfFight):
    number = IntegerField()
    body = BlobField()

    class Meta:
        primary_key = CompositeKey("fight", "number")


class FightMark(_PartOfFight):
    position = IntegerField()
    label = TextField()
    entry = IntegerField()

    class Meta:
        primary_key = CompositeKey("fight", "position")


class FightAnswer(_PartOfFight):
    key = TextField()
    body = BlobField()

    class Meta:
        primary_key = CompositeKey("fight", "key")


class FightHeading(NamedTuple):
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
    """The whole of a fight."""

    heading: FightHeading
    state: bytes
    entries: list[bytes]  # by number
    marks: list[tuple[str, int]]
    position: int
    answers: dict[str, bytes]


class FightRows:
    """Writes belong inside a `Store.transaction`. Those that every answer makes are plain SQL, which is quicker."""

    def __init__(self, store: Store) -> None:
        self._db, self._path = store.db, store.path

    def headings(self) -> list[FightHeading]:
        """The most lately played first."""
        query = Fight.select(*(getattr(Fight, name) for name in FightHeading._fields)).order_by(Fight.played.desc())
        with explained(self._path):
            return [FightHeading(*row) for row in query.tuples().execute(self._db)]

    def read(self, id: str) -> StoredFight | None:
        with explained(self._path):
            row = Fight.select().where(Fight.id == id).get_or_none(self._db)
            if row is None:
                return None
            return StoredFight(
                FightHeading(*(getattr(row, name) for name in FightHeading._fields)),
                bytes(row.state),
                [bytes(body) for _, body in self._parts(id, FightEntry.number, FightEntry.body)],
                [
                    (label, entry)
                    for _, label, entry in self._parts(id, FightMark.position, FightMark.label, FightMark.entry)
                ],
                row.position,
                {key: bytes(body) for key, body in self._parts(id, FightAnswer.key, FightAnswer.body)},
            )

    def add(self, fight: StoredFight) -> None:
        id = fight.heading.id
        Fight.insert(**fight.heading._asdict(), position=fight.position, state=fight.state).execute(self._db)
        self.add_entries(id, dict(enumerate(fight.entries)))
        self.replace_marks(id, 0, fight.marks)
        self.write_answers(id, fight.answers)

    def update(self, id: str, **columns: Any) -> None:
        settings = ", ".join(f"{column} = ?" for column in columns)
        self._run(f"UPDATE fight SET {settings} WHERE id = ?", *columns.values(), id)

    def remove(self, id: str) -> None:
        Fight.delete().where(Fight.id == id).execute(self._db)

    def replace(self, id: str, fight: StoredFight | None) -> None:
        self.remove(id)
        if fight:
            self.add(fight)

    def add_entries(self, id: str, entries: Mapping[int, bytes]) -> None:
        for number, body in entries.items():
            self._run("REPLACE INTO fight_entry (fight, number, body) VALUES (?, ?, ?)", id, number, body)

    def replace_marks(self, id: str, start: int, marks: Iterable[tuple[str, int]]) -> None:
        """Those from position `start` onward."""
        self._run("DELETE FROM fight_mark WHERE fight = ? AND position >= ?", id, start)
        for place, mark in enumerate(marks, start):
            self._run("INSERT INTO fight_mark (fight, position, label, entry) VALUES (?, ?, ?, ?)", id, place, *mark)

    def write_answers(self, id: str, answers: Mapping[str, bytes | None]) -> None:
        """None removes one."""
        for key, body in answers.items():
            if body:
                self._run("REPLACE INTO fight_answer (fight, key, body) VALUES (?, ?, ?)", id, key, body)
            else:
                self._run("DELETE FROM fight_answer WHERE fight = ? AND key = ?", id, key)

    def _run(self, sql: str, *parameters: object) -> None:
        self._db.execute_sql(sql, parameters)

    def _parts(self, id: str, first: Any, *others: Any) -> list[tuple[Any, ...]]:
        query = first.model.select(first, *others).where(first.model.fight == id).order_by(first)
        return list(query.tuples().execute(self._db))
