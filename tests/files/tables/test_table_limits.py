import io
import random
import zipfile

import pytest
import xlsxwriter

from tests.support.tables import GAME, SAMPLES
from tiltyard.errors import TiltyardError
from tiltyard.files.tables import MOST_ROWS, archives, read_sheets, reading
from tiltyard.services.spreadsheets import Shelf, make_plan, read_file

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
    ],
    ids=["empty", "rows", "columns", "open quote", "long cell", "half an xlsx", "half an xls"],
)
def test_a_bad_or_oversized_file_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "bad.csv").write_bytes(data)
    with pytest.raises(TiltyardError, match=rf"bad\.csv: .*{cause}"):
        read_sheets(tmp_path / "bad.csv", bool)


def test_a_cell_in_the_far_corner_is_refused_before_the_sheet_is_laid_out(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Name")
        sheet.write("XFD1048576", "x")
    assert "limit" in refusal(tmp_path / "far.xlsx")


def test_sizes_on_disk_and_unpacked_are_limited(monkeypatch):
    monkeypatch.setattr(archives, "LARGEST_UNPACKED", 10_000)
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
    """A sound archive with one damaged part."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        victim = dice.choice([name for name in old.namelist() if "sheet" in name or "content" in name or "ook" in name])
        for name in old.namelist():
            new.writestr(name, mutated(old.read(name), dice) if name == victim else old.read(name))
    return packed.getvalue()


@pytest.mark.parametrize("sample", SAMPLE_FILES, ids=lambda path: path.name)
def test_a_mutated_file_is_read_or_refused_and_nothing_else(empty_library, tmp_path, sample):
    dice, data, path = random.Random(sample.name), sample.read_bytes(), tmp_path / sample.name
    for round in range(60):
        path.write_bytes((mutated_within if round % 2 and data.startswith(b"PK") else mutated)(data, dice))
        try:
            plan = make_plan(Shelf(empty_library, GAME), read_file(path, GAME))
        except TiltyardError as error:
            assert sample.name in str(error)
        else:
            done = plan.report()
            assert done.added + done.updated == len(plan.writes)
            empty_library.entries.add(plan.writes[:1])
