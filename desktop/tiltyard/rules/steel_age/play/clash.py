"""The Engagement Clash, and who is Swarmed by it."""

from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.play import totals
from tiltyard.rules.steel_age.play.momentum import pressable
from tiltyard.rules.steel_age.play.state import Battle, Fighter

Targets = dict[Fighter, Fighter]
Contest = tuple[Fighter, Fighter, Roll, Roll]


def clash(battle: Battle, table: Table) -> None:
    targets = battle.targets or _declared_targets(battle)
    overborne: list[Fighter] = []  # by Momentum carried over from the last round
    walkovers: list[tuple[Fighter, Fighter, str]] = []
    contested: Targets = {}
    paired = set()  # two who target each other are one pair
    for one, other in targets.items():
        if one in paired:
            continue
        if mutual := other in targets and targets[other] is one:
            paired.add(other)
        if one.momentum == other.id:
            overborne.append(other)
        elif other.momentum == one.id:
            overborne.append(one)
        elif walkover := _walkover(battle, one, other, mutual):
            walkovers.append(walkover)
        else:
            contested[one] = other

    contests = _roll(battle, table, targets, contested) if contested else ()
    for fighter in overborne:
        fighter.this_round.held_fast = True
    for winner, loser, how in walkovers:
        if table.listens:
            table.tell(how, winner, loser)
        _win(targets, winner, loser)
    for one, other, ones, others in contests:
        _compare(table, targets, one, other, ones, others)


def _declared_targets(battle: Battle) -> Targets:
    targets = {}
    for fighter in battle.roster:
        if fighter.this_round.intent and (foe := battle.combatants.get(fighter.target)) in pressable(battle, fighter):
            targets[fighter] = foe
    return targets


def _walkover(battle: Battle, one: Fighter, other: Fighter, mutual: bool) -> tuple[Fighter, Fighter, str] | None:
    """The winner, the loser and how, if there is no roll. `one` targets `other`. Back to back, neither has a rear."""
    if not mutual and one not in pressable(battle, other):
        return one, other, "clash-unopposed"
    field = battle.field
    behind, turned_on = field.at_rear(one, other), mutual and field.at_rear(other, one)
    if behind == turned_on:
        return None
    return (one, other, "clash-rear") if behind else (other, one, "clash-rear")


def _roll(battle: Battle, table: Table, targets: Targets, contested: Targets) -> list[Contest]:
    """Each rolls against each opponent. Brace goes on the roll against their target, else the first."""
    first: dict[Fighter, Roll] = {}
    contests: list[Contest] = []
    rolls: list[Roll] = []
    for one, other in contested.items():
        ones = first[one] = totals.clash_roll(battle, one, other, True, table.listens)
        is_first = targets.get(other) is one or not (other in first or _contests_target(other, targets, contested))
        others = totals.clash_roll(battle, other, one, is_first, table.listens)
        if is_first:
            first[other] = others
        contests.append((one, other, ones, others))
        rolls += ones, others
    if battle.rules.one_clash_roll:
        contests, rolls = _one_roll_each(contested, first)
    table.roll("Clashes", rolls)
    for one, other, ones, others in contests:
        if ones.terms or others.terms:
            totals.spend(one, ones, other.id)
            totals.spend(other, others, one.id)
    return contests


def _one_roll_each(contested: Targets, first: dict[Fighter, Roll]) -> tuple[list[Contest], list[Roll]]:
    rolls = [first[fighter] for fighter in dict.fromkeys(each for pair in contested.items() for each in pair)]
    for roll in rolls:
        roll.vs = ""
    return [(one, other, first[one], first[other]) for one, other in contested.items()], rolls


def _contests_target(fighter: Fighter, targets: Targets, contested: Targets) -> bool:
    return fighter in contested or (fighter in targets and contested.get(targets[fighter]) is fighter)


def _compare(table: Table, targets: Targets, one: Fighter, other: Fighter, ones: Roll, others: Roll) -> None:
    lead = ones.total - others.total
    if lead == 0:
        one.this_round.held_fast = other.this_round.held_fast = True
        table.tell("clash-tied", one, other, ones, others)
        return
    if lead < 0:
        one, other, ones, others = other, one, others, ones
    if table.listens:
        table.tell("clash-won" if targets.get(one) is other else "clash-fended", one, other, ones, others)
    _win(targets, one, other)


def _win(targets: Targets, winner: Fighter, loser: Fighter) -> None:
    """Beating someone who is not your target gains nothing, and does not make them Swarmed."""
    loser.this_round.held_fast = True
    if targets.get(winner) is loser:
        winner.momentum = loser.id
        for other in targets:
            if targets[other] is loser and other is not winner:
                loser.this_round.swarmed = True
