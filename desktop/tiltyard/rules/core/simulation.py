"""Whole fights, played by the game's own steps with seeded dice and tactics."""

from collections.abc import Callable
from random import Random
from typing import Any, Generic, NamedTuple

from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.harm import DEAD, DYING
from tiltyard.rules.core.lineup import ALLIED, HOSTILE
from tiltyard.rules.core.snapshot import Snapshot
from tiltyard.rules.core.system import F, System
from tiltyard.rules.core.table import AutoTable

ROUND_LIMIT = 100


class Outcome(NamedTuple):
    winners: tuple[str, ...]  # sides; none if time ran out or all fell together
    rounds: int  # until it was decided
    played: int  # rounds in all, with those spent on the dying afterwards
    harm: tuple[int, ...]  # for each of `Simulation.cast`


def table_for(seed: int, run: int) -> AutoTable:
    """Each run has dice of its own, so it comes out the same whichever process plays it, and can be played again."""
    return AutoTable(Random(f"{seed}/{run}"))


class Simulation(Generic[F]):
    """Plays on from one state, again and again. After a win for `party`, its dying are tended to the end."""

    def __init__(self, system: System[F, Any], fight: F, party: str = "", limit: int = ROUND_LIMIT) -> None:
        self.system, self.party, self.limit = system, party, limit
        living = [each for each in self._expected(fight) if system.harm(fight, each) != DEAD]
        self.cast = [each.id for each in sorted(living, key=lambda each: each.listed)]
        self._start = Snapshot(fight)
        manned = {each.side for each in self._expected(fight)}
        sides = [side for side in fight.sides if side in manned]
        self._enemies = {one: {other for other in sides if fight.stance(one, other) == HOSTILE} for one in sides}
        self._allies = {one: {other for other in sides if fight.stance(one, other) == ALLIED} for one in sides}
        self.contenders = [side for side in sides if self._enemies[side]]
        if not self.contenders:
            raise IllegalError("nobody has an enemy here: it takes two hostile sides, each with someone on the field")
        if self._winners(self._start.copy()) is not None:
            raise IllegalError("the fight is already decided: no two enemies are left standing and willing")

    def run(self, seed: int, run: int) -> Outcome:
        fight, table = self._start.copy(), table_for(seed, run)
        outcome = self.referee(fight, lambda: self.system.finish_round(fight, table))
        fight.forget()  # its caches point back at it, which would leave it all to the garbage collector
        return outcome

    def referee(self, fight: F, play_round: Callable[[], None]) -> Outcome:
        """Have rounds played until the fight is decided, or the limit comes."""
        winners, rounds = None, 0
        while winners is None and rounds < self.limit:
            play_round()
            rounds += 1
            winners = self._winners(fight)
        played = rounds
        while winners and self.party in winners and played < self.limit and self._has_dying(fight):
            play_round()
            played += 1
        everyone = fight.combatants | {each.id: each for each in fight.reserves}
        harm = tuple(self.system.harm(fight, everyone[who]) for who in self.cast)
        return Outcome(winners or (), rounds, played, harm)

    def _winners(self, fight: F) -> tuple[str, ...] | None:
        """None while the fight goes on. A side that has fallen shares in its allies' victory."""
        willing = set(self.system.willing(fight))
        if fight.reserves:
            willing.update(each.side for each in fight.reserves if each.arrives is not None)
        for side in willing:
            if not self._enemies[side].isdisjoint(willing):
                return None
        return tuple(
            side for side in self.contenders if self._allies[side] & willing and not self._enemies[side] & willing
        )

    def _has_dying(self, fight: F) -> bool:
        party = (each for each in fight.combatants.values() if each.side == self.party)
        return any(self.system.harm(fight, each) == DYING for each in party)

    @staticmethod
    def _expected(fight: F) -> list[Any]:
        """Reserves who wait for the GM's word never get it."""
        return [*fight.combatants.values(), *(each for each in fight.reserves if each.arrives is not None)]
