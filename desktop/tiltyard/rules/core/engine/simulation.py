"""Whole fights, played by the game's own steps with seeded dice and tactics."""

from functools import cache
from typing import Any, Generic, NamedTuple

from tiltyard.rules.core.engine.harm import DEAD, DYING
from tiltyard.rules.core.engine.lineup import ALLIED, HOSTILE
from tiltyard.rules.core.engine.rounds import willing_sides
from tiltyard.rules.core.engine.running import play_round
from tiltyard.rules.core.engine.table import AutoTable
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.game import CombatRules, F

ROUND_LIMIT = 100


class Outcome(NamedTuple):
    """How one simulated fight ended."""

    winners: tuple[str, ...]  # sides; none if time ran out or all fell together
    rounds: int  # until it was decided
    played: int  # rounds in all, with those spent on the dying afterwards
    harm: tuple[int, ...]  # for each of `Simulation.cast`


def table_for(seed: int, run: int) -> AutoTable:
    """Return the table for one run. Its dice are its own, so it comes out the same in any process."""
    return AutoTable(f"{seed}/{run}")


class Simulation(Generic[F]):
    """Plays on from one state, again and again. After a win for `party`, its dying and poisoned are seen to the end."""

    def __init__(self, combat: CombatRules[F, Any], fight: F, party: str = "", limit: int = ROUND_LIMIT) -> None:
        self.combat, self.party, self.limit = combat, party, limit
        living = [each for each in self._expected(fight) if combat.harm(fight, each) != DEAD]
        self.cast = [each.id for each in sorted(living, key=lambda each: each.listed)]
        self._start = fight.clone()
        manned = {each.side for each in self._expected(fight)}
        sides = [side for side in fight.sides if side in manned]
        self._enemies = {one: {other for other in sides if fight.stance(one, other) == HOSTILE} for one in sides}
        self._allies = {one: {other for other in sides if fight.stance(one, other) == ALLIED} for one in sides}
        self._victors = cache(self._work_out_victors)
        self.contenders = [side for side in sides if self._enemies[side]]
        if not self.contenders:
            raise IllegalError("nobody has an enemy here: it takes two hostile sides, each with someone on the field")
        self._send_out(party)
        if self._winners(fight) is not None:
            raise IllegalError("the fight is already decided: no two enemies are left standing and willing")

    def run(self, seed: int, run: int) -> Outcome:
        """Play one fight to its end. The same seed and run number always give the same one."""
        fight, table = self._start.clone(), table_for(seed, run)
        winners, rounds = None, 0
        while winners is None and rounds < self.limit:
            play_round(self.combat, fight, table)
            winners, rounds = self._winners(fight), rounds + 1
        played = rounds
        while winners and self.party in winners and played < self.limit and self._has_dying(fight):
            play_round(self.combat, fight, table)
            played += 1
        everyone = fight.combatants | {each.id: each for each in fight.reserves}
        harm = tuple(self.combat.harm(fight, everyone[who]) for who in self.cast)
        fight.reset_space()  # the space points back at it, which would leave it all to the garbage collector
        return Outcome(winners or (), rounds, played, harm)

    def _send_out(self, party: str) -> None:
        """Have the party seek the enemy or, with no party, the first side if all would wait to be found."""
        sides = self._start.sides
        all_wait = all(sides[side].by_sight for side in self.contenders)
        seeker = sides.get(party) or (sides[self.contenders[0]] if all_wait else None)
        if seeker and seeker.by_sight:
            seeker.by_sight = False

    def _winners(self, fight: F) -> tuple[str, ...] | None:
        """Return the sides that have won, or None while the fight goes on. The fallen share their allies' victory."""
        return self._victors(frozenset(willing_sides(fight)))

    def _work_out_victors(self, willing: frozenset[str]) -> tuple[str, ...] | None:
        if any(self._enemies[side].intersection(willing) for side in willing):
            return None
        return tuple(
            side
            for side in self.contenders
            if self._allies[side].intersection(willing) and not self._enemies[side].intersection(willing)
        )

    def _has_dying(self, fight: F) -> bool:
        party = (each for each in fight.combatants.values() if each.side == self.party)
        return any(self.combat.harm(fight, each) == DYING or _is_poisoned(each) for each in party)

    @staticmethod
    def _expected(fight: F) -> list[Any]:
        """Return those who will take part. Reserves who wait for the GM's word never get it."""
        return [*fight.combatants.values(), *(each for each in fight.reserves if each.arrives is not None)]


def _is_poisoned(combatant: Any) -> bool:
    """Return whether something that lingers will still hurt them, and has a set time to run."""
    timed = (each.result for each in combatant.ongoing if each.rounds)
    return any(result.harm or result.damage or result.blood > 0 for result in timed)
