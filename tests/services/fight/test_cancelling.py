"""Long work reports its progress, and whichever report it is cancelled at, nothing is left half done."""

from itertools import count

import pytest

from tests.support.sessions import correction_of, log, reopened, start, state
from tests.support.skirmish import ann, bo, document
from tiltyard.files.scenarios import scenario_from
from tiltyard.rules.core.edits.combatant_edits import Change
from tiltyard.services.fight.fights import Fights
from tiltyard.services.fight.session import Session

HARDY = {"health": 300, "tireless": True}


class Cancelled(Exception):
    pass


def cancel_at(number):
    reports = count()

    def progress(doing, done, total):
        if next(reports) == number:
            raise Cancelled

    return progress


def facts(session):
    return state(session), log(session), session.undo_label, [row.answer for row in session.sheet.rows]


@pytest.fixture
def session(empty_library):
    session = start(empty_library, [ann(**HARDY), bo(**HARDY)])
    for _ in range(3):
        session.play_on()
    return session


def correct_the_first_roll(session):
    key = next(each.key for revision in session.revisions for line in revision.lines for each in line.sums)
    session.correct(correction_of(session, key, 2))


def hide_everyone(session):
    session.edit(*(Change(who=who, values={"hidden": True}) for who in session.fight.order))


@pytest.mark.parametrize("work", [Session.play_on, Session.undo, correct_the_first_roll, hide_everyone])
def test_a_fight_is_as_it_was_after_cancelling_at_any_point(empty_library, session, work, monkeypatch):
    monkeypatch.setattr("tiltyard.services.fight.saving.PART", 8)  # so that some reports come within the transaction
    before = facts(session)
    for number in count():
        try:
            with session.reporting_to(cancel_at(number)):
                work(session)
        except Cancelled:
            assert facts(session) == facts(reopened(empty_library, session)) == before
        else:
            break
    assert number > 0
    assert facts(session) == facts(reopened(empty_library, session)) != before


def test_a_start_that_is_cancelled_at_any_point_leaves_no_fight(empty_library):
    scenario, fights = scenario_from(document([ann(), bo()])), Fights(empty_library)
    for number in count():
        try:
            fights.start(scenario.system, "Siege", scenario.lineup, progress=cancel_at(number))
        except Cancelled:
            assert fights.headings() == []
        else:
            break
    assert (number > 0, len(fights.headings())) == (True, 1)


def test_the_survey_of_a_map_can_be_cancelled_at_any_point(empty_library):
    walled = document([ann(), bo((38, 0))], walls={"wall": [[4, 0, 4, 7]]}, map={"width": 42, "height": 9})
    scenario = scenario_from(walled)
    session = Fights(empty_library).start(scenario.system, "Siege", scenario.lineup)
    before = facts(session)
    for number in count():
        try:
            with session.reporting_to(cancel_at(number)):
                session.resolve()
        except Cancelled:
            assert facts(session) == before
        else:
            break
    assert number > 2
    assert facts(session) == facts(reopened(empty_library, session)) != before
