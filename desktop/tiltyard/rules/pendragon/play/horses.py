"""A blow at a horse. The figures for when one falls are those of its rider, by Tiltyard's own ruling."""

from collections.abc import Sequence

from tiltyard.rules.core.engine.harm import FULL
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.engine.terms import nonzero
from tiltyard.rules.pendragon.catalog.stats import divide_rounded
from tiltyard.rules.pendragon.play.falls import fall
from tiltyard.rules.pendragon.play.state import Battle, Knight
from tiltyard.rules.pendragon.play.wounds import net_damage


def wound_horse(
    battle: Battle, table: Table, striker: Knight, rider: Knight, damage: int, sums: Sequence[Roll | Sum]
) -> None:
    """Land a blow on a rider's horse. It throws them at a wound of its CON, or under a quarter of its life."""
    if (horse := rider.loadout.horse) is None or rider.horse_down:
        return
    net = net_damage(damage, nonzero({"Armor": horse.hide}))
    if net.total <= 0:
        table.tell("horse-unhurt", striker, rider, net, *sums)
        return
    rider.horse_harm, battle.last_blood = min(FULL, rider.horse_harm + net.total), battle.round
    left = max(0, horse.hit_points - rider.horse_harm)
    table.tell("horse-wounded", striker, rider, net, *sums, left=left)
    if net.total >= horse.con or left < max(1, divide_rounded(horse.hit_points, 4)):
        table.tell("horse-falls", rider)
        if rider.mount:
            fall(table, rider)
        rider.horse_down = True
