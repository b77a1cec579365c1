"""Choosing files and pasting, and the preview that opens for each kind of import."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.random_tables import RANDOM_TABLES
from tiltyard.services.formats import MAPS, PACKS, READERS, SPREADSHEETS, reader_for
from tiltyard.services.library import ENCOUNTERS
from tiltyard.services.maps.importing import Imported, add_map, read_map_for, remarks
from tiltyard.services.progress import Progress, awaited, relayed
from tiltyard.services.random_tables import paste_table
from tiltyard.services.sharing import ImportPreview, read_pack
from tiltyard.services.sharing.starter_update import preview_starter_update
from tiltyard.services.spreadsheets import PASTED, read_file, read_pasted
from tiltyard.services.stat_blocks import sources as stat_blocks
from tiltyard.ui.encounter import EncountersPage
from tiltyard.ui.library.pages.kind_page import KindPage
from tiltyard.ui.library.pages.standard import PARTY
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.sharing.import_dialog import ImportDialog
from tiltyard.ui.shell.progress import showing_progress
from tiltyard.ui.spreadsheets.block_dialog import BlockDialog
from tiltyard.ui.spreadsheets.dialog import open_preview
from tiltyard.ui.widgets.labels import titled
from tiltyard.ui.widgets.notice_bar import NOTICE_SECONDS

_LARGE_PACK = 300_000  # bytes: its progress is shown first, since decoding it holds up every other thread
_EXPORTED_TABLES = re.compile(r"[^\n]*[Nn]ame\t[^\n]*Lines|# Random tables\n")


def choose_files(home: LibraryWindow, folder: str) -> list[Path]:
    groups = {"All that Tiltyard reads": [each for reader in READERS for each in reader.extensions]}
    groups |= {reader.label: list(reader.extensions) for reader in READERS}
    filters = ";;".join(f"{name} ({' '.join(f'*{each}' for each in group)})" for name, group in groups.items())
    names, _ = QFileDialog.getOpenFileNames(home, titled("Import"), folder, filters)
    return [Path(name) for name in names]


def open_file(home: LibraryWindow, path: Path) -> None:
    """Show what a file would add and change. Raise a TiltyardError if it cannot be read."""
    OPENERS[reader_for(path)](home, path)


def paste(home: LibraryWindow) -> None:
    """Do the sensible thing with the text or the picture on the clipboard, for the page that is showing."""
    clipboard = QApplication.clipboard()
    with home.workspace.attempt():
        if (text := clipboard.text()).strip():
            _paste_text(home, text)
        elif not clipboard.image().isNull():
            _paste_picture(home, clipboard.image())
        else:
            home.notices.warn("There is nothing to paste. Copy a stat block, some cells, a picture or a file first.")


def _paste_text(home: LibraryWindow, text: str) -> None:
    if home.page_key == RANDOM_TABLES and isinstance(home.page, KindPage) and not _EXPORTED_TABLES.match(text):
        home.page.show_new(paste_table(home.library, home.system, text))
        return
    read_blocks = partial(stat_blocks.read_pasted, home.library, text, home.system, home.page_key)
    if not _offer_blocks(home, stat_blocks.PASTED, read_blocks):
        read_cells = partial(read_pasted, text, home.system, home.page_key)
        open_preview(home, PASTED, lambda progress: replace(read_cells(progress), for_party=home.page_key == PARTY))


def _offer_blocks(home: LibraryWindow, name: str, read: Callable[[Progress], stat_blocks.StatBlocks | None]) -> bool:
    """Show the stat blocks that are read, and return whether there were any."""
    with showing_progress(home, f"Opening {name}") as progress:
        if blocks := read(progress):
            BlockDialog(home, replace(blocks, origin=replace(blocks.origin, for_party=home.page_key == PARTY))).open()
            return True
    return False


def _paste_picture(home: LibraryWindow, picture: QImage) -> None:
    """Make a picture the portrait of the creature that is showing, or anywhere else a new map."""
    page = home.page
    with TemporaryDirectory() as folder:
        picture.save(str(path := Path(folder, "Pasted map.png")))
        if home.page_key in (CREATURES, PARTY) and isinstance(page, KindPage) and len(page.list.selected) == 1:
            page.editor.header.set_portrait(path)
            home.notices.tell("The picture is now the portrait.", ("Undo", home.workspace.undo_requested.emit))
        else:
            _open_map(home, path)


def open_starter_update(home: LibraryWindow) -> None:
    with showing_progress(home, "Comparing the starter content") as progress:
        if preview := preview_starter_update(home.library, home.system, progress):
            ImportDialog(home, preview).open()
        else:
            home.notices.tell(f"Your starter content for {home.system.name} is up to date.", seconds=NOTICE_SECONDS)


def _open_pack(home: LibraryWindow, path: Path) -> None:
    is_large = path.is_file() and path.stat().st_size > _LARGE_PACK
    with showing_progress(home, f"Opening {path.name}", patience=0 if is_large else 1) as progress:
        progress("Reading", 0, 0)
        pack = relayed(partial(read_pack, path), "Reading", progress)
        ImportDialog(home, ImportPreview(home.library, pack, combine=True, progress=progress)).open()


def _open_spreadsheet(home: LibraryWindow, path: Path) -> None:
    if not _offer_blocks(home, path.name, partial(stat_blocks.read_file, home.library, path, home.system, None)):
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
