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
    battle: Battle, table: Table, fighters: list[Fighter], ask: str, title: str, at_mercy: bool = False
) -> list[tuple[Fighter, Roll, Sum]]:
    nerves = [totals.nerve(battle, fighter, at_mercy) for fighter in fighters]
    rolls = [_nerve_roll(fighter, ask, nerve.total) for fighter, nerve in zip(fighters, nerves, strict=True)]
    if rolls:
        table.roll(title, rolls)
    for fighter, nerve in zip(fighters, nerves, strict=True):
        modifiers.spend(fighter, nerve.terms)
    return list(zip(fighters, rolls, nerves, strict=True))


def yield_if_helpless(battle: Battle, table: Table, fighter: Fighter) -> None:
    """Make a fighter surrender who is routed but cannot run."""
    if fighter.nerve == ROUTED and fighter.is_helpless and fighter.standing:
        _surrender(battle, fighter)
        table.tell("yields", fighter)


def _surrender(battle: Battle, fighter: Fighter) -> None:
    fighter.fate, fighter.held = "surrendered", 0
    measure.let_go(battle, fighter)


def demand_problem(battle: Battle, fighter: Fighter, target: Fighter) -> str:
    """Return why a fighter cannot call on the target to yield, or "" if they can."""
    if not (target.is_helpless or target.nerve == ROUTED):
        return f"{target.name} is not pinned, lamed or routed"
    if target.immune("fear"):
        return f"{target.name} knows no fear"
    if fighter.prone:
        return "they are on the ground"
    is_near = measure.is_beside(battle, fighter, target) or measure.reaches(battle, fighter, target)
    return "" if is_near else f"{target.name} is out of reach"


def answer_demand(battle: Battle, table: Table, who: str, vs: str) -> None:
    """Test the nerve of someone who is called on to yield. This rule is Tiltyard's own."""
    if not battle.all_standing(who, vs):
        return
    fighter, target = battle.combatants[who], battle.combatants[vs]
    ((_, roll, nerve),) = _roll_nerves(battle, table, [target], "nerve", "Nerve: called on to yield", at_mercy=True)
    if roll.dice > nerve.total:
        _surrender(battle, target)
    table.tell("submits" if target.fate else "defies", fighter, target, roll, nerve)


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
    """Return whether a fighter is alone among three enemies, or two who are not both in front."""
    at_measure = measure.threats_to(battle, fighter) if battle.rules.ringed_at_measure else ()
    foes = [foe for foe in {*battle.space.engaged(fighter), *at_measure} if foe.willing]
    if len(foes) < 2 or battle.space.allies_beside(fighter, of=fighter):
        return False
    return len(foes) > 2 or any(measure.side_struck(battle, fighter, foe) != FRONT for foe in foes)


def after_harm(battle: Battle, table: Table, fighter: Fighter, killer: Fighter | None = None) -> None:
    """Tell what a wound or a loss of blood has done to a living fighter, and shake or hearten those who see it."""
    was_standing, was_lamed = not (fighter.senseless or fighter.fate), fighter.lamed
    condition.update_from_wounds(battle, fighter)
    measure.end_broken_pins(battle)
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
