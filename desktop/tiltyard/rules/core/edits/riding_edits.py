"""The GM's edits to who rides or carries whom. They cost nobody an action."""

from dataclasses import dataclass

from tiltyard.rules.core.edits.edit import CombatantEdit
from tiltyard.rules.core.engine.fight import AnyFight
from tiltyard.rules.core.engine.joining import get_down
from tiltyard.rules.core.engine.riding import load_of, problem_carrying, problem_riding
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.game import AnyCombat
from tiltyard.rules.core.schema.fields import Among, declare


@dataclass(frozen=True, kw_only=True)
class Ride(CombatantEdit):
    key, label = "ride", "Mount or dismount"
    help = "The rider goes to the mount's squares, at no cost."
    mount: str = declare(Among("Mount", "combatants", blank="None: they dismount", help="Whom they ride from now on."))

    def is_offered(self, fight: AnyFight) -> bool:
        rider = fight.find(self.who)
        return bool(rider.rides) or any(not problem_riding(fight, rider, each) for each in fight.in_order())

    def apply(self, combat: AnyCombat, fight: AnyFight, table: Table) -> None:
        rider = fight.find(self.who)
        if self.mount:
            if problem := problem_riding(fight, rider, mount := fight.find(self.mount)):
                raise IllegalError(problem)
            rider.rides = mount.id
            table.tell("mounts", rider, mount)
        elif rider.rides:
            table.tell("dismounts", rider, get_down(fight, rider))
        else:
            raise IllegalError(f"{rider.name} is not riding")


@dataclass(frozen=True, kw_only=True)
class Carry(CombatantEdit):
    key, label = "carry", "Lift or set down"
    help = "The fallen goes to the bearer's square, at no cost."
    target: str = declare(Among("Whom", "combatants", blank="Nobody", help="With nobody, they set their load down."))

    def is_offered(self, fight: AnyFight) -> bool:
        return fight.find(self.who).standing and not all(each.standing for each in fight.in_order())

    def apply(self, combat: AnyCombat, fight: AnyFight, table: Table) -> None:
        bearer = fight.find(self.who)
        if self.target:
            if problem := problem_carrying(fight, bearer, fallen := fight.find(self.target)):
                raise IllegalError(problem)
            fallen.carried_by = bearer.id
            table.tell("lifts", bearer, fallen)
        elif load := load_of(fight, bearer):
            load.carried_by = ""
            table.tell("sets-down", bearer, load)
        else:
            raise IllegalError(f"{bearer.name} carries nobody")


RIDING_EDITS = (Ride, Carry)
