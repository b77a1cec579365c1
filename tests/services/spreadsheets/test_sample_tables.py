import pytest

from tests.support.tables import GAME, SAMPLES, WEAPONS, counts, listed, weapons
from tiltyard.services.spreadsheets import import_file

SAME_WEAPONS = [
    "weapons.csv", "weapons-excel-europe.csv", "weapons-unicode-text.txt", "weapons-titled.csv", "weapons-pasted.md",
    "weapons.xls", "weapons.ods",
]  # fmt: skip


@pytest.mark.parametrize("name", SAME_WEAPONS)
def test_every_form_gives_the_same_weapons_and_a_second_import_changes_nothing(empty_library, name):
    assert counts(import_file(empty_library, SAMPLES / name, GAME)) == (4, 0, 0, [])
    assert weapons(empty_library) == WEAPONS
    assert counts(import_file(empty_library, SAMPLES / name, GAME)) == (0, 0, 4, [])
    empty_library.undo()
    assert weapons(empty_library) == {}


def test_an_unknown_column_is_named_and_kept_in_the_notes(empty_library):
    done = import_file(empty_library, SAMPLES / "weapons-titled.csv", GAME)
    assert "“Cost”" in done.notes[0]
    assert listed(empty_library, "weapons")["Boar Spear"]["notes"] == "Cost: 4 sp"


def test_bad_rows_are_rejected_with_their_number_column_and_cause(empty_library):
    done = import_file(empty_library, SAMPLES / "weapons-bad-rows.csv", GAME)
    assert counts(done) == (2, 0, 0, [3, 4, 5])
    for each, words in zip(done.rejected, [("Reach", "long"), ("Name", "empty"), ("Lethality", "2.5")], strict=True):
        assert all(word in each.reason for word in words)


def test_armor_is_told_from_its_header(empty_library):
    import_file(empty_library, SAMPLES / "armor.csv", GAME)
    values = {name: each["av"] for name, each in listed(empty_library, "armor").items()}
    assert values == {"Quilted Jack": 2, "Coat of Plates": 7}


def test_a_workbook_gives_every_sheet_or_only_the_kind_asked_for(empty_library):
    assert counts(import_file(empty_library, SAMPLES / "armoury.xlsx", GAME, "armor")) == (2, 0, 0, [])
    assert counts(import_file(empty_library, SAMPLES / "armoury.xlsx", GAME)) == (4, 0, 2, [])
    assert weapons(empty_library) == WEAPONS


def test_creatures_need_their_gear(library):
    early = import_file(library, SAMPLES / "creatures.csv", GAME)
    assert counts(early) == (0, 0, 0, [2, 3])
    assert "“Boar Spear”" in early.rejected[0].reason
    assert "knife, skinning" in early.rejected[1].reason
    import_file(library, SAMPLES / "armoury.xlsx", GAME)
    assert counts(import_file(library, SAMPLES / "creatures.csv", GAME)) == (2, 0, 0, [])
    oddo, poacher = (listed(library, "creatures")[name] for name in ("Ferryman Oddo", "Marsh Poacher"))
    assert (oddo["health"], oddo["mind"], oddo["melee"], oddo["loadout"]["shield"]) == (8, -1, 1, None)
    assert oddo["notes"] == "Owes the reeve.\nWill not fight on holy days."
    assert (poacher["health"], poacher["loadout"]["weapons"][0]["weapon"]) == (6, "Knife, Skinning")


@pytest.mark.parametrize("format", ["xlsx", "xls", "ods"])
def test_a_failed_or_uncalculated_formula_rejects_its_row(empty_library, format):
    done = import_file(empty_library, SAMPLES / f"weapons-failed-formulas.{format}", GAME)
    assert counts(done) == (1, 0, 0, [3, 4])
    assert "#DIV/0!" in done.rejected[1].reason
