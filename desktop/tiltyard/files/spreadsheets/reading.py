"""Telling a file's format from its content, since a file's extension is often wrong."""

from pathlib import Path

from tiltyard.errors import concerning
from tiltyard.files.disk import decode, read_bytes
from tiltyard.files.spreadsheets import delimited, markdown, workbooks
from tiltyard.files.spreadsheets.delimited import IsHeading
from tiltyard.files.spreadsheets.worksheet import LARGEST_FILE, Worksheet

READABLE = (".csv", ".tsv", ".tab", ".txt", ".md", ".markdown", ".xlsx", ".xlsm", ".xls", ".ods")
FENCE = "```"


def read_sheets(path: Path, is_heading: IsHeading) -> list[Worksheet]:
    """Read a file's worksheets. `is_heading` knows the headings to expect, by which a delimiter is found."""
    data = read_bytes(path, LARGEST_FILE)
    with concerning(path):
        if workbooks.is_workbook(data):
            return workbooks.read(data)
        return [read_text(decode(data), is_heading)]


def read_text(text: str, is_heading: IsHeading) -> Worksheet:
    """Read a text file's content, or cells from the clipboard, as a worksheet."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    if text.startswith(FENCE):  # copied from a chat or a wiki, fences and all
        text = "\n" + text.partition("\n")[2].rstrip().removesuffix(FENCE)
    return markdown.read(text) if markdown.has_table(text) else delimited.read(text, is_heading)
