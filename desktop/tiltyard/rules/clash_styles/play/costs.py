"""What a fighter can lose: a step of armor, room for Fatigue, and Health."""

from tiltyard.rules.clash_styles.catalog.gear import BROKEN, DAMAGED, INTACT, WEAR
from tiltyard.rules.clash_styles.play.state import Battle, Fighter
from tiltyard.rules.core.engine.questions import Sum
from tiltyard.rules.core.engine.table import Table


def wear_down(fighter: Fighter) -> str:
    fighter.armor = DAMAGED if fighter.armor == INTACT else BROKEN
    return WEAR[fighter.armor]


def block(battle: Battle, table: Table, fighter: Fighter, wounds: int) -> int:
    """Have armor block what Wounds it can, a step for each, and return how many are left."""
    while wounds and fighter.protected:
        battle.last_blood, wounds = battle.round, wounds - 1
        table.tell("blocked", fighter, state=wear_down(fighter))
    return wounds


def tire(battle: Battle, fighter: Fighter, points: int) -> int:
    """Add Fatigue, and return the points for which there is no room."""
    held = min(points, max(0, battle.rules.fatigue_held - fighter.fatigue))
    fighter.fatigue += held
    if held:
        battle.last_blood = battle.round
    return points - held


def spill(battle: Battle, table: Table, fighter: Fighter, points: int) -> None:
    if fighter.health and (loss := points * battle.rules.spill_cost):
        hurt(battle, fighter, loss)
        total = Sum("Health lost", {f"for {points} Fatigue past {battle.rules.fatigue_held}": loss})
        table.tell("spillover", fighter, None, total, left=fighter.health, cause="Fatigue")


def hurt(battle: Battle, fighter: Fighter, loss: int) -> None:
    fighter.health = max(0, fighter.health - loss)
    battle.last_blood = battle.round
