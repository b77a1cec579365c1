"""Taking damage, and what Injury buys."""

from typing import NamedTuple

from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.reclaimers.catalog.stats import BOSS, FODDER
from tiltyard.rules.reclaimers.play.state import Battle, Fighter
from tiltyard.rules.reclaimers.play.totals import Toll

WOUNDS, KILLS = 4, 8


class Outcome(NamedTuple):
    cost: int
    label: str
    key: str
    condition: str  # that it sets
    told: str


OUTCOMES = {
    "hindered": Outcome(1, "−1 to attacks", "A", "", "is hindered"),
    "drop": Outcome(1, "Drop items", "I", "disarmed", "drops what they hold"),
    "prone": Outcome(1, "Prone", "P", "prone", "is knocked prone"),
    "fire": Outcome(1, "On fire", "F", "burning", "is set on fire"),
    "stunned": Outcome(WOUNDS, "Wounded, stunned", "S", "stunned", "is Wounded and stunned"),
    "slowed": Outcome(WOUNDS, "Wounded, slowed", "L", "slowed", "is Wounded and slowed"),
    "arm": Outcome(WOUNDS, "Wounded, one arm", "U", "one_armed", "is Wounded, and loses the use of an arm"),
    "destroyed": Outcome(6, "Wounded, maimed", "B", "maimed", "is Wounded, and a body part is destroyed"),
    "dead": Outcome(KILLS, "Dead", "D", "dead", "is dead"),
    "no-remains": Outcome(10, "No remains", "N", "obliterated", "is dead, and nothing is left of them"),
}


def problem_inflicting(target: Fighter, name: str) -> str:
    """A Wound is still worth buying when its side effect would not take."""
    outcome = OUTCOMES[name]
    return f"{target.name} is immune to that" if outcome.cost < WOUNDS and target.immune(outcome.condition) else ""


def dearest(injury: int) -> str:
    """The first listed at the highest cost that this much Injury pays."""
    return max((name for name in OUTCOMES if OUTCOMES[name].cost <= injury), key=lambda name: OUTCOMES[name].cost)


def take(battle: Battle, table: Table, target: Fighter, toll: Toll) -> None:
    """The damage has been announced."""
    target.integrity -= toll.absorbed
    target.injury = min(target.injury + toll.inflicted, 9999)
    if not toll.dealt:
        return
    battle.last_blood = battle.round
    if toll.absorbed:
        table.tell("absorbs" if target.integrity else "breached", target, amount=toll.absorbed, left=target.integrity)
    if target.rank == FODDER:
        defeat(table, target, "Fodder fall to any damage")


def inflict(battle: Battle, table: Table, target: Fighter, name: str) -> None:
    outcome = OUTCOMES[name]
    if not outcome.condition:
        if target.hindered >= battle.rules.most_hindered:
            table.tell("no-worse", target)
            return
        target.hindered += 1
    elif not target.immune(outcome.condition):
        setattr(target, outcome.condition, True)
    kind = "wounded" if outcome.cost >= WOUNDS else "hurt" if outcome.condition else "hindered"
    table.tell(kind, target, what=outcome.told)
    if outcome.cost >= KILLS:
        target.dead = True
    elif outcome.cost >= WOUNDS:
        target.wounded, target.endured = True, False
        if target.rank != BOSS:
            defeat(table, target, "only a Boss or a player fights on when Wounded")


def defeat(table: Table, fighter: Fighter, why: str) -> None:
    if not (fighter.defeated or fighter.dead):
        fighter.defeated = True
        table.tell("defeated", fighter, why=why)
