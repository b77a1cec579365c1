"""The actions that move gear: Pick up, Take from the fallen, Hand over and Drop. They are Tiltyard's own."""

from tiltyard.rules.core.engine.fight import Dropped
from tiltyard.rules.core.engine.gear import in_words
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.equipment import GEAR, take_up_weapons
from tiltyard.rules.steel_age.play.state import Battle, Fighter


def within_reach(battle: Battle, fighter: Fighter) -> list[Dropped]:
    """Return what lies on their own square or the next. Without a map, that is everything."""
    return [each for each in battle.ground if battle.space.can_touch(fighter, each.at)]


def _wanted(battle: Battle, fighter: Fighter, action: Action) -> Dropped | None:
    """Return what an action picks up: the thing that it names, or else the first of their own."""
    name = action.item or action.weapon
    near = sorted(within_reach(battle, fighter), key=lambda each: each.owner != fighter.id)
    return next((each for each in near if each.piece.name == name or (not name and each.owner == fighter.id)), None)


def pick_up_problem(battle: Battle, fighter: Fighter, action: Action) -> str:
    if found := _wanted(battle, fighter, action):
        return GEAR.problem_giving(fighter, found.piece)
    if name := action.item or action.weapon:
        return f"no {name} lies within {fighter.name}'s reach"
    return f"nothing that {fighter.name} threw or dropped is within reach"


def pick_up(battle: Battle, table: Table, fighter: Fighter, action: Action) -> None:
    """Pick something up. A weapon comes into their hand, unless it is only recovered to be thrown again."""
    found = _wanted(battle, fighter, action)
    assert found is not None
    GEAR.pick_up(battle, fighter, found)
    if found.piece.slot == "weapons" and action.do != "recover" and not found.piece.value["weapon"]["thrown"]:
        take_up_weapons(fighter, found.piece.name, found.piece.name)
    table.tell("picks-up", fighter, gear=in_words(found.piece))


def _transfer_problem(owner: Fighter, taker: Fighter | None, action: Action) -> str:
    try:
        piece = GEAR.find(owner, action.item or action.weapon)
    except IllegalError as error:
        return str(error)
    return GEAR.problem_giving(taker, piece) if taker else ""


def _neighbor_problem(battle: Battle, fighter: Fighter, who: str) -> str:
    other = battle.combatants.get(who)
    if other is None or other is fighter or other.fate == "escaped":
        return f"{fighter.name} needs someone else who is here" + f", and not “{battle.name_of(who)}”" * bool(who)
    return "" if battle.space.can_touch(fighter, other) else f"{fighter.name} is not beside {other.name}"


def take_problem(battle: Battle, fighter: Fighter, action: Action) -> str:
    if problem := _neighbor_problem(battle, fighter, action.target):
        return problem
    owner = battle.combatants[action.target]
    return f"{owner.name} has not fallen" if owner.standing else _transfer_problem(owner, fighter, action)


def take(battle: Battle, table: Table, fighter: Fighter, action: Action) -> None:
    owner = battle.combatants[action.target]
    GEAR.give(battle, fighter, piece := GEAR.take(owner, action.item or action.weapon, action.count))
    table.tell("takes-from", fighter, owner, gear=in_words(piece))


def hand_over_problem(battle: Battle, fighter: Fighter, action: Action) -> str:
    problem = _neighbor_problem(battle, fighter, action.target)
    return problem or _transfer_problem(fighter, battle.combatants[action.target], action)


def hand_over(battle: Battle, table: Table, fighter: Fighter, action: Action) -> None:
    taker = battle.combatants[action.target]
    GEAR.give(battle, taker, piece := GEAR.take(fighter, action.item or action.weapon, action.count))
    table.tell("hands-over", fighter, taker, gear=in_words(piece))


def drop_problem(battle: Battle, fighter: Fighter, action: Action) -> str:
    return _transfer_problem(fighter, None, action)


def drop(battle: Battle, table: Table, fighter: Fighter, action: Action) -> None:
    """Drop something. It is free, so they still have their turn."""
    piece = GEAR.drop(battle, fighter, action.item or action.weapon, action.count)
    battle.to_act.insert(0, fighter.id)
    table.tell("drops", fighter, gear=in_words(piece))
