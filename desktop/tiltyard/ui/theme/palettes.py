"""The two themes' colors, by name. On every surface, text reads at 4.5:1 or better, and a `mark` at 3:1."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from tiltyard.rules.core.display import log


@dataclass(frozen=True)
class Colors:
    name: str
    window: QColor
    surface: QColor  # cards, lists and fields
    sunken: QColor  # the sidebar, and the track of a bar
    hover: QColor
    selection: QColor  # behind a selected row, whose text keeps its color
    border: QColor
    outline: QColor  # the edge of what its words already make plain, such as a button
    mark: QColor  # a line that has to be seen: the edge of a field, a gauge or the selection
    text: QColor
    muted: QColor
    disabled: QColor
    accent: QColor
    accent_hover: QColor
    on_accent: QColor  # text on the accent, or on a side's color
    good: QColor
    warning: QColor
    danger: QColor
    note: QColor
    sides: tuple[QColor, ...]

    @property
    def dark(self) -> bool:
        return self.name == "dark"

    def tone(self, tone: str) -> QColor:
        """Return the color of one of the log's tones."""
        return {
            log.HEADING: self.accent,
            log.MINOR: self.muted,
            log.GOOD: self.good,
            log.HIT: self.warning,
            log.GRAVE: self.danger,
            log.EDIT: self.note,
        }.get(tone, self.text)

    def side(self, index: int) -> QColor:
        return self.sides[index % len(self.sides)]

    def health(self, share: float) -> QColor:
        """Return the color of a bar that is `share` full, from 0 to 1."""
        return self.good if share > 0.5 else self.warning if share > 0.25 else self.danger


def mix(under: QColor, over: QColor, share: float) -> QColor:
    """Blend two colors, taking `share` of `over` and the rest of `under`."""
    pairs = ((under.red(), over.red()), (under.green(), over.green()), (under.blue(), over.blue()))
    red, green, blue = (round(low + (high - low) * share) for low, high in pairs)
    return QColor(red, green, blue)


def _colors(name: str, sides: str, **named: str) -> Colors:
    return Colors(name, sides=tuple(map(QColor, sides.split())), **{key: QColor(each) for key, each in named.items()})


# fmt: off
LIGHT = _colors(
    "light", "#235fa4 #ad2e2e #2d6b36 #73449f #7d5a00 #0c686f #a02f72 #535d68",
    window="#f6f2ea", surface="#fffdf9", sunken="#ece5d8", hover="#efe8db", selection="#f5e0cd",
    border="#ddd4c4", outline="#c2b6a2", mark="#887c6a", text="#2a251f", muted="#675d50", disabled="#a1978a",
    accent="#a2431c", accent_hover="#8a3714", on_accent="#ffffff",
    good="#2d6b36", warning="#855400", danger="#b0232a", note="#2f5c96",
)
DARK = _colors(
    "dark", "#7fb2f0 #f28f88 #86c58c #c2a2ec #dcbb5c #66c6cc #ec98c6 #aab4c0",
    window="#211e1b", surface="#2b2723", sunken="#191715", hover="#36312b", selection="#463324",
    border="#3c3630", outline="#585046", mark="#8a7f71", text="#eee7db", muted="#b0a596", disabled="#756c61",
    accent="#e6a065", accent_hover="#f2b580", on_accent="#24160b",
    good="#8cc790", warning="#e5b95e", danger="#f5908a", note="#92b8ea",
)
# fmt: on
