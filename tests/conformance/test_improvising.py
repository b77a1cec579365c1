"""Every game has checks, results, items, zones and moving gear, and its random fights come upon them all."""

from contextlib import suppress
from random import Random

from tests.support.random_fights import RandomTable, random_edit, random_lineup
from tiltyard.rules.core.display.narration import narrate
from tiltyard.rules.core.engine.running import apply_edit, run_step
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.errors import TiltyardError

WANTED = {
    "check-succeeds", "check-fails", "check-on-succeeds", "check-on-fails", "amount", "result-lingers",
    "result-condition", "result-modifier", "result-disarm", "zone-catches", "uses-item-on", "drops", "picks-up",
    "hands-over", "takes-from",
}  # fmt: skip


def events_of_a_random_fight(system, rng):
    fight = start_fight(system.combat, random_lineup(rng, system=system))
    while fight.round <= 4:
        table = RandomTable(rng)
        if rng.random() < 0.1:
            with suppress(TiltyardError):
                apply_edit(system.combat, edited := fight.clone(), random_edit(rng, edited), table)
                fight = edited
        else:
            run_step(system.combat, fight, table)
        yield from (narrate(system.combat, fight, event).kind for event in table.events)


def test_random_fights_draw_on_everything_that_can_be_improvised(system):
    missing = set(WANTED)
    for seed in range(300):
        missing.difference_update(events_of_a_random_fight(system, Random(seed)))
        if not missing:
            break
    assert missing == set()
