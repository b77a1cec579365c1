import pytest
from PySide6.QtCore import Qt

from tests.support.generating import use_few_runs
from tests.support.screens import builder, run
from tests.support.widgets import shown
from tiltyard.services.balance.workers import Workers
from tiltyard.services.library import ENCOUNTERS
from tiltyard.ui.app import make_window
from tiltyard.ui.fight.launcher import Launcher

PATIENCE = 60_000


@pytest.fixture
def home(qtbot, library, monkeypatch):
    use_few_runs(monkeypatch)
    monkeypatch.setattr("tiltyard.ui.generating.dialog.Workers", lambda: Workers(1, here=True))
    window = shown(qtbot, make_window(library))
    yield window
    window.findChild(Launcher).suspend_all()


def encounters(home):
    return home.library.entries.names(home.system, ENCOUNTERS)


def test_one_of_three_is_saved_and_played(qtbot, home):
    before, dialog = encounters(home), run(home, "Generate an encounter")
    dialog.tags.findItems("commoner", Qt.MatchFlag.MatchContains)[0].setCheckState(Qt.CheckState.Checked)
    dialog.ground.buttons["ford"].click()
    dialog.generate.click()
    assert dialog.progress.isVisible()
    qtbot.waitUntil(lambda: not dialog.search.running, timeout=PATIENCE)
    assert all(
        ("Villager" in card.roster.text() or "Shepherd" in card.roster.text()) and "The party" in card.verdict.text()
        for card in dialog.cards
    )
    assert len({card.title.text() for card in dialog.cards}) == 3
    assert encounters(home) == before
    dialog.cards[1].play.click()
    (new,) = encounters(home).keys() - before.keys()
    assert home.page.entry.id == new
    assert home.page.entry.tags == ("ford",)
    assert all(row.renamed and row.now["look"] for row in home.page.controller.plan.rows if row.creature)
    assert len(home.findChild(Launcher).windows) == 1


def test_cancelling_a_search_changes_nothing(home):
    before, dialog = encounters(home), run(home, "Generate an encounter")
    dialog.generate.click()
    dialog.cancel.click()
    assert not dialog.search.running
    assert encounters(home) == before


def test_an_empty_party_is_explained(home):
    home.library.creatures.set_party([each.id for each in home.library.creatures.party(home.system)], False)
    dialog = run(home, "Generate an encounter")
    dialog.generate.click()
    assert "nobody who can fight" in dialog.problem.text()
    assert not dialog.search.running


def test_the_builder_generates_a_map(home):
    page = builder(home).page
    next(each for each in page.builder.map.grounds.actions() if "Cave" in each.text().replace("&", "")).trigger()
    assert page.builder.map.view.board.floor == "cave"
