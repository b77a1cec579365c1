import pytest

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services.encounter import FOES, Adventures, Encounters, Lineups


@pytest.fixture
def scene(empty_library):
    encounters = Encounters(empty_library)
    return encounters, encounters.create(GAME).id, empty_library.entries.create(GAME, "creatures", "Bandit").id


def test_rows_are_numbered_once_there_are_two_and_never_renumbered(scene):
    encounters, id, bandit = scene
    assert encounters.add(id, bandit)[0].name == "Bandit"
    encounters.remove(id, encounters.add(id, bandit, 2)[0].id)
    assert [row.name for row in encounters.plan(id).rows] == ["Bandit 1", "Bandit 3"]


def test_a_shrinking_map_keeps_everyone_on_it_or_is_refused(scene):
    encounters, id, bandit = scene
    encounters.add(id, bandit, 9)
    encounters.resize(id, 3, 3)
    with pytest.raises(TiltyardError, match="no room"):
        encounters.resize(id, 2, 2)
    assert {row.at for row in encounters.plan(id).rows} == {(x, y) for x in range(3) for y in range(3)}


def test_the_living_party_fills_the_places_with_its_wounds(empty_library, scene):
    encounters, id, _ = scene
    ada, bo, _ = (empty_library.entries.create(GAME, "creatures", name, party=True).id for name in ("Ada", "Bo", "Cy"))
    encounters.add_places(id, 1)
    empty_library.creatures.carry({ada: {"health": 3, "fatigue": 2}, bo: {"dead": True}})
    empty_library.creatures.rest(ada, ["fatigue"])
    prepared = Lineups(empty_library).prepare(id)
    assert prepared.dead == ["Bo"]
    assert [each.now for each in prepared.lineup.entrants] == [{"player": True, "health": 3}, {"player": True}]
    assert len(start_fight(GAME.combat, prepared.lineup).combatants) == 2


def test_a_source_shows_a_change_and_keeps_its_rows_overrides(empty_library, scene):
    (encounters, id, bandit), lineups = scene, Lineups(empty_library)
    encounters.override_stats(id, encounters.add(id, bandit)[0].id, {"melee": 3})
    source = lineups.lineup(id).entrants[0].source
    assert lineups.current([source])[source].source == source
    empty_library.entries.update(bandit, {"mind": 2})
    today = lineups.current([source])[source]
    assert (today.source.mark != source.mark, today.stats["melee"], today.stats["mind"]) == (True, 3, 2)


def test_an_encounter_overrides_the_librarys_house_rules(empty_library, scene):
    encounters, id, _ = scene
    house = empty_library.house_rules
    house.set_default(GAME, empty_library.entries.create(GAME, "house-rules", "Grim", {"knockdown": True}).id)
    encounters.update_options(id, {"pace": 20})
    departures = house.departures(GAME, Lineups(empty_library).lineup(id).rules)
    assert list(map(str, departures)) == ["Knockdown: on (book: off)", "Standard pace: 20′ (book: 15′)"]


def test_quick_fights_and_reinforcements_need_no_encounter(empty_library, scene):
    lineups = Lineups(empty_library)
    assert len(start_fight(GAME.combat, lineups.quick(GAME, {scene[2]: 120}).lineup).combatants) == 120
    assert [each.name for each in lineups.entrants(scene[2], 2, FOES, ["Bandit 3"])] == ["Bandit 4", "Bandit 5"]


def test_an_adventure_keeps_its_encounters_in_order(empty_library, scene):
    adventures, second = Adventures(empty_library), scene[0].create(GAME).id
    id = adventures.create(GAME).id
    adventures.set_encounters(id, [scene[1], second])
    adventures.move(id, second, 0)
    assert [each.id for each in adventures.encounters(id)] == [second, scene[1]]
