"""What a file carries, and that it gives the same fight wherever it lands."""

import contextlib
import json
import shutil
import time
from pathlib import Path
from random import Random

import jsonschema
import pytest

from tests.support import sessions
from tests.support.packs import GAME, contents, document, exported, lineup, members, paused, png
from tests.support.random_fights import random_edit, random_lineup
from tiltyard.errors import TiltyardError
from tiltyard.rules.core.space.board import Picture, Wall
from tiltyard.services.encounter import Adventures, Encounters
from tiltyard.services.encounter.patrols import add_stop
from tiltyard.services.fight.fights import Fights
from tiltyard.services.opening import open_library
from tiltyard.services.sharing import import_pack, kinds_of, names_of, read_pack
from tiltyard.services.sharing.schema import schema, schema_text

ROOT = Path(__file__).parents[3]
FORMAT_1 = Path(__file__).with_name("format-1.tiltyard")


def counts(report):
    return report.added, report.updated, report.unchanged


def everything(library):
    return [id for kind in kinds_of(GAME) for id in names_of(library, GAME, kind)]


def test_an_encounter_brings_all_it_uses_and_gives_the_same_fight(empty_library, made, friend):
    empty_library.entries.create(GAME, "weapons", "Unused")
    assert counts(import_pack(friend, exported(empty_library, made.encounter))) == (8, 0, 0)
    assert lineup(friend, made.encounter) == lineup(empty_library, made.encounter)
    assert friend.entries.get(made.variant).base == made.base
    assert friend.images.get(friend.entries.get(made.variant).portrait) == png()


def test_treasure_and_coin_travel_with_their_encounter(empty_library, made, friend):
    sword = empty_library.entries.create(GAME, "weapons", "Heirloom", {"coin_cost": 90})
    Encounters(empty_library).update_treasure(made.encounter, {"weapons": [{"weapon": sword.id}]})
    Encounters(empty_library).set_coin(made.encounter, 250)
    import_pack(friend, exported(empty_library, made.encounter))
    plan = Encounters(friend).plan(made.encounter)
    assert (plan.coin, friend.entries.get(plan.treasure["weapons"][0]["weapon"]).values["coin_cost"]) == (250, 90)


def test_the_senders_default_house_rules_travel_without_becoming_mine(empty_library, made, friend):
    import_pack(friend, exported(empty_library, made.encounter))
    assert Encounters(friend).rules(made.encounter)["pace"] == 20
    assert friend.house_rules.default(GAME) is None


def test_an_encounter_played_by_the_book_ignores_my_default(empty_library, made, friend):
    empty_library.house_rules.set_default(GAME, None)
    friend.house_rules.set_default(GAME, friend.entries.create(GAME, "house-rules", "Mine", {"pace": 30}).id)
    import_pack(friend, exported(empty_library, made.encounter))
    assert lineup(friend, made.encounter) == lineup(empty_library, made.encounter)


def test_an_adventure_brings_its_encounters(empty_library, made, friend):
    import_pack(friend, exported(empty_library, made.adventure))
    assert [each.name for each in Adventures(friend).encounters(made.adventure)] == ["Fen Ambush"]


def test_a_maps_picture_and_walls_travel_with_an_encounter_and_with_its_fight(empty_library, made, friend):
    with Encounters(empty_library).editing(made.encounter, "Map") as plan:
        plan.board.picture = Picture(empty_library.images.add(png(2, 2)), 0, 0, 20, 14)
        plan.board.walls = (Wall(0, 2, 3.5, 2),)
    fight = paused(empty_library, made.encounter, 1).id
    import_pack(friend, exported(empty_library, made.encounter))
    assert lineup(friend, made.encounter) == lineup(empty_library, made.encounter)
    assert friend.images.get(plan.board.picture.id) == png(2, 2)
    empty_library.entries.delete(made.encounter)
    assert plan.board.picture.id in read_pack(exported(empty_library, fight)).pictures


def test_what_the_sender_deleted_stays_behind(empty_library, made, friend):
    empty_library.entries.delete([made.weapon, made.rules])
    path = exported(empty_library, made.encounter)
    import_pack(friend, path)
    assert friend.entries.find(made.weapon) is None
    assert lineup(friend, made.encounter) == lineup(empty_library, made.encounter)
    assert counts(import_pack(empty_library, path))[:2] == (0, 0)


def test_the_party_comes_only_when_asked_for(empty_library, made):
    member = empty_library.entries.create(GAME, "creatures", "Member", party=True).id
    assert member not in read_pack(exported(empty_library, made.encounter)).entries
    assert member in read_pack(exported(empty_library, made.encounter, party=True)).entries


def test_private_notes_can_be_left_out_and_then_mine_survive_an_update(empty_library, made, friend):
    import_pack(friend, exported(empty_library, made.encounter))
    assert friend.entries.get(made.base).notes == "Secretly afraid"
    friend.entries.set_notes(made.base, "My own")
    empty_library.entries.update(made.base, {"health": 9})
    path = exported(empty_library, made.encounter, notes=False)
    assert b"Secretly" not in members(path)["pack.json"]
    assert b"Mist rises" in members(path)["pack.json"]
    assert counts(import_pack(friend, path)) == (0, 1, 7)
    assert (friend.entries.get(made.base).notes, friend.entries.get(made.base).values["health"]) == ("My own", 9)


def test_importing_twice_or_into_the_senders_library_changes_nothing(empty_library, made, friend):
    path = exported(empty_library, made.adventure, paused(empty_library, made.encounter).id)
    import_pack(friend, path)
    for library in (friend, empty_library):
        before = contents(library)
        assert counts(import_pack(library, path)) == (0, 0, 10)
        assert contents(library) == before


def test_starter_content_is_never_doubled(library, starter_template, friend, tmp_path):
    path = exported(library, *everything(library))
    assert import_pack(friend, path).added == len(everything(library))
    with open_library(shutil.copytree(starter_template, tmp_path / "other")) as other:
        assert counts(import_pack(other, path)) == (0, 0, len(everything(library)))


def test_the_same_things_always_give_the_same_bytes(empty_library, made):
    first = exported(empty_library, made.adventure).read_bytes()
    time.sleep(2.1)  # a zip tells the time in steps of two seconds
    assert exported(empty_library, made.adventure).read_bytes() == first


def test_a_paused_fight_goes_on_with_its_undo_and_redo(empty_library, made, friend):
    theirs = paused(empty_library, made.encounter)
    import_pack(friend, exported(empty_library, theirs.id))
    mine = Fights(friend).open(theirs.id)
    for move in ("redo", "undo", "undo", "undo"):
        assert (sessions.state(mine), sessions.log(mine)) == (sessions.state(theirs), sessions.log(theirs))
        getattr(mine, move)(), getattr(theirs, move)()
    assert friend.images.get(next(iter(mine.fight.combatants.values())).portrait) == png()


@pytest.mark.parametrize("seed", range(8))
def test_any_fight_that_can_be_played_can_be_shared(empty_library, friend, seed):
    rng = Random(seed)
    session = Fights(empty_library, rng).start(GAME, "Random", random_lineup(rng))
    for _ in range(30):
        if (luck := rng.random()) < 0.1:
            session.undo()
        elif luck < 0.35:
            with contextlib.suppress(TiltyardError):
                session.edit(random_edit(rng, session.fight))
        else:
            sessions.accept(session)
    import_pack(friend, exported(empty_library, session.id))
    assert sessions.state(Fights(friend).open(session.id)) == sessions.state(session)


def test_a_file_of_format_1_always_opens(friend):
    """Never write this file again: a later format gets a fixture of its own beside it."""
    assert counts(import_pack(friend, FORMAT_1)) == (10, 0, 0)
    begun = lineup(friend, friend.entries.named(GAME, "encounters", "Fen Ambush").id)
    witch = begun["entrants"][0]
    assert (witch["name"], witch["stats"]["health"], begun["rules"]["pace"]) == ("Fen Witch 1", 6, 20)
    assert witch["loadout"]["weapons"][0]["weapon"]["traits"][0]["name"] == "Keen"
    session = Fights(friend).open(Fights(friend).headings()[0].id)
    session.redo()
    sessions.accept(session)
    while session.undo_label:
        session.undo()
    assert session.fight.round == 1


def test_the_published_schema_is_current():
    published = (ROOT / "docs" / "tiltyard.schema.json").read_text(encoding="utf-8")
    assert published == schema_text(), "run: python -m tiltyard.services.sharing.schema docs/tiltyard.schema.json"


def test_the_schema_accepts_what_is_exported_and_knows_each_fields_range(library):
    validator = jsonschema.Draft202012Validator(schema())
    validator.check_schema(schema())
    validator.validate(document(FORMAT_1))
    data = document(exported(library, *everything(library)))
    validator.validate(data)
    next(each for each in data["entries"] if each["kind"] == "weapons")["values"] |= {"reach": 999, "color": 1}
    assert sorted(error.validator for error in validator.iter_errors(data)) == ["additionalProperties", "maximum"]


def test_the_manuals_example_imports(friend, tmp_path):
    example = (ROOT / "docs/dev/sharing.md").read_text(encoding="utf-8").split("```json")[1].split("```")[0]
    jsonschema.validate(json.loads(example), schema())
    (path := tmp_path / "example.tiltyard").write_text(example, encoding="utf-8")
    session = Fights(friend).start_encounter(import_pack(friend, path).chosen[0]).session
    assert [each.name for each in session.fight.combatants.values()] == ["Toll Guard 1", "Toll Guard 2"]


def test_a_patrol_travels_with_its_encounter(empty_library, made, friend):
    encounters = Encounters(empty_library)
    add_stop(encounters, made.encounter, [(row := encounters.plan(made.encounter).rows[-1]).id], (1, 1))
    import_pack(friend, exported(empty_library, made.encounter))
    plan = Encounters(friend).plan(made.encounter)
    assert plan.rows[-1].now["patrol"] == [list(row.at), [1, 1]]
    assert plan.side(row.side).values["by_sight"]
