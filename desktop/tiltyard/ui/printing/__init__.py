"""Stat cards and encounter sheets, on paper or as a PDF.

Qt is imported on first use, which keeps the app's start quick and other commands free of it.
"""

from collections.abc import Iterable
from pathlib import Path

from tiltyard.rules.registry import System
from tiltyard.services.library import Library


def export_pdf(
    library: Library, system: System, kind: str, ids: Iterable[str], path: Path | str, *, notes: bool = True
) -> int:
    """Write these entries to a PDF and return the number of pages, or raise a TiltyardError. It needs no display."""
    from tiltyard.files.disk import write_bytes
    from tiltyard.services.printing import compose
    from tiltyard.ui.printing.pdf import render

    data, pages = render(compose(library, system, kind, ids, notes=notes))
    write_bytes(Path(path), data)
    return pages
