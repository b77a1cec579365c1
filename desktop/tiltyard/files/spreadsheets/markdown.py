"""Tables in a Markdown page. A row's number is its line."""

import html
import re

from tiltyard.files.spreadsheets.worksheet import Worksheet, check_size, trimmed

_RULE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*-)[-:|+> \t]+$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)(.+)\1")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()]*\)|\[\[([^\[\]]+)\]\]")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_ENTITY = re.compile(r"&#?\w+;")


def has_table(text: str) -> bool:
    """Return whether the text holds a Markdown table. One within a quoted cell of a CSV file does not count."""
    rule = _RULE.search(text) if "|" in text else None
    return rule is not None and text.count('"', 0, rule.start()) % 2 == 0


def read(text: str) -> Worksheet:
    check_size(text.count("\n"), 0)
    lines = [trimmed(line).lstrip("> ") for line in text.split("\n")]
    rows = [_cells(line) for line in lines]
    check_size(len(rows), max(map(len, rows)))
    return Worksheet("", rows, frozenset(index for index, line in enumerate(lines) if "|" not in line))


def _cells(line: str) -> list[str]:
    if _RULE.match(line) or line.startswith("```") or not line.strip("+-="):
        return []
    cells = _BAR.split(line.removeprefix("|"))
    return [_plain(cell) for cell in (cells if cells[-1] else cells[:-1])]


def _plain(cell: str) -> str:
    cell = trimmed(cell)
    if emphasis := _EMPHASIS.fullmatch(cell):
        cell = emphasis[2]
    cell = _BREAK.sub("\n", _LINK.sub(lambda link: link[1] or link[2], cell))
    return trimmed(_ENTITY.sub(lambda entity: html.unescape(entity[0]), _ESCAPE.sub(r"\1", cell)))
