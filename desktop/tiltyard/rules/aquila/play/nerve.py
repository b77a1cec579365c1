"""Nerve: when it is tested, the steps down to rout, rallying, and the heart that a kill gives."""

from tiltyard.rules.aquila.catalog.anatomy import FRONT
from tiltyard.rules.aquila.play import condition, equipment, measure, totals
from tiltyard.rules.aquila.play.state import BREAKING, NERVES, ROUTED, Battle, Fighter
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.table import Table

_STEPS = list(NERVES)


def queue_tests(battle: Battle, fighters: list[Fighter], cause: str) -> None:
    if tested := [each.id for each in fighters if each.willing and not each.immune("fear")]:
        battle.then(try_nerve, cause, *tested)


def try_nerve(battle: Battle, table: Table, cause: str, *ids: str) -> None:
    fighters = [battle.combatants[who] for who in ids if battle.all_standing(who) and battle.combatants[who].willing]
    for fighter, roll, nerve in _roll_nerves(battle, table, fighters, "nerve", f"Nerve: {cause}"):
        if roll.dice <= nerve.total:
            table.tell("nerve-holds", fighter, None, roll, nerve, cause=cause)
            continue
        fighter.nerve = _STEPS[_STEPS.index(fighter.nerve) + 1]
        kind = "routs" if fighter.nerve == ROUTED else "nerve-fails"
        table.tell(kind, fighter, None, roll, nerve, cause=cause, step=fighter.nerve)
        yield_if_helpless(battle, table, fighter)


def rally(battle: Battle, table: Table) -> None:
    routed = [each for each in battle.in_order() if each.standing and each.nerve == ROUTED and not each.pressed]
    clear = [each for each in routed if not measure.is_threatened(battle, each)]
    for fighter, roll, nerve in _roll_nerves(battle, table, clear, "rally", "Rally"):
        if roll.dice <= nerve.total:
            fighter.nerve = BREAKING
        table.tell("rallies" if fighter.nerve == BREAKING else "runs-on", fighter, None, roll, nerve)


def _nerve_roll(fighter: Fighter, ask: str, nerve: int) -> Roll:
    """Return a d100 against nerve. Nobody is asked for one that cannot matter."""
    return Roll(fighter.id, ask, "", {}, totals.D100, f"{nerve} or less", usual=0 if 0 < nerve < 100 else 50)


def _roll_nerves(
    battle: Battle, table: Table, fighters: list[Fighter], ask: str, title: str
) -> list[tuple[Fighter, Roll, Sum]]:
    nerves = [totals.nerve(battle, fighter) for fighter in fighters]
    rolls = [_nerve_roll(fighter, ask, nerve.total) for fighter, nerve in zip(fighters, nerves, strict=True)]
    if rolls:
        table.roll(title, rolls)
    for fighter, nerve in zip(fighters, nerves, strict=True):
        modifiers.spend(fighter, nerve.terms)
    return list(zip(fighters, rolls, nerves, strict=True))


def yield_if_helpless(battle: Battle, table: Table, fighter: Fighter) -> None:
    """Make a fighter surrender who is routed but cannot run."""
    if fighter.nerve == ROUTED and fighter.lamed and fighter.standing:
        fighter.fate = "surrendered"
        measure.let_go(battle, fighter)
        table.tell("yields", fighter)


def try_the_lonely(battle: Battle, table: Table) -> None:
    """Queue a test of nerve for the lamed who are left alone, and for the surrounded."""
    everyone = [each for each in battle.in_order() if each.willing]
    if battle.rules.forsaken:
        queue_tests(battle, [each for each in everyone if _is_forsaken(battle, each)], "down and alone")
    queue_tests(battle, [each for each in everyone if _is_surrounded(battle, each)], "surrounded")


def _is_forsaken(battle: Battle, fighter: Fighter) -> bool:
    if not fighter.lamed or any(friend.willing and not friend.lamed for friend in battle.space.allies(fighter)):
        return False
    return any(foe.willing for foe in battle.space.enemies(fighter))


def _is_surrounded(battle: Battle, fighter: Fighter) -> bool:
    """Return whether a fighter is alone beside three enemies, or two who are not both in front."""
    foes = [foe for foe in battle.space.engaged(fighter) if foe.willing]
    if len(foes) < 2 or battle.space.allies_beside(fighter, of=fighter):
        return False
    return len(foes) > 2 or any(measure.side_struck(battle, fighter, foe) != FRONT for foe in foes)


def after_harm(battle: Battle, table: Table, fighter: Fighter, killer: Fighter | None = None) -> None:
    """Tell what a wound or a loss of blood has done to a living fighter, and shake or hearten those who see it."""
    was_standing, was_lamed = not (fighter.senseless or fighter.fate), fighter.lamed
    condition.update_from_wounds(battle, fighter)
    if fighter.dead:
        table.tell("dies", fighter)
    elif was_standing and fighter.senseless:
        table.tell("faints", fighter)
    elif fighter.lamed and not was_lamed:
        table.tell("lamed", fighter)
    if was_standing and not was_lamed and (fighter.lamed or not fighter.standing):
        queue_tests(battle, _witnesses(battle, fighter, fighter, battle.rules.nearby), "a friend has fallen")
    if was_standing and not fighter.standing and battle.rules.fallen_drop:
        equipment.drop_what_is_held(battle, fighter)
    if killer and not fighter.standing:
        for each in (killer, *_witnesses(battle, killer, fighter, battle.rules.seen_within)):
            each.heartened = battle.round + battle.rules.heartened_for
    yield_if_helpless(battle, table, fighter)


def _witnesses(battle: Battle, friend: Fighter, fallen: Fighter, within: int) -> list[Fighter]:
    """Return those of `friend`'s allies who see the fall from no more than so many hexes away."""
    return [each for each in battle.space.allies(friend) if measure.sees(battle, each, fallen, within)]
