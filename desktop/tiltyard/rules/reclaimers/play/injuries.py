"""Taking damage, and what Injury buys."""

from typing import NamedTuple

from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.reclaimers.catalog.stats import BOSS, FODDER
from tiltyard.rules.reclaimers.play.state import Battle, Fighter
from tiltyard.rules.reclaimers.play.totals import HitResult

WOUND_COST, MAIM_COST, KILL_COST = 4, 6, 8


class InjuryEffect(NamedTuple):
    cost: int
    label: str
    key: str
    condition: str  # that it sets
    narration: str


EFFECTS = {
    "hindered": InjuryEffect(1, "−1 to attacks", "A", "", "is hindered"),
    "drop": InjuryEffect(1, "Drop items", "I", "disarmed", "drops what they hold"),
    "prone": InjuryEffect(1, "Prone", "P", "prone", "is knocked prone"),
    "fire": InjuryEffect(1, "On fire", "F", "burning", "is set on fire"),
    "stunned": InjuryEffect(WOUND_COST, "Wounded, stunned", "S", "stunned", "is Wounded and stunned"),
    "slowed": InjuryEffect(WOUND_COST, "Wounded, slowed", "L", "slowed", "is Wounded and slowed"),
    "arm": InjuryEffect(WOUND_COST, "Wounded, one arm", "U", "one_armed", "is Wounded, and loses the use of an arm"),
    "destroyed": InjuryEffect(MAIM_COST, "Wounded, maimed", "B", "maimed", "is Wounded, and a body part is destroyed"),
    "dead": InjuryEffect(KILL_COST, "Dead", "D", "dead", "is dead"),
    "no-remains": InjuryEffect(10, "No remains", "N", "obliterated", "is dead, and nothing is left of them"),
}


def problem_inflicting(target: Fighter, name: str) -> str:
    """Return why an effect cannot be bought, or "". Immunity to a Wound's side effect does not stop the Wound."""
    effect = EFFECTS[name]
    return f"{target.name} is immune to that" if effect.cost < WOUND_COST and target.immune(effect.condition) else ""


def costliest_effect(injury: int) -> str:
    """Return the first listed of the costliest effects that this much Injury pays for."""
    return max((name for name in EFFECTS if EFFECTS[name].cost <= injury), key=lambda name: EFFECTS[name].cost)


def take_hit(
    battle: Battle, table: Table, event: str, source: Fighter | None, target: Fighter, hit: HitResult, cause: str = ""
) -> None:
    """Tell of a hit as this kind of event, and apply its damage. Its Injury has still to be spent."""
    actors, injury = (source, target) if source else (target, None), f"{hit.inflicted or 'no'} Injury"
    table.tell(event, *actors, hit.damage, hit.injury, damage=hit.dealt, type=hit.type, injury=injury, cause=cause)
    target.integrity -= hit.absorbed
    target.injury = min(target.injury + hit.inflicted, 9999)
    if not hit.dealt:
        return
    battle.last_blood = battle.round
    if hit.absorbed:
        table.tell("absorbs" if target.integrity else "breached", target, amount=hit.absorbed, left=target.integrity)
    if target.rank == FODDER:
        defeat(table, target, "Fodder fall to any damage")


def inflict(battle: Battle, table: Table, target: Fighter, name: str) -> None:
    effect = EFFECTS[name]
    if not effect.condition:
        if target.hindered >= battle.rules.most_hindered:
            table.tell("no-worse", target)
            return
        target.hindered += 1
    elif not target.immune(effect.condition):
        setattr(target, effect.condition, True)
    kind = "wounded" if effect.cost >= WOUND_COST else "hurt" if effect.condition else "hindered"
    table.tell(kind, target, what=effect.narration)
    if effect.cost >= KILL_COST:
        target.dead = True
    elif effect.cost >= WOUND_COST:
        target.wounded, target.endured = True, False
        if target.rank != BOSS:
            defeat(table, target, "only a Boss or a player fights on when Wounded")


def undo(target: Fighter, healing: int) -> list[str]:
    """Spend healing on what Injury has bought, at the same prices and the worst first. Return what it has undone."""
    undone, left = [], healing
    if (target.wounded or target.defeated) and left >= WOUND_COST:
        undone.append("Defeat" if target.defeated else "the Wound")
        target.wounded = target.defeated = target.stunned = target.slowed = target.one_armed = False
        left -= WOUND_COST
    if target.maimed and not target.wounded and left >= MAIM_COST - WOUND_COST:
        undone.append("the maiming")
        target.maimed, left = False, left - (MAIM_COST - WOUND_COST)
    if eased := min(left, target.hindered):
        undone.append(f"−{eased} to attacks")
        target.hindered -= eased
    target.injury = max(0, target.injury - healing)
    return undone


def defeat(table: Table, fighter: Fighter, why: str) -> None:
    if not (fighter.defeated or fighter.dead):
        fighter.defeated = True
        table.tell("defeated", fighter, why=why)
