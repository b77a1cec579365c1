"""Typing a roll, a key at a time."""

from tiltyard.rules.core.engine.questions import WAIVED, Roll
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.schema.fields import plain


def takes_total(roll: Roll) -> bool:
    """Return whether a typed total can stand for the dice, which needs each result to have its own worth."""
    return bool(roll.terms) and len(set(map(roll.die.worth, roll.die.sums))) == len(roll.die.sums)


class DiceEntry:
    """A roll being typed. It ends once no further key could belong to it, so a 7 needs no Enter and a 1 waits."""

    def __init__(self, roll: Roll, as_total: bool) -> None:
        self.typed = ""
        # A mark is put on a roll that has been given, so no roll waits for one.
        self._dice = {text: dice for text, dice in roll.die.typed().items() if not roll.die.marked(dice, text[-1])}
        self._range = roll.die.how_to_type
        if as_total and takes_total(roll):
            totals = {roll.die.worth(dice) + sum(roll.terms.values()): dice for dice in roll.die.sums}
            self._dice = {str(total): dice for total, dice in totals.items()}
            self._range = f"this total runs from {plain(min(totals))} to {plain(max(totals))}"
        if roll.waiver:
            self._dice.setdefault("0", WAIVED)

    def takes(self, character: str) -> bool:
        begins_one = bool(character) and any(text.startswith(self.typed + character) for text in self._dice)
        return begins_one or (character.isascii() and character.isdigit())

    def press(self, character: str) -> int | None:
        """Take a key, and return the dice once they are certain. Raise IllegalError for what cannot be rolled."""
        self.typed += character
        if any(text != self.typed and text.startswith(self.typed) for text in self._dice):
            return None
        return self.finish()

    def finish(self) -> int:
        typed, self.typed = self.typed, ""
        if typed not in self._dice:
            raise IllegalError(f"{typed} is impossible: {self._range}.")
        return self._dice[typed]
