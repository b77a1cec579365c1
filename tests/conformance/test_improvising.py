"""Every game has checks, results, items, gear and zones, and its random fights draw from all of them."""

from random import Random

import msgspec
import pytest

from tests.support.random_fights import RandomTable, random_edit, random_lineup, random_values
from tiltyard.errors import TiltyardError
from tiltyard.rules.core.display.narration import narrate
from tiltyard.rules.core.engine.running import apply_edit, run_step
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.schema.catalog import STUNTS
from tiltyard.rules.core.schema.fields import build, field_of, values_of
from tiltyard.rules.core.schema.items import ITEMS

EVERY_GAME_TELLS = {
    "check-succeeds", "check-fails", "check-on-succeeds", "check-on-fails", "amount", "result-condition",
    "result-modifier", "result-lingers", "result-ends", "result-disarm", "zone-catches", "zone-ends",
    "uses-item-on", "uses-known-item", "drops", "picks-up", "hands-over", "takes-from",
}  # fmt: skip


def told_in_a_random_fight(system, seed):
    """The kinds of event in a few rounds of random answers and edits. Each must read, and the fight must save."""
    rng, combat = Random(seed), system.combat
    fight = start_fight(combat, random_lineup(rng, system=system))
    table, told = RandomTable(rng), set()
    for _ in range(300):
        if fight.round > 5:
            break
        if rng.random() < 0.1:
            before = fight.clone()
            try:
                apply_edit(combat, fight, random_edit(rng, fight), table)
            except TiltyardError:
                fight, table.events = before, []
        else:
            run_step(combat, fight, table)
        told.update(event.kind for event in table.events if narrate(combat, fight, event).text)
        table.events.clear()
        assert all(
            combat.card(fight, each).health >= 0 <= min(each.uses.values(), default=0) for each in fight.in_order()
        )
    saved = msgspec.json.encode(fight)
    assert msgspec.json.encode(msgspec.json.decode(saved, type=combat.fight)) == saved
    return told


def test_random_fights_meet_every_kind_of_improvising(system):
    unmet = set(EVERY_GAME_TELLS)
    for seed in range(300):
        unmet -= told_in_a_random_fight(system, seed)
        if seed >= 20 and not unmet:
            break
    assert unmet == set()


@pytest.mark.parametrize("seed", range(8))
def test_a_checks_odds_are_those_of_its_dice(system, seed):
    rng, checks = Random(seed), system.combat.checks
    fight = start_fight(system.combat, random_lineup(rng, system=system))
    check = build(checks.record, random_values(rng, checks.record))
    rolls = checks.rolls(fight, check, *fight.in_order()[:2])
    successes = 0
    for _ in range(2000):
        for roll in filter(None, rolls):
            roll.dice = roll.die.throw(rng)
        successes += checks.succeeds(fight, check, *rolls)
    assert successes / 2000 == pytest.approx(checks.chance(fight, check, *rolls), abs=0.04)


def test_it_starts_with_stunts_and_an_item_that_heals(library, system):
    assert len(library.entries.names(system, STUNTS)) >= 4
    assert any(result["heal"] for item in library.entries.all(system, ITEMS) for result in item.values["results"])


def test_any_result_reads_back_from_its_phrase(system):
    rng, results = Random(1), field_of(system.catalog.zone, "results")
    for _ in range(100):
        phrase = results.show([values_of(build(results.item.record, random_values(rng, results.item.record)))])
        assert results.show(results.read(phrase)) == phrase
