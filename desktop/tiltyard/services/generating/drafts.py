"""A band on a battlefield, in every number that a search may try."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice, permutations

from tiltyard.rules.core.capabilities import HasMorale
from tiltyard.rules.core.engine.lineup import Lineup
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.registry import System
from tiltyard.services.balance.forecast import share_of_fight
from tiltyard.services.balance.opposition import Mix
from tiltyard.services.balance.trials import Trial
from tiltyard.services.battlefields import LEADER, LINE, SHOOTER, VISITOR, Battlefield, Deployment
from tiltyard.services.encounter import FOES, PARTY, Plan, Row
from tiltyard.services.encounter.numbering import numbered
from tiltyard.services.encounter.placement import arrange_lineup
from tiltyard.services.generating.bands import Band, Recruit
from tiltyard.services.generating.roles import ELITE
from tiltyard.services.library.documents import blank_plan

_LATE_ROUNDS = (3, 5)  # in which a straggler may arrive
_MOST_EACH = 4  # foes for each of the party
_MOST_IN_ALL = 40
_MOST_LARGE = 3  # bodies of several squares; more only stand in each other's way


@dataclass(frozen=True)
class Draft:
    """An encounter whose numbers are still open. It holds no library, so another thread can use it.

    A `Mix` has a count for each of the band, and one arrival: that of a straggler, who is one more of the line.
    """

    system: System
    party: Lineup  # with the house rules and the scene, but no foe and no map
    band: Band
    field: Battlefield | None

    @property
    def now(self) -> Mix:
        return self._natural[min(len(self._natural), len(self.party.entrants)) - 1]

    def ladder(self) -> list[Mix]:
        """Return the natural line-ups, and the same without a leader, who may be too strong."""
        return [*self._natural, *self._grown([place for place in self._proper if self.band[place].role != LEADER])]

    def neighbors(self, mix: Mix) -> list[Mix]:
        places = range(len(self.band))
        steps = [{place: more} for place in places for more in (-1, 0, 1)]
        steps += [{old: -1, new: 1} for old, new in permutations(places, 2)]
        steps += [{old: -mix.counts[old], new: mix.counts[old]} for old, new in permutations(places, 2)]
        recounted = (tuple(count + step.get(place, 0) for place, count in enumerate(mix.counts)) for step in steps)
        rounds = (None, *(() if self.band[0].is_single else _LATE_ROUNDS))
        found = (Mix(counts, (round_,)) for counts in dict.fromkeys(recounted) for round_ in rounds)
        return [each for each in found if self._is_allowed(each)]

    def presence(self, mix: Mix) -> tuple[float, ...]:
        return mix.counts[0] + share_of_fight(mix.arrivals[0]), *mix.counts[1:]

    def oddness(self, mix: Mix) -> float:
        natural = self._natural[min(len(self._natural), sum(mix.counts)) - 1]
        extra = sum(max(0, count - usual) for count, usual in zip(mix.counts, natural.counts, strict=True))
        stand_ins = sum(each.oddness for each, count in zip(self.band, mix.counts, strict=True) if count)
        return extra + stand_ins + 2.5 * bool(mix.arrivals[0]) + 2 * (sum(mix.counts) == 1)

    def trial(self, mix: Mix) -> Trial:
        return Trial.of(self.system, start_fight(self.system.combat, self.lineup(mix)), PARTY)

    def lineup(self, mix: Mix) -> Lineup:
        """Return the line-up that `plan` will give once it is saved."""
        plan = self.plan(mix)
        models = [*self.party.entrants, *(each.model for each, _ in self._members(mix))]
        entrants = [
            replace(
                deepcopy(model), id=row.id, name=model.name if row.is_place else row.name, at=row.at,
                facing=row.facing, auto_facing=True, reserve=row.reserve, arrives=row.arrives,
            )
            for model, row in zip(models, plan.rows, strict=True)
        ]  # fmt: skip
        lineup = replace(self.party, sides=plan.sides, entrants=entrants, board=plan.board)
        arrange_lineup(self.system.catalog, lineup)
        return lineup

    def plan(self, mix: Mix) -> Plan:
        """Return the encounter, with places for the Party. The first of its foes leads them."""
        plan, deployment = blank_plan(mapped=False), self.field and Deployment(self.field)
        members, size_of = list(self._members(mix)), self.system.catalog.size_of
        for number, member in enumerate(self.party.entrants, 1):
            at = deployment.place(VISITOR, size_of(member.stats)) if deployment else None
            plan.rows.append(Row(plan.new_id("r"), "", PARTY, number=number, at=at, facing="e", auto_facing=True))
        kinds = [each for each, _ in members]
        for place, (each, arrives) in enumerate(members):
            number = kinds[: place + 1].count(each) if kinds.count(each) > 1 else 0
            role = LEADER if arrives else each.role  # a straggler comes up from the rear
            plan.rows.append(Row(
                plan.new_id("r"), each.creature, FOES, numbered(each.model.name, number), number,
                at=deployment.place(role, size_of(each.model.stats)) if deployment else None,
                facing="w", auto_facing=True, reserve=arrives is not None, arrives=arrives,
            ))  # fmt: skip
        foes = plan.side(FOES)
        foes.leader = plan.rows[len(self.party.entrants)].id if len(members) > 1 else ""
        if isinstance(self.system.combat, HasMorale):
            foes.values = self.system.combat.morale_for(max(kinds[::-1], key=kinds.count).tags)
        if self.field:
            plan.board, plan.read_aloud = self.field.board.copy(), self.field.description
        return plan

    def foes(self, mix: Mix) -> dict[str, int]:
        """Return how many there are of each creature, by name, with any straggler."""
        names = [each.model.name for each, _ in self._members(mix)]
        return {name: names.count(name) for name in names}

    def _members(self, mix: Mix) -> Iterator[tuple[Recruit, int | None]]:
        """Yield each foe, leaders first, with the round in which they arrive if that is not at the start."""
        present = [each for each, count in zip(self.band, mix.counts, strict=True) for _ in range(count)]
        present.sort(key=lambda each: ((LEADER, LINE, SHOOTER).index(each.role), ELITE not in each.tags))
        yield from ((each, None) for each in present)
        yield from ((self.band[0], round_) for round_ in mix.arrivals if round_)

    @property
    def _most(self) -> int:
        return min(_MOST_IN_ALL, _MOST_EACH * (len(self.party.entrants) + 1))

    @property
    def _proper(self) -> list[int]:
        return [place for place, each in enumerate(self.band) if not each.oddness]

    @cached_property
    def _natural(self) -> list[Mix]:
        return self._grown(self._proper)

    def _grown(self, places: list[int]) -> list[Mix]:
        """Return line-ups of these kinds that grow by one foe, with every other one going to the line."""
        others = [place for place in places if place]
        turns = [0, *others[:2], *islice(cycle([each for other in others[::-1] or [0] for each in (0, other)]), 200)]
        rungs = [Mix((0,) * len(self.band), (None,))]
        for turn in turns:
            counts = tuple(count + (place == turn) for place, count in enumerate(rungs[-1].counts))
            rungs += filter(self._is_allowed, [Mix(counts, (None,))])
        return rungs[1:]

    def _is_allowed(self, mix: Mix) -> bool:
        """Return whether a line-up has a foe, is no crowd, has one leader, and has a line for a straggler to join."""
        kinds = list(zip(self.band, mix.counts, strict=True))
        if any(count < 0 or (count > 1 and each.is_single) for each, count in kinds):
            return False
        leaders = sum(count for each, count in kinds if each.role == LEADER and each.is_single)
        large = sum(count for each, count in kinds if self.system.catalog.size_of(each.model.stats) > 1)
        is_in_number = 0 < sum(mix.counts) <= self._most and leaders <= 1 and large <= _MOST_LARGE
        return is_in_number and bool(mix.counts[0] or not mix.arrivals[0])
