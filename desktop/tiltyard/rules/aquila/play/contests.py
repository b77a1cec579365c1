"""The contests of wrestling: closing, throwing, pinning and breaking free."""

from tiltyard.rules.aquila.play import condition, measure, nerve, totals
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.engine.table import Table

CONTESTS = ("close", "throw", "pin", "break-free")


def close_problem(battle: Battle, fighter: Fighter, target: Fighter) -> str:
    if fighter.prone:
        return "they are on the ground"
    if not battle.distance(fighter, target):
        return "they are already inside the measure"
    return "" if measure.is_beside(battle, fighter, target) else f"{target.name} is not in the next hex"


def close(battle: Battle, table: Table, who: str, vs: str) -> None:
    if not battle.all_standing(who, vs):
        return
    fighter, target = battle.combatants[who], battle.combatants[vs]
    if fighter.prone or not measure.is_beside(battle, fighter, target):
        return
    ours, theirs = _contest(battle, table, fighter, target, "close", "shrug-off")
    if ours.total > theirs.total:
        fighter.grip = vs
    table.tell("closes" if fighter.grip == vs else "shrugged-off", fighter, target, ours, theirs)


def throw_problem(battle: Battle, fighter: Fighter, target: Fighter) -> str:
    if battle.distance(fighter, target):
        return f"{fighter.name} must first close with {target.name}"
    if fighter.pinned_by:
        return "they must first break free"
    return f"{target.name} cannot be thrown" * (target.prone or target.immune("throws"))


def throw(battle: Battle, table: Table, who: str, vs: str) -> None:
    if not battle.all_standing(who, vs) or battle.distance(battle.combatants[who], battle.combatants[vs]):
        return
    fighter, target = battle.combatants[who], battle.combatants[vs]
    ours, theirs = _contest(battle, table, fighter, target, "throw", "keep-feet")
    if ours.total > theirs.total:
        target.prone = True
        measure.end_broken_pins(battle)
    battle.space.face(fighter, target)
    table.tell("throws" if ours.total > theirs.total else "throw-fails", fighter, target, ours, theirs)


def pin_problem(battle: Battle, fighter: Fighter, target: Fighter) -> str:
    if not battle.rules.pins:
        return "the house rules have no pins"
    if battle.distance(fighter, target):
        return f"{fighter.name} must first close with {target.name}"
    if fighter.prone or not target.prone:
        return "they are on the ground" if fighter.prone else f"{target.name} is not on the ground"
    if any(each.pinned_by == fighter.id and each is not target for each in battle.combatants.values()):
        return "they are pinning someone else"
    return f"{target.name} is already pinned" * bool(target.pinned_by)


def pin(battle: Battle, table: Table, who: str, vs: str) -> None:
    if not battle.all_standing(who, vs) or pin_problem(battle, battle.combatants[who], battle.combatants[vs]):
        return
    fighter, target = battle.combatants[who], battle.combatants[vs]
    ours, theirs = _contest(battle, table, fighter, target, "pin", "twist-away")
    battle.space.face(fighter, target)
    if ours.total > theirs.total:
        target.pinned_by, battle.last_blood = who, battle.round  # a fight that has come to this is in no lull
    weight = "its weight" if fighter.body.plan.four_legs else "a knee"
    table.tell("pins" if target.pinned_by else "pin-fails", fighter, target, ours, theirs, weight=weight)
    nerve.yield_if_helpless(battle, table, target)


def break_free(battle: Battle, table: Table, who: str) -> None:
    if not (battle.all_standing(who) and (fighter := battle.combatants[who]).pinned_by):
        return
    top = battle.combatants[fighter.pinned_by]
    ours, theirs = _contest(battle, table, fighter, top, "break-free", "hold-down")
    if ours.total > theirs.total:
        fighter.pinned_by = ""
    table.tell("held-down" if fighter.pinned_by else "breaks-free", fighter, top, ours, theirs)


def _contest(battle: Battle, table: Table, one: Fighter, other: Fighter, ask: str, reply: str) -> tuple[Roll, Roll]:
    rolls = totals.contest(battle, one, other, ask), totals.contest(battle, other, one, reply)
    table.roll(ask.replace("-", " ").capitalize(), rolls)
    for fighter, roll in zip((one, other), rolls, strict=True):
        modifiers.spend(fighter, roll.terms)
        if battle.rules.wrestling_tires:
            fighter.struck = True
            condition.tire(fighter, round(1000 * fighter.body.load * battle.rules.wrestling_load / 100))
    return rolls
