"""Writing the good rows."""

from dataclasses import replace
from pathlib import Path

from tiltyard.files.disk import FileError
from tiltyard.rules.registry import System
from tiltyard.services.import_report import ImportReport
from tiltyard.services.library import Library
from tiltyard.services.progress import Progress, ignore_progress
from tiltyard.services.spreadsheets.entry_index import EntryIndex
from tiltyard.services.spreadsheets.outcomes import ImportPlan, on_sheet, question
from tiltyard.services.spreadsheets.planning import make_plan
from tiltyard.services.spreadsheets.sources import no_table, read_file

ROWS_PER_WRITE = 1000
HEADINGS_SHOWN = 12


def import_file(
    library: Library, path: Path | str, system: System, kind: str | None = None, progress: Progress = ignore_progress,
    *, names: str | None = None, encoding: str | None = None, party: bool = False,
) -> ImportReport:  # fmt: skip
    """Add and update entries from every table in a file, asking nothing. The options are those of `read_file`.

    A file that cannot be read, has no usable table or leaves a question open is refused with a TiltyardError, which
    names the command's flag that would settle it. Bad rows are in the report.
    """
    path = Path(path)
    source = replace(read_file(path, system, kind, progress, names=names, encoding=encoding), for_party=party)
    if names and all(table.chosen_names is None for table in source.tables):
        headings = ", ".join(filter(None, source.tables[0].headings[:HEADINGS_SHOWN]))
        raise FileError(path, f"has no column “{names}” for --names; give a column's letter, or one of: {headings}")
    if not any(table.usable or table.doubt for table in source.tables):
        raise no_table(path, system, kind, ". If it has such a table, use --kind KIND and --names COLUMN")
    plan = make_plan(EntryIndex(library, system), source, progress)
    for table, outcomes in zip(plan.source.tables, plan.outcomes, strict=True):
        if table.doubt and (not table.usable or any(each.is_held_back for each in outcomes)):
            flags = ["--kind KIND"] * bool(table.doubt.kinds) + ["--names COLUMN"] * (
                bool(table.doubt.names) or not table.doubt.kinds
            )
            raise FileError(path, on_sheet(table, f"{question(table)} Say which with {' and '.join(flags)}"))
    return apply_plan(library, plan, progress)


def apply_plan(library: Library, plan: ImportPlan, progress: Progress = ignore_progress) -> ImportReport:
    """Write a plan's rows after a backup, as one transaction and one undo. If `progress` raises, nothing changes."""
    report, total = plan.report(), len(plan.writes)
    if total:
        progress("Backing up", 0, 0)
        library.backups.make("before-import")
        with library.edit(f"Import {plan.source.name}"):
            for start in range(0, total, ROWS_PER_WRITE):
                progress("Saving rows", start, total)
                library.entries.add(plan.writes[start : start + ROWS_PER_WRITE])
            progress("Saving rows", total, total)  # the last chance to cancel
    return report
