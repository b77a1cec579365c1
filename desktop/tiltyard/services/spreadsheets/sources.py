"""A file or a paste, read into tables."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tiltyard.errors import concerning
from tiltyard.files.disk import FileError, without_color_codes
from tiltyard.files.spreadsheets import Worksheet, read_sheets, read_text
from tiltyard.rules.core.schema.catalog import Kind
from tiltyard.rules.registry import System
from tiltyard.services.progress import Progress, awaited, ignore_progress
from tiltyard.services.spreadsheets import encodings
from tiltyard.services.spreadsheets.columns import heading_key, kind_words, known_headings
from tiltyard.services.spreadsheets.kind_detection import Clues, with_detected_kind
from tiltyard.services.spreadsheets.table_detection import FoundTable, TableFinder
from tiltyard.services.spreadsheets.tables import DataTable

PASTED = "Pasted cells"
TEXT_FILES = (".txt", ".md", ".markdown")  # which may hold stat blocks instead
HEADINGS_SHOWN = 3
WEIGHT_OF_NAME = 3  # as a sign of the header, since a cell may list other headings: "Head, Neck, Chest"


@dataclass(frozen=True)
class SpreadsheetFile:
    name: str  # the file's, for an undo label
    tables: tuple[DataTable, ...]  # with those that are not usable until the GM says what they hold
    notes: tuple[str, ...] = ()
    path: Path | None = None  # None for a paste
    encoding: str = ""  # empty where there is no choice: a workbook, a paste or plain ASCII
    encoding_is_guessed: bool = False
    for_party: bool = False  # its creatures join the Party


def read_file(
    path: Path, system: System, kind: str | None = None, progress: Progress = ignore_progress, *,
    names: str | None = None, encoding: str | None = None,
) -> SpreadsheetFile:  # fmt: skip
    """Read a file's tables, or refuse it if it has none. With `kind`, tables of other kinds are left out.

    `names` is the heading or the letter of the column of names, and `encoding` overrules the guess at a text file's.
    """
    if kind:
        system.catalog.kind(kind)
    if encoding is not None:
        encodings.check(encoding)
    contents = awaited(partial(read_sheets, path, partial(_is_heading, system), encoding), "Reading the file", progress)
    tables, notes = _tables(path, contents.sheets, system, Clues((path.stem,), kind), names, progress)
    is_guessed = not encoding and contents.encoding not in ("", *encodings.UNICODE)
    return SpreadsheetFile(path.name, tables, notes, path, contents.encoding, is_guessed)


def read_pasted(text: str, system: System, hint: str = "", progress: Progress = ignore_progress) -> SpreadsheetFile:
    """Read pasted cells as tables. `hint` is the kind to assume if the columns suit no other better."""
    with concerning(PASTED):
        sheet = awaited(
            partial(read_text, without_color_codes(text), partial(_is_heading, system)), "Reading the cells", progress
        )
    return SpreadsheetFile(PASTED, *_tables(Path(PASTED), [sheet], system, Clues(page=hint), None, progress))


def no_table(path: Path, system: System, kind: str | None, advice: str = "") -> FileError:
    wanted = "; ".join(_example(each) for each in system.catalog.kinds if kind in (None, each.key))
    what = f"no table of {kind}" if kind else "no table that can be imported"
    what += ", and no stat block" if path.suffix.lower() in (*TEXT_FILES, "") else ""
    return FileError(path, f"has {what}. Looked for a header row with Name and columns such as: {wanted}{advice}")


def _example(kind: Kind) -> str:
    fields = [field for field in kind.fields if field.column] or kind.fields
    return f"{', '.join(field.label for field in fields[:HEADINGS_SHOWN])} ({kind.key})"


def _kind_called(system: System, label: str) -> str | None:
    """Return the kind that a worksheet is named after. “Armor” lists armor, though creatures have that column too."""
    return next((kind.key for kind in system.catalog.kinds if heading_key(label) in kind_words(kind)), None)


def _is_heading(system: System, text: str) -> int:
    key = heading_key(text)
    return WEIGHT_OF_NAME if key == "name" else key in known_headings(system)


def _tables(
    path: Path, sheets: list[Worksheet], system: System, clues: Clues, names: str | None, progress: Progress
) -> tuple[tuple[DataTable, ...], tuple[str, ...]]:
    """Return the tables of all the sheets, and notes on the sheets."""
    found: list[FoundTable] = []
    notes = []
    for sheet in sheets:
        label = sheet.name if len(sheets) > 1 else ""
        wanted = clues.wanted and (_kind_called(system, label) or clues.wanted)
        own = clues._replace(titles=(sheet.name, *clues.titles), wanted=wanted)
        found += (on_sheet := TableFinder(system, sheet, label, own, names).find(progress))
        if sheet.hidden and any(each.table.kind for each in on_sheet):
            notes.append(f"Sheet “{sheet.name}” is hidden in the workbook.")
        if not on_sheet and any(map(any, sheet.rows)):
            notes.append(f"Sheet “{sheet.name}” has no table, and is left out.")
    if not found:
        raise no_table(path, system, clues.wanted)
    return tuple(_settled(system, each, clues.wanted, len(found) == 1) for each in found), tuple(notes)


def _settled(system: System, found: FoundTable, wanted: str | None, alone: bool) -> DataTable:
    """Return a table as the kind that its header and rows suggest, or with no kind if it is not of the `wanted` one."""
    table, clues = found
    if table.kind or (alone and (wanted or table.chosen_names is not None)):
        table = with_detected_kind(system, table, clues._replace(alone=alone))
    return table if wanted in (None, table.kind) else table.read_as(system, "")
