"""From a line-up to a fight."""

from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeVar

from tiltyard.rules.core.errors import FieldError, IllegalError, unknown
from tiltyard.rules.core.fields import build, clean
from tiltyard.rules.core.fight import AnyFight, C, Combatant
from tiltyard.rules.core.fog import Fog
from tiltyard.rules.core.grids import nearest_facing
from tiltyard.rules.core.ground import Ground
from tiltyard.rules.core.lineup import MOST_COMBATANTS, STANCES, Entrant, Faction, Lineup
from tiltyard.rules.core.squares import FACINGS, Square

if TYPE_CHECKING:
    from tiltyard.rules.core.system import System

F = TypeVar("F", bound=AnyFight)


def combatant(system: "System[Any, C]", entrant: Entrant) -> C:
    values = {**entrant.now, "name": entrant.name, "side": entrant.side}
    try:
        made = build(system.combatant, values | {"stats": entrant.stats, "loadout": entrant.loadout})
        if entrant.facing not in FACINGS:
            raise FieldError(unknown("facing", entrant.facing, FACINGS))
    except FieldError as error:
        raise error.within(entrant.name) from None
    made.id, made.at, made.facing = entrant.id, entrant.at, nearest_facing(system.grid, entrant.facing)
    made.arrives, made.source, made.portrait = entrant.arrives, entrant.source, entrant.portrait
    system.refresh(made)
    return made


def fight(system: "System[F, Any]", lineup: Lineup) -> F:
    if all(entrant.reserve for entrant in lineup.entrants):
        raise IllegalError("there is nobody to fight: add a combatant first")
    settings: dict[str, Any] = {
        "rules": build(system.house_rules, lineup.rules),
        "scene": build(system.scene, lineup.scene),
    }
    made = system.fight(board=deepcopy(lineup.board) if system.grid else None, **settings)
    made.fog = Fog() if made.board and made.board.fogged else None
    for faction in lineup.sides:
        add_side(system, made, faction)
    for entrant in lineup.entrants:
        enlist(made, system.muster(system.ruled(entrant, lineup.rules)), entrant.reserve)
    _check_sides(made)
    _check_squares(made)
    system.open(made)
    return made


def add_side(system: "System[Any, Any]", fight: AnyFight, faction: Faction) -> None:
    try:
        values = clean(system.side, faction.values | {"name": faction.name})
    except FieldError as error:
        raise error.within(faction.name) from None
    fight.sides[faction.id] = system.side(id=faction.id, leader=faction.leader, stances=dict(faction.stances), **values)


def enlist(fight: AnyFight, newcomer: Combatant, reserve: bool = False) -> None:
    fight.find_side(newcomer.side)
    if len(fight.combatants) + len(fight.reserves) >= MOST_COMBATANTS:
        raise IllegalError(f"a fight holds {MOST_COMBATANTS} combatants at most")
    if newcomer.id in fight.combatants or any(newcomer.id == other.id for other in fight.reserves):
        raise IllegalError(f"{newcomer.name} is in the fight twice")
    newcomer.listed = fight.enlisted
    fight.enlisted += 1
    if reserve:
        fight.reserves.append(newcomer)
    else:
        fight.combatants[newcomer.id] = newcomer
        fight.order.append(newcomer.id)


def call_up(fight: AnyFight, reserve: Combatant) -> None:
    fight.reserves.remove(reserve)
    fight.combatants[reserve.id] = reserve
    fight.order.append(reserve.id)


def spread_out(fight: AnyFight, movers: list[Any]) -> None:
    """Put each of `movers` on the free square nearest to their own or, if they have none, to their side."""
    if fight.board is None:
        return
    ground = Ground(fight.board)
    for other in fight.in_order():
        if other not in movers:
            ground.enter(other, other.at)
    for mover in movers:
        friends = [other.at for other in fight.in_order() if other.side == mover.side and other.at is not None]
        wanted: Square = mover.at or (friends[0] if friends else (0, 0))
        mover.at = ground.free_near(wanted)
        if mover.at is None:
            raise IllegalError(f"the map has no room for {mover.name}")
        ground.enter(mover, mover.at)
    fight.forget()


def _check_sides(fight: AnyFight) -> None:
    members = {each.id: each.side for each in (*fight.combatants.values(), *fight.reserves)}
    for side in fight.sides.values():
        if side.leader and members.get(side.leader) != side.id:
            raise IllegalError(f"{side.name}: the leader, “{fight.name_of(side.leader)}”, is not on that side")
        for other, stance in side.stances.items():
            fight.find_side(other)
            if stance not in STANCES:
                raise IllegalError(f"{side.name}: {unknown('stance', stance, STANCES)}")


def _check_squares(fight: AnyFight) -> None:
    if fight.board is None:
        return
    ground = Ground(fight.board)
    for each in fight.in_order():
        if each.at is None:
            raise IllegalError(f"{each.name} has no square on the map")
        if not fight.board.holds(each.at):
            raise IllegalError(f"{each.name} is off the map, at {list(each.at)}")
        if each.standing and (other := ground.occupant(each.at)):
            raise IllegalError(f"{each.name} and {other.name} are both at {list(each.at)}")
        ground.enter(each, each.at)
