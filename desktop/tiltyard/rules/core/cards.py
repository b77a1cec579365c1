"""What a game shows of a combatant, so that a roster or a map need know no rule."""

from dataclasses import dataclass

from tiltyard.rules.core.log import PLAIN


@dataclass(frozen=True)
class Badge:
    text: str
    help: str = ""
    tone: str = PLAIN  # one of the log's tones


@dataclass(frozen=True)
class Card:
    health: int
    full_health: int
    badges: tuple[Badge, ...] = ()  # most important first
    arrow: str = ""  # the combatant over whom they have the upper hand
    aim: str = ""  # the combatant whom they are merely targeting
    pose: str = ""  # "prone", "down", "dead", or "gone" from the field
    gear: str = ""
