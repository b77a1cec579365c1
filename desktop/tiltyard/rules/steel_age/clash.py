"""The Engagement Clash, and who is Swarmed by it."""

from collections.abc import Iterable

from tiltyard.rules.core.questions import Roll
from tiltyard.rules.core.table import Table
from tiltyard.rules.steel_age import totals
from tiltyard.rules.steel_age.momentum import can_press, pressable
from tiltyard.rules.steel_age.state import Battle, Fighter

Pair = tuple[Fighter, Fighter]
Targets = dict[Fighter, Fighter]


def clash(battle: Battle, table: Table) -> None:
    targets = _declared_targets(battle)
    overborne: list[Fighter] = []  # by Momentum carried over from the last round
    walkovers: list[tuple[Fighter, Fighter, str]] = []
    contested: list[Pair] = []
    for one, other in _pairs(targets):
        mutual = targets.get(other) is one
        if one.momentum == other.id:
            overborne.append(other)
        elif other.momentum == one.id:
            overborne.append(one)
        elif walkover := _walkover(battle, one, other, mutual):
            walkovers.append(walkover)
        else:
            contested.append((one, other))

    if contested:
        rolls = _clash_rolls(battle, targets, contested)
        table.roll("Clashes", list(dict.fromkeys(rolls.values())))
        for (fighter, foe), roll in rolls.items():
            totals.spend(fighter, roll, foe.id)
    for fighter in overborne:
        fighter.this_round.held_fast = True
    for winner, loser, how in walkovers:
        table.tell(how, winner, loser)
        _win(targets, winner, loser)
    for one, other in contested:
        _compare(table, targets, one, other, rolls[one, other], rolls[other, one])


def _declared_targets(battle: Battle) -> Targets:
    targets = {}
    for fighter in battle.roster:
        if fighter.this_round.intent and (foe := battle.combatants.get(fighter.target)) in pressable(battle, fighter):
            targets[fighter] = foe
    return targets


def _pairs(targets: Targets) -> Iterable[Pair]:
    """Each pair in which the first targets the second. Two who target each other are one pair."""
    pairs: Targets = {}
    for one, other in targets.items():
        if pairs.get(other) is not one:
            pairs[one] = other
    return pairs.items()


def _walkover(battle: Battle, one: Fighter, other: Fighter, mutual: bool) -> tuple[Fighter, Fighter, str] | None:
    """The winner, the loser and how, if there is no roll. `one` targets `other`. Back to back, neither has a rear."""
    if not (mutual or can_press(battle, other, one)):
        return one, other, "clash-unopposed"
    field = battle.field
    behind, turned_on = field.at_rear(one, other), mutual and field.at_rear(other, one)
    if behind == turned_on:
        return None
    return (one, other, "clash-rear") if behind else (other, one, "clash-rear")


def _clash_rolls(battle: Battle, targets: Targets, contested: list[Pair]) -> dict[Pair, Roll]:
    """Each fighter's roll against each opponent. Brace goes on the one against their target, else the first."""
    first: Targets = {}
    for one, other in contested:
        first[one] = other
        if other not in first or targets.get(other) is one:
            first[other] = one
    rolls: dict[Pair, Roll] = {}
    for one, other in contested:
        rolls[one, other] = totals.clash_roll(battle, one, other)
        rolls[other, one] = totals.clash_roll(battle, other, one, first[other] is one)
    if battle.rules.one_clash_roll:
        for fighter, foe in rolls:
            rolls[fighter, foe] = rolls[fighter, first[fighter]]
            rolls[fighter, foe].vs = ""
    return rolls


def _compare(table: Table, targets: Targets, one: Fighter, other: Fighter, ones: Roll, others: Roll) -> None:
    lead = ones.total - others.total
    if lead == 0:
        one.this_round.held_fast = other.this_round.held_fast = True
        table.tell("clash-tied", one, other, ones, others)
        return
    if lead < 0:
        one, other, ones, others = other, one, others, ones
    table.tell("clash-won" if targets.get(one) is other else "clash-fended", one, other, ones, others)
    _win(targets, one, other)


def _win(targets: Targets, winner: Fighter, loser: Fighter) -> None:
    """Beating someone who is not your target gains nothing, and does not make them Swarmed."""
    loser.this_round.held_fast = True
    if targets.get(winner) is loser:
        winner.momentum = loser.id
        if list(targets.values()).count(loser) > 1:
            loser.this_round.swarmed = True
