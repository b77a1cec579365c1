"""Fights to simulate."""

from tests.support.skirmish import SYSTEM, document
from tiltyard.files.scenarios import scenario_from
from tiltyard.services.balance.sources import EncounterSource
from tiltyard.services.balance.subjects import Subject
from tiltyard.services.balance.trials import play_batch
from tiltyard.services.fight.scenarios import set_up
from tiltyard.services.library import ENCOUNTERS

ROAD, FORD, BARROW = "The Clearing Road", "Wolves at the Ford", "The Opened Barrow"


def set_out(*combatants, **top):
    return set_up(scenario_from(document(list(combatants), **top)))


def subject_of(*combatants, **top):
    return Subject(SYSTEM, "Skirmish", set_out(*combatants, **top))


def id_of(library, name, kind=ENCOUNTERS):
    return library.entries.named(SYSTEM, kind, name).id


def source_of(library, name):
    return EncounterSource(library, id_of(library, name))


def tally_of(trial, runs, seed=1):
    return play_batch(trial, seed, range(runs))[0]
