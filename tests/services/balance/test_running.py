import os
import subprocess
import sys
from collections import Counter
from threading import Timer

import pytest

from tests.support.balance import BARROW, FORD, ROAD, source_of, subject_of, tally_of
from tests.support.skirmish import SYSTEM, ann, bo, document
from tiltyard.errors import TiltyardError
from tiltyard.files.scenarios import scenario_from
from tiltyard.rules.core.engine.harm import DEAD, DOWN, DYING, UNHURT
from tiltyard.rules.core.engine.simulating.simulation import Outcome
from tiltyard.rules.registry import SYSTEMS, system_named
from tiltyard.services.balance.recording import record
from tiltyard.services.balance.sources import EncounterSource, FightSource
from tiltyard.services.balance.tally import Estimate, Tally
from tiltyard.services.balance.trials import Trial
from tiltyard.services.balance.verdict import verdict
from tiltyard.services.balance.workers import Workers
from tiltyard.services.ending.ending import Ending
from tiltyard.services.fight.fights import Fights
from tiltyard.services.fight.scenarios import set_up
from tiltyard.services.library import ENCOUNTERS


def tallied(*outcomes):
    tally = Tally()
    for run, (winner, rounds, harm) in enumerate(outcomes):
        tally.note(run, Outcome((winner,) if winner else (), rounds, rounds, (harm,)), [0])
    return tally


def test_a_seed_gives_the_same_result_for_any_number_of_jobs(library):
    trial = source_of(library, ROAD).subject().trial()
    for jobs, here in ((1, True), (2, True), (2, False)):
        with Workers(jobs, here=here) as workers:
            *earlier, last = workers.simulate(trial, 40, 5)
        assert earlier
        assert last == tally_of(trial, 40, 5)


def test_closing_the_workers_ends_the_fights_that_they_have_begun():
    apart = document([ann(tactic="hold"), bo((9, 0), tactic="hold")])
    endless = Trial.of(SYSTEM, set_up(scenario_from(apart)), "a", limit=10**9)
    with Workers(1) as workers:
        assert [*workers.map(abs, [-1])] == [1]  # so it has started
        Timer(0.3, workers.close).start()
        with pytest.raises(TiltyardError, match="stopped"):
            next(workers.simulate(endless, 1, 1))


def test_a_worker_that_dies_is_reported_and_replaced():
    with Workers(1) as workers:
        with pytest.raises(TiltyardError, match="stopped"):
            list(workers.map(os._exit, [1]))
        assert list(workers.map(abs, [-1, -2])) == [1, 2]


def test_nothing_that_a_worker_needs_imports_qt():
    modules = "tiltyard.cli, " + ", ".join(f"tiltyard.services.balance.{each}" for each in ("duels", "recording"))
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; sys.exit('PySide6' in sys.modules)"], check=True)


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.key)
def test_the_starter_encounters_are_decided(library, system):
    for encounter in library.entries.all(system, ENCOUNTERS):
        trial = EncounterSource(library, encounter.id).subject().trial()
        assert tally_of(trial, 60).undecided.value < 0.02, encounter.name


def test_the_margin_of_error_is_never_nothing():
    assert Estimate(50, 100).span == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Estimate(0, 100).span == pytest.approx((0, 0.037), abs=1e-3)


def test_the_typical_fight_is_a_common_one_and_the_worst_a_costly_defeat():
    tally = tallied(
        ("a", 2, UNHURT), ("a", 5, UNHURT), ("a", 9, UNHURT), ("b", 7, DEAD), ("b", 3, DEAD), ("a", 5, DEAD)
    )
    assert (tally.typical(), tally.worst("a")) == (1, 4)


@pytest.mark.parametrize(
    ("outcomes", "words"),
    [
        (
            {("party", DEAD): 2, ("party", UNHURT): 10, ("x", DEAD): 3},
            "wins 4 times in 5, and one of the party dies in 1 fight of 3.",
        ),
        ({("party", UNHURT): 30}, "won all 30 fights, and none of the party died."),
        ({("x", DEAD): 30}, "did not win any of 30 fights, and one of the party died every time."),
        (
            {("party", DEAD): 1, ("", UNHURT): 99},
            "wins 1 time in 100, and one of the party dies in 1 fight of 100. 99% of the fights are undecided.",
        ),
    ],
)
def test_the_verdict_is_one_plain_line(outcomes, words):
    tally = tallied(*((winner, 3, harm) for winner, harm in Counter(outcomes).elements()))
    assert verdict(subject_of(ann() | {"side": "party"}, bo()).trial(), tally) == f"The party {words}"


def test_what_is_assumed_of_reserves_is_said_and_can_be_changed(library):
    subject = source_of(library, BARROW).subject()
    assert "never called: Barrow Skeleton and Stone Sentinel" in subject.assumptions()[-1]
    assert "Stone Sentinel" not in [member.name for member in subject.trial().members]
    subject.called_in = 2
    assert "called in round 2" in subject.assumptions()[-1]
    assert "Stone Sentinel" in [member.name for member in subject.trial().members]


@pytest.mark.parametrize("name", [ROAD, FORD, BARROW])
def test_a_recorded_fight_is_the_one_that_was_simulated(library, name):
    trial, fights = source_of(library, name).subject().trial(), Fights(library)
    stored = record(trial, 7, 3, "Simulated")
    fights.put(stored)
    session = fights.open(stored.heading.id)
    assert (session.fight.round, session.undo_label) == (1, "")
    while session.redo_label:
        session.redo()
    outcome, fight = trial.simulation().run(7, 3), session.fight
    everyone = fight.combatants | {each.id: each for each in fight.reserves}
    harm = (session.combat.harm(fight, everyone[member.id]) for member in trial.members)
    assert tuple(DEAD if each == DYING else each for each in harm) == outcome.harm
    assert fight.round == 1 + outcome.played


def test_a_recorded_fight_carries_nothing_home(library):
    fights, stored = Fights(library), record(source_of(library, FORD).subject().trial(), 7, 3, "Simulated")
    fights.put(stored)
    assert Ending(library, fights.open(stored.heading.id)).carriers == {}


def test_resolving_a_recorded_fight_retraces_it(library):
    fights, stored = Fights(library), record(source_of(library, ROAD).subject().trial(), 7, 3, "Simulated")
    fights.put(stored)
    session = fights.open(stored.heading.id)
    while session.fight.round < 3:
        session.redo()
    recorded = [line.text for entry in session.revisions for line in entry.lines]
    while session.undo_label:
        session.undo()
    while session.fight.round < 3:
        session.resolve()
    assert [line.text for entry in session.revisions for line in entry.lines] == recorded


def test_a_live_fight_is_simulated_from_where_it_stands_and_left_alone(library):
    fights, stored = Fights(library), record(source_of(library, ROAD).subject().trial(), 7, 3, "Simulated")
    fights.put(stored)
    session = fights.open(stored.heading.id)
    while session.sheet.title != "Defenses":
        session.redo()
    before, subject = fights.whole(session.id), FightSource(session).subject()
    assert tally_of(subject.trial(), 20).undecided.value == 0
    assert f"where the fight stands, in round {session.fight.round}" in subject.assumptions()[0]
    assert fights.whole(session.id) == before
    assert record(subject.trial(), 1, 0, "Again").marks[1][0] == "Defenses"


def test_a_game_without_deaths_or_maps_speaks_of_neither(library):
    bridge = library.entries.named(system_named("clash-styles"), ENCOUNTERS, "The Toll Bridge")
    subject = EncounterSource(library, bridge.id).subject()
    assert verdict(subject.trial(), tallied(("party", 3, DOWN))).endswith("and one of the party fell every time.")
    assert not {"map,", "dead."} & set(" ".join(subject.assumptions()).split())
