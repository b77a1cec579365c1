"""How the GM likes the player screen, remembered in the library."""

from math import hypot

from PySide6.QtGui import QGuiApplication, QScreen

from tiltyard.services.library import Library
from tiltyard.ui.shell.window_state import WindowState

ACTION, GM_VIEW, STILL = "action", "gm", "still"
FOLLOWS = {ACTION: "Follow the &action", GM_VIEW: "Follow &my view", STILL: "&Stay put"}
IN_A_WINDOW = "window"  # in place of a display's name
DIAGONALS = (5.0, 300.0)  # inches
_MM_TO_AN_INCH = 25.4


def key_of(display: QScreen) -> str:
    """Return a key for a display. It is numbered, since two of one make may have the same name."""
    namesakes = [each for each in QGuiApplication.screens() if each.name() == display.name()]
    return f"{display.name()} {namesakes.index(display) + 1}"


class Preferences:
    def __init__(self, library: Library) -> None:
        self.saved_state = WindowState(library, "players")

    @property
    def follow(self) -> str:
        kept: str = self.saved_state.get("follow")
        return kept if kept in FOLLOWS else ACTION

    @property
    def life_size(self) -> bool:
        return bool(self.saved_state.get("life_size"))

    @property
    def plays_out(self) -> bool:
        """Whether turns that the app plays together are shown one after another."""
        return self.saved_state.get("plays_out") is not False

    def display(self, gms: QScreen) -> QScreen | None:
        """Return the display to fill, or None for a window. It is never `gms`, the GM's own."""
        kept = self.saved_state.get("display")
        others = [each for each in QGuiApplication.screens() if each is not gms and kept != IN_A_WINDOW]
        return next((each for each in others if key_of(each) == kept), others[0] if others else None)

    def diagonal(self, display: QScreen) -> float:
        """Return a display's diagonal in inches: as the GM measured it, or else as the display reports."""
        reported = hypot(display.physicalSize().width(), display.physicalSize().height()) / _MM_TO_AN_INCH
        measured: float | None = self._diagonals.get(key_of(display))
        return min(max(measured or reported, DIAGONALS[0]), DIAGONALS[1])

    def set_diagonal(self, display: QScreen, inches: float | None) -> None:
        self.saved_state.keep(diagonals=self._diagonals | {key_of(display): inches})

    def pixels_to_an_inch(self, display: QScreen) -> float:
        return hypot(display.size().width(), display.size().height()) / self.diagonal(display)

    @property
    def _diagonals(self) -> dict[str, float | None]:
        return self.saved_state.get("diagonals") or {}
