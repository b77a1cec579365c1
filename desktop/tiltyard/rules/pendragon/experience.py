"""Experience checks, and the other notes that a fight leaves for afterwards."""

from tiltyard.rules.core.log import listed
from tiltyard.rules.core.table import Table
from tiltyard.rules.pendragon.blows import Contender
from tiltyard.rules.pendragon.d20 import CRITICAL
from tiltyard.rules.pendragon.pairing import skill_name
from tiltyard.rules.pendragon.state import Knight, Melee
from tiltyard.rules.pendragon.stats import FEARSOME, ORDINARY


def for_critical(melee: Melee, table: Table, winner: Contender, foe: Knight) -> None:
    if winner.result.grade == CRITICAL and foe.stats.renown != ORDINARY and winner.do not in ("dodge", "evade"):
        _check(melee, table, winner.knight, skill_name(winner.weapon))


def for_style(melee: Melee, table: Table, contender: Contender, foe: Knight) -> None:
    knight, renown = contender.knight, foe.stats.renown
    if contender.do == "reckless" and renown == FEARSOME:
        _check(melee, table, knight, "Reckless")
    elif contender.do == "prudent" and (renown == ORDINARY or foe.stats.skill < knight.stats.skill):
        _check(melee, table, knight, "Prudent")


def _check(melee: Melee, table: Table, knight: Knight, name: str) -> None:
    if name not in knight.checks:
        knight.checks = (*knight.checks, name)
        if knight in _heroes(melee):
            table.tell("check", knight, name=name)


def _heroes(melee: Melee) -> list[Knight]:
    """Those whose sheets are kept: the players', or everyone's in a fight that has none."""
    everyone = melee.in_order()
    return [each for each in everyone if each.player] or everyone


def takeaways(melee: Melee) -> dict[str, list[str]]:
    living = [each for each in _heroes(melee) if not each.dead]
    return {
        "Experience checks": [f"{each.name}: {listed(list(each.checks))}" for each in living if each.checks],
        "Wounds to treat": [f"{each.name}: {wounds_in_words(each)}" for each in living if each.wounds],
    }


def wounds_in_words(knight: Knight) -> str:
    is_major = (knight.major_wound and loss >= knight.stats.con for loss in knight.wounds)
    return ", ".join(f"{loss}{' (Major)' * major}" for loss, major in zip(knight.wounds, is_major, strict=True))
