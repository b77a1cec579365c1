"""The GM's edits. Each is a declared record, so it has a form, is stored as a command, and can stand in a scenario."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.fields import Among, Field, Values, declare

if TYPE_CHECKING:
    from tiltyard.rules.core.game import AnyCombat


# Where the window offers an edit. Those that need a gesture or a screen of their own are offered nowhere.
ON_COMBATANT, ON_GROUP, ON_SIDE, ON_FIGHT = "combatant", "group", "side", "fight"


@dataclass(frozen=True)
class ValuesField(Field):
    """Values that the edit checks for itself, because their record depends on the game."""

    def clean(self, value: object) -> Values:
        if not isinstance(value, dict):
            raise FieldError(f"expected a table of values, not “{value}”")
        return value

    def fresh(self) -> Values:
        return {}


@dataclass(frozen=True, kw_only=True)
class Edit:
    key: ClassVar[str]
    label: ClassVar[str]
    help: ClassVar[str] = ""
    offered: ClassVar[str] = ""
    queues_steps: ClassVar[bool] = False  # it only begins something, which a scenario plays out before its next edit

    def is_offered(self, fight: Any) -> bool:
        """Return whether it makes sense in this fight, for the subject that it has been given so far."""
        return True

    def apply(self, combat: "AnyCombat", fight: Any, table: Table) -> None:
        """Change the fight and tell the table, or raise a TiltyardError. It asks the table nothing."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class CombatantEdit(Edit):
    """An edit to one combatant. If it is offered ON_GROUP, the window repeats it for each who is selected."""

    offered = ON_COMBATANT
    who: str = declare(Among("Who", "combatants"))


@dataclass(frozen=True, kw_only=True)
class SideEdit(Edit):
    offered = ON_SIDE
    side: str = declare(Among("Side", "sides"))
