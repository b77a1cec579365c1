"""A printout as the bytes of a PDF."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF
from PySide6.QtGui import QGuiApplication, QPageSize, QPdfWriter

from tiltyard.files.disk import write_bytes
from tiltyard.rules.registry import System
from tiltyard.services.library import Library
from tiltyard.services.printing import Printout, compose
from tiltyard.services.progress import Progress, ignore_progress
from tiltyard.ui.printing.pages import paper_for, print_on

RESOLUTION = 300


def render(
    printout: Printout, paper: QPageSize | None = None, progress: Progress = ignore_progress
) -> tuple[bytes, int]:
    """Return the PDF's contents and its number of pages. The paper is the locale's unless given."""
    with fonts():
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(printout.title)
        writer.setCreator("Tiltyard")
        writer.setResolution(RESOLUTION)
        writer.setPageSize(paper or paper_for(QLocale()))
        writer.setPageMargins(QMarginsF())
        pages = print_on(writer, printout, progress)
        return bytes(buffer.data().data()), pages


@contextmanager
def fonts() -> Iterator[None]:
    """Provide the application that Qt needs to set text. One made here is ended here, so that a window can follow."""
    if QGuiApplication.instance():
        yield
        return
    # On Windows the offscreen platform finds no fonts, and the usual one needs no display.
    app = QGuiApplication(["tiltyard"] if sys.platform == "win32" else ["tiltyard", "-platform", "offscreen"])
    try:
        yield
    finally:
        app.shutdown()


def export_pdf(
    library: Library,
    system: System,
    kind: str,
    ids: Iterable[str],
    path: Path | str,
    *,
    notes: bool = True,
    progress: Progress = ignore_progress,
) -> int:
    """Write these entries to a PDF and return the number of pages, or raise a TiltyardError. It needs no display."""
    data, pages = render(compose(library, system, kind, ids, notes=notes, progress=progress), progress=progress)
    write_bytes(Path(path), data, partial(progress, "Writing"))
    return pages
