import random
from contextlib import suppress

import pytest

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services.encounter import Encounters, Lineups
from tiltyard.services.library import FATES_OF_VARIANTS


def tables(library):
    return [sorted(library.store.db.execute_sql(f"SELECT * FROM {table}")) for table in ("entry", "link")]


def edit_at_random(library, dice, encounter):
    entries, creatures = library.entries, library.creatures
    ids = [row.id for row in library.store.queries.entries(GAME.key, "creatures")]
    if len(ids) < 2:
        return entries.create(GAME, "creatures")
    one, other = dice.sample(ids, 2)
    loadout = dice.choice(entries.get(one).loadouts).id
    edits = [
        lambda: entries.update(one, {"toughness": dice.randint(0, 12)}),
        lambda: entries.duplicate(one),
        lambda: entries.delete(one, dice.choice(list(FATES_OF_VARIANTS))),
        lambda: entries.restore(one),
        lambda: entries.purge(one),
        lambda: creatures.create_variant(one),
        lambda: creatures.set_base(one, dice.choice([other, None])),
        lambda: creatures.add_loadout(one, dice.choice("ABC")),
        lambda: creatures.remove_loadout(one, loadout),
        lambda: creatures.set_usual_loadout(one, loadout),
        lambda: creatures.update_loadout(one, {"armor": entries.create(GAME, "armor").id}, loadout),
        lambda: Encounters(library).add(encounter, one, dice.randint(1, 2), loadout=loadout),
    ]
    with suppress(TiltyardError):
        return dice.choice(edits)()


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_leave_a_usable_library_and_all_undo_and_redo(empty_library, seed):
    dice, encounter = random.Random(seed), Encounters(empty_library).create(GAME).id
    listing = empty_library.listing(GAME, "creatures")
    empty_library.subscribe(listing.refresh)
    for _ in range(100):
        edit_at_random(empty_library, dice, encounter)
        active = empty_library.entries.all(GAME, "creatures")
        assert all(each.loadouts for each in active)
        assert [(row.id, row.cells.health) for row in listing.rows] == [(e.id, e.values["health"]) for e in active]
    Encounters(empty_library).add(encounter, empty_library.entries.create(GAME, "creatures").id)  # all may be deleted
    assert start_fight(GAME.combat, Lineups(empty_library).lineup(encounter)).combatants
    end = tables(empty_library)
    while empty_library.undo():
        pass
    assert tables(empty_library) == [[], []]
    while empty_library.redo():
        pass
    assert tables(empty_library) == end
