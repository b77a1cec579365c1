"""A searchable, sortable list of one kind, quick enough to redo at each keystroke."""

from collections.abc import Callable, Iterable
from itertools import compress, count, islice
from operator import attrgetter
from typing import Any

import msgspec

from tiltyard.rules.core.schema.fields import Field, Flag, Many, Number, Pick, Record
from tiltyard.rules.registry import System
from tiltyard.services.library.checks import entry_defaults
from tiltyard.services.library.derived import MOST_SORTED, Derived
from tiltyard.services.library.entry import DOCUMENTS
from tiltyard.services.library.entry_reader import EntryReader
from tiltyard.services.library.house_rules import default_key
from tiltyard.services.library.journal import Change
from tiltyard.services.library.text import fold, natural_key
from tiltyard.store.rows import Rows, summary_of

NAME, TAGS = "name", "tags"  # to sort by, besides the columns' field names


class Listed(msgspec.Struct, gc=False, eq=False, array_like=True):
    """One line of a listing."""

    id: str
    name: str
    tags_json: str
    portrait: str | None
    origin: str
    deleted: float | None
    base: str | None
    party: int
    own: Any  # the stored values of the columns; a variant's are UNSET where it inherits
    sort_key: str
    words: str
    cells: Any = None  # the columns' values, inherited ones included, as attributes

    @property
    def tags(self) -> list[str]:
        return msgspec.json.decode(self.tags_json, type=list[str])


class Listing:
    """The entries of one kind, as `rows`. These change only in `search`, `sort` and `refresh`.

    `party` picks the Party (True), the Bestiary (False) or both.
    """

    def __init__(
        self, rows: Rows, entries: EntryReader, derived: Derived,
        system: System, kind: str, party: bool | None,
    ) -> None:  # fmt: skip
        self.system, self.kind, self.party = system, kind, party
        fields = () if kind in DOCUMENTS else system.catalog.kind(kind).fields
        self.columns: tuple[Field, ...] = tuple(field for field in fields if field.column)
        self.derived = derived
        self.query, self.sorted_by, self.descending = "", NAME, False
        self.rows: list[Listed] = []
        self.silhouettes: dict[str, str] = {}  # of the creatures that have been asked about, by id
        self._entries = entries
        shape = [(field.name, Any, msgspec.UNSET) for field in self.columns]
        self._decoder = msgspec.json.Decoder(msgspec.defstruct("Cells", shape, gc=False))
        self._blank = entry_defaults(system.catalog.kind(kind).record) if self.columns else {}
        self._all = self._read(rows.summaries(system.key, kind, Listed))
        self._rebuild()

    @property
    def total(self) -> int:
        """The number of rows when nothing is searched for."""
        return len(self._by_name)

    def find(self, query: str) -> list[Listed]:
        """Return the rows whose name, tags and notes hold every word, whatever the case, accents and apostrophes."""
        narrowing = fold(query).startswith(fold(self.query))
        return _holding(self.rows if narrowing else self._ordered, query)

    def search(self, query: str, found: list[Listed] | None = None) -> None:
        """Keep the rows that `find` returns, which may be given."""
        self.rows, self.query = self.find(query) if found is None else found, query

    def can_sort(self, by: str) -> bool:
        return by not in self.derived.labels or self.total <= MOST_SORTED

    def sort(self, by: str = NAME, descending: bool = False) -> None:
        """Sort by NAME, TAGS, a column's field name or a derived column's label. Ties stay in order of name."""
        by = by if self.can_sort(by) else NAME
        self.sorted_by, self.descending = by, descending
        if by == NAME:
            self._ordered = self._by_name[::-1] if descending else self._by_name
        else:
            self._ordered = sorted(self._by_name, key=self._key(by), reverse=descending)
        self.rows = _holding(self._ordered, self.query)

    def refresh(self, change: Change) -> bool:
        """Take in a change, and return whether it concerned this kind."""
        self.silhouettes.clear()
        new_rules = default_key(self.system) in change.settings
        if new_rules or change.kinds - {self.kind, *DOCUMENTS}:  # or gear or a trait, which anyone may have
            self.derived.forget()
        if self.kind not in change.kinds:
            return False
        self.derived.forget(change.ids)
        for id in change.rows:
            self._all.pop(id, None)
        ours = (self.system.key, self.kind)
        self._all |= self._read(
            Listed(*summary_of(row)) for row in change.rows.values() if row and (row.system, row.kind) == ours
        )
        self._rebuild()
        return True

    def holds(self, id: str) -> bool:
        """Return whether an entry belongs in this list, whatever is searched for."""
        row = self._all.get(id)
        return row is not None and row.deleted is None and self.party in (None, row.party)

    def places_of(self, ids: Iterable[str]) -> list[int]:
        """Return the indexes in `rows` of those of these entries that are shown, in order."""
        wanted = {self._all[id] for id in ids if id in self._all}
        return list(islice(compress(count(), map(wanted.__contains__, self.rows)), len(wanted)))

    def silhouette(self, row: Listed) -> str:
        """Return the figure that stands for a creature."""
        if row.id not in self.silhouettes:
            self.silhouettes[row.id] = self._entries.silhouette(self._entries.get(row.id))
        return self.silhouettes[row.id]

    def value(self, row: Listed, column: Field) -> Any:
        return getattr(row.cells, column.name)

    def text(self, row: Listed, column: Field) -> str:
        value = self.value(row, column)
        if isinstance(column, Record | Many):
            value = self._entries.copies(self.system.catalog.kind(self.kind).record, {column.name: value})[column.name]
        return "" if isinstance(column, Pick) and not value else column.show(value)

    def _read(self, summaries: Iterable[Listed]) -> dict[str, Listed]:
        rows = {row.id: row for row in summaries}
        for row in rows.values():
            row.own = row.cells = self._decoder.decode(row.own)
            if row.base is None and msgspec.UNSET in msgspec.structs.astuple(row.own):
                self._inherit(row)
        return rows

    def _rebuild(self) -> None:
        rows = sorted(self._all.values(), key=attrgetter("sort_key", "id"))
        self._all = {row.id: row for row in rows}  # kept in order, so that the next sort has little to do
        variants = [row for row in rows if row.base]
        for row in variants:
            self._inherit(row)
        self.derived.forget(row.id for row in variants)
        shown = [row for row in rows if row.deleted is None]
        self._by_name = shown if self.party is None else [row for row in shown if row.party == self.party]
        self.sort(self.sorted_by, self.descending)

    def _inherit(self, row: Listed) -> None:
        cells = {}
        for column in self.columns:
            holder = row
            while (value := getattr(holder.own, column.name)) is msgspec.UNSET and holder.base:
                holder = self._all[holder.base]
            cells[column.name] = self._blank[column.name] if value is msgspec.UNSET else value
        row.cells = msgspec.structs.replace(row.own, **cells)

    def _key(self, by: str) -> Callable[[Listed], Any]:
        if by == TAGS:
            keys = {tags: natural_key(tags) for tags in {row.tags_json for row in self._by_name}}
            return lambda row: keys[row.tags_json]
        if by in self.derived.labels:
            return lambda row: self.derived.order(row.id, by)
        column = next(field for field in self.columns if field.name == by)
        value = attrgetter(f"cells.{by}")
        if isinstance(column, Flag) or (isinstance(column, Number) and not column.blank):
            return value
        if isinstance(column, Number):
            return lambda row: column.high + 1 if value(row) is None else value(row)
        if isinstance(column, Pick):
            places = {option: place for place, option in enumerate(column.options)}
            return lambda row: places[value(row)]
        return lambda row: natural_key(self.text(row, column))


def _holding(rows: list[Listed], query: str) -> list[Listed]:
    for word in fold(query).split():
        rows = [row for row in rows if word in row.words]
    return rows
