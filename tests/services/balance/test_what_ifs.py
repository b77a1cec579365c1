import pytest

from tests.support.balance import FORD, ROAD, id_of, source_of, tally_of
from tests.support.skirmish import SYSTEM
from tiltyard.errors import TiltyardError
from tiltyard.services.balance.duels import OURS, DuelSetup, solve_duels
from tiltyard.services.balance.gear import slots
from tiltyard.services.balance.sources import FightSource
from tiltyard.services.balance.what_ifs import foe_group_of, foe_groups, with_gear, without
from tiltyard.services.balance.workers import Workers
from tiltyard.services.fight.fights import Fights

WEAPONS, ARMOR, SHIELD = slots(SYSTEM)[:3]


def names(trial):
    return [member.name for member in trial.members]


def who(subject, name):
    return next(each.id for each in subject.present if each.name == name)


def group(library, subject, name):
    return foe_group_of(library, subject, id_of(library, name, "creatures"))


def axe(library):
    return id_of(library, "Axe", "weapons")


def test_a_foe_more_or_fewer_changes_only_the_variation(library):
    subject = source_of(library, FORD).subject()
    wolves, usual = next(iter(foe_groups(subject).values())), names(subject.trial())
    assert names(subject.trial(wolves.changed_by(1))) == [*usual, f"Wolf {len(wolves.members) + 1}"]
    assert names(subject.trial(wolves.changed_by(-1))) == usual[:-1]
    assert names(subject.trial()) == usual


def test_other_gear_changes_the_odds(library):
    subject = source_of(library, ROAD).subject()
    bare = with_gear(library, subject, who(subject, "Freyja"), WEAPONS, "")
    assert bare.label == "Freyja with no weapon"
    assert tally_of(subject.trial(bare), 80).wins("party").value < tally_of(subject.trial(), 80).wins("party").value


@pytest.mark.parametrize(
    "vary",
    [
        lambda library, subject: group(library, subject, "Rodek").with_count(4),
        lambda library, subject: group(library, subject, "Wolf").with_count(2),
        lambda library, subject: without(subject, who(subject, "Kest")),
        lambda library, subject: with_gear(library, subject, who(subject, "Kest"), WEAPONS, axe(library)),
        lambda library, subject: with_gear(library, subject, who(subject, "Kest"), SHIELD, ""),
    ],
)  # fmt: skip
def test_what_is_applied_is_what_was_simulated_and_one_undo_takes_it_back(library, vary):
    source = source_of(library, ROAD)
    subject = source.subject()
    variation = vary(library, subject)
    source.adopt(variation)
    assert tally_of(source.subject().trial(), 10).by_run == tally_of(subject.trial(variation), 10).by_run
    assert library.undo().label == variation.label
    assert source.subject().state == subject.state


def test_a_what_if_is_applied_to_a_live_fight_as_one_undo(library):
    session = Fights(library).start_encounter(id_of(library, ROAD)).session
    source = FightSource(session)
    source.adopt(group(library, source.subject(), "Wolf").with_count(2))
    assert names(source.subject().trial())[-2:] == ["Wolf 1", "Wolf 2"]
    session.undo()
    assert len(session.fight.combatants) == 6


def test_a_what_if_about_whoever_fills_a_place_cannot_be_applied(library):
    source = source_of(library, FORD)
    subject = source.subject()
    assert not source.can_adopt(without(subject, who(subject, "Freyja")))
    assert source.can_adopt(without(subject, who(subject, "Wolf 1")))


def test_places_with_no_party_to_fill_them_are_refused(library):
    library.creatures.set_party([each.id for each in library.creatures.party(SYSTEM)], False)
    with pytest.raises(TiltyardError, match="nobody in the Party"):
        source_of(library, FORD).subject()


def test_the_librarys_duels_follow_the_gear(library):
    setup = DuelSetup.between(library, id_of(library, "Freyja", "creatures"), id_of(library, "Kest", "creatures"))
    with Workers(1) as workers:
        *_, (usual, bare) = solve_duels(workers, [setup, setup.with_gear(library, ARMOR.change(""))])
    assert usual.wins[OURS] == pytest.approx(0.876997, abs=1e-6)
    assert bare.wins[OURS] < usual.wins[OURS] - 0.01
