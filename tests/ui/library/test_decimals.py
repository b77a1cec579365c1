"""A number with decimals, wherever it is typed, shown or written."""

import pytest
from PySide6.QtCore import Qt
from python_calamine import CalamineWorkbook

from tests.support.hex_windows import AQUILA, editing, entry
from tests.support.widgets import named, press, retype
from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.fields import Number
from tiltyard.services.spreadsheets import export_file
from tiltyard.services.spreadsheets.scalars import read_number
from tiltyard.ui.widgets.form.numbers import parse_number

THICKNESS = Number("Thickness", 0.1, 100, places=1, unit=" mm")


@pytest.mark.parametrize("reader", [parse_number, read_number])
def test_it_is_read_with_a_point_or_a_comma_and_with_or_without_its_unit(reader):
    assert [reader(THICKNESS, text) for text in ("1.1", "1,1", "1.10 mm", "2", "2.")] == [1.1, 1.1, 1.1, 2, 2]
    for text in ("1.15", "0", "100.1", "1.1 cm", "nan"):
        with pytest.raises(FieldError, match=r"from 0\.1 to 100 in steps of 0\.1"):
            reader(THICKNESS, text)


@pytest.mark.parametrize("value", [1.15, float("nan"), float("inf"), 10**400, "1.1", True, None])
def test_a_file_may_hold_only_a_number_that_could_be_typed(value):
    with pytest.raises(FieldError):
        THICKNESS.clean(value)


def test_it_is_shown_without_needless_zeros():
    assert [THICKNESS.show(value) for value in (1.1, 10.0, 2)] == ["1.1 mm", "10 mm", "2 mm"]


def test_it_is_saved_as_typed_and_the_arrows_step_its_last_place(qtbot, library):
    box = named(editing(qtbot, library, "armor", "Breastplate"), "Thickness")
    retype(box, "0.2")
    press(Qt.Key.Key_Up)
    assert (box.text(), entry(library, "armor", "Breastplate").values["layers"][0]["thickness"]) == ("0.3 mm", 0.3)


def test_a_spreadsheet_holds_it_as_a_number(library, tmp_path):
    export_file(library, AQUILA, "materials", None, tmp_path / "out.xlsx")
    header, *rows = CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(0).to_python()
    assert {row[0]: row[header.index("Cut resistance")] for row in rows}["Iron"] == 1.25
