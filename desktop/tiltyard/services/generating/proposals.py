"""Whole encounters, tuned by simulation against the Party."""

from collections.abc import Collection, Generator, Iterable
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.errors import FieldError, unknown
from tiltyard.rules.registry import System
from tiltyard.services.balance import verdict
from tiltyard.services.balance.fitting import DANGERS, NEAR_ENOUGH
from tiltyard.services.balance.opposition import Mix
from tiltyard.services.balance.searching import Search
from tiltyard.services.balance.tally import Estimate, Tally
from tiltyard.services.balance.trials import Trial
from tiltyard.services.balance.workers import Workers
from tiltyard.services.battlefields import GROUNDS, make_battlefield
from tiltyard.services.encounter import Encounters, Lineups
from tiltyard.services.generating.bands import pick_bands
from tiltyard.services.generating.drafts import Draft
from tiltyard.services.library import ENCOUNTERS, Entry, Library

PROPOSALS = 3
CONFIRMED = 0.08  # fresh dice must come within this of the wanted chance
SEARCH_RUNS, FRESH_RUNS = 48, 200
# For one proposal: no further line-up is begun that could not be confirmed within these. A turn on a map costs more.
MOST_TURNS, _CHEAPER_WITHOUT_MAP = 50_000, 2
_SEARCH_SHARE = 0.6  # of the work for one proposal


@dataclass(frozen=True)
class Proposal:
    """A tuned encounter. Its `tally` is of fresh dice, which played no part in choosing the line-up."""

    draft: Draft
    mix: Mix
    danger: str  # a key of DANGERS
    trial: Trial
    tally: Tally
    miss: float  # how far from the wanted chance all of the line-up's runs are, fresh or not

    @property
    def wins(self) -> Estimate:
        return self.tally.wins(self.trial.party)

    @property
    def is_met(self) -> bool:
        return abs(self.wins.value - DANGERS[self.danger]) <= CONFIRMED + 1e-9

    @property
    def is_sure(self) -> bool:
        """Whether it meets the danger with room to spare, so that there is no need to look further."""
        return self.is_met and self.miss <= NEAR_ENOUGH + 1e-9

    @property
    def foes(self) -> dict[str, int]:
        return self.draft.foes(self.mix)

    @property
    def title(self) -> str:
        """The battlefield's name or, without one, the leader's."""
        leader = next(iter(self.foes)) + " and company" * (sum(self.foes.values()) > 1)
        return self.draft.field.title if self.draft.field else leader

    @property
    def roster(self) -> str:
        """The foes in words, as in "Bandit ×3, Bandit Archer"."""
        said = ", ".join(name + f" ×{many}" * (many > 1) for name, many in self.foes.items())
        (late,) = self.mix.arrivals
        return said + (f". One {self.draft.band[0].model.name} arrives in round {late}." if late else ".")

    @property
    def verdict(self) -> str:
        return verdict.verdict(self.trial, self.tally)

    @property
    def shortfall(self) -> str:
        """What to say if the danger could not be had, or else ""."""
        way = "easier" if self.wins.value > DANGERS[self.danger] else "harder"
        said = f"No {self.danger.lower()} fight was found with these creatures. This is the nearest, and it is {way}."
        return "" if self.is_met else said


@dataclass(frozen=True)
class Progress:
    proposals: tuple[Proposal, ...] = ()  # those that are ready
    share: float = 0  # of the work, from 0 to 1


class Request:
    """What the GM has asked for. Making one reads the library, and `propose` does not, so it suits another thread."""

    def __init__(
        self, library: Library, system: System, tags: Collection[str], ground: str | None, danger: str, seed: int
    ) -> None:
        """Pick the bands, or raise a TiltyardError. No `tags` means any creature, and no `ground` a mixture."""
        if danger not in DANGERS:
            raise FieldError(unknown("danger", danger, DANGERS))
        self._system, self._danger, self._seed, dice = system, danger, seed, Random(seed)
        self._party = Lineups(library).quick(system, {}, mapless=True).lineup
        if not self._party.entrants:
            raise TiltyardError(f"the {system.name} Party has nobody who can fight, so there is no danger to tune for")
        self._bands = pick_bands(library, system, tags, PROPOSALS, dice)
        self._grounds = [ground] * PROPOSALS if ground else dice.sample(list(GROUNDS), PROPOSALS)

    def propose(self, workers: Workers) -> Generator[Progress]:
        """Tune each band in turn, yielding about ten times a second. To cancel, stop reading and close it."""
        done, catalog = Progress(), self._system.catalog
        for number, (band, ground) in enumerate(zip(self._bands, self._grounds, strict=True)):
            seed = self._seed * PROPOSALS + number
            field = make_battlefield(catalog, ground, seed) if catalog.grid else None
            for step in _tuned(workers, Draft(self._system, self._party, band, field), self._danger, seed):
                if isinstance(step, Proposal):
                    done = Progress((*done.proposals, step), (number + 1) / PROPOSALS)
                else:
                    done = replace(done, share=max(done.share, (number + step) / PROPOSALS))
                yield done


def _tuned(workers: Workers, draft: Draft, danger: str, seed: int) -> Generator[float | Proposal]:
    """Yield the progress, and last the proposal. A line-up that fresh dice do not bear out sends the search on."""
    search = Search(workers, draft, DANGERS[danger], seed, SEARCH_RUNS)
    checked: dict[Mix, Proposal] = {}
    for attempt in count():
        yield from (_SEARCH_SHARE * share for share in search.settle())
        if (mix := search.best) in checked:
            break
        trial, before, fresh = search.trial(mix), search.tried[mix], Tally()
        dice = Random(f"{seed} {attempt}").getrandbits(32)
        for runs in (FRESH_RUNS // 3, FRESH_RUNS):
            for fresh in workers.simulate(trial, runs, dice, fresh):  # noqa: B020 (each stage adds to the last)
                yield _SEARCH_SHARE + (1 - _SEARCH_SHARE) * fresh.runs / (FRESH_RUNS + 1)
            miss = abs(search.note(mix, before + fresh).value - DANGERS[danger])
            another = (SEARCH_RUNS + FRESH_RUNS) * len(trial.members) * fresh.played / fresh.runs
            can_go_on = search.turns + another <= MOST_TURNS * (1 if draft.field else _CHEAPER_WITHOUT_MAP)
            if miss > CONFIRMED and can_go_on:
                break
        if fresh.runs == FRESH_RUNS:
            checked[mix] = Proposal(draft, mix, danger, trial, fresh, miss)
            if checked[mix].is_sure or not can_go_on:
                break
    yield best_of(checked.values())


def best_of(proposals: Iterable[Proposal]) -> Proposal:
    return min(proposals, key=lambda each: (not each.is_met, each.miss))


def save(library: Library, proposal: Proposal, name: str | None = None) -> Entry:
    """Add a proposal to the library, as one undo. Without a `name` it takes its title, numbered if that is in use."""
    system, field, new = proposal.draft.system, proposal.draft.field, proposal.draft.plan(proposal.mix)
    name = library.entries.free_name(system, ENCOUNTERS, proposal.title) if name is None else name
    notes = f"When it was generated: {proposal.verdict} {proposal.shortfall}".strip()
    with library.edit(f"Generate {name}"):
        entry = library.entries.create(system, ENCOUNTERS, name, tags=[field.ground] if field else [], notes=notes)
        with Encounters(library).editing(entry.id, "Generate") as plan:
            vars(plan).update(vars(new))
    return library.entries.get(entry.id)
