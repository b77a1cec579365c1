import io
import random

import pytest

from tests.support.packs import members, zipped
from tests.support.tables import GAME, MISREAD, SAMPLES, workbook
from tiltyard.errors import TiltyardError
from tiltyard.files.spreadsheets import MOST_ROWS, read_sheets, reading, workbooks
from tiltyard.services.spreadsheets import EntryIndex, make_plan, read_file

SAMPLE_FILES = sorted(path for path in SAMPLES.iterdir() if path.suffix)


def refusal(path):
    with pytest.raises(TiltyardError) as caught:
        read_sheets(path, bool)
    assert path.name in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"a,1\n" * (MOST_ROWS + 1), "rows"),
        (b"a," * 5000, "columns"),
        (b'Name,Notes\nPike,"Long and', "row 2 .*cut short"),
        (b"Name\n" + b"a" * 200_000, "row 2 .*characters"),
        ((SAMPLES / "armoury.xlsx").read_bytes()[:3000], "cut short"),
        ((SAMPLES / "weapons.xls").read_bytes()[:1000], "cut short"),
        (zipped(io.BytesIO(), {"word/document.xml": b"<a/>"}).getvalue(), "another kind of document"),
        (b"%PDF-1.7\n", "really a PDF"),
        (b"<html><table><tr><td>Name", "really a web page"),
    ],
    ids=["empty", "rows", "columns", "open quote", "long cell", "half an xlsx", "half an xls", "docx", "PDF", "HTML"],
)
def test_a_bad_or_oversized_file_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "bad.csv").write_bytes(data)
    with pytest.raises(TiltyardError, match=rf"bad\.csv: .*{cause}"):
        read_sheets(tmp_path / "bad.csv", bool)


@pytest.mark.parametrize("corner", [b"XFD1048576", b"B250001", b"AMA2"])
def test_a_cell_in_a_far_corner_is_refused_as_past_a_limit(tmp_path, corner):
    held, part = members(workbook(tmp_path / "near.xlsx", Sheet=[["Name", "x"]])), "xl/worksheets/sheet1.xml"
    assert "limit" in refusal(zipped(tmp_path / "far.xlsx", held | {part: held[part].replace(b"B1", corner)}))


def ods_with(path, rows):
    held = members(SAMPLES / "weapons.ods")
    start, end = held["content.xml"].split(b"<table:table-row ")
    return zipped(path, held | {"content.xml": start + rows.encode() + b"<table:table-row " + end})


def test_a_far_cell_of_an_ods_sheet_is_refused_as_past_a_limit(tmp_path):
    rows = """<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>
        <table:table-row><table:table-cell table:number-columns-repeated="400"/>
        <table:table-cell office:value-type="float" office:value="1"/></table:table-row>"""
    assert "20,000,000 cells" in refusal(ods_with(tmp_path / "far.ods", rows))


def test_an_uncalculated_ods_formula_shows_in_every_cell_that_repeats_it(tmp_path):
    rows = """<table:table-row table:number-rows-repeated="2"><table:table-cell/>
        <table:table-cell table:formula="of:=1+1" table:number-columns-repeated="2"/></table:table-row>"""
    [sheet] = read_sheets(ods_with(tmp_path / "lazy.ods", rows), bool).sheets
    assert sheet.rows[5:] == [["", "#NOT CALCULATED", "#NOT CALCULATED"]] * 2


def test_a_workbook_that_fails_its_checksum_is_refused(tmp_path):
    path = zipped(tmp_path / "flipped.xlsx", members(SAMPLES / "armoury.xlsx"))
    path.write_bytes(path.read_bytes().replace(b"Boar Spear", b"Bear Spear"))
    assert "checksum" in refusal(path)


@pytest.mark.parametrize("name", ["a.xlsx", "A.XLSX", "a.xls", "a.csv"])
def test_a_password_is_named_as_the_cause(tmp_path, name):
    (tmp_path / name).write_bytes((MISREAD / "password.xlsx").read_bytes())
    assert "protected by a password" in refusal(tmp_path / name)


def test_a_workbook_that_other_programs_open_is_read(tmp_path):
    assert read_sheets(MISREAD / "zip-times.xlsx", bool).sheets[0].rows == [["Name", "HP"], ["Marsh Troll", "30"]]
    path = zipped(tmp_path / "a.xls", members(SAMPLES / "armoury.xlsx") | {"xl/media/a.png": b"a picture"})
    path.write_bytes(path.read_bytes().replace(b"a picture", b"a Picture"))
    assert read_sheets(path, bool) == read_sheets(SAMPLES / "armoury.xlsx", bool)


def test_empty_rows_and_columns_that_trail_off_count_toward_no_limit(tmp_path):
    (tmp_path / "a.csv").write_text(f"Name,Reach{',' * 16_000}\nPike,3\n" + ",\n" * MOST_ROWS)
    assert [row[:2] for row in read_sheets(tmp_path / "a.csv", bool).sheets[0].rows] == [
        ["Name", "Reach"],
        ["Pike", "3"],
    ]


def test_sizes_on_disk_and_unpacked_are_limited(monkeypatch):
    monkeypatch.setattr(workbooks, "LARGEST_UNPACKED", 10_000)
    assert "unpacks" in refusal(SAMPLES / "armoury.xlsx")
    monkeypatch.setattr(reading, "LARGEST_FILE", 10)
    assert "larger" in refusal(SAMPLES / "weapons.csv")


def mutated(data, dice):
    data = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(data))
        piece = dice.choice([dice.randbytes(1), b'"', b",", b"\n", b"|", b"9", b"9999999", b"\xff\xff", b"(", b"-"])
        data[at : at + dice.choice([len(piece), len(piece), 0, 9])] = piece
    return bytes(data[: dice.randrange(len(data))] if dice.random() < 0.1 else data)


def mutated_within(data, dice):
    """Return a sound archive with one damaged part."""
    held = members(io.BytesIO(data))
    victim = dice.choice([name for name in held if "sheet" in name or "content" in name or "ook" in name])
    return zipped(io.BytesIO(), held | {victim: mutated(held[victim], dice)}).getvalue()


@pytest.mark.parametrize("sample", SAMPLE_FILES, ids=lambda path: path.name)
def test_a_mutated_file_is_read_or_refused_and_nothing_else(empty_library, tmp_path, sample):
    dice, data, path = random.Random(sample.name), sample.read_bytes(), tmp_path / sample.name
    for round in range(60):
        path.write_bytes((mutated_within if round % 2 and data.startswith(b"PK") else mutated)(data, dice))
        try:
            plan = make_plan(EntryIndex(empty_library, GAME), read_file(path, GAME))
        except TiltyardError as error:
            assert sample.name in str(error)
        else:
            done = plan.report()
            assert done.added + done.updated <= len(plan.writes)
            empty_library.entries.add(plan.writes[:1])
