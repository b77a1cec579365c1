"""The library window's Print and Save as PDF commands."""

from functools import partial

from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.widgets.actions import action


def add_print_commands(home: LibraryWindow) -> None:
    home.add_command("file", action(home, "&Print…", partial(_preview, home, False), "Ctrl+P", "print"))
    home.add_command("file", action(home, "&Save as PDF…", partial(_preview, home, True), "Ctrl+Alt+P"))


def _preview(home: LibraryWindow, to_file: bool) -> None:
    from tiltyard.ui.printing.preview import Preview  # here, to keep the app's start quick

    home.commit()
    kind, entries = getattr(home.page, "kind", None), getattr(home.page, "list", None)
    listed = [row.id for row in entries.model.listing.rows] if entries else []
    if kind and entries and listed:
        selected = set(entries.selected)
        Preview(home, kind.key, [id for id in listed if id in selected], listed, to_file).open()
    else:
        home.notices.tell("There is nothing to print here. Choose creatures, gear, an encounter or an adventure first.")
