"""What is settled between declaring and striking: tempers, horses, squires, and who gets up in time."""

from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.pendragon.catalog.stats import OPPOSITES
from tiltyard.rules.pendragon.play import weapons
from tiltyard.rules.pendragon.play.actions import ACTIONS, ATTACKS
from tiltyard.rules.pendragon.play.d20 import CRITICAL, FUMBLE, attempt, opposed_attempts, roll_attempts, stat_attempt
from tiltyard.rules.pendragon.play.falls import fall
from tiltyard.rules.pendragon.play.pairing import pairings
from tiltyard.rules.pendragon.play.state import Battle, Knight


def resist_tempers(battle: Battle, table: Table) -> None:
    """Have the Famous roll the opposite trait in order to attack in another way. The Exalted may not."""
    famous = [each for each in battle.active() if each.stats.temper and each.turn.do in ATTACKS and not each.held_by]
    torn = [each for each in famous if _wants_another_style(table, each)]
    attempts = [stat_attempt(battle, each, OPPOSITES[each.stats.temper]) for each in torn if not each.stats.is_exalted]
    made = {each.knight: each for each in roll_attempts(table, "Famous traits", attempts)}
    for knight in torn:
        temper, tried = knight.stats.temper, made.get(knight)
        if tried and tried.result.succeeded:
            knight.turn.do = "attack" if knight.turn.do == temper else knight.turn.do
            table.tell("temper-resisted", knight, None, *tried.sums, temper=temper)
        else:
            knight.turn.do = temper
            table.tell("temper-rules", knight, None, *(tried.sums if tried else ()), temper=temper)


def _wants_another_style(table: Table, knight: Knight) -> bool:
    temper = knight.stats.temper
    return knight.turn.do != temper or table.volunteers(knight.id, OPPOSITES[temper])


def control_mounts(battle: Battle, table: Table) -> None:
    mounted = [(each, each.mount) for each in battle.active() if each.mount and each.turn.do]
    riders = [each for each, horse in mounted if each.unruly or horse.skittish or each.turn.do == "control-mount"]
    for made in roll_attempts(table, "Control Mount", [stat_attempt(battle, each, "horsemanship") for each in riders]):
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
    for made in roll_attempts(table, "Call Squire", attempts):
        knight, result = made.knight, made.result
        table.tell("squire-hears" if result.succeeded else "squire-deaf", knight, None, *made.sums)
        knight.squire_coming = result.succeeded
        if result.grade == CRITICAL:
            squire_helps(table, knight)
            knight.turn.do = _plain_attack(knight)


def squire_helps(table: Table, knight: Knight) -> None:
    help_given = ["a fresh weapon"] * bool(knight.grip) + ["a hand up"] * knight.prone
    knight.squire_coming, knight.grip, knight.prone = False, "", False
    weapons.refresh_traits(knight)
    table.tell("squire-helps", knight, help=" and ".join(help_given) or "whatever was called for")


def _plain_attack(knight: Knight) -> str:
    return knight.stats.temper or "attack"


def get_up(battle: Battle, table: Table) -> None:
    """Stand the prone up. Opposed DEX against their first attacker decides whether before the blow or after it."""
    risers = [each for each in battle.active() if each.prone and _tries_to_rise(battle, each)]
    pairs = pairings(battle) if risers else []
    attackers = {each: foe for each in risers if (foe := _first_attacker(each, pairs))}
    contested = {each: foe for each, foe in attackers.items() if _is_contested(table, each, foe)}
    races = {each: opposed_attempts(battle, each, foe, "dex") for each, foe in contested.items()}
    roll_attempts(table, "Getting up", [made for race in races.values() for made in race])
    for knight in risers:
        if knight in races:
            own, other = races[knight]
            knight.prone = knight.turn.rising = own.result.score <= other.result.score
            table.tell("rises-late" if knight.prone else "rises-first", knight, other.knight, *own.sums, *other.sums)
        elif knight in attackers:
            knight.turn.rising = True
            table.tell("rises-late", knight, attackers[knight])
        else:
            knight.prone = False
            table.tell("gets-up", knight)


def _is_contested(table: Table, riser: Knight, foe: Knight) -> bool:
    """Return whether getting up is rolled for. A scenario that lists one DEX roll alone means it for a knockdown."""
    return not any(table.forgoes(each.id, "dex") for each in (riser, foe))


def _tries_to_rise(battle: Battle, knight: Knight) -> bool:
    if knight.major_wound or knight.held_by or knight.turn.fall_dice or knight.turn.do == "dodge":
        return False
    return knight.armor < battle.rules.heavy_armor or knight.turn.do == "get-up"


def _first_attacker(knight: Knight, pairs: list[tuple[Knight, Knight]]) -> Knight | None:
    others = (other if one is knight else one for one, other in pairs if knight in (one, other))
    return next((foe for foe in others if not foe.prone and ACTIONS[foe.turn.do or "wait"].aimed), None)


def race(battle: Battle, table: Table, who: str, against: str) -> None:
    """Roll opposed DEX, for two actions whose order matters."""
    attempts = opposed_attempts(battle, battle.combatants[who], battle.combatants[against], "dex")
    first, second = sorted(roll_attempts(table, "Who is first?", attempts), key=lambda each: -each.result.score)
    kind = "race-won" if first.result.score > second.result.score else "race-level"
    table.tell(kind, first.knight, second.knight, *first.sums, *second.sums)
