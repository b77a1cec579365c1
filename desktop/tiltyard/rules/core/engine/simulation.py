"""Whole fights, played by the game's own steps with seeded dice and tactics."""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from typing import Any, Generic, NamedTuple

from tiltyard.rules.core.engine.fight import Task
from tiltyard.rules.core.engine.harm import DEAD, DYING
from tiltyard.rules.core.engine.lineup import ALLIED, HOSTILE
from tiltyard.rules.core.engine.rounds import willing_sides
from tiltyard.rules.core.engine.snapshot import Snapshot
from tiltyard.rules.core.engine.table import AutoTable
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.game import CombatRules, F

ROUND_LIMIT = 100
_ABREAST = 64  # runs played at once


class Outcome(NamedTuple):
    winners: tuple[str, ...]  # sides; none if time ran out or all fell together
    rounds: int  # until it was decided
    played: int  # rounds in all, with those spent on the dying afterwards
    harm: tuple[int, ...]  # for each of `Simulation.cast`


@dataclass(slots=True)
class _Run:
    fight: Any
    table: AutoTable
    winners: tuple[str, ...] | None = None
    rounds: int = 0
    played: int = 0


def table_for(seed: int, run: int) -> AutoTable:
    """Each run has dice of its own, so it comes out the same whichever process plays it, and can be played again."""
    return AutoTable(f"{seed}/{run}")


class Simulation(Generic[F]):
    """Plays on from one state, again and again. After a win for `party`, its dying are tended to the end."""

    def __init__(self, combat: CombatRules[F, Any], fight: F, party: str = "", limit: int = ROUND_LIMIT) -> None:
        self.combat, self.party, self.limit = combat, party, limit
        living = [each for each in self._expected(fight) if combat.harm(fight, each) != DEAD]
        self.cast = [each.id for each in sorted(living, key=lambda each: each.listed)]
        self._start = Snapshot(fight)
        manned = {each.side for each in self._expected(fight)}
        sides = [side for side in fight.sides if side in manned]
        self._enemies = {one: {other for other in sides if fight.stance(one, other) == HOSTILE} for one in sides}
        self._allies = {one: {other for other in sides if fight.stance(one, other) == ALLIED} for one in sides}
        self._victors = cache(self._work_out_victors)
        self.contenders = [side for side in sides if self._enemies[side]]
        if not self.contenders:
            raise IllegalError("nobody has an enemy here: it takes two hostile sides, each with someone on the field")
        if self._winners(self._start.copy()) is not None:
            raise IllegalError("the fight is already decided: no two enemies are left standing and willing")

    def run(self, seed: int, run: int) -> Outcome:
        return self.runs(seed, [run])[0]

    def runs(self, seed: int, numbers: Sequence[int]) -> list[Outcome]:
        """Each comes out as it would alone, but together they are quicker."""
        outcomes: list[Outcome] = []
        for first in range(0, len(numbers), _ABREAST):
            with _uncollected():
                outcomes += self._play([table_for(seed, each) for each in numbers[first : first + _ABREAST]])
        return outcomes

    def _play(self, tables: list[AutoTable]) -> list[Outcome]:
        going = runs = [_Run(self._start.copy(), table) for table in tables]
        while going:
            _finish_round(self.combat.steps, going)
            going = [run for run in going if self._referee(run)]
        return [*map(self._close, runs)]

    def _referee(self, run: _Run) -> bool:
        """A round has been played. True if there is to be another."""
        run.played += 1
        if run.winners is None:
            run.rounds, run.winners = run.played, self._winners(run.fight)
        if run.played >= self.limit:
            return False
        return run.winners is None or (self.party in run.winners and self._has_dying(run.fight))

    def _close(self, run: _Run) -> Outcome:
        fight = run.fight
        everyone = fight.combatants | {each.id: each for each in fight.reserves}
        harm = tuple([self.combat.harm(fight, everyone[who]) for who in self.cast])
        fight.clear_caches()  # its caches point back at it, which would leave it all to the garbage collector
        return Outcome(run.winners or (), run.rounds, run.played, harm)

    def _winners(self, fight: F) -> tuple[str, ...] | None:
        """None while the fight goes on. A side that has fallen shares in its allies' victory."""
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
        return any(self.combat.harm(fight, each) == DYING for each in party)

    @staticmethod
    def _expected(fight: F) -> list[Any]:
        """Reserves who wait for the GM's word never get it."""
        return [*fight.combatants.values(), *(each for each in fight.reserves if each.arrives is not None)]


@contextmanager
def _uncollected() -> Iterator[None]:
    """The cycle collector would only look through the runs again and again, and find them all in use."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _finish_round(steps: Mapping[Any, Callable[..., None]], runs: list[_Run]) -> None:
    """All that wait for the same step take it in turn, since a processor is quicker at what it has just done.

    Those with the most still queued go first, so that runs which have parted ways come abreast again.
    """
    waiting: dict[Any, list[tuple[Any, AutoTable, list[Task], int]]] = {}
    for run in runs:
        fight = run.fight
        waiting.setdefault(fight.tasks[-1][0], []).append((fight, run.table, fight.tasks, fight.round))
    turns = sorted((0, name) for name in waiting)
    while turns:
        name = heappop(turns)[1]
        step = steps[name]
        for each in waiting.pop(name):
            fight, table, tasks, number = each
            match tasks.pop():  # a call with no * is far quicker
                case (_,):
                    step(fight, table)
                case (_, only):
                    step(fight, table, only)
                case (_, first, second):
                    step(fight, table, first, second)
                case (_, *arguments):
                    step(fight, table, *arguments)
            if fight.round == number:
                name = tasks[-1][0]
                if name in waiting:
                    waiting[name].append(each)
                else:
                    waiting[name] = [each]
                    heappush(turns, (-len(tasks), name))
