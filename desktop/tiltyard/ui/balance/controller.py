"""What all parts of a Balance window share: the subject, its what-ifs, and their results so far."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tiltyard.errors import TiltyardError
from tiltyard.services.balance.comparing import rank_changes, until_clear
from tiltyard.services.balance.sources import SubjectSource
from tiltyard.services.balance.subjects import AS_IT_STANDS, Subject, Variation
from tiltyard.services.balance.tally import Tally
from tiltyard.services.balance.trials import Trial
from tiltyard.services.balance.workers import Workers
from tiltyard.services.library import Library
from tiltyard.services.progress import Progress, counted, ignore_progress
from tiltyard.services.seeds import new_seed
from tiltyard.ui.failures import explain
from tiltyard.ui.shell.waiting import holding_still
from tiltyard.ui.widgets.background_task import BackgroundTask

Recipe = Callable[[Subject], Variation]  # kept in place of the variation, so that it follows a changed subject

RUN_COUNTS = (500, 2000, 10_000, 50_000)
_RETREAT_RUNS = 2000
_CROWD = 250  # combatants


class _Version(NamedTuple):
    recipe: Recipe
    variation: Variation
    trial: Trial

    @classmethod
    def of(cls, subject: Subject, recipe: Recipe) -> "_Version":
        variation = recipe(subject)
        return cls(recipe, variation, subject.trial(variation))


class Case(BackgroundTask):
    """One version of the fight, being simulated."""

    def __init__(self, controller: QObject, version: _Version) -> None:
        super().__init__(controller)
        self.recipe, self.variation, self.trial = version

    @property
    def tally(self) -> Tally:
        return self.latest or Tally()


class BalanceController(QObject):
    restarted = Signal()  # the subject has been read afresh
    listed = Signal()  # the cases, or which is shown, have changed
    progressed = Signal()
    refused = Signal(str)

    def __init__(self, library: Library, source: SubjectSource, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.library, self.source, self.workers = library, source, Workers()
        self.workers.start_early()
        self.runs, self.seed = RUN_COUNTS[1], new_seed()
        self.called_in: int | None = None
        self.subject: Subject | None = None
        self.problem = ""  # why there are no cases
        self.cases: list[Case] = []
        self.shown: Case | None = None
        self.retreat, self.changes = BackgroundTask(self), BackgroundTask(self)  # these follow the first case in turn
        self.is_ranked = False  # whether `changes` is complete
        self._recipes: list[Recipe] = []
        self._next: Callable[[], None] | None = None
        for task in (self.retreat, self.changes):
            task.changed.connect(partial(self._follow, task))

    @property
    def running(self) -> bool:
        return any(task.running for task in self._tasks)

    @property
    def _tasks(self) -> list[BackgroundTask]:
        return [*self.cases, self.retreat, self.changes]

    @property
    def _patience(self) -> float:
        """The share of the usual wait before progress is shown. Setting up a crowd is known to be long."""
        return 0 if self.subject and len(self.subject.fight.combatants) > _CROWD else 1

    def is_stale(self, progress: Progress = ignore_progress) -> bool:
        try:
            now = self.source.subject(progress)
        except TiltyardError as error:
            return str(error) != self.problem
        return self.subject is None or (now.state, now.name) != (self.subject.state, self.subject.name)

    def restart(self, *, new_dice: bool = False) -> None:
        """Read the subject afresh and simulate every case. Cancelling leaves those that there are."""
        with holding_still(self._window, "Setting up the fights", self._patience) as progress:
            self.start(progress, new_dice)

    def start(self, progress: Progress, new_dice: bool = False) -> None:
        """Do as `restart` does, and drop any what-if that has stopped making sense."""
        subject, problem, versions = None, "", []
        try:
            subject = self.source.subject(progress)
            subject.called_in = self.called_in
            progress("Setting it out", 0, 0)
            versions.append(_Version.of(subject, _unchanged))
        except TiltyardError as error:
            problem = str(error)
        else:
            for recipe in counted(self._recipes, "What-ifs", progress, 1):
                with suppress(TiltyardError):
                    versions.append(_Version.of(subject, recipe))
            progress("Setting it out", 0, 0)
            self._recipes = [each.recipe for each in versions[1:]]
        shown = self.shown and self.shown.recipe
        self.seed = new_seed() if new_dice else self.seed
        self._discard(*self.cases)
        self.retreat.clear()
        self.changes.clear()
        self.subject, self.problem, self.is_ranked, self._next = subject, problem, False, None
        for version in versions:
            self._begin(version)
        self._next = self._try_retreating if versions else None
        self.shown = next((case for case in self.cases if case.recipe is shown), next(iter(self.cases), None))
        self.restarted.emit()
        self.listed.emit()

    def add(self, recipe: Recipe) -> None:
        """Simulate a what-if and show it. One that is there already is only shown."""
        if self.subject is None or not self.cases:
            return
        with holding_still(self._window, "Setting up the what-if", self._patience) as progress:
            try:
                label = recipe(self.subject).label
                if not (case := next((each for each in self.cases if each.variation.label == label), None)):
                    progress(label, 0, 0)
                    version = _Version.of(self.subject, recipe)
                    progress(label, 0, 0)
                    case = self._begin(version)
            except TiltyardError as error:
                self.refused.emit(f"that what-if cannot be simulated: {error}")
                return
            self._recipes = [each.recipe for each in self.cases[1:]]
            self.show(case)

    def show(self, case: Case) -> None:
        self.shown = case
        self.listed.emit()

    def drop(self, case: Case) -> None:
        self._recipes.remove(case.recipe)
        self._discard(case)
        self.show(self.shown if self.shown in self.cases else self.cases[0])

    def adopt(self, variation: Variation) -> bool:
        """Make a what-if real, unless what it was worked out for has changed since."""
        applied = False
        with holding_still(self._window, variation.label, self._patience) as progress:
            if self.is_stale(progress):
                self.start(progress)
                noun = self.source.noun
                self.refused.emit(f"the {noun} has changed, so nothing was applied; these results are fresh")
                return False
            progress("Applying", 0, 0)
            try:
                self.source.adopt(variation)
            except TiltyardError as error:
                self.refused.emit(str(error))
                return False
            applied = True  # cancelling from here on only leaves the results as they were
            progress("Applying", 0, 0)
            applied = self.is_stale(progress)
            self._recipes = [case.recipe for case in self.cases[1:] if not applied or case.variation is not variation]
            self.start(progress)
            if not applied:
                self.refused.emit(f"nothing was applied; the {self.source.noun}'s window says why")
        return applied

    def stop(self) -> None:
        self._next = None
        for task in self._tasks:
            task.stop()

    def close(self) -> None:
        self.stop()
        self.workers.close()

    def report(self, task: BackgroundTask) -> None:
        """Show a task's error, if it has failed."""
        if task.error:
            self.refused.emit(explain(task.error, self.library.folder))

    def _begin(self, version: _Version) -> Case:
        case = Case(self, version)
        self.cases.append(case)
        if (usual := self.cases[0]) is case:
            case.start(self.workers.simulate(case.trial, self.runs, self.seed))
        else:
            case.start(until_clear(self.workers, case.trial, lambda: usual.tally, self.runs, self.seed))
        case.changed.connect(partial(self._follow, case))
        return case

    def _follow(self, task: BackgroundTask) -> None:
        """Pass on a task's progress. The work that explains a verdict waits for it, so as not to slow it."""
        self.report(task)
        if task.error:
            self._next = None
        if self._next and not any(each.running for each in (self.cases[0], self.retreat, self.changes)):
            step, self._next = self._next, None
            step()
        self.progressed.emit()

    def _try_retreating(self) -> None:
        trial = replace(self.cases[0].trial, retreats=True)
        self._next = self._rank_changes
        self.retreat.start(self.workers.simulate(trial, min(self.runs, _RETREAT_RUNS), self.seed))

    def _rank_changes(self) -> None:
        assert self.subject is not None
        self._next = partial(setattr, self, "is_ranked", True)
        self.changes.start(rank_changes(self.workers, self.subject, self.cases[0].tally, self.seed))

    def _discard(self, *cases: Case) -> None:
        for case in cases:
            self.cases.remove(case)
            case.clear()
            case.deleteLater()


def _unchanged(subject: Subject) -> Variation:
    return AS_IT_STANDS
