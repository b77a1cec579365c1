"""Writing the good rows."""

from pathlib import Path

from tiltyard.rules.registry import System
from tiltyard.services.library import Library
from tiltyard.services.progress import Progress, ignore_progress
from tiltyard.services.reports import Report
from tiltyard.services.spreadsheets.entry_index import EntryIndex
from tiltyard.services.spreadsheets.outcomes import ImportPlan
from tiltyard.services.spreadsheets.planning import make_plan
from tiltyard.services.spreadsheets.sources import no_table, read_file

ROWS_PER_WRITE = 1000


def import_file(
    library: Library, path: Path | str, system: System, kind: str | None = None, progress: Progress = ignore_progress
) -> Report:
    """Add and update entries from every table in a file, or only from those of `kind`.

    A file that cannot be read or has no usable table is refused with a TiltyardError. Bad rows are in the report.
    """
    source = read_file(Path(path), system, kind, progress)
    if not any(table.usable for table in source.tables):
        raise no_table(Path(path), system, kind)
    return apply_plan(library, make_plan(EntryIndex(library, system), source, progress), progress)


def apply_plan(library: Library, plan: ImportPlan, progress: Progress = ignore_progress) -> Report:
    """Write a plan's rows after a backup, as one transaction and one undo. If `progress` raises, nothing changes."""
    if plan.writes:
        library.backups.make("before-import")
        with library.edit(f"Import {plan.source.name}"):
            for start in range(0, len(plan.writes), ROWS_PER_WRITE):
                progress("Saving rows", start, len(plan.writes))
                library.entries.add(plan.writes[start : start + ROWS_PER_WRITE])
    return plan.report()
