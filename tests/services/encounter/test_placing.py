"""Where an encounter puts large bodies, riders and newcomers, and which way they face."""

import pytest

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.edits.combatant_edits import PlaceCombatant
from tiltyard.rules.core.edits.fight_edits import CallUp
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.space.board import Wall
from tiltyard.rules.core.space.wall_editing import with_walls
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services.encounter import FOES, PARTY, Encounters, Lineups
from tiltyard.services.library.documents import Row


class Scene:
    def __init__(self, library):
        self.library, self.edit = library, Encounters(library)
        self.id = self.edit.create(GAME).id
        self.man = library.entries.create(GAME, "creatures", "Man").id
        self.horse = library.entries.create(GAME, "creatures", "Horse", {"size": 2}).id

    def add(self, creature, at, side=FOES):
        return self.edit.add(self.id, creature, 1, side, at=at)[0].id

    def mounted(self, at):
        horse, man = self.add(self.horse, at), self.add(self.man, (0, 0))
        self.edit.set_mount(self.id, man, horse)
        return man, horse

    def row(self, id):
        return self.edit.plan(self.id).row(id)

    def fight(self):
        return start_fight(GAME.combat, Lineups(self.library).lineup(self.id))


@pytest.fixture
def scene(empty_library):
    return Scene(empty_library)


@pytest.mark.parametrize(("at", "reason"), [((19, 3), "off the map"), ((4, 4), "Man is there"), ((8, 8), "obstructed")])
def test_every_square_of_a_large_body_must_be_free(scene, at, reason):
    horse, _ = scene.add(scene.horse, (1, 1)), scene.add(scene.man, (5, 5))
    scene.edit.paint(scene.id, "obstructed", [(9, 9), (2, 2)])
    with pytest.raises(TiltyardError, match=reason):
        scene.edit.place(scene.id, horse, at)
    assert list(scene.edit.plan(scene.id).board.terrain["obstructed"]) == [(9, 9)]


def test_a_creature_that_grows_in_the_bestiary_steps_aside(scene):
    horse, man = scene.add(scene.horse, (1, 1)), scene.add(scene.man, (3, 3))
    scene.library.entries.update(scene.horse, {"size": 4})
    fight = scene.fight()
    assert fight.combatants[man].at == (3, 3)
    assert (fight.combatants[horse].size, (3, 3) in fight.combatants[horse].footprint.squares) == (4, False)


def test_rider_and_mount_move_turn_wait_and_change_sides_as_one(scene):
    man, horse = scene.mounted((5, 5))
    scene.edit.place(scene.id, man, (6, 5))
    scene.edit.face(scene.id, man, "s")
    scene.edit.set_side(scene.id, horse, PARTY)
    assert scene.fight().combatants[man].rides == horse
    scene.edit.set_reserve(scene.id, man, True, 3)
    rows = map(scene.row, (man, horse))
    assert [(row.at, row.facing, row.side, row.arrives) for row in rows] == [((6, 5), "s", PARTY, 3)] * 2


def test_a_riders_copy_has_its_own_mount_and_a_removed_mount_leaves_its_rider(scene):
    man, horse = scene.mounted((5, 5))
    second_horse, second_man = scene.edit.duplicate_rows(scene.id, [man, horse])
    assert (second_man.rides, second_man.at) == (second_horse.id, second_horse.at)
    with pytest.raises(TiltyardError, match="with no rider"):
        scene.edit.set_mount(scene.id, man, second_horse.id)
    scene.edit.remove(scene.id, horse)
    scene.edit.set_mount(scene.id, second_man.id, "")
    assert (scene.row(man).rides, scene.row(man).at) == ("", (5, 5))
    assert [each.size for each in scene.fight().combatants.values()] == [1, 2, 1]


def test_newcomers_stay_on_their_fellows_side_of_a_wall_that_could_be_walked_round(scene):
    scene.add(scene.man, (10, 6))
    with scene.edit.editing(scene.id, "Wall") as plan:
        plan.board = with_walls(plan.board, [Wall(11, 0, 11, 13, "wall")])
    scene.add(scene.man, (2, 6), PARTY)
    assert max(row.at[0] for row in scene.edit.add(scene.id, scene.man, 20, FOES)) == 10


def test_everyone_faces_the_nearest_enemy_in_view_until_turned(scene):
    foe, hero, lurker = scene.add(scene.man, (5, 5)), scene.add(scene.man, (1, 5), PARTY), scene.add(scene.man, (7, 9))
    scene.edit.update_now(scene.id, lurker, {"hidden": True})
    scene.edit.face(scene.id, foe, "ne")
    scene.edit.place(scene.id, hero, (5, 9))
    assert (scene.row(hero).facing, scene.row(foe).facing) == ("n", "ne")
    scene.edit.face(scene.id, foe, None)
    assert scene.row(foe).facing == "s"
    assert not Row("r1", "", PARTY).auto_facing  # so a row of release 1 keeps its facing


def test_in_a_fight_the_placed_and_the_arriving_face_the_enemy_as_it_stands(scene):
    _, hero, late = scene.add(scene.man, (5, 5)), scene.add(scene.man, (1, 5), PARTY), scene.add(scene.man, (9, 9))
    scene.edit.set_reserve(scene.id, late, True)
    fight = scene.fight()
    for edit in (PlaceCombatant(who=hero, at=(9, 5), facing=""), CallUp(who="")):
        edit.apply(GAME.combat, fight, Table())
    assert (fight.combatants[hero].facing, fight.combatants[late].facing) == ("w", "n")
