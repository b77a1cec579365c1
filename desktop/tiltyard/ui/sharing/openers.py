"""Choosing files and pasting cells, and the preview that opens for each kind of import."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from tiltyard.services.formats import MAPS, PACKS, READERS, SPREADSHEETS, reader_for
from tiltyard.services.library import ENCOUNTERS
from tiltyard.services.maps.importing import Imported, add_map, read_map_for, remarks
from tiltyard.services.progress import awaited, relayed
from tiltyard.services.sharing import Preview, read_pack
from tiltyard.services.spreadsheets import PASTED, read_file, read_pasted
from tiltyard.ui.encounter import EncountersPage
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.sharing.import_dialog import ImportDialog
from tiltyard.ui.shell.progress import showing_progress
from tiltyard.ui.spreadsheets.dialog import open_preview
from tiltyard.ui.widgets.labels import titled
from tiltyard.ui.widgets.panels import NOTICE_SECONDS


def choose_files(home: LibraryWindow, folder: str) -> list[Path]:
    groups = {"All that Tiltyard reads": [each for reader in READERS for each in reader.extensions]}
    groups |= {reader.label: list(reader.extensions) for reader in READERS}
    filters = ";;".join(f"{name} ({' '.join(f'*{each}' for each in group)})" for name, group in groups.items())
    names, _ = QFileDialog.getOpenFileNames(home, titled("Import"), folder, filters)
    return [Path(name) for name in names]


def open_file(home: LibraryWindow, path: Path) -> None:
    """Show what a file would add and change. Raise a TiltyardError if it cannot be read."""
    OPENERS[reader_for(path)](home, path)


def paste_cells(home: LibraryWindow) -> None:
    if not (text := QApplication.clipboard().text()).strip():
        home.notices.warn("There is nothing to paste. Copy some cells in a spreadsheet first, with their headings.")
        return
    with home.workspace.attempt():
        open_preview(home, PASTED, lambda progress: read_pasted(text, home.system, home.page_key, progress))


def _open_pack(home: LibraryWindow, path: Path) -> None:
    with showing_progress(home, f"Opening {path.name}") as progress:
        preview = Preview(home.library, relayed(partial(read_pack, path), "Reading", progress), progress=progress)
        ImportDialog(home, preview).open()


def _open_spreadsheet(home: LibraryWindow, path: Path) -> None:
    open_preview(home, path.name, lambda progress: read_file(path, home.system, None, progress))


def _open_map(home: LibraryWindow, path: Path) -> None:
    with showing_progress(home, f"Importing {path.name}") as progress:
        found = awaited(partial(read_map_for, home.system, path), "Reading", progress)
        _show_map(home, add_map(home.library, home.system, path, found, progress))


def _show_map(home: LibraryWindow, made: Imported) -> None:
    """Open an imported map in the builder, ready to be aligned if it is a plain picture."""
    page = home.show_page(ENCOUNTERS)
    assert isinstance(page, EncountersPage)
    page.close_builder()
    page.reveal(made.id)
    page.open_builder()
    if made.is_new and not made.found.is_aligned:
        page.builder.map.align()
    elif made.is_new and remarks(made.found):
        page.builder.map.remark_on(made.found, made.summary)
    else:
        home.notices.tell(made.summary, seconds=NOTICE_SECONDS)


OPENERS = {PACKS: _open_pack, SPREADSHEETS: _open_spreadsheet, MAPS: _open_map}
