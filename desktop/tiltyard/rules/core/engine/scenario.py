"""A scenario is a fight written down with its dice. This is the part of its format that each game supplies."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from tiltyard.rules.core.engine.lineup import Entrant, Lineup
from tiltyard.rules.core.errors import FieldError, unknown
from tiltyard.rules.core.schema.fields import Field, Many, Text, Values, clean

SHARED_KEYS = (
    "system", "about", "expect", "order", "combatants", "sides", "terrain", "map", "rounds",
    "name", "side", "at", "facing", "arrives", "reserve", "answers", "edits",
)  # fmt: skip


def table_at(values: Values, key: str, record: type[Any]) -> Values:
    """The table under `key`, once it has been checked against a record."""
    try:
        clean(record, values.get(key, {}))
    except FieldError as error:
        raise error.within(key) from None
    return dict(values.get(key, {}))


def list_at(values: Values, key: str) -> list[Any]:
    if not isinstance(listed := values.get(key, []), list):
        raise FieldError("expected a list, in square brackets", (key,))
    return listed


def check_most(entrant: Entrant, **most: int) -> None:
    """Refuse a `now` with more of anything than they can have. In a fight it would quietly be brought down."""
    for key, limit in most.items():
        if (given := entrant.now.get(key, 0)) > limit:
            raise FieldError(f"{given} is more than the {limit} that they can have", (entrant.name, "now", key))


def check_names(lineup: Lineup, *keys: str) -> None:
    """These keys of each `now` name a combatant, if they are given."""
    names = [entrant.id for entrant in lineup.entrants]
    for entrant in lineup.entrants:
        for key in keys:
            if (name := entrant.now.get(key)) and name not in names:
                raise FieldError(unknown("combatant", name, names), (entrant.name, "now", key))


def checked(field: Field, value: object, key: str) -> Any:
    """The value under `key`, as a record would hold it."""
    try:
        return field.clean(value)
    except FieldError as error:
        raise error.within(key) from None


def read_now(given: object, combatant: type[Any]) -> tuple[Values, tuple[str, ...]]:
    """A combatant's `now` table: its status fields, checked, and apart from them the conditions that it names."""
    if not isinstance(given, dict):
        raise FieldError("expected a table such as { health = 6 }")
    now = dict(given)
    conditions = checked(Many("conditions", Text("A condition")), now.pop("conditions", []), "conditions")
    clean(combatant, now)
    return now, conditions


def read_status(values: Values, combatant: type[Any], conditions: Mapping[str, Values]) -> Values:
    """A combatant's `now`, for a game in which each named condition stands for some status fields."""
    try:
        now, named = read_now(values.get("now", {}), combatant)
        for name in named:
            if name not in conditions:
                raise FieldError(unknown("condition", name, conditions), ("conditions",))
            now = conditions[name] | now
    except FieldError as error:
        raise error.within("now") from None
    return now


class ScenarioReader(ABC):
    """Each method is given the keys that are not shared by all games, and raises FieldError for any it refuses."""

    @staticmethod
    def refuse_others(values: Values, known: Sequence[str]) -> None:
        for key in values:
            if key not in known:
                raise FieldError(unknown("key", key, [*known, *(each for each in SHARED_KEYS if each != key)]))

    def check_roll(self, values: Values) -> None:
        """The keys of a roll's answer, whether or not it is ever asked for. `Dice.written` reads them."""
        if others := values.keys() - {"dice"}:
            raise FieldError(unknown("key", min(others), ("dice", "vs")))
        if type(values.get("dice", 0)) is not int:
            raise FieldError(f"dice is the sum of the dice as one whole number, not {values['dice']!r}")

    @abstractmethod
    def read_setting(self, values: Values, lineup: Lineup) -> None:
        """Put the file's remaining top-level keys into the line-up."""

    @abstractmethod
    def read_combatant(self, values: Values, entrant: Entrant) -> None:
        """Put a combatant's remaining keys into the entrant."""

    def read_side(self, values: Values) -> Values:
        """A side's remaining keys, as values of the game's side record."""
        self.refuse_others(values, ())
        return {}

    def read_round(self, values: Values) -> list[Values]:
        """A round's remaining keys, as answers that must be asked for."""
        self.refuse_others(values, ())
        return []

    @abstractmethod
    def prepare(self, fight: Any, lineup: Lineup, order_given: bool, answers: Sequence[Values]) -> None:
        """Check the fight as the file sets it up, before its first step. `answers` are those of every round."""

    @abstractmethod
    def result(self, fight: Any, combatant: Any) -> Values:
        """How a combatant ends, for `play --json`."""
