"""Giving each command of a menu a letter of its own. Several parts fill one menu, and a game names some commands."""

import re
from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

_MARK = re.compile(r"&(.)")
_WORD_STARTS, _LETTERS = re.compile(r"\b[A-Za-z]"), re.compile(r"[A-Za-z0-9]")


def mnemonic(text: str) -> str:
    return next((letter.lower() for letter in _MARK.findall(text) if letter != "&"), "")


def assign_mnemonics(commands: Sequence[QAction]) -> None:
    """Give each command its own letter, unless it shows a bare key after a tab. The first to mark one keeps it."""
    taken, wanting = {""}, []
    for command in commands:
        if not command.isVisible() or command.isSeparator():
            continue
        letter = mnemonic(command.text())
        if letter in taken and (letter or "\t" not in command.text()):
            wanting.append(command)
        taken.add(letter)
    for command in wanting:
        command.setText(_marked(command.text(), taken))
        taken.add(mnemonic(command.text()))


def assign_mnemonics_within(menu: QMenu) -> None:
    assign_mnemonics(menu.actions())
    for inner in menu.findChildren(QMenu):
        assign_mnemonics(inner.actions())


def _marked(text: str, taken: set[str]) -> str:
    words, tab, key = _MARK.sub(lambda found: "&&" if found[1] == "&" else found[1], text).partition("\t")
    for found in (*_WORD_STARTS.finditer(words), *_LETTERS.finditer(words)):
        if found[0].lower() not in taken:
            return f"{words[: found.start()]}&{words[found.start() :]}{tab}{key}"
    return words + tab + key
