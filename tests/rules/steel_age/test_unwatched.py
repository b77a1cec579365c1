"""What a step spares itself when nobody listens or chooses must change nothing."""

from random import Random

import msgspec
import pytest

from tests.support.random_fights import SYSTEM, random_lineup
from tiltyard.rules.core.engine.running import run_step
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.engine.snapshot import Snapshot
from tiltyard.rules.core.engine.table import AutoTable
from tiltyard.rules.steel_age.play import totals
from tiltyard.rules.steel_age.play.momentum import keeps_grip


class Attentive(AutoTable):
    """The same dice and tactics, but it hears everything and is put every choice, as a GM is."""

    listens, takes_advice = True, False


def lineup_for(seed):
    """Every other one has no traits, since only a fighter with none has rolls whose terms go unnamed."""
    fight = start_fight(SYSTEM.combat, random_lineup(Random(seed)))
    for fighter in fight.combatants.values():
        fighter.traits = fighter.traits if seed % 2 else ()
    return fight


@pytest.mark.parametrize("seed", range(60))
def test_a_simulated_round_ends_just_as_one_that_is_watched_and_remembers_nothing(seed):
    start = Snapshot(lineup_for(seed))
    simulated, watched = start.copy(), start.copy()
    quiet, attentive = AutoTable(str(seed)), Attentive(str(seed))
    for number in range(1, 9):
        while simulated.round == number:
            run_step(SYSTEM.combat, simulated, quiet)
        while watched.round == number:
            run_step(SYSTEM.combat, watched, attentive)
            watched.clear_caches()
        assert msgspec.to_builtins(simulated) == msgspec.to_builtins(watched)


@pytest.mark.parametrize("seed", range(20))
def test_a_roll_comes_to_the_same_whether_or_not_its_terms_are_named(seed):
    fight, rng = lineup_for(2 * seed), Random(seed)
    for fighter in fight.roster:
        fighter.fatigue, fighter.prone = rng.randint(0, 3), rng.random() < 0.3
        fighter.this_round.braced = rng.random() < 0.2
        for roll_of in (totals.clash_roll, totals.attack_roll, totals.defense_roll):
            named, unnamed = (roll_of(fight, fighter, fight.roster[0], named=each) for each in (True, False))
            assert unnamed.total == named.total == sum(named.terms.values())
            assert msgspec.to_builtins(unnamed) | {"terms": named.terms} == msgspec.to_builtins(named)


@pytest.mark.parametrize("seed", range(40))
def test_momentum_that_cannot_be_kept_is_gone_by_the_time_of_the_clash(seed):
    fight, table = lineup_for(seed), AutoTable(str(seed))
    while fight.round < 9:
        run_step(SYSTEM.combat, fight, table)
        if fight.tasks[-1] == ("declare_targets",):
            assert all(keeps_grip(fight, each, each.momentum) for each in fight.roster if each.momentum)
