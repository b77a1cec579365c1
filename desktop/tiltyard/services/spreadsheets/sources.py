"""A file or a paste, read into tables."""

from dataclasses import dataclass
from pathlib import Path

from tiltyard.errors import concerning
from tiltyard.files.disk import FileError
from tiltyard.files.spreadsheets import Worksheet, read_sheets, read_text
from tiltyard.rules.core.schema.catalog import Kind
from tiltyard.rules.registry import System
from tiltyard.services.progress import Progress, ignore_progress
from tiltyard.services.spreadsheets.columns import heading_key, kind_words, known_headings
from tiltyard.services.spreadsheets.table_detection import find_tables, unknown_table
from tiltyard.services.spreadsheets.tables import DataTable

PASTED = "Pasted cells"
HEADINGS_SHOWN = 3


@dataclass(frozen=True)
class SpreadsheetFile:
    name: str  # the file's, for an undo label
    tables: tuple[DataTable, ...]  # with those that are not usable until the GM says what they hold
    notes: tuple[str, ...] = ()


def read_file(
    path: Path, system: System, kind: str | None = None, progress: Progress = ignore_progress
) -> SpreadsheetFile:
    """Read a file's tables, or refuse it if it has none. With `kind`, tables of other kinds are left out."""
    sheets = read_sheets(path, lambda text: heading_key(text) in known_headings(system))
    return _source(path, sheets, system, kind, path.stem, progress)


def read_pasted(text: str, system: System, hint: str = "", progress: Progress = ignore_progress) -> SpreadsheetFile:
    """Read pasted cells as tables. `hint` is the kind to assume where the header fits several."""
    with concerning(PASTED):
        sheet = read_text(text, lambda text: heading_key(text) in known_headings(system))
    return _source(Path(PASTED), [sheet], system, None, hint, progress)


def no_table(path: Path, system: System, kind: str | None) -> FileError:
    wanted = "; ".join(_example(each) for each in system.catalog.kinds if kind in (None, each.key))
    what = f"no table of {kind}" if kind else "no table that can be imported"
    advice = "" if kind else ". If the header could be of several kinds, say which"
    return FileError(path, f"has {what}. Looked for a header row with Name and columns such as: {wanted}{advice}")


def _example(kind: Kind) -> str:
    fields = [field for field in kind.fields if field.column] or kind.fields
    return f"{', '.join(field.label for field in fields[:HEADINGS_SHOWN])} ({kind.key})"


def _kind_called(system: System, label: str) -> str | None:
    """Return the kind that a worksheet is named after. “Armor” lists armor, though creatures have that column too."""
    return next((kind.key for kind in system.catalog.kinds if heading_key(label) in kind_words(kind)), None)


def _source(
    path: Path, sheets: list[Worksheet], system: System, kind: str | None, hint: str, progress: Progress
) -> SpreadsheetFile:
    if kind:
        system.catalog.kind(kind)
    tables: list[DataTable] = []
    notes = []
    for sheet in sheets:
        label = sheet.name if len(sheets) > 1 else ""
        found = find_tables(system, sheet, label, hint, kind and (_kind_called(system, label) or kind), progress)
        if sheet.hidden and found:
            notes.append(f"Sheet “{sheet.name}” is hidden in the workbook.")
        if not found and (unknown := unknown_table(sheet, label)):
            found = [unknown]
        if not found and any(map(any, sheet.rows)):
            notes.append(f"Sheet “{sheet.name}” has no table, and is left out.")
        tables += [each if kind in (None, each.kind) else each.as_kind(system, "") for each in found]
    if not tables:
        raise no_table(path, system, kind)
    return SpreadsheetFile(path.name, tuple(tables), tuple(notes))
