"""The opposed rolls. Every pair rolls at once, so whoever is struck down this round still lands their own blow."""

from collections import Counter
from collections.abc import Iterator

from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.pendragon.catalog.gear import LANCE, SWORD
from tiltyard.rules.pendragon.play import experience, grappling, weapons
from tiltyard.rules.pendragon.play.actions import GRAPPLES, STRIKES, action_against
from tiltyard.rules.pendragon.play.blows import Contender, make_blow
from tiltyard.rules.pendragon.play.d20 import CRITICAL, FAILURE, FUMBLE, Attempt, Result, roll_attempts
from tiltyard.rules.pendragon.play.falls import fall
from tiltyard.rules.pendragon.play.opposed_result import LOSS, TIE, WIN, opposed_result
from tiltyard.rules.pendragon.play.pairing import combat_roll, pairings, weapon_in_play
from tiltyard.rules.pendragon.play.state import BROKEN, DROPPED, Battle, Knight

Pair = tuple[Knight, Knight]


def exchange(battle: Battle, table: Table) -> None:
    pairs = pairings(battle)
    attempts = dict(_attempts(battle, table, pairs))
    roll_attempts(table, "Opposed rolls", list(attempts.values()))
    battle.bearings.engaged = [(min(one.id, other.id), max(one.id, other.id)) for one, other in pairs]
    for knight in battle.active():
        knight.turn.evaded = knight.turn.do == "evade"
    # Each side of each pair is fixed first, so that what befalls a knight in one pairing leaves the others alone.
    contests = [(_contender(one, other, attempts), _contender(other, one, attempts)) for one, other in pairs]
    for one, other in contests:
        one.knight.away = other.knight.away = False
        _settle(battle, table, one, other)
    for contest in contests:
        for each in contest:
            _apply_mishaps(table, each)


def _attempts(battle: Battle, table: Table, pairs: list[Pair]) -> Iterator[tuple[Pair, Attempt]]:
    rollers = [(a, b) for pair in pairs for a, b in (pair, pair[::-1]) if b.id not in a.turn.ignore]
    opponents = Counter(knight for knight, _ in rollers)
    for knight, foe in rollers:
        made = combat_roll(battle, knight, foe, action_against(knight, foe), opponents[knight])
        if table.volunteers(knight.id, "skill"):  # a scenario may call any opposed roll that
            made.roll.ask = "skill"
        yield (knight, foe), made


def _contender(knight: Knight, foe: Knight, attempts: dict[Pair, Attempt]) -> Contender:
    made = attempts.get((knight, foe))
    do = action_against(knight, foe) if made else "wait"
    result = made.result if made else Result(FAILURE)
    return Contender(knight, do, result, weapon_in_play(knight, foe, do), made.sums if made else ())


def _settle(battle: Battle, table: Table, one: Contender, other: Contender) -> None:
    outcome = opposed_result(
        one.do, one.result, other.do, other.result, battle.rules.lead, battle.rules.reckless_critical
    )
    if outcome == LOSS:
        one, other, outcome = other, one, WIN
    kind = "partial" if outcome == WIN and other.result.succeeded else outcome
    table.tell(kind, one.knight, other.knight, *one.sums, *other.sums, own=str(one), other=str(other))
    if outcome == WIN:
        _win(battle, table, one, other)
    for each, foe in ((one, other), (other, one)):
        experience.award_for_style(battle, table, each, foe.knight)
        if outcome == TIE and each.do in STRIKES:
            battle.blows.append(make_blow(battle, each, foe, won=False))
        each.knight.turn.evaded &= outcome == WIN and each is one
    if outcome == TIE:
        battle.ties.append((one.knight.id, other.knight.id))


def _win(battle: Battle, table: Table, winner: Contender, loser: Contender) -> None:
    knight, foe = winner.knight, loser.knight
    experience.award_for_critical(battle, table, winner, foe)
    if winner.do in STRIKES or winner.do in GRAPPLES:
        battle.blows.append(make_blow(battle, winner, loser, won=True))
    elif winner.do == "close-up":
        grappling.start_brawl(knight, foe)
        table.tell("closes-up", knight, foe)
    elif winner.do == "evade":
        grappling.end_brawl(knight, foe)
    elif knight.held_by == foe.id:
        knight.held_by = ""
        table.tell("breaks-free", knight, foe)
    if loser.do == "charge" and loser.result.succeeded and loser.weapon and not loser.weapon.is_blade:
        weapons.mark_for_loss(loser.knight, BROKEN)


def break_on_tie(one: Knight, other: Knight) -> None:
    for knight, foe in ((one, other), (other, one)):
        do = action_against(knight, foe)
        weapon, theirs = weapon_in_play(knight, foe, do), weapon_in_play(foe, knight, action_against(foe, knight))
        meets_a_sword = theirs is not None and theirs.family == SWORD
        if weapon and ((meets_a_sword and not weapon.is_blade) or (do == "charge" and weapon.family != SWORD)):
            weapons.mark_for_loss(knight, BROKEN)


def _apply_mishaps(table: Table, contender: Contender) -> None:
    """Apply what a roll costs its maker, however the foe fared."""
    knight, weapon, grade = contender.knight, contender.weapon, contender.result.grade
    if contender.do == "evade":
        if grade == FUMBLE:
            fall(table, knight)
        return
    if contender.do == "dodge" and grade != CRITICAL:
        fall(table, knight, "dives")
    elif contender.do == "dodge":
        knight.turn.rising = knight.prone
    if grade == FUMBLE:
        weapons.mark_for_loss(knight, BROKEN if weapon and not weapon.is_blade else DROPPED)
        with_a_lance = weapon is not None and weapon.family == LANCE
        if contender.do == "charge" and (with_a_lance or table.volunteers(knight.id, "horsemanship")):
            knight.turn.botched_charge = True
