"""One simulated run, played again into a fight that the GM can watch, and take over."""

import time
from dataclasses import replace
from typing import Any
from uuid import uuid4

import msgspec

from tiltyard.rules.core.engine.fight import BaseFight
from tiltyard.rules.core.engine.questions import Question, Roll
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.schema.fields import values_of
from tiltyard.services.balance.trials import Trial
from tiltyard.services.fight.fights import FightHeading, StoredFight
from tiltyard.services.fight.history import APP, GM, Answer, History
from tiltyard.services.fight.replay import Replay
from tiltyard.services.fight.runner import FightRunner
from tiltyard.services.fight.saving import describe_standing

_encode = msgspec.json.encode


def record(trial: Trial, seed: int, run: int, name: str) -> StoredFight:
    """Replay a run as a fight for `Fights.put`. It stands at its start, with the whole of it to Redo."""
    state = _without_sources(trial.state)
    number, runner = state["round"], FightRunner(trial.system, state)
    runner.start()
    start, now = _encode(runner.data), time.time()
    heading = FightHeading(str(uuid4()), trial.game, name, "", now, now, False, describe_standing(runner))
    history, table = History([], [], -1), trial.simulation().table(seed, run, lambda: runner.fight)
    history.mark("Start", runner.take_revisions())
    last = number + trial.simulation().run(seed, run).played
    while runner.fight.round < last:
        title = runner.waiting.title
        runner.answer({each.key: _answer(runner.fight, each, table) for each in runner.waiting.needed})
        history.mark(title, runner.take_revisions())
    answers = {key: _encode(answer) for revision in history.path for key, answer in revision.answers.items()}
    marks = [(mark.label, mark.revision) for mark in history.marks]
    return StoredFight(heading, start, [_encode(revision) for revision in history.path], marks, 0, answers)


def taken_over(recording: StoredFight, replay: Replay) -> StoredFight:
    """Return a recording as a new fight that stands where its replay does, with the rest of it to Redo."""
    standing, now = describe_standing(FightRunner(replay.system, replay.data)), time.time()
    heading = recording.heading._replace(id=str(uuid4()), standing=standing, played=now)
    return replace(recording, heading=heading, state=_encode(replay.data), position=replay.place)


def _without_sources(encoded: bytes) -> dict[str, Any]:
    """Decode a state without its ties to the library, so that no simulated wound can be written to the Party."""
    state: dict[str, Any] = msgspec.json.decode(encoded)
    for each in (*state["combatants"].values(), *state.get("reserves", ())):
        each["source"] = None
    return state


def _answer(fight: BaseFight, question: Question, table: Table) -> Answer:
    """Return the run's answer. A player's choice is marked as the GM's, or the sheet would leave it blank."""
    if isinstance(question, Roll):
        table.roll("", (question,))
        return Answer(question.dice, APP)
    owner = fight.combatants.get(question.who)
    return Answer(values_of(table.choose("", question)), GM if owner and owner.player else APP)
