"""Whole fights, played by the game's own steps with seeded dice and tactics."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from typing import Any, Generic, NamedTuple

from tiltyard.rules.core.engine.fight import Combatant
from tiltyard.rules.core.engine.harm import DEAD, DOWN, DYING
from tiltyard.rules.core.engine.lineup import ALLIED, HOSTILE
from tiltyard.rules.core.engine.rounds import willing_sides
from tiltyard.rules.core.engine.running import play_round
from tiltyard.rules.core.engine.simulating.listening import ListeningTable
from tiltyard.rules.core.engine.simulating.retreating import RetreatingTable, has_left
from tiltyard.rules.core.engine.simulating.run_tables import RunTable
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.game import CombatRules, F
from tiltyard.rules.core.space.pauses import pause

ROUND_LIMIT = 100
_EARLY_ROUNDS = 2  # in which someone may fall before they could have reached anyone


class Outcome(NamedTuple):
    """How one simulated fight ended."""

    winners: tuple[str, ...]  # sides; none if time ran out or all fell together
    rounds: int  # until it was decided
    played: int  # rounds in all, with those spent on the dying afterwards
    harm: tuple[int, ...]  # for each of `Simulation.cast`
    fled: bool = False  # one of a party that may retreat has done so


class Simulation(Generic[F]):
    """Plays on from one state, again and again. After a win for `party`, its dying and poisoned are seen to the end."""

    def __init__(
        self, combat: CombatRules[F, Any], fight: F, party: str = "", limit: int = ROUND_LIMIT, retreats: bool = False
    ) -> None:
        self.combat, self.party, self.limit, self.retreats = combat, party, limit, retreats
        living = [each for each in self._expected(fight) if combat.harm(fight, each) != DEAD]
        self.cast = [each.id for each in sorted(living, key=lambda each: each.listed)]
        self.start = fight.clone()
        self._party = [each.id for each in living if each.side == party and not each.fate]
        self._fallen = [each.id for each in self._expected(fight) if combat.harm(fight, each) >= DOWN]
        self._names = _dice_names(sorted(living, key=lambda each: each.listed))
        manned = {each.side for each in self._expected(fight)}
        sides = [side for side in fight.sides if side in manned]
        self._enemies = {one: {other for other in sides if fight.stance(one, other) == HOSTILE} for one in sides}
        self._allies = {one: {other for other in sides if fight.stance(one, other) == ALLIED} for one in sides}
        self._victors = cache(self._work_out_victors)
        self.contenders = [side for side in sides if self._enemies[side]]
        if not self.contenders:
            raise IllegalError("nobody has an enemy here: it takes two hostile sides, each with someone on the field")
        self._send_out(party)
        for each in self.start.everyone:
            if each.side == party:
                each.uncover_light()  # tactics do not sneak, and would fight blind
        if self._winners(fight) is not None:
            raise IllegalError("the fight is already decided: no two enemies are left standing and willing")

    def table(self, seed: int, run: int, fight: Callable[[], F]) -> Table:
        """Return the table for one run. Its dice are its own, so it comes out the same in any process."""
        table = RunTable(f"{seed}/{run}", self._names)
        return RetreatingTable(table, self.combat, self.party, fight) if self.retreats else table

    def run(self, seed: int, run: int) -> Outcome:
        """Play one fight to its end. The same seed and run number always give the same one."""
        fight = self.start.clone()
        return self._play(fight, partial(play_round, self.combat, fight, self.table(seed, run, lambda: fight)))

    def listen(self, seed: int, run: int) -> tuple[Outcome, ListeningTable]:
        """Play the same fight as `run`, at a table that notes what happens in it."""
        fight = self.start.clone()
        table, fallen = (
            ListeningTable(self.table(seed, run, lambda: fight), self.combat.event_meanings),
            set(self._fallen),
        )

        def play_and_note() -> None:
            play_round(self.combat, fight, table)
            upright = (each for each in fight.combatants.values() if each.id not in fallen)
            if falling := [each for each in upright if self.combat.harm(fight, each) >= DOWN]:
                table.note_falls(falling, is_early=fight.round - self.start.round <= _EARLY_ROUNDS)
                fallen.update(each.id for each in falling)

        outcome = self._play(fight, play_and_note)
        table.map_changed = fight.board is not self.start.board
        return outcome, table

    def _play(self, fight: F, play_a_round: Callable[[], None]) -> Outcome:
        winners, rounds = None, 0
        while winners is None and rounds < self.limit:
            pause()
            play_a_round()
            winners, rounds = self._winners(fight), rounds + 1
        played = rounds
        while winners and self.party in winners and played < self.limit and self._has_dying(fight):
            play_a_round()
            played += 1
        everyone = fight.combatants | {each.id: each for each in fight.reserves}
        harm = tuple(self._final_harm(fight, everyone[who], winners is not None) for who in self.cast)
        fled = self.retreats and any(has_left(everyone[who]) for who in self._party)
        fight.reset_space()  # the space points back at it, which would leave it all to the garbage collector
        return Outcome(winners or (), rounds, played, harm, fled)

    def _final_harm(self, fight: F, combatant: Combatant, is_over: bool) -> int:
        """Return how someone ends. In every game, one who is left dying on the field when it is over is dead."""
        harm = self.combat.harm(fight, combatant)
        return DEAD if harm == DYING and is_over and combatant.fate != "escaped" else harm

    def _send_out(self, party: str) -> None:
        """Have the party seek the enemy or, with no party, the first side if all would wait to be found."""
        sides = self.start.sides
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


def _dice_names(cast: list[Combatant]) -> dict[str, str]:
    """Return a name for each one's dice, by id: "Wolf/2" for the second wolf, however the wolves are numbered."""
    names, seen = {}, Counter[str]()
    for each in cast:
        seen[kind := each.name.rstrip("0123456789 ")] += 1
        names[each.id] = f"{kind}/{seen[kind]}"
    return names


def _is_poisoned(combatant: Any) -> bool:
    """Return whether something that lingers will still hurt them, and has a set time to run."""
    timed = (each.result for each in combatant.ongoing if each.rounds)
    return any(result.harm or result.damage or result.blood > 0 for result in timed)
