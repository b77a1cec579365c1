"""Each place where a word of the rules stands says what it means."""

from html import escape

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QLabel

from tests.support import mouse
from tests.support.fight_window import clearing_road
from tests.support.widgets import named, press
from tiltyard.rules.core.edits.combatant_edits import Change
from tiltyard.rules.registry import DEFAULT_SYSTEM

TOOLTIP = Qt.ItemDataRole.ToolTipRole


def meaning(words):
    text = DEFAULT_SYSTEM.combat.glossary.explain(words)
    assert text
    return escape(text)


def labelled(parent, text):
    return next(each for each in parent.findChildren(QLabel) if each.text() == text)


@pytest.fixture
def fight(qtbot, library):
    return clearing_road(qtbot, library)


def test_a_lists_columns_a_figure_and_a_field_with_no_help_of_its_own(qtbot, home):
    model = home.page.list.model
    heads = {model.headerData(n, Qt.Orientation.Horizontal): n for n in range(model.columnCount())}
    for head in ("Health", "Resilience"):
        assert meaning(head) in model.headerData(heads[head], Qt.Orientation.Horizontal, TOOLTIP)
    qtbot.waitUntil(lambda: named(home, "Sees in the dark") is not None)
    assert meaning("Clash") in labelled(home.page.editor.figures, "Clash").parent().toolTip()
    assert "darkness" in named(home, "Sees in the dark").parent().parent().toolTip()


def test_the_melee_phase_is_not_taken_for_the_skill(fight):
    assert "declare targets" in labelled(fight, "Melee").toolTip()
    assert "declare targets" not in meaning("Melee")


def test_a_sheets_title_and_the_terms_of_its_rows(fight):
    assert meaning("Opening Order") in labelled(fight.sheet, "Opening Order").toolTip()
    assert f"Command: {meaning('Command')}" in fight.sheet.rows.model().index(0).data(TOOLTIP)


def test_each_term_of_a_sum_in_the_log(fight):
    fight.sheet.roll_the_rest()
    fight.sheet.confirm()
    press(Qt.Key.Key_F3)
    assert meaning("Mind") in fight.log.document().find(" Mind").charFormat().toolTip()


def test_a_condition_on_a_token(fight):
    first = fight.controller.fight.in_order()[0]
    fight.controller.edit(Change(who=first.id, values={"prone": True}))
    assert meaning("Prone") in fight.field.describe(QPointF(mouse.point(fight.field, first.at)))
