"""A map that is chosen in File ▸ Import or dropped on the library window."""

from pathlib import Path

from tiltyard.services.library import ENCOUNTERS
from tiltyard.services.maps import import_map
from tiltyard.ui.encounter import EncountersPage
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.widgets.panels import NOTICE_SECONDS


def open_map(home: LibraryWindow, path: Path) -> None:
    """It opens in the builder, ready to be aligned if it is a plain picture."""
    made = import_map(home.library, home.system, path)
    page = home.show_page(ENCOUNTERS)
    assert isinstance(page, EncountersPage)
    page.close_builder()
    page.reveal(made.id)
    page.open_builder()
    if made.is_new and not made.is_aligned:
        page.builder.map.align()
    else:
        home.notices.tell(made.summary, seconds=NOTICE_SECONDS)
