from random import Random

import pytest
from msgspec import json

from tests.support.random_fights import random_answer, random_lineup
from tiltyard.rules.core.fields import fields_of
from tiltyard.rules.core.ledger import LedgerTable, Unanswered
from tiltyard.rules.core.questions import Choice
from tiltyard.rules.core.simulation import Simulation
from tiltyard.rules.core.system import CREATURES, HOUSE_RULES
from tiltyard.services.encounters import Lineups


def play_at_random(system, fight, rng, rounds):
    """Until it could end. A step that stops at its question must have changed nothing."""
    given = {}
    while not system.ending(fight) and fight.round <= rounds:
        table, before = LedgerTable(fight, given), json.encode(fight)
        try:
            system.step(fight, table)
        except Unanswered as stop:
            assert (json.encode(fight), table.events) == (before, [])
            given = {question.key: answer(rng, question) for question in stop.needed}
            continue
        table.close()
        assert all(system.narrate(fight, event).text for event in table.events)
        for combatant in fight.in_order():
            card = system.card(fight, combatant)
            assert 0 <= card.health <= card.full_health > 0
        assert all({link.one, link.other} <= fight.combatants.keys() for link in system.links(fight))


def answer(rng, question):
    if isinstance(question, Choice):
        assert not question.problem(question.advice())
        assert question.describe(question.advice())
    return random_answer(rng, question)


def test_a_game_declares_what_the_app_relies_on(system):
    assert {CREATURES, HOUSE_RULES} <= {kind.key for kind in system.kinds}
    assert {"stats", "loadout"} <= {field.name for field in fields_of(system.combatant)}
    assert system.lasting.keys() <= {field.name for field in system.status_fields}
    assert system.choices.keys() <= system.asks.keys()


def test_it_starts_with_8_creatures_and_2_encounters(library, system, encounters):
    assert len(library.entries.names(system, CREATURES)) >= 8
    assert len(encounters) >= 2


@pytest.mark.parametrize("seed", range(6))
def test_a_random_line_up_always_has_a_legal_way_on(system, seed):
    rng = Random(seed)
    fight = system.begin(random_lineup(rng, system=system))
    play_at_random(system, fight, rng, rounds=4)
    assert fight.round > 4 or system.ending(fight)


def test_random_legal_play_of_each_starter_encounter_ends(library, system, encounters):
    for encounter in encounters:
        fight = system.begin(Lineups(library).lineup(encounter))
        play_at_random(system, fight, Random(1), rounds=300)
        assert system.ending(fight)


def test_tactics_decide_each_starter_encounter(library, system, encounters):
    for encounter in encounters:
        simulation = Simulation(system, system.begin(Lineups(library).lineup(encounter)))
        assert sum(not simulation.run(1, run).winners for run in range(20)) <= 1
