"""Which page of the manual F1 opens, for each place that the GM can be in."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.services.library import ADVENTURES, ENCOUNTERS
from tiltyard.ui.help.menu import rules_page

if TYPE_CHECKING:
    from tiltyard.ui.fight.window import FightWindow
    from tiltyard.ui.library.window import LibraryWindow

BALANCE = "balance.md#the-balance-window"
_MAPS, _FOG, _FIGHT, _ENDING = "maps.md#tools", "player-screen.md#fog", "fights.md", "fights.md#ending"
_LIBRARY = {
    CREATURES: "preparing.md",
    "party": "preparing.md#adventures-and-lasting-wounds",
    "traits": "preparing.md#traits-and-spells",
    ENCOUNTERS: "preparing.md#set-pieces",
    ADVENTURES: "preparing.md#adventures-and-lasting-wounds",
    "fights": _FIGHT,
    "deleted": "library.md",
}
ADDRESSES = (BALANCE, _MAPS, _FOG, _ENDING, *_LIBRARY.values())


def in_library(window: "LibraryWindow") -> str:
    """Gear and house rules are the game's own."""
    if _is_on_a_map(window.focusWidget()):
        return _MAPS
    return _LIBRARY.get(window.page_key) or rules_page(window.system.key)


def in_fight(window: "FightWindow") -> str:
    if window.players.fog and window.players.fog.tool:
        return _FOG
    if getattr(window.field, "brush", None):
        return _MAPS
    return _FIGHT if window.controller.live else _ENDING


def _is_on_a_map(widget: QWidget | None) -> bool:
    from tiltyard.ui.widgets.map import MapView

    return isinstance(widget, MapView)
