"""Pasting in the library, and the preview of stat blocks."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.spreadsheets.test_sheet_dialog import home  # noqa: F401
from tiltyard.ui.spreadsheets.block_dialog import BlockDialog

BLOCK = "Pell 🗡\nHealth 11, Goad (R2, L1)\nnimble 2"


@pytest.fixture
def window(home, qtbot):  # noqa: F811
    home.activateWindow()
    qtbot.waitUntil(home.isActiveWindow)
    return home


def paste(window, page, copied):
    (QApplication.clipboard().setText if isinstance(copied, str) else QApplication.clipboard().setImage)(copied)
    search = window.show_page(page).list.search
    window.activateWindow()
    QApplication.processEvents()
    search.setFocus()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    return window.findChild(BlockDialog)


def shown(window):
    return window.library.entries.get(window.page.list.selected[0])


@pytest.mark.parametrize("page", ["creatures", "party"])
def test_a_pasted_block_lands_on_the_page_that_is_showing(window, page):
    paste(window, page, BLOCK).go.click()
    assert (window.page_key, shown(window).values["health"], shown(window).party) == (page, 11, page == "party")


def test_a_few_words_are_still_a_search(window):
    assert paste(window, "creatures", "Bandit 2") is None
    assert window.page.list.search.text() == "Bandit 2"


def test_a_phrase_is_labelled_and_can_be_corrected(window):
    dialog = paste(window, "creatures", BLOCK)
    assert "Health 11, " in dialog.marked.toPlainText()
    assert "L1)\u202fWeapons" in dialog.marked.toPlainText()
    dialog.marked.find("nimble 2")
    QTest.keyClick(dialog.marked, Qt.Key.Key_Space)
    menu = QApplication.activePopupWidget()
    attributes = next(each for each in menu.actions() if each.text() == "Attributes").menu()
    attributes.actions()[0].trigger()
    menu.close()
    dialog.go.click()
    assert (shown(window).values["prowess"], shown(window).notes) == (2, "")


def test_the_text_can_be_mended_and_read_again(window):
    dialog = paste(window, "creatures", "Tam\nHealth 5000")
    assert (dialog.go.isEnabled(), dialog.outcomes.toPlainText()[:13]) == (False, "Rejected: Tam")
    dialog.edit.click()
    dialog.editor.selectAll()
    dialog.editor.insertPlainText("Tam\nHealth 50")
    dialog.edit.click()
    dialog.go.click()
    assert shown(window).values["health"] == 50


def test_a_picture_becomes_the_portrait_of_the_creature_that_is_showing(window):
    paste(window, "creatures", BLOCK).go.click()
    picture = QImage(8, 8, QImage.Format.Format_RGB32)
    picture.fill(0)
    paste(window, "creatures", picture)
    assert shown(window).portrait
