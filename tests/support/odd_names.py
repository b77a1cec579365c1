"""A library named in Hebrew and Arabic, with ampersands, and the checks that a screen shows such names as written."""

import re
from itertools import cycle
from unittest.mock import patch

from PySide6.QtGui import QPainter, QPixmapCache, QTextLayout
from PySide6.QtWidgets import QAbstractButton, QLabel, QMainWindow, QTabBar, QTextBrowser, QWidget

from tests.support.screens import menus_of
from tiltyard.services.encounter.encounters import Encounters
from tiltyard.services.library import ENCOUNTERS
from tiltyard.services.starter import featured

NAME = re.compile(r"[א-ת]{3} & [א-ת]{3}|[ا-ي]{3} & [ا-ي]{3}")
_WITHOUT_AMPERSAND = re.compile(r"[א-ת]{3}  [א-ת]{3}|[ا-ي]{3}  [ا-ي]{3}")


def _names():
    for number, letters in zip(range(1000), cycle(("אבגדהוזחטי", "بتثجحخدذرز"))):
        word = "".join(letters[int(digit)] for digit in f"{number:03}")
        yield f"{word} & {word[::-1]}"


def rename_everything(library, system):
    """Give an odd name to each entry of a game, and to the sides of its featured encounter."""
    names, encounter = _names(), featured(library, system).id
    with library.edit("Rename everything"):
        for kind in (*(each.key for each in system.catalog.kinds), ENCOUNTERS):
            for entry in library.entries.all(system, kind):
                library.entries.rename(entry.id, next(names))
    for side in Encounters(library).plan(encounter).sides:
        Encounters(library).rename_side(encounter, side.id, next(names))
    library.entries.rename(encounter, next(names))


def left_to_right(text, *parts):
    """Return whether Qt sets these parts of one line of text in this order, from the left."""
    spans, start = [], 0
    for part in parts:
        start = text.index(part, start) + len(part)
        spans.append((start - len(part), start))
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(1e6)
    layout.endLayout()
    lefts = [min(run.boundingRect().left() for run in line.glyphRuns(start, end - start)) for start, end in spans]
    return lefts == sorted(lefts)


def misread_names(window):
    """Yield each text of the window in which a name has lost its ampersand or its place."""
    for text in shown_texts(window):
        if _WITHOUT_AMPERSAND.search(text):
            yield f"“{text}” has lost an ampersand"
        if NAME.search(text) and not left_to_right(text, *re.findall(f"{NAME.pattern}|[A-Za-z]{{2,}}", text)):
            yield f"“{text}” is turned round"


def shown_texts(window):
    parts = [each for each in window.findChildren(QWidget) if each.isVisible()]
    marked = [each.text() for each in parts if isinstance(each, QAbstractButton)]
    marked += [each.tabText(tab) for each in parts if isinstance(each, QTabBar) for tab in range(each.count())]
    if isinstance(window, QMainWindow):
        marked += [each.text() for menu in menus_of(window) for each in menu.actions()]
    texts = [re.sub("&(.)", r"\1", text) for text in marked]
    texts += [each.text() for each in parts if isinstance(each, QLabel)]
    texts += [each.toPlainText() for each in parts if isinstance(each, QTextBrowser)]
    return [line for text in (window.windowTitle(), *texts, *_painted(window)) for line in text.splitlines()]


def _painted(window):
    written, draw = [], QPainter.drawText

    def note(painter, *arguments):
        draw(painter, *arguments)
        written.append(arguments[-1])

    QPixmapCache.clear()
    with patch.object(QPainter, "drawText", note):
        window.grab()
    return written
