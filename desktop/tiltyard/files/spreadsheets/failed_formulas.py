"""Making a workbook's failed formulas visible. calamine reads them as empty or 0, which would pass for a value."""

import io
import re
from xml.etree import ElementTree

UNCALCULATED = "#NOT CALCULATED"
FORMULA_ERROR = re.compile(rf"#(?:[A-Z/0]+[!?]|N/A)|Err:\d+|{UNCALCULATED}")

_XLSX_SIGNS = (b' t="e"', b"</f></c>", b"</f><v></v>", b"</f><v/>", b"</f><v />")
_ODS = {name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for name in ("office", "table", "text")}
_OFFICE, _TABLE = (f"{{{_ODS[name]}}}" for name in ("office", "table"))

for _prefix, _address in _ODS.items():  # calamine knows these by their prefixes
    ElementTree.register_namespace(_prefix, _address)


def revealed(name: str, xml: bytes) -> bytes:
    """Return a part of an xlsx or ods file with each failed formula turned into text, such as "#DIV/0!"."""
    if name.startswith("xl/worksheets/") and name.endswith(".xml") and any(sign in xml for sign in _XLSX_SIGNS):
        root = ElementTree.fromstring(xml)
        failures = sum(map(_reveal_in_xlsx, root.iterfind(".//{*}c")))
    elif name == "content.xml" and b"table:formula" in xml:
        root = ElementTree.fromstring(xml)
        failures = sum(map(_reveal_in_ods, root.iterfind(".//*[@table:formula]", _ODS)))
    else:
        return xml
    return ElementTree.tostring(root, "utf-8") if failures else xml


def in_xls(data: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """Return the text of each failed formula in an xls file, by sheet, and by row and column."""
    import xlrd  # late: few files need it

    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ignore_workbook_corruption=True)
    return {
        sheet.name: {
            (row, column): xlrd.error_text_from_code.get(sheet.cell_value(row, column), "#N/A")
            for row in range(sheet.nrows)
            for column, type in enumerate(sheet.row_types(row))
            if type == xlrd.XL_CELL_ERROR
        }
        for sheet in book.sheets()
    }


def _reveal_in_xlsx(cell: ElementTree.Element) -> bool:
    parts = {part.tag.rpartition("}")[2]: part for part in cell}
    result = parts["v"].text if "v" in parts else None
    if cell.get("t") != "e" and (result or "f" not in parts or cell.get("t") == "str"):
        return False
    cell.set("t", "str")
    cell[:] = [ElementTree.Element("v")]
    cell[0].text = result or UNCALCULATED
    return True


def _reveal_in_ods(cell: ElementTree.Element) -> bool:
    shown = cell.findtext("text:p", None, _ODS)
    if shown is None and f"{_OFFICE}value-type" not in cell.attrib:
        shown = UNCALCULATED
    if not FORMULA_ERROR.fullmatch(shown or ""):
        return False
    cell.attrib = {key: value for key, value in cell.items() if key.startswith(_TABLE)}
    cell.attrib |= {f"{_OFFICE}value-type": "string", f"{_OFFICE}string-value": str(shown)}
    return True
