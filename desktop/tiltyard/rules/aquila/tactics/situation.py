"""What a fighter has before them as they choose an action: the foes who matter, and the one to go for."""

from tiltyard.rules.aquila.catalog.anatomy import FRONT
from tiltyard.rules.aquila.catalog.gear import LONGEST_MEASURE
from tiltyard.rules.aquila.play import actions, measure
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.state import ROUTED, Battle, Fighter
from tiltyard.rules.aquila.tactics.blow_value import Blow, best_blow, threat
from tiltyard.rules.core.engine.cached import cached_attribute
from tiltyard.rules.core.engine.conduct import Advice, temperament_of, ward_of
from tiltyard.rules.core.schema.temperaments import MINDLESS, RECKLESS
from tiltyard.rules.core.space.squares import Square

Plan = Advice[Action] | None

LEASH = 3  # hexes from the place that they guard, or the friend whom they protect
_CONSIDERED = 6  # foes, nearest first


class Situation:
    """One fighter's position, against foes of whom they know."""

    def __init__(self, battle: Battle, fighter: Fighter, known: list[Fighter]) -> None:
        self.battle, self.fighter, self.space = battle, fighter, battle.space
        self.points, self.temperament = actions.points_of(battle, fighter), temperament_of(battle, fighter)
        self.heeds_danger = self.temperament not in (MINDLESS, RECKLESS)
        self.can_walk = not fighter.prone and fighter.stats.tactic != "wait"
        self.ward = ward_of(battle, fighter) if fighter.protects else None
        self.anchor = self.ward.square if self.ward else fighter.post
        self.reach = max(1, measure.measure_of(fighter))
        self._remoteness = {foe: _remoteness(battle, fighter, foe) for foe in known}
        self.foes = sorted(known, key=self._remoteness.__getitem__)[:_CONSIDERED]
        self.reaches = {foe: max(1, measure.measure_of(foe)) for foe in self.foes}
        self.dangers = [foe for foe in self.foes if foe.willing]
        self.target = self.foes[0]
        if len(self.foes) > 1 and self.temperament != MINDLESS:
            self.target = min(self.foes, key=self._rank)

    @cached_attribute
    def blow(self) -> Blow | None:
        """Their best blow at the target from where they stand, if any reaches."""
        return best_blow(self.battle, self.fighter, self.target)

    @cached_attribute
    def friends(self) -> list[Fighter]:
        """Those of their allies who will fight, and are on their legs."""
        return [each for each in self.space.allies(self.fighter) if each.willing and not each.lamed]

    @cached_attribute
    def is_pressed(self) -> bool:
        """Whether a foe who will fight has them in measure."""
        return measure.is_threatened(self.battle, self.fighter)

    @cached_attribute
    def is_target_busy(self) -> bool:
        """Whether a friend has the target within reach, or in a grip."""
        return any(
            self.battle.distance(friend, self.target) <= LONGEST_MEASURE
            and measure.reaches(self.battle, friend, self.target)
            for friend in self.friends
        )

    def may_go_to(self, at: Square) -> bool:
        """Return whether their orders let them go to a hex."""
        return self.anchor is None or self.space.distance(at, self.anchor) <= LEASH

    def is_within_orders(self, foe: Fighter) -> bool:
        """Return whether a foe can be fought without leaving the place or the friend in their charge."""
        if self.anchor is None or self.battle.distance(self.fighter, foe) <= self.reach:
            return True
        return self.space.distance(foe, self.anchor) <= LEASH + 1

    def can_strike_soon(self, foe: Fighter, at: Square) -> bool:
        """Return whether a foe is near enough to a hex to walk up and strike in one turn."""
        rules, stays = self.battle.rules, foe.is_helpless or foe.stats.tactic == "wait"
        if foe.pinned_by:
            return measure.measure_of(foe) == 0 and self.space.distance(foe, at) == 1
        steps = 0 if stays else rules.points - rules.strike_cost
        return self.space.distance(foe, at) <= self.reaches[foe] + steps

    def _rank(self, foe: Fighter) -> float:
        """Return a score that is lowest for the best target: one who is near, can be hurt, and can still do harm."""
        battle, fighter = self.battle, self.fighter
        steps = max(0, (remoteness := self._remoteness[foe]) - self.reach)
        is_harmless = foe.lamed and not fighter.prone
        rank = steps + bool(steps) - 2 * (not remoteness) + 6 * (foe.nerve == ROUTED) + 3 * is_harmless
        if self.anchor:
            rank += self.space.distance(foe, self.anchor) * bool(self.ward) + 100 * (not self.is_within_orders(foe))
        is_open = foe.prone or measure.side_struck(battle, foe, fighter) != FRONT
        return rank - threat(battle, fighter, foe) / 25 - 0.5 * is_open - foe.pain / 100


def _remoteness(battle: Battle, fighter: Fighter, foe: Fighter) -> int:
    """Return how far off a foe is, counting a wall between them as three hexes."""
    return battle.distance(fighter, foe) + 3 * (not measure.has_clear_line(battle, fighter, foe))
