import pytest

from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services.library import DELETE, KEEP, REBASE, HasVariantsError
from tiltyard.services.library.report import report


@pytest.fixture
def family(empty_library):
    """A spear, and three generations who carry it."""
    spear = empty_library.entries.create(GAME, "weapons", "Spear", {"reach": 3}).id
    bandit = empty_library.entries.create(GAME, "creatures", "Bandit", loadout={"weapons": [{"weapon": spear}]}).id
    archer = empty_library.creatures.create_variant(bandit, "Archer").id
    return spear, bandit, archer, empty_library.creatures.create_variant(archer, "Sniper").id


def test_a_bad_value_is_refused_with_its_range(empty_library, family):
    with pytest.raises(FieldError, match="from 0 to 10"):
        empty_library.entries.update(family[0], {"reach": 11})
    assert empty_library.entries.get(family[0]).values["reach"] == 3


def test_a_run_of_edits_to_one_field_is_one_undo_and_each_is_announced(empty_library, family):
    changes = []
    empty_library.subscribe(changes.append)
    for toughness in (9, 12):
        empty_library.entries.update(family[1], {"toughness": toughness})
    assert empty_library.entries.get(family[1]).values["health"] == 12
    assert empty_library.undo().label == "Change Toughness of Bandit"
    assert empty_library.entries.get(family[1]).values["health"] == 8
    assert [change.ids for change in changes] == [{family[1]}] * 3


def test_a_variant_follows_its_base_except_where_it_differs(empty_library, family):
    entries, creatures, (_, bandit, archer, sniper) = empty_library.entries, empty_library.creatures, family
    entries.update(archer, {"melee": 2})
    entries.update(bandit, {"melee": 1, "mind": 3})
    assert [entries.get(sniper).values[name] for name in ("melee", "mind")] == [2, 3]
    assert creatures.differences(archer).stats == {"melee"}
    creatures.reset(archer, ["melee"])
    assert entries.get(sniper).values["melee"] == 1
    with pytest.raises(FieldError, match="cannot be based on"):
        creatures.set_base(bandit, sniper)


@pytest.mark.parametrize(("fate", "base"), [(KEEP, None), (REBASE, "Bandit"), (DELETE, "gone")])
def test_deleting_a_base_takes_a_decision(empty_library, family, fate, base):
    empty_library.entries.update(family[2], {"ranged": 2})
    with pytest.raises(HasVariantsError, match="Sniper"):
        empty_library.entries.delete(family[2])
    empty_library.entries.delete(family[2], fate)
    assert {each["name"]: each["base"] for each in report(empty_library, GAME, "creatures")}.get(
        "Sniper", "gone"
    ) == base
    empty_library.entries.restore(family[2])
    sniper = empty_library.entries.get(family[3])
    assert (sniper.deleted, sniper.values["ranged"]) == (None, 2)


def test_deleted_gear_is_gone_from_its_carriers_until_restored(empty_library, family):
    assert [each.name for each in empty_library.entries.used_by(family[0])] == ["Archer", "Bandit", "Sniper"]
    empty_library.entries.delete(family[0])
    assert empty_library.creatures.figures(family[3])[0].value == "+0"
    empty_library.entries.restore(family[0])
    assert empty_library.creatures.figures(family[3])[0].value == "+3"


def test_a_variant_keeps_a_loadout_that_it_changed_when_its_base_drops_it(empty_library, family):
    spare = empty_library.creatures.add_loadout(family[1], "Spare").id
    empty_library.creatures.update_loadout(family[3], {"healers_kit": True}, spare)
    empty_library.creatures.remove_loadout(family[1], spare)
    assert [len(empty_library.entries.get(id).loadouts) for id in family[1:]] == [1, 1, 2]
    assert empty_library.entries.get(family[3]).loadout(spare).values["weapons"][0]["weapon"] == family[0]


def test_removing_the_starter_content_for_good_can_be_undone(library):
    kinds = [*(kind.key for kind in GAME.catalog.kinds), "encounters", "adventures"]
    before = [library.entries.all(GAME, kind) for kind in kinds]
    for kind in kinds:
        ids = list(library.entries.names(GAME, kind))
        library.entries.delete(ids)
        library.entries.purge(ids)
    assert not any(library.entries.all(GAME, kind) for kind in kinds)
    while library.undo():
        pass
    assert [library.entries.all(GAME, kind) for kind in kinds] == before


def test_a_listing_searches_loosely_sorts_naturally_and_follows_changes(empty_library, family):
    listing = empty_library.listing(GAME, "creatures")
    empty_library.subscribe(listing.refresh)
    for name in ("D’Éon 10", "D'Eon 2"):
        empty_library.entries.create(GAME, "creatures", name)
    listing.search("DEON")
    assert [row.name for row in listing.rows] == ["D'Eon 2", "D’Éon 10"]
    listing.search("")
    listing.sort("health", descending=True)
    empty_library.entries.update(family[2], {"health": 20})
    assert [row.name for row in listing.rows[:3]] == ["Archer", "Sniper", "Bandit"]


def test_a_list_that_hears_of_a_change_after_a_listener_has_written_again_shows_the_later(library):
    weapon = library.entries.create(GAME, "weapons", "First")
    listing = library.listing(GAME, "weapons")

    def rename_once(change):
        stop()
        library.entries.rename(weapon.id, "Third")

    stop = library.subscribe(rename_once)
    library.subscribe(listing.refresh)
    library.entries.rename(weapon.id, "Second")
    assert [row.name for row in listing.rows if row.id == weapon.id] == ["Third"]
