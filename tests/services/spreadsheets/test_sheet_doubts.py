import pytest

from tests.support.tables import MISREAD, bring, counts, listed, weapons
from tiltyard.errors import TiltyardError
from tiltyard.rules.registry import system_named
from tiltyard.services.spreadsheets import read_pasted

SUITS = (MISREAD / "suits.md").read_bytes()
OWNED = "Owner,Weapon,Reach,Lethality\nOrla,Spear,3,3\nPiet,Gaff,1,1\n"


@pytest.mark.parametrize(
    ("game", "text", "written"),
    [
        ("steel-age", (MISREAD / "monsters-with-armour-name.csv").read_bytes(), "creatures (3)"),
        ("steel-age", "Name,Shield name,Weapon name,HP\nOgre,door,club,20", "creatures (1)"),
        ("steel-age", "Name,Melee\nOgre,1", "creatures (1)"),
        ("steel-age", "Name,HP,AV\nOgre,20,2", "creatures (1) and armor (1)"),
        ("steel-age", "Name,Type,Uses\nRage,Gift,1", "traits (1)"),
        ("steel-age", "Name,AV\nJack,2", "armor (1)"),
        ("steel-age", "Gear,Shield,Cost\nTarge,1,5", "shields (1)"),
        ("steel-age", "Item,Weapon type,Reach\nGaff,Pole,2\nHook,Pole,2", "weapons (2)"),
        ("pendragon", "Name,Horse name,SIZ\nSir Kay,Gwinam,14", "creatures (1)"),
        ("pendragon", "Name,Skill\nSir Kay,15", "creatures (1)"),
        ("pendragon", "Name,Skill\nMaul,Hafted", "weapons (1)"),
        ("reclaimers", "Name,Armour name,Str\nDrone,hull,3", "creatures (1)"),
        ("clash-styles", "Name,Weapon name,HP\nOgre,club,9", "creatures (1)"),
        ("aquila", "Name,Material name,Mass\nGolem,clay,300", "creatures (1)"),
    ],
)
def test_the_report_names_the_kinds_that_a_table_plainly_lists(empty_library, game, text, written):
    assert bring(empty_library, text, game=game).notes[-1] == f"Written to {written}."


@pytest.mark.parametrize(
    ("name", "kind", "written"),
    [
        ("Spear", None, "weapons"),
        ("Gaff", None, "weapons"),
        ("Ember Dart", "spells", "spells"),
        ("Ember Dart", "weapons", "weapons"),
    ],
)
def test_columns_that_two_kinds_share_make_the_commoner_unless_the_gm_says_otherwise(library, name, kind, written):
    assert bring(library, f"Name,Lethality\n{name},5", kind=kind).notes[-1] == f"Written to {written} (1)."


@pytest.mark.parametrize(("page", "kind"), [("spells", "spells"), ("armor", "weapons")])
def test_the_page_on_which_cells_are_pasted_chooses_between_kinds_that_share_them(page, kind):
    assert read_pasted("Name\tLethality\nFrost Dart\t2", system_named("steel-age"), page).tables[0].kind == kind


def test_a_column_of_numbers_is_not_taken_for_names(empty_library):
    bring(empty_library, (MISREAD / "equipment-with-armor-number.csv").read_bytes())
    assert {name: each["av"] for name, each in listed(empty_library, "armor").items()} == {
        "Iron Boots": 2,
        "Oak Cap": 1,
    }


@pytest.mark.parametrize(
    ("game", "text", "kind", "flag"),
    [
        ("pendragon", SUITS, None, "shields or armor.*--kind.*--names"),
        ("pendragon", SUITS, "shields", "“Shield”, “Worn by” or “Pieces”.*--names"),
        ("pendragon", SUITS, "armor", "--names"),
        ("pendragon", "Name,Protection\nShield,2", None, "armor or shields.*--kind"),
        ("pendragon", "Type,Charge,Move,Armor,CON,SIZ\nCob,5d6,13,4,14,26", None, "creatures or horses.*--kind"),
        ("pendragon", "Name,Damage,HP,Move,Knockdown\nSaxon,5d6,27,17,15", None, "horses or creatures.*--kind"),
        ("pendragon", "Name,Damage,HP,Move,Weapon\nSaxon,5d6,27,17,Axe", None, "horses or creatures.*--kind"),
        ("steel-age", "Name,Armour\nBog Bear,1", None, "creatures or armor.*--kind"),
        ("steel-age", "Name,Weapon,Reach,Lethality\nOrla,Spear,3,3", None, "weapons or creatures.*--kind"),
        ("steel-age", "Name,HP,Reach,Range\nTroll,20,2,Short", None, "weapons or creatures.*--kind"),
        ("steel-age", "Name,Range\nEmber Dart,long\nBow,short", None, "spells or weapons.*--kind"),
        (
            "steel-age",
            "Name,Lethality,Range\nFrost Dart,1,short\nGrave Chill,2,short",
            None,
            "spells or weapons.*--kind",
        ),
        ("steel-age", "Guard,HP,Weapon\nOrla,5,Spear", None, "--kind.*--names"),
        ("steel-age", "Piece,Armor,Price\nBoots,2,80", "armor", "“Piece”.*--names"),
        ("steel-age", "Weapon type,Model,Reach\nPole,Gaff,2\nPole,Hook,2", None, "“Model”.*--names"),
        ("steel-age", OWNED, None, "not change any.*--names"),
        ("steel-age", "Who,HP,Mind\nOrla,5,1", None, "--names"),
        ("steel-age", "Name,Title,HP\n1,Ogre,20\n2,Rat,2", None, "“Name” or “Title”.*--names"),
        ("steel-age", "Name,Skill,Notes\nOrla,Healing,A herbwife", None, "stunts or creatures.*--kind"),
        ("steel-age", "name,size,challenge\nOgre,large,2", None, "no table that can be imported.*--kind"),
        ("steel-age", "Weapon,Reach,Owner\nSpear,3,Orla\nSpear,1,Piet", None, "“Weapon” or “Owner”.*not change any"),
        ("steel-age", "Weapon,HP,Melee\nSpear,3,1\nAxe,4,0", None, "weapons or creatures.*--kind"),
        ("reclaimers", "Name,Armour,Cost\nVest,2,5", None, "--kind"),
        ("clash-styles", "Bearer,Shield\nOrla,Targe", None, "--kind"),
        ("aquila", "Bearer,Skill,Weapon\nOrla,25,Spear", None, "--kind"),
    ],
)
def test_a_doubt_refuses_the_file_and_names_the_flag(library, game, text, kind, flag):
    with pytest.raises(TiltyardError, match=flag):
        bring(library, text, kind=kind, game=game)
    assert library.undo_label is None


@pytest.mark.parametrize("names", ["pieces", "B"])
def test_the_flags_settle_a_doubt(library, names):
    game = system_named("pendragon")
    assert counts(bring(library, SUITS, kind="armor", game=game.key, names=names)) == (2, 0, 0, [])
    assert listed(library, "armor", game)["Mail, helm"]["points"] == 11
    assert listed(library, "shields", game)["Shield"]["points"] == 6


def test_the_kind_that_is_asked_for_wins_among_those_that_fit(library):
    bring(library, "Name,Weapon,Reach,Lethality\nOrla,Spear,3,3", kind="creatures")
    bring(library, ",HP,Mind\nPiet,5,1", names="a")
    assert {"Orla", "Piet"} <= set(listed(library, "creatures"))


def test_a_guess_adds_entries_and_changes_them_only_once_it_is_confirmed(empty_library):
    assert "guessed to be under “Weapon”" in bring(empty_library, OWNED).notes[0]
    assert counts(bring(empty_library, OWNED)) == (0, 0, 2, [])
    assert counts(bring(empty_library, OWNED.replace("3,3", "2,2"), names="Weapon")) == (0, 1, 1, [])
    assert weapons(empty_library)["Spear"] == (2, 2)


def test_a_column_of_categories_raises_no_doubt(library):
    assert counts(bring(library, "Class,Weapon,Reach\nPole,Spear,3\nPole,Gaff,1\n")) == (1, 1, 0, [])


def test_a_column_of_names_that_is_not_there_is_refused(empty_library):
    with pytest.raises(TiltyardError, match=r"no column “Title” .* Name, Reach"):
        bring(empty_library, "Name,Reach\nPike,3", names="Title")
