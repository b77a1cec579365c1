"""The library window's pages for encounters and adventures."""

from tiltyard.ui.encounter.adventures_page import AdventuresPage
from tiltyard.ui.encounter.encounters_page import EncountersPage
