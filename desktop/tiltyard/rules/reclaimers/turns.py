"""The round: the sides take turns, one combatant at a time, until everyone has had one."""

from collections.abc import Callable
from itertools import chain, zip_longest

from tiltyard.rules.core import modifiers
from tiltyard.rules.core.rounds import bring_on_reserves, close_round
from tiltyard.rules.core.table import Table
from tiltyard.rules.reclaimers import attack, bands, injuries, totals
from tiltyard.rules.reclaimers.actions import REMEDIES, Turn
from tiltyard.rules.reclaimers.answers import HAND_OVER, MOVE, PASS, Action
from tiltyard.rules.reclaimers.cards import gauge
from tiltyard.rules.reclaimers.gear import BAND_NAMES, Weapon
from tiltyard.rules.reclaimers.state import Blow, Fighter, Skirmish


def in_turn(fight: Skirmish, waiting: list[str]) -> list[str]:
    """These combatants in the order of their turns. A side with nobody left to act is skipped."""
    if not fight.rules.alternate:
        return waiting
    sides = sorted(fight.sides, key=lambda side: not fight.sides[side].starts)
    after = sides.index(fight.last_side) + 1 if fight.last_side else 0
    queues: dict[str, list[str]] = {side: [] for side in (*sides[after:], *sides[:after])}
    for who in waiting:
        queues[fight.combatants[who].side].append(who)
    return [who for who in chain(*zip_longest(*queues.values())) if who is not None]


def still_to_act(fight: Skirmish) -> list[str]:
    return in_turn(fight, [who for who in fight.to_act if fight.combatants[who].standing])


def begin_round(fight: Skirmish, table: Table) -> None:
    table.tell("round", number=fight.round)
    if fight.reserves and bring_on_reserves(fight, table):
        bands.line_up(fight)
    fight.to_act, fight.last_side = list(fight.order), ""
    fight.plan(remind, take_turn)


def take_turn(fight: Skirmish, table: Table) -> None:
    if not (waiting := still_to_act(fight)):
        fight.then(end_round)
        return
    fighter = fight.combatants[waiting[0]]
    turn, loses_it = Turn(fight, fighter), fighter.stunned and fight.rules.stun_skips
    action = Action(PASS) if loses_it else turn.filled_in(table.choose("Turn", turn))
    fight.then(take_turn)
    if action.do == HAND_OVER:
        fight.to_act.remove(action.target)
        fight.to_act.insert(fight.to_act.index(fighter.id), action.target)
        return
    fight.to_act.remove(fighter.id)
    fight.last_side = fighter.side
    fight.then(end_turn, fighter.id, int(loses_it or action.do != PASS))
    if action.do != PASS:
        _act(fight, table, fighter, turn, action)
    elif turn.settled() is None:  # with nothing left to fight, a pass is no news
        table.tell("stunned" if loses_it else "passes", fighter)


def _act(fight: Skirmish, table: Table, fighter: Fighter, turn: Turn, action: Action) -> None:
    fighter.unaware = False
    if remedy := REMEDIES.get(action.do):
        setattr(fighter, remedy.condition, False)
        table.tell("recovers", fighter, what=remedy.told)
        return
    target, fighter.zone, blow = turn.declared(action)
    if blow.moved or action.do == MOVE:
        table.tell("moves", fighter, target, band=BAND_NAMES[blow.band])
    if action.do != MOVE:
        fight.blow = blow
        fight.then(attack.roll_attack, fighter.id, target.id)


def end_turn(fight: Skirmish, table: Table, who: str, acted: int) -> None:
    """A turn lost to a stun counts as an action. A pass calls for no Endurance test, unless a scenario lists one."""
    fighter = fight.combatants[who]
    is_due = acted and (fight.rules.endure_again or not fighter.endured)
    if fighter.wounded and fighter.standing and (is_due or table.volunteers(who, "endurance")):
        roll = totals.endurance_test(fight, fighter)
        fighter.endured = attack.make_test(fight, table, "Wounded: Endurance", roll)
        fighter.defeated = not fighter.endured
        table.tell("endures" if fighter.endured else "succumbs", fighter, None, roll)
    fighter.stunned = False
    if fighter.burning and fighter.standing and fight.rules.burn:
        toll = totals.toll(fight, None, fighter, Blow(Weapon("Fire", damage=fight.rules.burn, type="heat")))
        attack.announce(table, "burns", None, fighter, toll, "heat")
        injuries.take(fight, table, fighter, toll)
        if toll.inflicted >= injuries.WOUNDS:
            injuries.inflict(fight, table, fighter, injuries.dearest(toll.inflicted))
    remind(fight, table)


def remind(fight: Skirmish, table: Table) -> None:
    for fighter in fight.combatants.values():
        if fighter.traits and fighter.standing:
            modifiers.remind(fighter, table, fight.round, *gauge(fighter))


def end_round(fight: Skirmish, table: Table) -> None:
    close_round(fight, table)
    fight.then(begin_round)


# A paused fight stores these names, so they never change.
STEPS: dict[str, Callable[..., None]] = {
    step.__name__: step
    for step in (
        begin_round, remind, take_turn, end_turn, end_round,
        attack.roll_attack, attack.offer_reaction, attack.roll_reaction, attack.land, attack.spend_injury,
    )
}  # fmt: skip
