"""Nerve: when it is tested, the steps down to rout, rallying, and the heart that a kill gives."""

from tiltyard.rules.aquila.catalog.anatomy import FRONT
from tiltyard.rules.aquila.play import condition, measure, totals
from tiltyard.rules.aquila.play.state import BREAKING, NERVES, ROUTED, Battle, Fighter
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.table import Table

_STEPS = list(NERVES)


def call_for(battle: Battle, fighters: list[Fighter], cause: str) -> None:
    if tested := [each.id for each in fighters if each.willing and not each.immune("fear")]:
        battle.then(try_nerve, cause, *tested)


def try_nerve(battle: Battle, table: Table, cause: str, *ids: str) -> None:
    fighters = [battle.combatants[who] for who in ids if battle.able(who) and battle.combatants[who].willing]
    for fighter, roll, nerve in _roll(battle, table, fighters, "nerve", f"Nerve: {cause}"):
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
    for fighter, roll, nerve in _roll(battle, table, clear, "rally", "Rally"):
        if roll.dice <= nerve.total:
            fighter.nerve = BREAKING
        table.tell("rallies" if fighter.nerve == BREAKING else "runs-on", fighter, None, roll, nerve)


def _test(fighter: Fighter, ask: str, nerve: int) -> Roll:
    """Nobody is asked for a die that cannot matter."""
    return Roll(fighter.id, ask, "", {}, totals.D100, f"{nerve} or less", usual=0 if 0 < nerve < 100 else 50)


def _roll(
    battle: Battle, table: Table, fighters: list[Fighter], ask: str, title: str
) -> list[tuple[Fighter, Roll, Sum]]:
    nerves = [totals.nerve(battle, fighter) for fighter in fighters]
    rolls = [_test(fighter, ask, nerve.total) for fighter, nerve in zip(fighters, nerves, strict=True)]
    if rolls:
        table.roll(title, rolls)
    for fighter, nerve in zip(fighters, nerves, strict=True):
        modifiers.spend(fighter, nerve.terms)
    return list(zip(fighters, rolls, nerves, strict=True))


def yield_if_helpless(battle: Battle, table: Table, fighter: Fighter) -> None:
    """One who would run, and has no legs to do it on."""
    if fighter.nerve == ROUTED and fighter.lamed and fighter.standing:
        fighter.fate = "surrendered"
        measure.let_go(battle, fighter)
        table.tell("yields", fighter)


def try_the_lonely(battle: Battle, table: Table) -> None:
    everyone = [each for each in battle.in_order() if each.willing]
    abandoned = [e for e in everyone if e.lamed and not any(f.willing and not f.lamed for f in battle.space.allies(e))]
    if battle.rules.forsaken:
        call_for(
            battle,
            [each for each in abandoned if any(foe.willing for foe in battle.space.enemies(each))],
            "down and alone",
        )
    call_for(battle, [each for each in everyone if _is_surrounded(battle, each)], "surrounded")


def _is_surrounded(battle: Battle, fighter: Fighter) -> bool:
    """Alone, with three enemies at them, or two who are not both in front."""
    foes = [foe for foe in battle.space.enemies(fighter) if foe.willing and measure.is_beside(battle, fighter, foe)]
    if len(foes) < 2 or any(measure.is_beside(battle, fighter, each) for each in battle.space.allies(fighter)):
        return False
    return len(foes) > 2 or any(measure.side_struck(battle, fighter, foe) != FRONT for foe in foes)


def take_stock(battle: Battle, table: Table, fighter: Fighter, killer: Fighter | None = None) -> None:
    """After a wound or a loss of blood to the living: say what has become of them, and let the others see it."""
    was_standing, was_lamed = not (fighter.senseless or fighter.fate), fighter.lamed
    condition.assess(battle, fighter)
    if fighter.dead:
        table.tell("dies", fighter)
    elif was_standing and fighter.senseless:
        table.tell("faints", fighter)
    elif fighter.lamed and not was_lamed:
        table.tell("lamed", fighter)
    if was_standing and not was_lamed and (fighter.lamed or not fighter.standing):
        near = [
            each for each in battle.space.allies(fighter) if measure.sees(battle, each, fighter, battle.rules.nearby)
        ]
        call_for(battle, near, "a friend has fallen")
    if killer and not fighter.standing:
        _hearten(battle, killer, fighter)
    yield_if_helpless(battle, table, fighter)


def _hearten(battle: Battle, killer: Fighter, fallen: Fighter) -> None:
    rules = battle.rules
    for each in (killer, *battle.space.allies(killer)):
        if each is killer or measure.sees(battle, each, fallen, rules.seen_within):
            each.heartened = battle.round + rules.heartened_for
