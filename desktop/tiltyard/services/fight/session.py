"""A fight in play. Every change is saved before its method returns; if anything fails, the fight is as last saved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from random import Random, getrandbits
from typing import Any

from tiltyard.rules.core.display.log import HEADING
from tiltyard.rules.core.edits.edit import Edit
from tiltyard.rules.core.engine import rounds
from tiltyard.rules.core.engine.fight import BaseFight
from tiltyard.rules.core.engine.harm import DYING
from tiltyard.rules.core.engine.ledger import problem_with
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.game import AnyCombat
from tiltyard.rules.core.schema.fields import values_of
from tiltyard.rules.core.space.pauses import pausing_with
from tiltyard.rules.core.wording import join_names
from tiltyard.rules.registry import System
from tiltyard.services.fight import correction
from tiltyard.services.fight.correction import Correction
from tiltyard.services.fight.diffs import Data
from tiltyard.services.fight.history import GM, Answer, Revision, state_beyond
from tiltyard.services.fight.runner import FightRunner
from tiltyard.services.fight.saving import SavedFight
from tiltyard.services.fight.sheets import Sheet, automatic_answer, build_sheet
from tiltyard.services.progress import Progress, Stages, counted, ignore_progress, in_batches
from tiltyard.store.database import Store
from tiltyard.store.records import FightHeading

Until = Callable[[], bool]


class Session:
    """A fight in play. Fill in `sheet`, then `resolve` it. `fight` is for reading: change it with `edit`."""

    sheet: Sheet

    def __init__(self, store: Store, id: str, rng: Random | None = None, progress: Progress = ignore_progress) -> None:
        self.id = id
        self._store = store
        self._rng = rng or Random(getrandbits(128))
        self._progress: Progress = ignore_progress
        with self.reporting_to(progress):
            self._saved = SavedFight(store, id, progress)
            self._rebuild_sheet()
        if not store.read_only:
            self._saved.save(store)

    @property
    def heading(self) -> FightHeading:
        return self._saved.heading

    @property
    def system(self) -> System:
        return self._saved.runner.system

    @property
    def combat(self) -> AnyCombat:
        return self.system.combat

    @property
    def fight(self) -> BaseFight:
        return self._saved.runner.fight

    @property
    def data(self) -> Data:
        """The fight's state as plain data, which must not be changed."""
        return self._saved.runner.data

    @property
    def revisions(self) -> Sequence[Revision]:
        """The revisions from the start of the fight to now. Their lines are the log."""
        return self._saved.history.path

    @contextmanager
    def reporting_to(self, progress: Progress) -> Iterator[None]:
        """Report the progress of whatever is done in the block. The fight must not be read from within a report."""
        before, self._progress = self._progress, progress
        try:
            with pausing_with(lambda: self._progress("Surveying the map", 0, 0)):
                yield
        finally:
            self._progress = before

    def report(self, doing: str, done: int, total: int) -> None:
        """Report the progress of an edit that is being prepared."""
        self._progress(doing, done, total)

    # Filling in the sheet

    def give(self, key: str, answer: Any) -> None:
        """Answer one row of the sheet: with dice for a roll, or with a choice's record."""
        row = self.sheet.row(key)
        value = answer if isinstance(row.question, Roll) else values_of(answer)
        if problem := problem_with(row.question, value):
            raise IllegalError(problem)
        with self._change():
            self._saved.ledger[key] = Answer(value)

    def take_back(self, key: str) -> None:
        """Empty a row. If it is the app's to answer, it is answered afresh."""
        with self._change():
            self._saved.ledger.pop(key, None)

    def roll(self, key: str | None = None) -> None:
        """Have the app roll one row again, or with no key every roll that is still empty."""
        empty = [row for row in self.sheet.rows if isinstance(row.question, Roll) and not row.answer]
        with self._change():
            for row in [self.sheet.row(key)] if key else empty:
                self._saved.ledger[row.key] = automatic_answer(row.question, self._rng)

    # Going on

    def resolve(self) -> None:
        """Take the sheet's answers, and show the next."""
        self._advance(lambda: True)

    def let_npcs_act(self) -> None:
        """Resolve the sheet, and those after it that ask the players nothing, to the end of the phase."""
        if mine := next((row for row in self.sheet.rows if row.player and row.chosen), None):
            raise IllegalError(f"{mine.name}'s {mine.label} is the player's to decide")
        start = (self.fight.round, self.fight.phase)
        self._advance(lambda: (self.fight.round, self.fight.phase) != start or self._needs_a_person())

    def play_on(self) -> None:
        """Resolve the sheet, and go on until a player is needed: at most through the next round."""
        fight, was_over = self.fight, bool(self.system.combat.ending(self.fight))
        last = fight.round + any(each.player and each.standing for each in fight.combatants.values())
        self._advance(
            lambda: (
                fight.round > last
                or self._needs_a_person()
                or (not was_over and self.system.combat.ending(fight) != "")
            )
        )

    @property
    def ending(self) -> str:
        """Why the fight could end now. A won field is told at once, since the victors may leave the dying be."""
        fight = self.fight
        if self.combat.recovery.unlanded(fight):
            return ""
        if (reason := self.system.combat.ending(fight)) or not (won := rounds.ending(fight)):
            return reason
        dying = [each.name for each in fight.in_order() if self.system.combat.harm(fight, each) == DYING]
        return f"{won} Still dying: {join_names(dying)}." if dying else ""

    @property
    def is_idle_round(self) -> bool:
        """Whether the latest input began a round with nothing at stake."""
        history = self._saved.history
        before = history.marks[max(0, history.position - 1)].revision
        latest = takewhile(lambda revision: revision.number != before, reversed(self.revisions))
        return any(line.tone == HEADING for revision in latest for line in revision.lines) and self.is_decided

    @property
    def is_decided(self) -> bool:
        """Whether a side is beaten, and no victor or player's character is dying."""
        fight = self.fight
        victors, everyone = rounds.willing_sides(fight), fight.in_order()
        dying = (each for each in everyone if self.combat.harm(fight, each) == DYING)
        return (
            any(each.side not in victors for each in everyone)
            and not fight.any_hostile(victors)
            and not any(each.player or each.side in victors for each in dying)
            and bool(self.ending)
        )

    def edit(self, *edits: Edit) -> None:
        """Make the GM's edits, as one undo."""
        with self._change():
            self._saved.runner.edit(edits, self._progress)
            if any(edit.queues_steps for edit in edits):
                self._pass_minor_sheets(self._saved.runner)
            self._mark(edits[0].label)

    def roll_dice(self, edit: Edit) -> None:
        """Make an edit that asks for free dice. Unless a player is to type them, they are rolled in the same undo."""
        with self._change():
            runner = self._saved.runner
            runner.edit([edit])
            for question in runner.waiting.needed:  # an undone roll may have left its answer, and for other dice
                self._saved.ledger.pop(question.key, None)
            self._rebuild_sheet()
            if self.sheet.complete:
                self._run_sheet(runner, seen=True)
            self._mark(edit.label)

    # Going back

    @property
    def undo_label(self) -> str:
        history = self._saved.history
        return history.marks[history.position].label if history.position else ""

    @property
    def redo_label(self) -> str:
        history = self._saved.history
        return history.marks[history.position + 1].label if history.position + 1 < len(history.marks) else ""

    def undo(self) -> None:
        if self.undo_label:
            self._move_by_marks(-1)

    def redo(self) -> None:
        if self.redo_label:
            self._move_by_marks(+1)

    def go_back(self, revision: Revision) -> None:
        """Return to just before a revision of the log. Undo returns from there."""
        if revision.parent < 0:
            raise IllegalError("that is the start of the fight")
        with self._change():
            self._walk(revision.parent)
            self._saved.history.mark("Go back")

    def plan_correction(self, key: str, dice: int | str) -> Stages[Correction]:
        """Work out, a little at a time, what would follow if a roll in the log had come up differently.

        `dice` is as it would be typed. The work must be dropped if the fight changes meanwhile.
        """
        return correction.plan_correction(self._saved.runner, self._saved.history, key, dice)

    def correct(self, corrected: Correction) -> None:
        if corrected.made_at != self.revisions[-1].number:
            raise IllegalError("the fight has moved on since this correction was worked out")
        with self._change():
            saved, replayed = self._saved, corrected.runner.revisions
            dropped = [crossing.revision for crossing in saved.history.move_to(corrected.parent)]
            for revision in counted(dropped + replayed, "Correcting", self._progress):
                saved.ledger.update(revision.answers)
            saved.runner = FightRunner(self.system, corrected.runner.data)
            saved.history.mark("Correction", replayed)

    # The fight as a whole

    def set_finished(self, finished: bool) -> None:
        """End the fight, or take it up again. A finished fight can be read, but not changed."""
        with self._store.transaction():
            self._store.fights.update(self.id, finished=finished)
        self._saved.heading = self.heading._replace(finished=finished)

    @contextmanager
    def _change(self) -> Iterator[None]:
        if self.heading.finished:
            raise IllegalError("this fight is over; take it up again to change it")
        try:
            yield
            self._rebuild_sheet()
            self._saved.save(self._store, self._progress)
        except BaseException:
            with self.reporting_to(ignore_progress):
                self._saved = SavedFight(self._store, self.id)
                self._rebuild_sheet()
            raise

    def _rebuild_sheet(self) -> None:
        self.sheet = build_sheet(self._saved.runner, self._saved.ledger, self._rng)

    def _advance(self, stop: Until) -> None:
        if empty := next((row for row in self.sheet.rows if not (row.answer or row.ahead)), None):
            raise IllegalError(f"{empty.name}'s {empty.label} is still to be given")
        with self._change():
            runner, label = self._saved.runner, self.sheet.subject
            self._run_sheet(runner, seen=True)
            heard = 0
            while not (_halts(runner.revisions[heard:]) or stop()):
                heard = len(runner.revisions)
                self._progress(f"Playing round {self.fight.round}", 0, 0)
                self._run_sheet(runner, seen=False)
            self._mark(label)

    def _run_sheet(self, runner: FightRunner, seen: bool) -> None:
        """Run the sheet's step, and those that follow for as long as the answers given ahead are enough."""
        given = {row.key: row.answer for row in self.sheet.rows if row.answer}
        for row in self.sheet.rows:
            if seen and row.player and row.chosen:
                # Accepted for a player, it is the player's own choice, which tactics must not think over.
                given[row.key] = Answer(given[row.key].value, GM)
        if not runner.answer(given):
            raise IllegalError("the sheet has an answer that is no longer legal")
        while all(question.key in given for question in runner.waiting.needed) and runner.answer(given):
            pass
        self._pass_minor_sheets(runner)

    def _pass_minor_sheets(self, runner: FightRunner) -> None:
        self._rebuild_sheet()
        if self.sheet.is_minor:
            self._run_sheet(runner, seen=False)

    def _needs_a_person(self) -> bool:
        return any(row.needs_a_person for row in self.sheet.rows)

    def _mark(self, label: str) -> None:
        self._saved.history.mark(label, self._saved.runner.take_revisions())

    def _move_by_marks(self, by: int) -> None:
        with self._change():
            history = self._saved.history
            history.position += by
            self._walk(history.marks[history.position].revision)

    def _walk(self, number: int) -> None:
        saved, data = self._saved, self._saved.runner.data
        for crossings in in_batches(saved.history.move_to(number), "Going through the history", self._progress):
            data = state_beyond(crossings, data, self.combat.fight)
            for crossing in crossings:
                saved.ledger.update(crossing.revision.answers)
        saved.runner.restore(data)


def _halts(revisions: list[Revision]) -> bool:
    """Return whether their log holds something that playing on must stop for."""
    return any(line.halts for revision in revisions for line in revision.lines)
