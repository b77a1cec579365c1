"""Aquila's starter content, in real windows."""

from random import Random

from tests.support.builder import library_window
from tests.support.fight_window import window_on
from tiltyard.rules.registry import system_named
from tiltyard.services.fight.fights import Fights

AQUILA = system_named("aquila")


def entry(library, kind, name):
    return library.entries.named(AQUILA, kind, name)


def editing(qtbot, library, kind, name):
    """Return the page that shows this entry."""
    window = library_window(qtbot, library)
    window.set_system(AQUILA)
    window.reveal(entry(library, kind, name).id)
    qtbot.wait(1)
    return window.page


def ford(qtbot, library):
    encounter = entry(library, "encounters", "The Toll at the Ford")
    return window_on(qtbot, library, Fights(library, Random(1)).start_encounter(encounter.id).session)
