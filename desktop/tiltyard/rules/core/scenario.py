"""A scenario is a fight written down with its dice. This is the part of its format that each game supplies."""

from abc import ABC, abstractmethod
from typing import Any

from tiltyard.rules.core.fields import Values
from tiltyard.rules.core.lineup import Entrant, Lineup


class Dialect(ABC):
    """Each method takes the keys that all games share out of the way first, and raises FieldError for the rest."""

    @abstractmethod
    def read_setting(self, values: Values, lineup: Lineup) -> None:
        """Put the file's remaining top-level keys into the line-up."""

    @abstractmethod
    def read_combatant(self, values: Values, entrant: Entrant) -> None:
        """Put a combatant's remaining keys into the entrant."""

    @abstractmethod
    def read_side(self, values: Values) -> Values:
        """A side's remaining keys, as values of the game's side record."""

    @abstractmethod
    def read_round(self, values: Values) -> list[Values]:
        """A round's remaining keys, as answers that must be asked for."""

    @abstractmethod
    def prepare(self, fight: Any, order_given: bool) -> None:
        """Check the fight as the file sets it up, before its first step."""

    @abstractmethod
    def result(self, fight: Any, combatant: Any) -> Values:
        """How a combatant ends, for `play --json`."""
