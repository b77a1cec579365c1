"""From some of the library's entries to a printout."""

from collections.abc import Iterable
from dataclasses import replace

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.registry import System
from tiltyard.services.encounter import Adventures
from tiltyard.services.library import ADVENTURES, ENCOUNTERS, Entry, Library
from tiltyard.services.library.entry import DOCUMENTS
from tiltyard.services.printing.cards import creature_card, item_card
from tiltyard.services.printing.contents import EncounterPage, Fact, Printout, StatCard
from tiltyard.services.printing.encounter_pages import EncounterPageBuilder
from tiltyard.services.printing.words import dotted
from tiltyard.services.progress import Progress, counted, ignore_progress


def compose(
    library: Library,
    system: System,
    kind: str,
    ids: Iterable[str],
    *,
    notes: bool = True,
    pictures: bool = True,
    progress: Progress = ignore_progress,
) -> Printout:
    """Return pages for encounters and adventures, and cards for anything else.

    `notes` are what is private to the GM: their notes, and hidden zones.
    """
    label = kind.capitalize() if kind in DOCUMENTS else system.catalog.kind(kind).label
    entries = [library.entries.get(id, kind) for id in counted(list(ids), "Gathering", progress)]
    if not entries:
        raise TiltyardError(f"there is nothing to print in {label}")
    made = Printout(entries[0].name if len(entries) == 1 else label, system.name, small_cards=kind != CREATURES)
    each_entry = counted(entries, "Gathering", progress, 1)
    if kind == ENCOUNTERS:
        made.pages = [EncounterPageBuilder(library, each, progress).page() for each in each_entry]
    elif kind == ADVENTURES:
        made.pages = [page for each in each_entry for page in _adventure(library, each, progress)]
    else:
        made.cards = [(creature_card if kind == CREATURES else item_card)(library, each) for each in each_entry]
    if not pictures:
        made.pages = [replace(page, pictures=None) for page in made.pages]
    return made if notes else _without_notes(made)


def _adventure(library: Library, entry: Entry, progress: Progress) -> list[EncounterPage]:
    adventures = Adventures(library)
    encounters = adventures.encounters(entry.id)
    pages = [
        EncounterPageBuilder(library, each, progress).page(
            dotted([entry.name, f"Encounter {number} of {len(encounters)}"])
        )
        for number, each in enumerate(counted(encounters, "Gathering", progress, 1), 1)
    ]
    contents = [
        Fact(f"Encounter {number}", dotted(f"{side.name} ({len(side.rows)})" for side in page.sides), page.title)
        for number, page in enumerate(pages, 1)
    ]
    caption, read_aloud = dotted(["Adventure", *entry.tags]), adventures.get(entry.id).read_aloud
    return [EncounterPage(entry.name, caption, read_aloud, entry.notes, contents), *pages]


def _without_notes(printout: Printout) -> Printout:
    def bare(cards: list[StatCard]) -> list[StatCard]:
        return [replace(card, notes="") for card in cards]

    pages = [
        replace(page, notes="", cards=bare(page.cards), zones=[each for each in page.zones if not each.hidden])
        for page in printout.pages
    ]
    return replace(printout, pages=pages, cards=bare(printout.cards))
