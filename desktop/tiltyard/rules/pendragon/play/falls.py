"""Knockdown, and coming off a horse."""

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.dice import Dice
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.pendragon.play import d20, weapons, wounds
from tiltyard.rules.pendragon.play.d20 import CRITICAL, FAILURE, FUMBLE, SUCCESS, Attempt
from tiltyard.rules.pendragon.play.state import DROPPED, Battle, Blow, Knight

BASH_FUMBLE = 19
_BOTCHED_CHARGE_DICE = {CRITICAL: 0, SUCCESS: 1, FAILURE: 2, FUMBLE: 3}


def fall(table: Table, knight: Knight, kind: str = "falls") -> None:
    if knight.mount:
        knight.afoot = True
        knight.turn.fall_dice += 1
        weapons.mark_for_loss(knight, DROPPED)
        weapons.refresh_traits(knight)
        table.tell("unhorsed", knight)
    elif not knight.prone:
        table.tell(kind, knight)
    knight.prone, knight.turn.rising, knight.turn.evaded = True, False, False


def topple(battle: Battle, table: Table, knight: Knight, kind: str = "falls") -> None:
    """Have someone fall outside the order of a round. A rider loses the weapon and hits the ground at once."""
    if knight.mount:
        battle.then(hit_the_ground, knight.id)
        battle.then(weapons.lose_weapons, knight.id)
    fall(table, knight, kind)


def stagger(battle: Battle, table: Table, knight: Knight, damage: int) -> None:
    """Check knockdown for a blow from outside the round, unless they are down anyway."""
    if knight.immune("knockdown") or not (knight.mount or (knight.standing and not knight.prone)):
        return
    if _is_overwhelming(knight, damage):
        topple(battle, table, knight, "flattened")
    elif damage > knight.stats.siz:
        battle.then(roll_to_stay_up, knight.id)


def roll_to_stay_up(battle: Battle, table: Table, who: str) -> None:
    (made,) = d20.roll_attempts(table, "Knockdown", [d20.stat_attempt(battle, battle.combatants[who], "dex")])
    table.tell("keeps-footing" if made.result.succeeded else "loses-footing", made.knight, None, *made.sums)
    if not made.result.succeeded:
        topple(battle, table, made.knight)


def recover_from_charges(battle: Battle, table: Table) -> None:
    riders = [each for each in battle.in_order() if each.turn.botched_charge and each.mount]
    attempts = [d20.stat_attempt(battle, each, "horsemanship") for each in riders]
    for made in d20.roll_attempts(table, "A fumbled charge", attempts):
        rider, result = made.knight, made.result
        table.tell("charge-botched", rider, None, *made.sums, result=str(result))
        if not result.succeeded:
            fall(table, rider)
        rider.turn.fall_dice = _BOTCHED_CHARGE_DICE[result.grade]


def check_knockdowns(battle: Battle, table: Table) -> None:
    """Check one blow on each victim at a time, the hardest first, since whoever has fallen need not roll again."""
    hardest = {each.vs: each for each in sorted(battle.blows, key=lambda each: each.damage) if each.topples}
    due = {each.vs: each for each in battle.blows if each is hardest.get(each.vs)}
    attempts = {who: _footing(battle, blow) for who, blow in due.items() if _needs_a_roll(battle, table, blow)}
    d20.roll_attempts(table, "Knockdown", list(attempts.values()))
    for who, blow in due.items():
        victim, blow.topples = battle.combatants[who], False
        if who in attempts:
            _keep_footing(table, blow, attempts[who])
        elif _is_overwhelming(victim, blow.damage) and not victim.immune("knockdown"):
            fall(table, victim, "flattened")
    if any(each.topples for each in battle.blows):
        battle.then(check_knockdowns)


def _is_overwhelming(victim: Knight, damage: int) -> bool:
    return damage > 2 * victim.stats.siz


def _needs_a_roll(battle: Battle, table: Table, blow: Blow) -> bool:
    """Return whether to ask for a DEX roll: not if it can change nothing, unless a scenario lists it."""
    victim = battle.combatants[blow.vs]
    if _is_overwhelming(victim, blow.damage) or victim.immune("knockdown"):
        return False
    is_moot = (victim.prone and blow.do != "bash") or (not victim.mount and wounds.would_knock_out(battle, blow))
    return not is_moot or table.volunteers(victim.id, "dex")


def _footing(battle: Battle, blow: Blow) -> Attempt:
    victim = battle.combatants[blow.vs]
    prudence = {"Prudent": battle.rules.prudent_dex} if blow.prudent else {}
    made = d20.attempt(battle, victim, "dex", {"DEX": victim.stats.dex} | prudence, battle.combatants[blow.who])
    made.roll.vs = ""  # it is not opposed
    return made


def _keep_footing(table: Table, blow: Blow, made: Attempt) -> None:
    victim = made.knight
    fumbles = blow.do == "bash" and (made.roll.dice >= BASH_FUMBLE or made.result.grade == FUMBLE)
    if made.result.succeeded and not fumbles:
        table.tell("keeps-footing", victim, None, *made.sums)
        return
    table.tell("loses-footing", victim, None, *made.sums)
    fall(table, victim)
    if fumbles:
        weapons.mark_for_loss(victim, DROPPED)


def hit_the_ground(battle: Battle, table: Table, *only: str) -> None:
    """Roll and deal the damage of falls, which armor does not stop."""
    fallen = [each for each in battle.these_or_all(only) if each.turn.fall_dice]
    rolls = [_fall_roll(battle, each) for each in fallen]
    table.roll("Falls", rolls)
    for knight, roll in zip(fallen, rolls, strict=True):
        knight.turn.fall_dice, loss = 0, max(0, roll.total)
        modifiers.spend(knight, roll.terms)
        kind = "fall-damage" if knight.prone else "jolted"
        table.tell(kind, knight, None, roll, loss=loss, left=wounds.left_after(knight, loss))
        wounds.wound(battle, table, knight, loss)


def _fall_roll(battle: Battle, knight: Knight) -> Roll:
    die = Dice(knight.turn.fall_dice, 6)
    return Roll(knight.id, "fall", "", d20.add_modifiers(battle, knight, "fall", {}, None), die, f"{die}, past armor")
