"""Every way in which one Clash, one Press or one shot can go."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tiltyard.rules.core.engine.odds import margins, ways
from tiltyard.rules.core.engine.questions import TWO_D6, Sum
from tiltyard.rules.steel_age.catalog.gear import Spell, Weapon
from tiltyard.rules.steel_age.play import totals
from tiltyard.rules.steel_age.play.damage import melee_damage
from tiltyard.rules.steel_age.play.momentum import can_press
from tiltyard.rules.steel_age.play.ranged import shot_defense, stray_margin
from tiltyard.rules.steel_age.play.sight import blind_to
from tiltyard.rules.steel_age.play.state import Battle, Fighter

ALL_WAYS = 36 * 36  # whole numbers of ways keep what is certain exactly certain
HIT, TIED, MISSED, STRAY = "hit", "tied", "missed", "stray"


class Blow(NamedTuple):
    ways: int  # out of ALL_WAYS
    result: str
    margin: int  # between the raw dice
    lead: int  # between the totals
    loss: int = 0  # of the target's Health, however much they have left


@contextmanager
def supposing(thing: object, **values: object) -> Iterator[None]:
    """The totals read the fight itself, so it is changed for a moment and then put back."""
    before = {name: getattr(thing, name) for name in values}
    try:
        for name, value in values.items():
            setattr(thing, name, value)
        yield
    finally:
        for name, value in before.items():
            setattr(thing, name, value)


def walks_over(battle: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """Whether they win the Clash with no roll, when each targets the other if able."""
    if not can_press(battle, fighter, foe):
        return False
    at_rear = battle.field.at_rear
    return not can_press(battle, foe, fighter) or (at_rear(fighter, foe) and not at_rear(foe, fighter))


def ways_to_win(edge: int) -> int:
    """Of an opposed roll, for the one whose modifiers are better by `edge`."""
    return sum(count for margin, count in margins(TWO_D6).items() if margin + edge > 0)


def loss_from(battle: Battle, attacker: Fighter, target: Fighter, damage: Sum) -> int:
    return max(0, damage.total - totals.resilience(battle, target, attacker).total)


def presses(battle: Battle, attacker: Fighter, defender: Fighter) -> list[Blow]:
    edge = totals.attack_roll(battle, attacker, defender).total
    if not defender.unaware:
        edge -= totals.defense_roll(battle, defender, attacker).total
    blind, blows = blind_to(battle, defender, attacker), []
    for margin, count in _margins_against(defender).items():
        lead = margin + edge
        if lead > 0 or defender.unaware or (lead == 0 and blind):
            loss = loss_from(battle, attacker, defender, melee_damage(battle, attacker, defender, margin))
            blows.append(Blow(count, HIT, margin, lead, loss))
        else:
            blows.append(Blow(count, MISSED if lead else TIED, margin, lead))
    return blows


def shots(battle: Battle, shooter: Fighter, target: Fighter, missile: Weapon | Spell) -> list[Blow]:
    edge = totals.shot_roll(battle, shooter, target, missile).total
    if not target.unaware:
        edge -= shot_defense(battle, shooter, target).total
    allies, blows = len(battle.field.allies_beside(target, of=shooter)), []
    for margin, count in _margins_against(target).items():
        lead = margin + edge
        if lead > 0:
            damage = totals.damage(battle, shooter, target, margin, missile.attribute, missile.lethality)
            blows.append(Blow(count, HIT, margin, lead, loss_from(battle, shooter, target, damage)))
        else:
            blows.append(Blow(count, STRAY if allies and -lead > stray_margin(allies) else MISSED, margin, lead))
    return blows


def _margins_against(defender: Fighter) -> dict[int, int]:
    if defender.unaware:
        return {dice - totals.FLAT_DEFENSE: count * 36 for dice, count in ways(TWO_D6).items()}
    return margins(TWO_D6)
