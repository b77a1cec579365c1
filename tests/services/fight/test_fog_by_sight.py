"""Fog that follows what the players see, and the lights that they see by."""

import pytest

from tests.support.sessions import reopened, start_in_order
from tests.support.skirmish import ann, bo
from tiltyard.rules.core.edits.board_edits import CloseDoor, FollowSight, LayFog, LiftFog, OpenDoor, PaintTerrain
from tiltyard.rules.core.edits.combatant_edits import Change, PlaceCombatant
from tiltyard.rules.core.engine.running import edit_named
from tiltyard.rules.core.schema.fields import build
from tiltyard.services.fight.players_view import PlayersViewBuilder

MAP = {"width": 16, "height": 6}
ROOMS = {"wall": [[4, 0, 4, 2], [4, 3, 4, 6]], "door": [[4, 2, 4, 3]]}
PLAYER = {"player": True}
TORCH = {"items": [{"item": {"name": "Torch", "light": 10}}]}


def by_sight(library, *combatants, **top):
    session = start_in_order(library, list(combatants), map=MAP, **top)
    session.edit(FollowSight())
    return session


def view(session):
    return PlayersViewBuilder(session).view()


def names(session):
    return [each.name for each in view(session).order]


def edit(session, key, **values):
    session.edit(build(edit_named(session.combat, key), values))


@pytest.fixture
def session(empty_library):
    return by_sight(empty_library, ann((1, 2), now=PLAYER), bo((9, 2)), walls=ROOMS)


def test_a_door_shows_what_is_behind_it_and_undo_takes_that_back(empty_library, session):
    assert (names(session), view(session).unknown.hides((9, 2))) == (["Ann"], True)
    session.edit(OpenDoor())
    assert names(reopened(empty_library, session)) == ["Ann", "Bo"]
    session.undo()
    assert (names(session), view(session).unknown.hides((9, 2))) == (["Ann"], True)


def test_ground_is_remembered_as_it_was_last_seen_and_without_who_is_there(session):
    session.edit(OpenDoor(), PaintTerrain(terrain="difficult", squares=((6, 2),)))
    session.edit(CloseDoor())
    session.edit(PaintTerrain(terrain="", squares=((6, 2),)), PaintTerrain(terrain="difficult", squares=((7, 2),)))
    seen = view(session)
    assert (names(session), seen.fog.hides((9, 2)), seen.unknown.hides((9, 2))) == (["Ann"], True, False)
    assert seen.board.terrain == {"difficult": [(6, 2)]}
    session.edit(OpenDoor())
    assert view(session).board.terrain == {"difficult": [(7, 2)]}


def test_what_is_seen_in_passing_is_remembered(empty_library):
    walls = {"wall": [[4, 0, 4, 2], [4, 3, 4, 6]]}
    session = by_sight(empty_library, ann((3, 1), now=PLAYER), bo((15, 0)), walls=walls)
    assert view(session).unknown.hides((12, 2))
    session.give(session.sheet.rows[0].key, session.sheet.choice.destinations()[3, 3].answer)
    session.resolve()
    assert (view(session).fog.hides((12, 2)), view(session).unknown.hides((12, 2))) == (True, False)


def test_the_brush_overrules_sight_both_ways_until_it_is_rubbed_out(session):
    session.edit(LiftFog(squares=((9, 2),)), LayFog(squares=((2, 2),)))
    assert (names(session), view(session).unknown.hides((2, 2))) == (["Ann", "Bo"], True)
    session.edit(FollowSight())
    assert (names(session), view(session).fog.hides((2, 2))) == (["Ann"], False)


def test_switched_off_it_leaves_the_fog_where_it_is(session):
    fog = session.fight.fog
    session.edit(FollowSight(on=False), OpenDoor())
    assert (session.fight.fog, view(session).unknown) == (fog, None)


def test_a_torch_shines_from_its_bearer_and_then_from_where_it_is_dropped(empty_library):
    session = by_sight(empty_library, ann((1, 2), now=PLAYER, **TORCH), bo((3, 2)), visibility="none")
    assert names(session) == ["Ann", "Bo"]
    edit(session, "move-gear", who="Ann", item="Torch")
    session.edit(PlaceCombatant(who="Ann", at=(12, 2)))
    fog = view(session).fog
    assert (names(session), fog.hides((3, 2)), fog.hides((11, 2))) == (["Ann", "Bo"], False, True)


def test_a_zone_shines_beyond_its_squares_only_if_it_is_told_to(empty_library):
    session = by_sight(empty_library, ann((1, 2), now=PLAYER), bo((9, 2)), visibility="none")
    edit(session, "add-zone", name="Embers", lit=True, squares=[[11, 2]])
    assert names(session) == ["Ann"]
    edit(session, "add-zone", name="Fire", lit=True, glow=10, squares=[[11, 2]])
    assert names(session) == ["Ann", "Bo"]


def test_a_light_around_a_corner_glows_evenly_and_a_hidden_ones_not_at_all(empty_library):
    lamp = {"lit": True, "light_radius": 20}
    walls = {"wall": [[4, 0, 4, 4]]}
    session = by_sight(empty_library, ann((1, 5), now=PLAYER), bo((5, 2), now=lamp), walls=walls, visibility="none")
    darkness = view(session).darkness
    assert (names(session), darkness.pools, (5, 5) in darkness.even) == (["Ann"], (), True)
    session.edit(Change(who="Bo", values={"hidden": True}))
    assert (view(session).darkness.lit, view(session).fog.hides((5, 5))) == (set(), True)


def test_no_gap_in_the_shading_of_a_move_betrays_a_hidden_foe(empty_library):
    session = start_in_order(empty_library, [ann((1, 2), now=PLAYER), bo((3, 2), now={"hidden": True})], map=MAP)
    assert (3, 2) not in session.sheet.choice.destinations()
    assert view(session).reach == {(x, y) for x in range(5) for y in range(6)}
    session.edit(Change(who="Bo", values={"hidden": False}))
    assert view(session).reach == set(session.sheet.choice.destinations())


def test_a_simulated_copy_keeps_no_trail(session):
    assert (session.fight.trails, session.fight.clone().trails) == ([], None)
