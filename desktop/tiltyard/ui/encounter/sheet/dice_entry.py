"""Typing a roll, a digit at a time."""

from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.fields import plain
from tiltyard.rules.core.questions import WAIVED, Roll


class DiceEntry:
    """A number is taken as soon as no further digit could belong to it, so a 7 needs no Enter and a 1 waits."""

    def __init__(self, roll: Roll, as_total: bool) -> None:
        self.typed = ""
        self._die = roll.die
        self._added = sum(roll.terms.values()) if as_total else 0
        self._dice = {str(dice + self._added): dice for dice in roll.die.sums}
        if roll.waiver:
            self._dice.setdefault("0", WAIVED)

    def takes(self, character: str) -> bool:
        starts_negative = character == "-" and not self.typed and any(text[0] == "-" for text in self._dice)
        return starts_negative or (character.isascii() and character.isdigit())

    def press(self, character: str) -> int | None:
        """The dice once they are certain. IllegalError for what cannot be rolled."""
        self.typed += character
        if any(text != self.typed and text.startswith(self.typed) for text in self._dice):
            return None
        return self.finish()

    def finish(self) -> int:
        typed, self.typed = self.typed, ""
        if typed not in self._dice:
            low, high = (plain(self._die.sums[end] + self._added) for end in (0, -1))
            what = "this total runs" if self._added else f"{self._die} runs"
            raise IllegalError(f"{typed} is impossible: {what} from {low} to {high}.")
        return self._dice[typed]
