import pytest

from tests.support.tables import GAME, bring, counts, listed, weapons, workbook
from tiltyard.errors import TiltyardError
from tiltyard.services.spreadsheets import import_file

HEADER = "Name,Reach,Lethality\n"
FORMS = {
    "semicolons": "Name;Reach;Lethality\nPike;3;2\nMaul;1;4\n",
    "bars": "Name|Reach|Lethality\nPike|3|2\nMaul|1|4",
    "old line ends": "Name,Reach,Lethality\rPike,3,2\rMaul,1,4\r",
    "spaces and quotes": 'Name , "Reach" , Lethality\n "Pike" , 3 , 2\nMaul,\xa01\xa0,4\n',
    "title with commas": "Arms, north, south, east\nName;Reach;Lethality\nPike;3;2\nMaul;1;4\n",
    "title that names the kind": "Weapons\n\n" + HEADER + "Pike,3,2\nMaul,1,4\n",
    "repeated header": HEADER + "Pike,3,2\n\nNAME,reach,Lethality\nMaul,1,4\n",
    "reordered header": HEADER + "Pike,3,2\nL,R,Weapon\n4,1,Maul\n",
    "footnote": HEADER + "Pike,3,2\nMaul,1,4\n\nPrices vary\n",
    "footnote with no gap": HEADER + "Pike,3,2\nMaul,1,4\nPrices in silver,,\n",
    "subheading": HEADER + "Pike,3,2\n,,\nHammers,,\nMaul,1,4\n",
    "totals": HEADER + "Pike,3,2\nMaul,1,4\nTotal,4,6\n",
    "other marks in a heading": "Name,Reach,Lethality,Cost (gp; sp | cp)\nPike,3,2,\nMaul,1,4,\n",
    "prose below": HEADER + "Pike,3,2\nMaul,1,4\n\nRules\nFirst rule\n• Second rule\n",
    "another table below": HEADER + "Pike,3,2\nMaul,1,4\n\nItem,Cost,Weight\nRope,5,2\n",
    "drawn in text": "+--+--+--+\n| Name | R | L |\n+==+==+==+\n| Pike | 3 | 2 |\n| Maul | 1 | 4 |\n+--+--+\n",
    "fenced": "```csv\n" + HEADER + "Pike,3,2\nMaul,1,4\n```\n",
    "forced text": HEADER + '="Pike",="3",\'2\nMaul,1.00,4.0E+00\n',
    "page of Markdown": "# Arms\n\nA, b.\n\nName | R | L\n:--|--:|:-:\n**Pike** | 3 | 2\n[Maul](x) | 1 | 4\nThe end\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_forms_of_a_table_read_alike(empty_library, form):
    assert counts(bring(empty_library, FORMS[form])) == (2, 0, 0, [])
    assert weapons(empty_library) == {"Pike": (3, 2), "Maul": (1, 4)}


def test_rows_are_numbered_as_a_spreadsheet_shows_them(empty_library):
    text = 'sep=;\nName;Reach;Notes\nPike;3;"two\nlines"\n\nMaul;far;\n'
    assert counts(bring(empty_library, text)) == (1, 0, 0, [4])


def test_a_skipped_line_is_reported(empty_library):
    assert bring(empty_library, FORMS["footnote"]).notes[0].startswith("Row 5: skipped")


def test_a_stray_quotation_mark_does_not_swallow_the_rows_after_it(empty_library):
    bring(empty_library, HEADER + '"Big" Pike,3,2\n"Maul,1,4\n"Knife, Skinning" ,0,1\n')
    assert weapons(empty_library) == {'"Big" Pike': (3, 2), '"Maul': (1, 4), "Knife, Skinning": (0, 1)}


def test_a_row_with_too_many_cells_is_rejected(empty_library):
    assert "more cells" in bring(empty_library, "Name,Reach\nPike,3,2\n").rejected[0].reason


@pytest.mark.parametrize(
    "text", [HEADER + "Pike,3,2\nArmor\nName,AV\nJack,2\n", "Name,Reach,Lethality,,Name,AV\nPike,3,2,,Jack,2\n"]
)
def test_tables_may_stand_above_or_beside_each_other(empty_library, text):
    assert counts(bring(empty_library, text)) == (2, 0, 0, [])
    assert (weapons(empty_library), listed(empty_library, "armor")["Jack"]["av"]) == ({"Pike": (3, 2)}, 2)


def test_a_merged_cell_holds_for_every_row_that_it_spans(empty_library, tmp_path):
    rows = [["Name", "Reach", "Lethality"], ["Polearms"], ["Pike", 3, 2], ["Bill", None, 4]]
    import_file(empty_library, workbook(tmp_path / "a.xlsx", ["A2:C2", "B3:B4"], Arms=rows), GAME)
    assert weapons(empty_library) == {"Pike": (3, 2), "Bill": (3, 4)}


def test_creatures_may_come_before_their_gear_in_a_workbook(empty_library, tmp_path):
    folk, arms = [["NPC", "Weapon"], ["Guard", "Pike"], ["Cook", "Ladle"]], [["Name", "Reach"], ["Pike", 3]]
    done = import_file(empty_library, workbook(tmp_path / "a.xlsx", Folk=folk, Arms=arms), GAME)
    assert counts(done) == (2, 0, 0, [3])
    assert "“Folk”" in done.rejected[0].reason


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Name,Defence bonus", "shields"), ("Name,CM", "spells"), ("Name,Range,Lethality", "weapons"),
        ("Name,Based on", "creatures"), ("Name,Armour,Shield", "creatures"), ("Trait,Notes", "traits"),
        ("Name,Knockdown", "house-rules"), ("Item,Armour value", "armor"),
        ("Item name,Reach", "weapons"), ("Item,Thrown range", "items"), ("Name,Attribute,CM", "spells"),
        ("Stunt,CM", "stunts"), ("Name,Skill,CM", "stunts"), ("Name,CM,On success", "stunts"),
    ],
)  # fmt: skip
def test_the_header_tells_the_kind(empty_library, header, kind):
    bring(empty_library, f"{header}\nThing\n")
    assert list(listed(empty_library, kind)) == ["Thing"]


def test_the_files_name_or_the_gm_settles_a_header_that_fits_several_kinds(empty_library):
    with pytest.raises(TiltyardError, match="no table"):
        bring(empty_library, "Name,Notes\nTarge,round\n")
    bring(empty_library, "Name,Notes\nTarge,round\n", "my shields.csv")
    bring(empty_library, "Name\nTarge\n", kind="armor")
    assert list(listed(empty_library, "shields")) == list(listed(empty_library, "armor")) == ["Targe"]


@pytest.mark.parametrize(
    ("text", "kind"), [("HP,Mind,Weapon\n1,2,Bow\n", None), ("Dear Sir\n", None), (HEADER, "armor")]
)
def test_a_file_with_no_usable_table_is_refused_with_the_headers_looked_for(empty_library, text, kind):
    with pytest.raises(TiltyardError, match=r"table\.csv: .*Name.*Armor Value"):
        bring(empty_library, text, kind=kind)


def test_a_row_whose_cells_sound_like_headings_is_still_a_row(empty_library):
    bring(empty_library, "Name,Bonus\nShield,2\n")
    done = bring(empty_library, "Name,Melee,Shield,Tags\nGuard,Skilled,Shield,NPC\nPage,,,\n")
    assert counts(done) == (2, 0, 0, [])
