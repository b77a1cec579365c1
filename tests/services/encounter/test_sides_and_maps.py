"""Sides, the map and the rows of an encounter."""

import pytest

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services.encounter import FOES, PARTY, Adventures, Encounters, Lineups
from tiltyard.services.encounter.plans import MOST_SIDES
from tiltyard.services.fight.fights import Fights
from tiltyard.services.library import BOOK


@pytest.fixture
def encounters(empty_library):
    return Encounters(empty_library)


@pytest.fixture
def id(encounters):
    return encounters.create(GAME, "Ambush").id


@pytest.fixture
def bandit(empty_library):
    return empty_library.entries.create(GAME, "creatures", "Bandit").id


@pytest.fixture
def rows(encounters, id, bandit):
    """Two foes, at [3, 3] and [4, 3]."""
    return [encounters.add(id, bandit, at=(x, 3))[0].id for x in (3, 4)]


def squares(plan):
    return [row.at for row in plan.rows]


def test_a_new_side_is_hostile_until_a_stance_is_set_for_both(encounters, id, empty_library):
    watch = encounters.add_side(id, "Town Watch").id
    assert encounters.plan(id).stance(watch, PARTY) == "hostile"
    encounters.set_stance(id, watch, PARTY, "allied")
    encounters.set_stance(id, PARTY, watch, "neutral")
    plan = encounters.plan(id)
    assert [plan.stance(watch, PARTY), plan.stance(PARTY, watch), plan.stance(watch, FOES)] == [
        "neutral", "neutral", "hostile",
    ]  # fmt: skip
    assert Lineups(empty_library).lineup(id).sides[-1].stances == {PARTY: "neutral"}


def test_sides_are_named_for_the_gm_up_to_the_limit(encounters, id):
    names = [encounters.add_side(id).name for _ in range(MOST_SIDES - 2)]
    assert names == [f"Side {n}" for n in range(3, MOST_SIDES + 1)]
    with pytest.raises(TiltyardError, match="sides at most"):
        encounters.add_side(id)


@pytest.mark.parametrize("move_to", [None, PARTY])
def test_a_removed_sides_rows_move_or_go_and_no_stance_toward_it_stays(encounters, id, rows, move_to):
    encounters.set_stance(id, PARTY, FOES, "neutral")
    encounters.remove_side(id, FOES, move_to)
    plan = encounters.plan(id)
    assert ([row.side for row in plan.rows], plan.side(PARTY).stances) == ([PARTY] * 2 if move_to else [], {})
    with pytest.raises(TiltyardError, match="at least one side"):
        encounters.remove_side(id, PARTY)


def test_a_leader_who_changes_sides_leads_no_more(encounters, id, rows):
    encounters.set_leader(id, FOES, rows[0])
    assert encounters.plan(id).side(FOES).leader == rows[0]
    encounters.set_side(id, rows[0], PARTY)
    assert encounters.plan(id).side(FOES).leader == ""


def test_terrain_replaces_its_own_layer_only_and_erasing_clears_all(encounters, id):
    encounters.paint(id, "difficult", [(0, 0), (1, 0), (-1, 0)])
    encounters.paint(id, "lit", [(0, 0), (1, 0)])
    encounters.paint(id, "treacherous", [(1, 0)])
    assert encounters.plan(id).board.terrain == {
        "difficult": [(0, 0)],
        "lit": [(0, 0), (1, 0)],
        "treacherous": [(1, 0)],
    }
    encounters.paint(id, None, [(1, 0)])
    assert encounters.plan(id).board.terrain == {"difficult": [(0, 0)], "lit": [(0, 0)]}


def test_a_stroke_is_one_undo_and_walls_nobody_in(encounters, id, rows, empty_library):
    for x in range(2, 6):
        encounters.paint(id, "obstructed", [(x, 3)], stroke=1)
    encounters.paint(id, "obstructed", [(9, 9)], stroke=2)
    empty_library.undo()
    assert encounters.plan(id).board.terrain == {"obstructed": [(2, 3), (5, 3)]}
    empty_library.undo()
    assert encounters.plan(id).board.terrain == {}


def test_placing_on_someone_changes_places_with_them(encounters, id, rows):
    encounters.place(id, rows[0], (4, 3))
    assert squares(encounters.plan(id)) == [(4, 3), (3, 3)]


def test_a_group_can_move_onto_squares_that_it_is_leaving(encounters, id, rows):
    encounters.place_all(id, {rows[0]: (4, 3), rows[1]: (5, 3)})
    encounters.face(id, rows, "sw")
    assert [(row.at, row.facing) for row in encounters.plan(id).rows] == [((4, 3), "sw"), ((5, 3), "sw")]


def test_removing_the_map_clears_the_squares_and_a_new_one_places_everyone(encounters, id, rows):
    encounters.set_map(id, None)
    assert squares(encounters.plan(id)) == [None, None]
    with pytest.raises(TiltyardError, match="no map"):
        encounters.paint(id, "lit", [(0, 0)])
    encounters.resize(id, 5, 5)
    plan = encounters.plan(id)
    assert len(set(filter(plan.board.holds, squares(plan)))) == 2


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda build, id, rows: build.place(id, rows[0], (20, 0)), "off the map"),
        (lambda build, id, rows: build.place(id, rows[0], (0, 0)), "obstructed"),
        (lambda build, id, rows: build.place_all(id, {rows[0]: (4, 3)}), "Bandit 2 is there"),
        (lambda build, id, rows: build.face(id, rows, "up"), "facing"),
        (lambda build, id, rows: build.paint(id, "lava", [(1, 1)]), "terrain"),
        (lambda build, id, rows: build.set_stance(id, PARTY, FOES, "wary"), "stance"),
        (lambda build, id, rows: build.set_stance(id, FOES, FOES, "allied"), "toward itself"),
        (lambda build, id, rows: build.rename_side(id, FOES, "PARTY"), "already a side"),
        (lambda build, id, rows: build.update_side(id, FOES, {"morale": "jumpy"}), "jumpy"),
        (lambda build, id, rows: build.set_leader(id, PARTY, rows[0]), "from another side"),
        (lambda build, id, rows: build.set_reserve(id, rows, True, 0), "from 1 to 999"),
        (lambda build, id, rows: build.rename_row(id, rows[0], "Bandit 2"), "already"),
        (lambda build, id, rows: build.set_loadout(id, rows, "none"), "no such loadout"),
        (lambda build, id, rows: build.override_stats(id, rows, {"health": 0}), "from 1 to 999"),
        (lambda build, id, rows: build.add_places(id, 499), "at most"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(encounters, id, rows, empty_library, attempt, reason):
    encounters.paint(id, "obstructed", [(0, 0)])
    before = encounters.plan(id), empty_library.undo_label
    with pytest.raises(TiltyardError, match=reason):
        attempt(encounters, id, rows)
    assert (encounters.plan(id), empty_library.undo_label) == before


def test_reserves_wait_for_a_round_or_a_call_until_they_are_brought_back(encounters, id, rows, empty_library):
    def arrivals():
        return [(each.reserve, each.arrives) for each in Lineups(empty_library).lineup(id).entrants]

    encounters.set_reserve(id, rows[0], True, 3)
    encounters.set_reserve(id, rows[1], True)
    assert arrivals() == [(True, 3), (True, None)]
    encounters.set_reserve(id, rows, False, 3)
    assert arrivals() == [(False, None)] * 2


def test_starting_wounds_and_hiding_reach_the_fight_and_can_be_reset(encounters, id, rows, empty_library):
    encounters.update_now(id, rows, {"health": 3, "hidden": True})
    encounters.reset_now(id, rows[1], ["health"])
    combatants = start_fight(GAME.combat, Lineups(empty_library).lineup(id)).combatants.values()
    assert [(each.health, each.hidden) for each in combatants] == [(3, True), (8, True)]


def test_a_row_takes_its_own_loadout_and_overrides_and_the_bestiary_is_untouched(
    encounters, id, rows, bandit, empty_library
):
    medic = empty_library.creatures.add_loadout(bandit, "Medic").id
    empty_library.creatures.update_loadout(bandit, {"healers_kit": True}, medic)
    before, mail = empty_library.entries.get(bandit), empty_library.entries.create(GAME, "armor", "Mail").id
    encounters.set_loadout(id, rows[0], medic)
    encounters.override_gear(id, rows[1], {"armor": mail})
    encounters.override_stats(id, rows[1], {"toughness": 12})
    first, second = Lineups(empty_library).lineup(id).entrants
    assert (first.loadout["healers_kit"], first.loadout["armor"], first.stats["health"]) == (True, None, 8)
    assert (second.loadout["healers_kit"], second.loadout["armor"]["name"], second.stats["health"]) == (
        False,
        "Mail",
        12,
    )
    assert empty_library.entries.get(bandit) == before
    encounters.reset_gear(id, rows)
    encounters.reset_stats(id, rows)
    assert not any(row.gear or row.stats for row in encounters.plan(id).rows)


def test_rows_follow_their_creatures_name_unless_renamed(encounters, id, rows, bandit, empty_library):
    encounters.rename_row(id, rows[0], "Old Tam")
    encounters.duplicate_rows(id, rows[1])
    empty_library.entries.rename(bandit, "Outlaw")
    assert [row.name for row in encounters.plan(id).rows] == ["Old Tam", "Outlaw 2", "Outlaw 3"]


def test_a_named_npc_keeps_wounds_and_death_only_if_asked_to(encounters, id, bandit, empty_library):
    creatures, lineups = empty_library.creatures, Lineups(empty_library)
    encounters.add(id, bandit)
    with pytest.raises(TiltyardError, match="does not keep wounds"):
        creatures.carry({bandit: {"health": 2}})
    creatures.set_keeps_wounds(bandit, True)
    creatures.carry({bandit: {"health": 2}})
    assert lineups.lineup(id).entrants[0].now == {"health": 2}
    creatures.carry({bandit: {"dead": True}})
    assert lineups.prepare(id).notices == ["Bandit is dead, and is left out."]


def test_an_encounter_chooses_its_house_rules_and_a_fight_keeps_those_it_began_with(
    encounters, id, rows, empty_library
):
    slow, quick = (empty_library.entries.create(GAME, "house-rules", values={"pace": n}).id for n in (10, 30))
    empty_library.house_rules.set_default(GAME, slow)
    for choice, pace in ((None, 10), (BOOK, 15), (quick, 30)):
        encounters.set_house_rules(id, choice)
        assert encounters.rules(id)["pace"] == pace
    fight = Fights(empty_library).start_encounter(id).session.id
    empty_library.entries.update(quick, {"pace": 60})
    assert Fights(empty_library).open(fight).fight.rules.pace == 30
    with pytest.raises(FieldError, match="from 5 to 120"):
        encounters.update_options(id, {"pace": 0})


def test_an_adventure_keeps_its_texts_and_the_place_of_a_deleted_encounter(encounters, id, empty_library):
    adventures, entries, second = Adventures(empty_library), empty_library.entries, encounters.create(GAME).id
    tale = adventures.create(GAME).id
    adventures.set_encounters(tale, [id, second, id])
    adventures.set_read_aloud(tale, "Night falls.")
    entries.set_notes(tale, "The guide lies.")
    entries.delete(id)
    assert [each.id for each in adventures.encounters(tale)] == [second]
    entries.restore(id)
    assert [each.id for each in adventures.encounters(tale)] == [id, second]
    assert (adventures.get(tale).read_aloud, entries.get(tale).notes) == ("Night falls.", "The guide lies.")
    assert [each.id for each in entries.used_by(id)] == [tale]
