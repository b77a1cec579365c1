"""Footwork: leaving a harmful zone, circling a foe whom a friend keeps busy, and baiting a point for a friend."""

from collections.abc import Iterator
from dataclasses import replace

from tiltyard.rules.aquila.catalog.anatomy import REAR
from tiltyard.rules.aquila.play import actions, measure, movement, totals
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.aquila.tactics.blow_value import FUTILE, best_blow, threat
from tiltyard.rules.core.space.paths import Path, Route
from tiltyard.rules.core.space.walking import Walk

_WORTH_THE_STEPS = 1.1  # times the harm that they could do from where they stand
_MORE_TO_FEAR = 1.5  # times the harm that the bait would take


def leave_hazard(battle: Battle, fighter: Fighter) -> Action | None:
    """Return a move out of a harmful zone: one that invites the fewest free blows, is short, and stays near a foe."""
    if not battle.zones or fighter.prone:
        return None
    walk = movement.wary_walk(battle, fighter)
    if fighter.at not in walk.position.shunned:
        return None

    def rank(route: Route) -> tuple[int, int]:
        apart = min((battle.space.distance(route.end, foe) for foe in battle.space.enemies(fighter)), default=0)
        return len(movement.free_blows_along(battle, fighter, route.path)), route.cost + apart

    ways_out = [route for route in walk.routes(actions.points_of(battle, fighter)).values() if route.path]
    return Action("move", path=min(ways_out, key=rank).path) if ways_out else None


def circle(battle: Battle, fighter: Fighter, target: Fighter) -> Action | None:
    """Return a move round a busy foe, if the strikes that are left would do more from the flank or rear."""
    points = actions.points_of(battle, fighter)
    if points <= battle.rules.strike_cost or fighter.prone or fighter.stats.tactic == "wait":
        return None
    if not 0 < battle.distance(fighter, target) == measure.measure_of(fighter):
        return None
    if measure.side_struck(battle, target, fighter) == REAR or measure.grapplers(battle, fighter):
        return None
    is_busy = any(friend.willing and measure.reaches(battle, friend, target) for friend in battle.space.allies(fighter))
    if not (is_busy and (blow := best_blow(battle, fighter, target))):
        return None
    walk, chosen = movement.wary_walk(battle, fighter), None
    best = _WORTH_THE_STEPS * _expected_harm(battle, fighter, target, blow, points)
    for path in _arcs(battle, walk, target, points - battle.rules.strike_cost):
        harm = _expected_harm(battle, replace(fighter, at=path[-1]), target, blow, points - sum(walk.costs(path)))
        if harm > best and not movement.free_blows_along(battle, fighter, path):
            best, chosen = harm, Action("move", path=path)
    return chosen


def _arcs(battle: Battle, walk: Walk, target: Fighter, most: int) -> Iterator[Path]:
    """Yield each path round the target, at the same distance, that has just come to another side of them."""
    apart = battle.space.distance(walk.start, target)
    paths: list[Path] = [(walk.start,)]
    for path in paths:
        for at, _, _ in walk.steps_from(path[-1]) if len(path) <= most else ():
            if battle.space.distance(at, target) == apart and at not in path:
                paths.append((*path, at))
                if measure.side_struck(battle, target, at) != measure.side_struck(battle, target, path[-1]):
                    yield (*path[1:], at)


def _expected_harm(battle: Battle, fighter: Fighter, target: Fighter, blow: tuple[float, Action], points: int) -> float:
    """Return a score for the strikes that these points buy. One that is futile on armor counts only by its gaps."""
    worth, action = blow
    weapon = fighter.ready_weapon_named(action.weapon)
    if weapon is None or not measure.has_clear_line(battle, fighter, target):
        return 0
    defense = totals.defense(battle, target, fighter, target.body.on_line(action.line)[0])
    hits = points // battle.rules.strike_cost * totals.hit_chance(battle, fighter, target, weapon, defense).total
    return hits * (totals.gap_chance(battle, fighter, target, weapon, action.do) or 1) if worth < FUTILE else hits


def is_worth_baiting(battle: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """Return whether to draw a foe's free blow, for a friend who has more to fear from it and has yet to move."""
    if not (foe.free_blow and foe.willing):
        return False
    to_spare = battle.rules.points - battle.rules.strike_cost
    return any(
        friend.willing
        and not friend.prone
        and friend.id in battle.to_act
        and measure.measure_of(foe) < battle.distance(friend, foe) <= max(1, measure.measure_of(friend)) + to_spare
        and threat(battle, foe, friend) > _MORE_TO_FEAR * threat(battle, foe, fighter)
        for friend in battle.space.allies(fighter)
    )
