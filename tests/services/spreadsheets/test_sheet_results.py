import csv

import pytest

from tests.support.tables import GAME, bring, counts
from tiltyard.services.spreadsheets import export_file


def cells_of(library, kind, name, path):
    export_file(library, GAME, kind, [library.entries.named(GAME, kind, name).id], path)
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return row


@pytest.mark.parametrize(
    ("kind", "name", "heading", "text"),
    [
        ("items", "Flask of oil", "Area", "5′ burst, gives light"),
        ("items", "Antidote", "Results", "cures Poison; cures Venom"),
        ("weapons", "Venomous Fangs", "On a wound", "Venom: Harm 1 each round for 2 rounds"),
        ("stunts", "Shove", "Resisted with", "Melee + Toughness"),
        ("creatures", "Maud the Fen-Wife", "Items", "Healing draught; Antidote (Uses: 2)"),
    ],
)
def test_an_export_is_in_words(library, tmp_path, kind, name, heading, text):
    assert cells_of(library, kind, name, tmp_path / "out.csv")[heading] == text


@pytest.mark.parametrize(
    ("heading", "typed", "meant"),
    [
        ("Results", "heals 2d6 + 1", "Heal 2d6+1"),
        ("Results", "1 harm per round for 3 rounds.", "Harm 1 each round for 3 rounds"),
        ("Results", "prone and disarmed\npush 2", "Prone, disarms; Push 2"),
        ("Results", "Dazed: –2 to clash for 1 round", "Dazed: −2 to Clash for 1 round"),
        ("Results", "Harm\xa01, BLIND", "Harm 1, Blind"),
        ("Results", '"It smells; badly"', "“It smells; badly”"),
        ("Results", "none", ""),
        ("Area", "Cone 15 ft", "15′ cone"),
        ("Area", "10-foot burst; Blocks sight", "10′ burst, blocks sight"),
        ("Area", "20' line", "20′ line"),
        ("Area", "one target", ""),
    ],
)
def test_a_phrase_is_read_as_people_type_it(empty_library, tmp_path, heading, typed, meant):
    cell = typed.replace('"', '""')
    assert counts(bring(empty_library, f'Item,{heading}\nPot,"{cell}"\n', kind="items")) == (1, 0, 0, [])
    assert cells_of(empty_library, "items", "Pot", tmp_path / "out.csv")[heading] == meant


@pytest.mark.parametrize(
    ("kind", "heading", "typed", "reason"),
    [
        ("items", "Results", "Heal 2; makes you sick", "“makes you sick” is not a result. Write one such as"),
        ("items", "Results", "Heal 1d1", "each of 2 to 100 sides"),
        ("items", "Results", "Prone Blind", "Put a semicolon between two results"),
        ("items", "Results", "Push 99", "Push must be a whole number from 0 to 20, not 99"),
        ("items", "Results", "Prone;" * 13, "Results may hold 12 at most"),
        ("items", "Area", "big", "“big” is not an area. Give a size and a shape, such as “10′ burst”"),
        ("items", "Area", "10 m burst", "“10 m burst” is not an area"),
        ("items", "Area", "500′ cone", "Size must be a whole number from 0 to 120"),
        ("items", "Area", "5′ burst, sticky", "unknown detail of an area “sticky”"),
        ("stunts", "Resisted with", "Melee + Luck", "unknown attribute “Luck”"),
    ],
)
def test_bad_text_rejects_its_row_and_says_why(empty_library, kind, heading, typed, reason):
    done = bring(empty_library, f'Name,{heading}\nGood,—\nBad,"{typed}"\n', kind=kind)
    assert counts(done) == (1, 0, 0, [3])
    assert reason in done.rejected[0].reason


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Name,Results,Thrown range\nSalve,Heal 2,\n", "items"),
        ("Name,Skill,On success\nSalve,Melee,Prone\n", "stunts"),
    ],
)
def test_a_table_of_items_or_stunts_is_recognized(empty_library, text, kind):
    bring(empty_library, text)
    assert empty_library.entries.named(GAME, kind, "Salve").values["results"]


def test_a_carried_item_is_the_librarys_if_it_has_one_of_that_name(library):
    bring(library, "Name,Health,Items\nPedlar,7,antidote ×2; 3 Healing draught; Antidote (stale)\n")
    carried = library.entries.named(GAME, "creatures", "Pedlar").loadout().values["items"]
    assert [
        (each["name"], each["item"] and library.entries.name_of(each["item"]), each["count"]) for each in carried
    ] == [
        ("", "Antidote", 2),
        ("", "Healing draught", 3),
        ("Antidote (stale)", None, 1),
    ]
