"""Bringing in a spreadsheet, or pasted cells. The dialog is imported when first wanted, to keep the start quick."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.widgets.actions import action


def open_import(home: LibraryWindow, path: Path | str) -> None:
    """Show what the file would add and change. One that cannot be read is a TiltyardError."""
    from tiltyard.services.spreadsheets import read_file
    from tiltyard.ui.spreadsheets.dialog import offer

    offer(home, Path(path).name, lambda progress: read_file(Path(path), home.system, None, progress))


def paste_cells(home: LibraryWindow) -> None:
    from tiltyard.services.spreadsheets import PASTED, read_pasted
    from tiltyard.ui.spreadsheets.dialog import offer

    if not (text := QApplication.clipboard().text()).strip():
        home.notices.warn("There is nothing to paste. Copy some cells in a spreadsheet first, with their headings.")
        return
    with home.workspace.attempt():
        offer(home, PASTED, lambda progress: read_pasted(text, home.system, home.page_key, progress))


def add_paste_command(home: LibraryWindow) -> None:
    home.add_command("edit", action(home, "&Paste cells…", lambda: paste_cells(home), "Ctrl+Shift+V", "import"))
