"""Entries as a table that imports again unchanged."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tiltyard.files.disk import FileError
from tiltyard.files.tables import WRITABLE, Cell, CellGrid, write_csv, write_xlsx
from tiltyard.rules.core.schema.fields import Field, Values
from tiltyard.rules.registry import System
from tiltyard.services.library import Entry, Library
from tiltyard.services.library.links import targets
from tiltyard.services.library.text import natural_key
from tiltyard.services.spreadsheets import cells, columns, words
from tiltyard.services.spreadsheets.columns import LOADOUT, LOADOUT_NAME, VALUES, Target, targets_of
from tiltyard.services.spreadsheets.drafting import FIRST_LOADOUT
from tiltyard.services.spreadsheets.entry_index import EntryIndex
from tiltyard.services.spreadsheets.identifying import identified
from tiltyard.services.spreadsheets.loadouts import shown_gear
from tiltyard.services.spreadsheets.tables import TOTALS, DataTable


@dataclass(frozen=True)
class _Subject:
    stored: Entry
    whole: Entry
    base: Entry | None
    gear: list[Values]  # what is written of each loadout


def export_file(library: Library, system: System, kind: str, ids: Iterable[str] | None, path: Path | str) -> int:
    """Write these entries, or with None all of the kind, as CSV or xlsx. Return how many.

    A workbook has further sheets for the bases, gear and traits that they use, so that it stands alone.
    """
    path, label = Path(path), system.catalog.kind(kind).label
    if path.suffix.lower() not in WRITABLE:
        raise FileError(path, f"a spreadsheet's name must end in {' or '.join(WRITABLE)}")
    shelf = EntryIndex(library, system)
    chosen = shelf.living(kind) if ids is None else [library.entries.stored(id, kind).id for id in dict.fromkeys(ids)]
    grid = _grid(shelf, kind, label, chosen)
    if path.suffix.lower() == ".csv":
        write_csv(path, grid)
    else:
        write_xlsx(path, [grid, *_used_grids(shelf, kind, chosen)])
    return len(chosen)


def _used_grids(shelf: EntryIndex, kind: str, chosen: list[str]) -> Iterable[CellGrid]:
    reached, seen = list(chosen), set(chosen)
    for id in reached:  # grows, to reach the traits of the weapons of a base
        entry = shelf.stored(id)
        further = [each for each in (*targets(entry), entry.base) if each and each not in seen and shelf.mention(each)]
        reached += further
        seen.update(further)
    used = sorted(map(shelf.stored, reached[len(chosen) :]), key=lambda entry: natural_key(entry.name))
    for each in shelf.system.catalog.kinds:
        if ids := [entry.id for entry in used if entry.kind == each.key]:
            yield _grid(shelf, each.key, f"{each.label} (used)" if each.key == kind else each.label, ids)


def _grid(shelf: EntryIndex, kind: str, name: str, ids: Sequence[str]) -> CellGrid:
    subjects = [_subject(shelf, id) for id in ids]
    chosen = _columns(shelf, kind, subjects)
    rows = [[_cell(shelf, subject, target) for target in chosen] for subject in subjects]
    for row in rows:
        if row.count("") == len(row) - 1 or words.word_key(str(row[0])) in TOTALS:
            tags = chosen.index(columns.TAGS)
            row[tags] = row[tags] or words.DASH  # or it could be taken for a subheading or a line of totals
    header = _header(chosen)
    read_back = identified(shelf.system, DataTable("", tuple(header), []), (), None, wary=False)
    if read_back is None or read_back.kind != kind:
        # No column of this kind sets it apart from another, so the heading over the names must.
        header[chosen.index(columns.NAME)] = f"{shelf.system.catalog.kind(kind).singular.capitalize()} name"
    return CellGrid(name, header, rows)


def _subject(shelf: EntryIndex, id: str) -> _Subject:
    stored = shelf.stored(id)
    whole, base = shelf.whole(stored), shelf.whole(shelf.stored(stored.base)) if stored.base else None
    return _Subject(stored, whole, base, [shown_gear(stored, base, each) for each in whole.loadouts])


def _columns(shelf: EntryIndex, kind: str, subjects: list[_Subject]) -> list[Target]:
    """Return the columns to write. Those for named loadouts and for ids appear only where something needs them."""
    loadouts = [each.loadouts for subject in subjects for each in (subject.whole, subject.base) if each]
    slots = max(map(len, loadouts), default=0)
    named = slots > 1 or any(each.name != FIRST_LOADOUT for own in loadouts for each in own)
    needed = {columns.USUAL: slots > 1, columns.ID: any(_needs_id(shelf, each.stored) for each in subjects)}
    further = [each for slot in range(1, slots) for each in targets_of(shelf.system, kind, slot)]
    return [
        each
        for each in (*targets_of(shelf.system, kind), *further)
        if not each.part and needed.get(each, True) and (named or each.field is not LOADOUT_NAME)
    ]


def _needs_id(shelf: EntryIndex, entry: Entry) -> bool:
    return shelf.has_namesake(entry.id) or words.is_dash(entry.name)


def _header(chosen: list[Target]) -> list[str]:
    """Return the headings. Where two fields share a label, such as "Arm", the second goes by its own name."""
    header: list[str] = []
    for each in chosen:
        header.append(each.label.replace(each.field.label, each.field.name) if each.label in header else each.label)
    return header


def _cell(shelf: EntryIndex, subject: _Subject, target: Target) -> Cell:
    stored, whole, base = subject.stored, subject.whole, subject.base
    if target.area == VALUES:
        return _value(shelf, target.field, stored.values if base else whole.values, bool(base))
    if target.area != LOADOUT:
        return _own_cell(shelf, subject, target)
    if target.slot >= len(whole.loadouts):
        return ""
    if target.field is LOADOUT_NAME:
        return whole.loadouts[target.slot].name
    return _value(shelf, target.field, subject.gear[target.slot], bool(base))


def _value(shelf: EntryIndex, field: Field, values: Values, inherits: bool) -> Cell:
    if field.name not in values:
        return ""
    cell = cells.write(field, values[field.name], shelf)
    return cells.write_nothing(field) if cell == "" and (inherits or field.fresh() or field.fresh() == 0) else cell


def _own_cell(shelf: EntryIndex, subject: _Subject, target: Target) -> Cell:
    stored, base = subject.stored, subject.base
    if target is columns.BASE:
        return shelf.mention(base.id) if base else ""
    if target is columns.TAGS:
        return ", ".join(map(words.quoted, stored.tags)) or (words.DASH if base and base.tags else "")
    if target is columns.USUAL:
        return subject.whole.loadout().name if len(subject.whole.loadouts) > 1 else ""
    if target is columns.ID:
        return stored.id if _needs_id(shelf, stored) else ""
    value: Any = getattr(stored, target.field.name)
    return cells.write(target.field, value, shelf)
