"""The Engagement Clash, and who is Swarmed by it."""

from tiltyard.rules.core.questions import Roll
from tiltyard.rules.core.table import Table
from tiltyard.rules.steel_age import totals
from tiltyard.rules.steel_age.momentum import can_press, keeps_grip
from tiltyard.rules.steel_age.state import Battle, Fighter

Pair = tuple[Fighter, Fighter]
Targets = dict[Fighter, Fighter]


def clash(battle: Battle, table: Table) -> None:
    targets = _declared_targets(battle)
    carried: list[Pair] = []
    walkovers: list[tuple[Fighter, Fighter, str]] = []
    contested: list[Pair] = []
    for one, other in _pairs(targets):
        if one.momentum == other.id or other.momentum == one.id:
            carried.append((one, other) if one.momentum == other.id else (other, one))
        elif how := _walkover(battle, targets, one, other):
            walkovers.append((one, other, how))
        elif how := _walkover(battle, targets, other, one):
            walkovers.append((other, one, how))
        else:
            contested.append((one, other))

    rolls = _clash_rolls(battle, targets, contested) if contested else {}
    if rolls:
        table.roll("Clashes", list(dict.fromkeys(rolls.values())))

    for (fighter, foe), roll in rolls.items():
        totals.spend(fighter, roll, foe.id)
    for _, foe in carried:
        foe.this_round.held_fast = True
    for winner, loser, how in walkovers:
        table.tell(how, winner, loser)
        _win(targets, winner, loser)
    for one, other in contested:
        _compare(table, targets, one, other, rolls[one, other], rolls[other, one])


def _declared_targets(battle: Battle) -> Targets:
    return {
        fighter: battle.combatants[fighter.target]
        for fighter in battle.in_order()
        if fighter.this_round.intent and keeps_grip(battle, fighter, fighter.target)
    }


def _pairs(targets: Targets) -> list[Pair]:
    """Each pair in which at least one targets the other, once."""
    pairs: dict[Pair, None] = {}
    for one, other in targets.items():
        if (other, one) not in pairs:
            pairs[one, other] = None
    return list(pairs)


def _walkover(battle: Battle, targets: Targets, attacker: Fighter, foe: Fighter) -> str:
    """How the attacker wins with no roll, if they do."""
    if targets.get(attacker) is not foe:
        return ""
    if not can_press(battle, foe, attacker):
        return "clash-unopposed"
    if not battle.field.at_rear(attacker, foe):
        return ""
    back_to_back = targets.get(foe) is attacker and battle.field.at_rear(foe, attacker)
    return "" if back_to_back else "clash-rear"


def _clash_rolls(battle: Battle, targets: Targets, contested: list[Pair]) -> dict[Pair, Roll]:
    """Each fighter's roll against each opponent. Brace goes on the one against their target, else the first."""
    rolls: dict[Pair, Roll] = {}
    sides: list[Pair] = []
    for one, other in contested:
        sides += (one, other), (other, one)
    first: Targets = {}
    for fighter, foe in sides:
        if fighter not in first or targets.get(fighter) is foe:
            first[fighter] = foe
    for fighter, foe in sides:
        rolls[fighter, foe] = totals.clash_roll(battle, fighter, foe, first=first[fighter] is foe)
    if battle.rules.one_clash_roll:
        for fighter, foe in sides:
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
