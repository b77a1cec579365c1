"""Correcting an old roll: rewind, change one answer, and play forward with everything else that still holds."""

from collections import deque
from dataclasses import dataclass
from typing import Any

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.engine.running import edit_named
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.schema.fields import build
from tiltyard.rules.registry import System
from tiltyard.services.fight.history import Answer, History, Revision
from tiltyard.services.fight.runner import FightRunner


@dataclass
class Correction:
    """What a corrected roll would lead to. Nothing changes until the session accepts it."""

    made_at: int  # the entry that the fight stood at
    parent: int  # the entry that the new branch grows from
    playing: FightRunner
    result: list[str]  # how the corrected step now reads
    changes: list[str]  # how each combatant would differ from now
    stops_at: str
    dropped_answers: int
    dropped_edits: int


def work_out(present: FightRunner, history: History, key: str, typed: int | str) -> Correction:
    """Return what would follow if the roll with this key had come up as `typed`."""
    entry = next((each for each in history.path if key in each.answers), None)
    if entry is None:
        raise IllegalError("that roll is no longer part of this fight")
    old = history.since(entry)
    data = msgspec.to_builtins(present.fight)
    history.state_before(entry, data)
    playing = FightRunner(present.system, data)

    question = next((each for each in playing.waiting.needed if each.key == key), None)
    if not isinstance(question, Roll):
        raise IllegalError("today's rules no longer ask for that roll")
    dice = question.die.typed().get(str(typed).replace(" ", "").lower())
    if dice is None:
        raise IllegalError(f"{typed} is impossible: {question.die.how_to_type}")
    answers = {asked: answer for each in old for asked, answer in each.answers.items()} | {key: Answer(dice)}
    _replay(playing, old, answers)

    replayed = playing.entries
    return Correction(
        made_at=history.path[-1].number,
        parent=entry.parent,
        playing=playing,
        result=[line.text for each in replayed for line in each.lines if any(s.key == key for s in line.sums)],
        changes=_changes(present.system, present.fight, playing.fight),
        stops_at=f"round {playing.fight.round}, {playing.waiting.title}",
        dropped_answers=len(answers) - sum(len(each.answers) for each in replayed),
        dropped_edits=sum(bool(each.edits) for each in old) - sum(bool(each.edits) for each in replayed),
    )


def _replay(playing: FightRunner, old: list[Revision], answers: dict[str, Answer]) -> None:
    """Play the old answers and edits again. Each edit keeps its place, and is dropped if it is refused there."""
    place_of = {key: place for place, entry in enumerate(old) for key in entry.answers}
    edits = deque((place, entry) for place, entry in enumerate(old) if entry.edits)
    done = -1
    while True:
        keys = [question.key for question in playing.waiting.needed]
        coming = min((place_of[key] for key in keys if key in place_of), default=-1)
        if edits and (edits[0][0] == done + 1 or edits[0][0] < coming or edits[0][1].sheet in keys):
            done, entry = edits.popleft()
            _edit_again(playing, entry)
        elif playing.answer(answers):
            done = max(done, coming)
        else:
            return


def _edit_again(playing: FightRunner, entry: Revision) -> None:
    commands = [dict(command) for command in entry.edits]
    try:
        playing.edit([build(edit_named(playing.system.combat, command.pop("edit")), command) for command in commands])
    except TiltyardError:
        return


def _changes(system: System, before: Any, after: Any) -> list[str]:
    found = [f"{before.name_of(who)} has not joined yet" for who in before.order if who not in after.combatants]
    for who in after.order:
        was = _glance(system, before, who) if who in before.combatants else "out of the fight"
        if was != (now := _glance(system, after, who)):
            found.append(f"{after.name_of(who)}: {was} → {now}")
    return found


def _glance(system: System, fight: Any, who: str) -> str:
    card = system.combat.card(fight, fight.combatants[who])
    over = [f"over {fight.name_of(card.arrow)}"] if card.arrow else []
    return ", ".join([card.numbers, *(badge.text for badge in card.badges), *over])
