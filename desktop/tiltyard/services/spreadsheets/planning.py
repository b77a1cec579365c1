"""Checking every row against the library, without writing anything."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

from tiltyard.files.spreadsheets import FORMULA_ERROR
from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.fields import Field, Many, Record, Reference, fields_of
from tiltyard.rules.core.schema.random_tables import RANDOM_TABLES, calls_in
from tiltyard.rules.registry import System
from tiltyard.services.library import Entry
from tiltyard.services.library.table_calls import cycle_error
from tiltyard.services.progress import Progress, counted, ignore_progress
from tiltyard.services.spreadsheets.columns import BASE, ID, NAME
from tiltyard.services.spreadsheets.drafting import Drafter
from tiltyard.services.spreadsheets.entry_index import ID_MARK, EntryIndex
from tiltyard.services.spreadsheets.kind_detection import with_known_names
from tiltyard.services.spreadsheets.outcomes import ImportPlan, RowOutcome, Status
from tiltyard.services.spreadsheets.rows import cell
from tiltyard.services.spreadsheets.sources import SpreadsheetFile
from tiltyard.services.spreadsheets.tables import ROWS_PER_REPORT
from tiltyard.services.spreadsheets.words import is_dash, name_key

ROWS_PER_CHECK = 100  # between reports of progress

_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(slots=True)
class _Job:
    outcome: RowOutcome
    drafter: Drafter
    name: str
    id: str  # only where the row gives one

    @property
    def key(self) -> str:
        return self.id or name_key(self.name)

    def reject(self, cause: str) -> None:
        self.outcome.reject(self.drafter.reader.column(NAME), cause)


def make_plan(index: EntryIndex, source: SpreadsheetFile, progress: Progress = ignore_progress) -> ImportPlan:
    """Work out each row's outcome, changing `index` as it goes. Gear comes before bearers, a base before variants."""
    source = replace(source, tables=tuple(with_known_names(table, index.called) for table in source.tables))
    outcomes = [[RowOutcome(table, row) for row in table.rows] for table in source.tables]
    total, done = sum(map(len, outcomes)), 0
    writes: list[Entry] = []
    for kind in kinds_in_order(index.system):
        own = [each for each in outcomes if each and each[0].table.usable and each[0].table.kind == kind]
        planner = _Planner(index, kind, [job for each in own for job in _jobs(each, index, progress)], source.for_party)
        for job in planner.in_order():
            if done % ROWS_PER_CHECK == 0:
                progress("Checking rows", done, total)
            done += 1
            if entry := planner.plan_row(job):
                writes += [*job.outcome.new_gear, entry]
    return ImportPlan(index.system, source, outcomes, writes)


def kinds_in_order(system: System) -> list[str]:
    """Return a game's kinds, each after those that it refers to."""
    ordered: dict[str, None] = {}

    def visit(kind: str, within: tuple[str, ...]) -> None:
        if kind not in ordered and kind not in within:
            gear = fields_of(system.catalog.loadout) if kind == CREATURES else ()
            for field in (*system.catalog.kind(kind).fields, *gear):
                for other in _kinds_used(field):
                    visit(other, (*within, kind))
            ordered[kind] = None

    for each in sorted(system.catalog.kinds, key=lambda kind: kind.key == RANDOM_TABLES):  # which may call on any
        visit(each.key, ())
    return list(ordered)


def _kinds_used(field: Field) -> Iterator[str]:
    if isinstance(field, Reference):
        yield field.kind
    elif isinstance(field, Many):
        yield from _kinds_used(field.item)
    elif isinstance(field, Record):
        for part in fields_of(field.record):
            yield from _kinds_used(part)


def _jobs(outcomes: list[RowOutcome], index: EntryIndex, progress: Progress) -> Iterator[_Job]:
    table = outcomes[0].table
    drafter, width = Drafter(table, index), len(table.headings)
    for outcome in counted(outcomes, "Reading names", progress, ROWS_PER_REPORT):
        cells = outcome.row.cells
        if table.is_remark(outcome.row):
            outcome.remarks = ("skipped as a heading, a note or a total",)
        elif any(cells[width:]):
            extra = next(at for at in range(width, len(cells)) if cells[at])
            outcome.reject(
                extra, "the row has more cells than the header; put text with a separator in quotation marks"
            )
        else:
            yield _Job(outcome, drafter, drafter.reader.text(outcome, NAME), drafter.reader.text(outcome, ID))


class _Planner:
    """Decides the outcomes of all the rows of one kind."""

    def __init__(self, index: EntryIndex, kind: str, jobs: list[_Job], for_party: bool) -> None:
        self._index, self._kind, self._jobs, self._for_party = index, kind, jobs, for_party and kind == CREATURES
        self._first = {job.key: job for job in reversed(jobs)}
        self._taken: dict[str, _Job] = {}  # the row that settled each entry, by id

    def in_order(self) -> list[_Job]:
        if self._kind == RANDOM_TABLES:
            return self._called_first()
        if not any(job.drafter.reader.has(BASE) for job in self._jobs):
            return self._jobs
        ordered: dict[int, _Job] = {}
        for job in self._jobs:
            chain: dict[int, _Job] = {}
            link: _Job | None = job
            while link and id(link) not in ordered and id(link) not in chain:
                chain[id(link)] = link
                link = self._base_row(link)
            if link and id(link) in chain:
                for each in list(chain.values())[list(chain).index(id(link)) :]:
                    each.outcome.reject(each.drafter.reader.column(BASE), f"{each.name} would be based on itself")
            ordered.update(reversed(chain.items()))
        return list(ordered.values())

    def plan_row(self, job: _Job) -> Entry | None:
        """Decide a row's outcome, and return its entry if that must be written."""
        outcome = job.outcome
        if outcome.errors or not self._is_identified(job):
            return None
        existing = self._existing(job)
        entry = job.drafter.draft(outcome, existing, job.id)
        if outcome.errors:
            self._report_rejected_base(job)
            return None
        entry = replace(entry, party=True) if self._for_party else entry
        if earlier := self._taken.get(entry.id):
            self._repeat(job, earlier, entry == existing)
            return None
        self._taken[entry.id] = job
        if existing and entry != existing and outcome.table.doubt:
            outcome.is_held_back = True
            job.reject(f"the library has “{existing.name}” already, and these are only guessed to be the names")
            return None
        outcome.status = Status.UNCHANGED if entry == existing else Status.UPDATED if existing else Status.ADDED
        if len(outcome.table.headings) > 1 and outcome.row.cells.count("") == len(outcome.row.cells) - 1:
            outcome.remarks += ("only a name is given, so the other columns take their defaults",)
        if entry == existing:
            return None
        outcome.new_gear = self._index.adopt_gear(entry)
        self._index.put(entry)
        return entry

    def _called_first(self) -> list[_Job]:
        """Return the rows of random tables, each after those that it calls on. Those in a cycle are rejected."""
        places = {name_key(job.name): place for place, job in enumerate(self._jobs)}
        called: dict[int, list[int]] = {place: [] for place in range(len(self._jobs))}
        for place, job in enumerate(self._jobs):
            with suppress(FieldError):  # which its row will report
                calls = calls_in(cell(job.outcome, job.drafter.reader.column(job.drafter.lines)))
                called[place] = [places[key] for call in calls if (key := name_key(call.name)) in places]
        while True:
            try:
                return [self._jobs[place] for place in TopologicalSorter(called).static_order()]
            except CycleError as error:
                ring = error.args[1][:0:-1]
                for place in ring:
                    self._jobs[place].reject(cycle_error([self._jobs[each].name for each in ring]).cause)
                    called[place] = []

    def _base_row(self, job: _Job) -> _Job | None:
        text = job.drafter.reader.text(job.outcome, BASE)
        return (self._first.get(name_key(text)) or self._first.get(text.rpartition(ID_MARK)[2])) if text else None

    def _is_identified(self, job: _Job) -> bool:
        if job.name and is_dash(job.name) and not job.id:
            job.reject("a name cannot be only a dash")
        elif FORMULA_ERROR.fullmatch(job.name):
            job.reject(f"the formula here gives {job.name}")
        elif job.id and not _ID.fullmatch(job.id):
            job.outcome.reject(job.drafter.reader.column(ID), "this is not an ID from an export; empty the cell")
        elif job.id and self._index.is_foreign(self._kind, job.id):
            job.outcome.reject(job.drafter.reader.column(ID), "this ID belongs to another entry; empty the cell")
        elif not job.id and len(self._index.called(self._kind, job.name)) > 1:
            job.reject(
                f"the library has more than one “{job.name}”; rename one, or edit an export, which tells them apart"
            )
        return not job.outcome.errors

    def _existing(self, job: _Job) -> Entry | None:
        ids = [job.id] if job.id else self._index.called(self._kind, job.name)
        return self._index.stored(ids[0]) if ids and self._index.is_active(self._kind, ids[0]) else None

    def _report_rejected_base(self, job: _Job) -> None:
        base = self._base_row(job)
        if base and base.outcome.errors and (column := job.drafter.reader.column(BASE)) in job.outcome.errors:
            job.outcome.reject(column, f"its base, {base.name}, is rejected in row {base.outcome.row.number}")

    def _repeat(self, job: _Job, earlier: _Job, same: bool) -> None:
        if same:
            job.outcome.status, job.outcome.remarks = Status.UNCHANGED, ("the same as an earlier row",)
            return
        place = earlier.outcome
        sheet = f" of sheet “{place.table.sheet}”" if place.table.sheet != job.outcome.table.sheet else ""
        job.reject(f"“{job.name}” is already in row {place.row.number}{sheet}, with other values")
