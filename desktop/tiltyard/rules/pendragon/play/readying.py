"""What is settled between declaring and striking: tempers, horses, squires, and who gets up in time."""

from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.pendragon.catalog.stats import OPPOSITES
from tiltyard.rules.pendragon.play import arms
from tiltyard.rules.pendragon.play.actions import ATTACKS, DEEDS
from tiltyard.rules.pendragon.play.d20 import CRITICAL, FUMBLE, Attempt, attempt, throw
from tiltyard.rules.pendragon.play.falls import fall
from tiltyard.rules.pendragon.play.pairing import pairings
from tiltyard.rules.pendragon.play.state import Battle, Knight


def resist_tempers(battle: Battle, table: Table) -> None:
    """The Famous may roll the opposite trait to attack in another way. The Exalted may not."""
    tempted = [each for each in battle.active() if each.stats.temper and each.turn.do in ATTACKS and not each.held_by]
    torn = [each for each in tempted if _is_torn(table, each)]
    attempts = [_resistance(battle, each) for each in torn if not each.stats.is_exalted]
    throw(table, "Famous traits", attempts)
    made = {each.knight: each for each in attempts}
    for knight in torn:
        temper, tried = knight.stats.temper, made.get(knight)
        if tried and tried.result.succeeded:
            knight.turn.do = "attack" if knight.turn.do == temper else knight.turn.do
            table.tell("temper-resisted", knight, None, *tried.sums, temper=temper)
        else:
            knight.turn.do = temper
            table.tell("temper-rules", knight, None, *(tried.sums if tried else ()), temper=temper)


def _is_torn(table: Table, knight: Knight) -> bool:
    temper = knight.stats.temper
    return knight.turn.do != temper or table.volunteers(knight.id, OPPOSITES[temper])


def _resistance(battle: Battle, knight: Knight) -> Attempt:
    trait = OPPOSITES[knight.stats.temper]
    return attempt(battle, knight, trait, {trait.capitalize(): getattr(knight.stats, trait)})


def control_mounts(battle: Battle, table: Table) -> None:
    riders = [
        each
        for each in battle.active()
        if each.mount and each.turn.do and (each.unruly or each.mount.skittish or each.turn.do == "control-mount")
    ]
    attempts = [attempt(battle, each, "horsemanship", {"Horsemanship": each.stats.horsemanship}) for each in riders]
    throw(table, "Control Mount", attempts)
    for made in attempts:
        rider, result = made.knight, made.result
        table.tell("horse-obeys" if result.succeeded else "horse-balks", rider, None, *made.sums)
        if result.succeeded:
            rider.unruly = False
        if not result.succeeded or rider.turn.do == "control-mount":
            rider.turn.do = _plain_attack(rider) if result.succeeded else "wait"
        if result.grade == FUMBLE:
            fall(table, rider)


def call_squires(battle: Battle, table: Table) -> None:
    callers = [each for each in battle.active() if each.turn.do == "call-squire"]
    attempts = [attempt(battle, each, "squire", {"Squire's age": each.loadout.squire or 0}) for each in callers]
    throw(table, "Call Squire", attempts)
    for made in attempts:
        knight, result = made.knight, made.result
        table.tell("squire-hears" if result.succeeded else "squire-deaf", knight, None, *made.sums)
        knight.squire_coming = result.succeeded
        if result.grade == CRITICAL:
            squire_helps(table, knight)
            knight.turn.do = _plain_attack(knight)


def squire_helps(table: Table, knight: Knight) -> None:
    help_given = ["a fresh weapon"] * bool(knight.grip) + ["a hand up"] * knight.prone
    knight.squire_coming, knight.grip, knight.prone = False, "", False
    arms.take_stock(knight)
    table.tell("squire-helps", knight, help=" and ".join(help_given) or "whatever was called for")


def _plain_attack(knight: Knight) -> str:
    return knight.stats.temper or "attack"


def get_up(battle: Battle, table: Table) -> None:
    """Opposed DEX against their first attacker decides whether they are up before the blow or after it."""
    risers = [each for each in battle.active() if each.prone and _tries_to_rise(battle, each)]
    pairs = pairings(battle) if risers else []
    pressed = {each: foe for each in risers if (foe := _first_attacker(each, pairs))}
    races = {each: _race(battle, each, foe) for each, foe in pressed.items() if _is_contested(table, each, foe)}
    throw(table, "Getting up", [made for race in races.values() for made in race])
    for knight in risers:
        if knight in races:
            own, other = races[knight]
            knight.prone = knight.turn.rising = own.result.score <= other.result.score
            table.tell("rises-late" if knight.prone else "rises-first", knight, other.knight, *own.sums, *other.sums)
        elif knight in pressed:
            knight.turn.rising = True
            table.tell("rises-late", knight, pressed[knight])
        else:
            knight.prone = False
            table.tell("gets-up", knight)


def _is_contested(table: Table, riser: Knight, foe: Knight) -> bool:
    """One DEX roll alone in a scenario is for a knockdown."""
    return not any(table.forgoes(each.id, "dex") for each in (riser, foe))


def _tries_to_rise(battle: Battle, knight: Knight) -> bool:
    if knight.major_wound or knight.held_by or knight.turn.fall_dice or knight.turn.do == "dodge":
        return False
    return knight.armor < battle.rules.heavy_armor or knight.turn.do == "get-up"


def _first_attacker(knight: Knight, pairs: list[tuple[Knight, Knight]]) -> Knight | None:
    others = (other if one is knight else one for one, other in pairs if knight in (one, other))
    return next((foe for foe in others if not foe.prone and DEEDS[foe.turn.do or "wait"].aimed), None)


def _race(battle: Battle, one: Knight, other: Knight) -> list[Attempt]:
    return [attempt(battle, a, "dex", {"DEX": a.stats.dex}, b) for a, b in ((one, other), (other, one))]


def race(battle: Battle, table: Table, who: str, against: str) -> None:
    """For anything else where it matters who is first."""
    attempts = _race(battle, battle.combatants[who], battle.combatants[against])
    throw(table, "Who is first?", attempts)
    first, second = sorted(attempts, key=lambda each: -each.result.score)
    kind = "race-won" if first.result.score > second.result.score else "race-level"
    table.tell(kind, first.knight, second.knight, *first.sums, *second.sums)
