"""The GM's edits that only Aquila has."""

from dataclasses import dataclass

from tiltyard.rules.aquila.catalog.results import Check, Result, Zone
from tiltyard.rules.aquila.play import nerve
from tiltyard.rules.aquila.play.state import Battle
from tiltyard.rules.core.edits.combatant_edits import COMBATANT_EDITS, Engage
from tiltyard.rules.core.edits.edit import ON_GROUP, CombatantEdit
from tiltyard.rules.core.edits.fates import Capture, Yield
from tiltyard.rules.core.edits.fight_edits import FIGHT_EDITS
from tiltyard.rules.core.edits.guard_edits import Alert, Duty, WalkTo
from tiltyard.rules.core.edits.improvising import improvising_edits
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.game import AnyCombat
from tiltyard.rules.core.schema.fields import Flag, declare


@dataclass(frozen=True, kw_only=True)
class Bind(CombatantEdit):
    key, label, offered = "bind", "Stop the bleeding", ON_GROUP

    def is_offered(self, fight: Battle) -> bool:
        return bool(fight.find(self.who).bleeding)

    def apply(self, combat: AnyCombat, fight: Battle, table: Table) -> None:
        fight.find(self.who).bleeding = {}
        table.tell("gm-bind", fight.find(self.who))


@dataclass(frozen=True, kw_only=True)
class Mend(CombatantEdit):
    key, label, offered = "mend", "Heal all wounds", ON_GROUP
    help = "Wounds, bleeding, lost blood, blindness and tiring. It does not raise the dead."
    dents: bool = declare(Flag("Beat out the dents too"))

    def apply(self, combat: AnyCombat, fight: Battle, table: Table) -> None:
        fighter = fight.find(self.who)
        fighter.wounds, fighter.bleeding, fighter.blood_lost, fighter.tiring = (), {}, 0, 0
        fighter.stunned = fighter.blind = False
        if self.dents:
            fighter.dents = {}
        table.tell("gm-mend", fighter)


@dataclass(frozen=True, kw_only=True)
class Frighten(CombatantEdit):
    key, label, offered = "frighten", "Test their nerve", ON_GROUP
    help = "For a shock that the rules do not list."

    def apply(self, combat: AnyCombat, fight: Battle, table: Table) -> None:
        nerve.queue_tests(fight, [fight.find(self.who)], "a shock")
        table.tell("gm-nerve", fight.find(self.who))


EDITS = (
    *(edit for edit in COMBATANT_EDITS if edit is not Engage), *FIGHT_EDITS, *improvising_edits(Result, Check, Zone),
    Bind, Mend, Frighten, Capture, Yield, Alert, Duty, WalkTo,
)  # fmt: skip
