"""Finding the tables on a sheet, among titles, gaps and repeated headers."""

from collections.abc import Sequence
from itertools import pairwise

from tiltyard.files.spreadsheets import Worksheet
from tiltyard.rules.core.schema.fields import Pick
from tiltyard.rules.registry import System
from tiltyard.services.progress import Progress, counted
from tiltyard.services.spreadsheets.columns import heading_key, name_headings
from tiltyard.services.spreadsheets.kind_detection import with_detected_kind
from tiltyard.services.spreadsheets.tables import NUMERIC, ROWS_PER_REPORT, DataRow, DataTable
from tiltyard.services.spreadsheets.words import bracketed, is_dash, word_key


def find_tables(
    system: System, sheet: Worksheet, label: str, hint: str, kind: str | None, progress: Progress
) -> list[DataTable]:
    """Return the tables whose headers are known. `hint` is the file's name, and `kind` what the GM says it lists."""
    name_words = {word for each in system.catalog.kinds for word in name_headings(system, each.key)}
    tables: list[DataTable] = []
    current: list[DataTable] = []
    title, gap = "", False
    for index, cells in enumerate(counted(sheet.rows, "Reading rows", progress, ROWS_PER_REPORT)):
        if not any(cells) or all(map(is_dash, cells)):
            gap = True
            continue
        if _may_be_header(cells, name_words) and not _is_title(sheet, index, bool(current)):
            if current and all(_repeats(each, cells) for each in current):
                continue
            is_entry = not gap and any(_holds_a_choice(each, cells) for each in current)
            if not is_entry and (found := _headers(system, cells, label, (title, sheet.name, hint), kind, not current)):
                _drop_title(current)
                tables += (current := found)
                gap = False
                continue
        title = max(cells) if cells.count("") == len(cells) - 1 else ""
        for table in current:
            end = None if table is current[-1] else table.left + len(table.headings)
            if any(own := cells[table.left : end]):
                table.rows.append(DataRow(index + 1, own, gap or index in sheet.banners))
        gap = False
    return tables


def unknown_table(sheet: Worksheet, label: str) -> DataTable | None:
    """Return a table with no known header, for the GM to match by hand. A first row with numbers is no header."""
    rows = [DataRow(index + 1, cells) for index, cells in enumerate(sheet.rows) if any(cells)]
    start = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), None)
    if start is None:
        return None
    width = max(len(row.cells) for row in rows)
    header = [] if any(map(NUMERIC.fullmatch, rows[start].cells)) else rows[start].cells
    headings = (*header, *[""] * (width - len(header)))
    return DataTable(label, headings, rows[start + bool(header) :], targets=(None,) * width)


def _may_be_header(cells: Sequence[str], name_words: set[str]) -> bool:
    if any(map(NUMERIC.fullmatch, cells)):
        return False
    return any(heading_key(bracketed(cell)[0] if cell.endswith(")") else cell) in name_words for cell in cells if cell)


def _is_title(sheet: Worksheet, index: int, within_table: bool) -> bool:
    """Return whether a row is a title. A lone "Weapons" heads a list of names only where nothing wider follows."""
    if sum(map(bool, sheet.rows[index])) > 1:
        return False
    return within_table or any(sum(map(bool, cells)) > 1 for cells in sheet.rows[index : index + 20])


def _holds_a_choice(table: DataTable, cells: list[str]) -> bool:
    """Return whether a row has one of a column's own options, which makes it an entry and not a header."""
    return any(
        target and isinstance(target.field, Pick) and word_key(cell) in map(word_key, target.field.options.values())
        for target, cell in zip(table.targets, cells[table.left :], strict=False)
    )


def _repeats(table: DataTable, cells: list[str]) -> bool:
    own = cells[table.left : table.left + len(table.headings)]
    return [word_key(each) for each in own] == [word_key(each) for each in table.headings]


def _drop_title(tables: list[DataTable]) -> None:
    """Set aside a lone cell just above a new header: it is the next table's title, not a row of these."""
    for table in tables:
        if table.rows and sum(map(bool, table.rows[-1].cells)) == 1 < len(table.headings):
            table.rows[-1] = table.rows[-1]._replace(aside=True)


def _headers(
    system: System, cells: list[str], label: str, hints: Sequence[str], kind: str | None, first: bool
) -> list[DataTable]:
    """Return the tables that a row heads: one, or several side by side with an empty column between them."""

    def table(left: int, right: int, strict: bool) -> DataTable | None:
        return with_detected_kind(
            system, DataTable(label, tuple(cells[left:right]), [], left=left), hints, kind, strict
        )

    gaps = [at for at in range(1, len(cells)) if cells[at] and not cells[at - 1] and any(cells[:at])]
    starts = [at for at, end in pairwise([*gaps, len(cells)]) if table(at, end, True)]
    apart = [table(left, right, True) for left, right in pairwise([0, *starts, len(cells)])] if starts else [None]
    found = apart if all(apart) else [table(0, len(cells), not first)]
    return [each for each in found if each]
