"""The library window's pages for encounters and adventures."""

from tiltyard.ui.library.encounters.adventures_page import AdventuresPage
from tiltyard.ui.library.encounters.encounters_page import EncountersPage

__all__ = ["AdventuresPage", "EncountersPage"]
