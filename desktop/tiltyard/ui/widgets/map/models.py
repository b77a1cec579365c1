"""What the map is told to show."""

import re
from dataclasses import dataclass

from tiltyard.rules.core.cards import Card
from tiltyard.rules.core.squares import Square

PRONE, DOWN, DEAD, GONE = "prone", "down", "dead", "gone"


@dataclass(frozen=True, slots=True)
class Token:
    """One combatant. A token that equals the one already shown costs nothing to show again."""

    id: str
    name: str
    side: int  # the side's place in the line-up, which picks a colour and a shape
    square: Square
    facing: str = "n"
    card: Card | None = None  # its `arrow` and `aim` are ids of other tokens; a "gone" pose is not drawn
    portrait: bytes | None = None  # a picture file's contents
    active: bool = False  # it is their turn
    leader: bool = False
    hidden: bool = False
    reserve: bool = False
    movable: bool = True  # the GM may drag and turn it

    @property
    def pose(self) -> str:
        return self.card.pose if self.card else ""

    @property
    def fallen(self) -> bool:
        return self.pose in (DOWN, DEAD)


@dataclass(frozen=True, slots=True)
class Reach:
    """What ending a move on a square would mean."""

    engages: bool = False
    rear: bool = False


@dataclass(frozen=True, slots=True)
class Preview:
    """A move that is being considered."""

    token: str  # the id of whoever would move
    path: tuple[Square, ...]  # the squares entered, in order; empty for a turn on the spot
    facing: str
    caption: str = ""
    refused: bool = False  # drawn as a warning


def short_label(name: str) -> str:
    """What fits on a token: "Bandit 3" is B3, "Bandit Archer 2" BA2, "Old Tom" OT and "Kest" Ke."""
    words: list[str] = re.findall(r"\w[\w'’]*", name)
    number = words.pop() if len(words) > 1 and words[-1].isdecimal() else ""
    if not words:
        return name.strip()[:1] or "?"
    if len(words) == 1 and not number:
        return words[0][:2].capitalize()
    initials = words[0][0] + (words[-1][0] if len(words) > 1 and len(number) < 2 else "")
    return initials.upper() + number[-3:]
