"""What a fight keeps for speed must be what it would work out afresh, and must never be saved."""

import pickle
from random import Random

import msgspec
import pytest

from tests.support.random_fights import SYSTEM, RandomTable, random_edit, random_lineup
from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.fight import agenda
from tiltyard.rules.core.engine.running import apply_edit, run_step
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.engine.snapshot import Snapshot


def ids(fighters):
    return [each.id for each in fighters]


def answers(fight):
    field = fight.field
    return [
        (
            each.id, each.standing, each.bleeding, ids(field.engaged(each)), ids(field.enemies(each)),
            ids(field.beside(each)), ids(field.nearest_enemies(each)),
            each.standing and field.retreat(each, 10),
        )
        for each in fight.roster
    ]  # fmt: skip


def reopened(fight):
    return msgspec.json.decode(msgspec.json.encode(fight), type=SYSTEM.combat.fight)


def edited(fight, rng):
    before = pickle.dumps(fight)
    try:
        apply_edit(SYSTEM.combat, fight, random_edit(rng, fight), RandomTable(rng))
    except TiltyardError:
        return pickle.loads(before)
    return fight


@pytest.mark.parametrize("seed", range(30))
def test_after_any_step_or_edit_kept_answers_are_those_of_the_fight_reopened(seed):
    rng = Random(seed)
    fight, edit_rate = start_fight(SYSTEM.combat, random_lineup(rng)), rng.choice((0, 0.15))
    while fight.round < 5:
        if rng.random() < edit_rate:
            fight = edited(fight, rng)
        else:
            run_step(SYSTEM.combat, fight, RandomTable(rng))
        assert answers(fight) == answers(reopened(fight))


def test_nothing_kept_is_saved_or_shared_with_a_copy():
    fight = start_fight(SYSTEM.combat, random_lineup(Random(1), mapped=True))
    kept, saved = answers(fight), msgspec.to_builtins(fight)
    assert not {"field", "roster"} & saved.keys()
    assert not {"standing", "bleeding"} & saved["combatants"]["fighter 0"].keys()
    for copy in (Snapshot(fight).copy(), pickle.loads(pickle.dumps(fight))):
        assert answers(copy) == kept
        assert copy.field.fight is copy
        assert not set(copy.roster) & set(fight.roster)


def test_a_step_that_is_called_for_is_queued_once_and_just_ahead_of_the_other():
    fight = start_fight(SYSTEM.combat, random_lineup(Random(1)))
    clash, settle, attacks = (SYSTEM.combat.steps[name] for name in ("clash", "settle_disengagements", "roll_attacks"))
    fight.tasks = list(agenda(clash, attacks))
    for _ in range(2):
        fight.call_for(settle, before=attacks)
        assert fight.tasks == list(agenda(clash, settle, attacks))
