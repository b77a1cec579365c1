import pytest
from PySide6.QtCore import Qt

from tests.support.balance import BARROW, FORD, ROAD, id_of
from tests.support.library_window import go, pick
from tests.support.skirmish import SYSTEM
from tests.support.widgets import CTRL, press, shown
from tiltyard.services.balance import fitting
from tiltyard.services.balance.what_ifs import foe_group_of
from tiltyard.services.encounter import Encounters
from tiltyard.ui.app import make_window
from tiltyard.ui.balance import window as balance_window
from tiltyard.ui.balance.opener import BalanceOpener
from tiltyard.ui.fight.launcher import Launcher

SHIFT = Qt.KeyboardModifier.ShiftModifier
PATIENCE = 60_000


@pytest.fixture
def home(qtbot, library, monkeypatch):
    for module in ("controller", "window"):
        monkeypatch.setattr(f"tiltyard.ui.balance.{module}.RUN_COUNTS", (10, 24, 1_000_000))
    monkeypatch.setattr(balance_window, "_DEBOUNCE_MS", 0)
    monkeypatch.setattr(fitting, "RUNS", 40)
    window = shown(qtbot, make_window(library))
    yield window
    window.findChild(BalanceOpener).close_all()
    window.findChild(Launcher).suspend_all()


@pytest.fixture
def settle(qtbot):
    def settle(window):
        qtbot.waitUntil(lambda: not window.stop_command.isEnabled(), timeout=PATIENCE)
        return window

    return settle


def latest(home):
    return [*home.findChild(BalanceOpener).windows.values()][-1]


def balance(home, name):
    home.balance_requested.emit(id_of(home.library, name))
    return latest(home)


def labels(window):
    return [case.variation.label for case in window.controller.cases]


def rows(library, name):
    return [row.name for row in Encounters(library).plan(id_of(library, name)).rows]


def test_the_encounters_page_opens_a_verdict_and_charts(home, settle):
    go(home, "Encounters")
    pick(home, ROAD)
    press(Qt.Key.Key_B, CTRL | SHIFT)
    window = settle(latest(home))
    assert window.windowTitle() == "Balance: The Clearing Road – Tiltyard"
    assert window.verdict.text().startswith("The party ")
    assert [bar.label for bar in window.results.victory.bars] == ["Party", "Bandits", "Undecided"]
    assert "Kest Wounded" in window.results.harm.accessibleDescription()
    assert sum(share for _, share in window.results.lengths.columns) == pytest.approx(1)
    assert "Tomas" in window.results.tactics.text()
    assert not window.grab().isNull()


def test_the_verdict_is_followed_by_the_retreat_and_the_reasons(home, settle):
    window = settle(balance(home, ROAD))
    why = window.results.why
    assert window.aside.text().startswith("If it retreats when losing, it wins ")
    assert "deals the most harm to the party" in why.summary.text()
    assert (why.map, window.results.warnings.isVisible()) == (None, False)
    why.fold.header.click()
    assert why.map.isVisible()
    assert "Without Kest" in why.changes.accessibleDescription()
    assert not window.grab().isNull()
    window.show_retreat.click()
    assert "The party retreats once" in settle(window).results.assumed.text()
    assert window.aside.text().startswith("With the same dice, victory changes by ")
    assert not window.apply.isEnabled()


def test_a_warnings_remedy_is_tried_and_then_applied(home, library, settle):
    encounters, road = Encounters(library), id_of(library, ROAD)
    encounters.update_side(road, "bandits", {"morale": "none"})
    window = settle(balance(home, ROAD))
    (line,) = window.results.warnings.lines
    assert "“Bandits” has no morale" in line.text.text()
    line.remedy.click()
    assert labels(window) == ["As it stands", "Bandits with morale"]
    window.apply.trigger()
    assert encounters.plan(road).side("bandits").values["morale"] == "organized"


def test_stopping_keeps_what_has_come(home, qtbot):
    window = balance(home, ROAD)
    window.runs.setCurrentIndex(2)
    window.runs.activated.emit(2)
    qtbot.waitUntil(window.typical.isEnabled, timeout=PATIENCE)
    window.stop_command.trigger()
    assert not window.controller.running
    assert 0 < window.controller.shown.tally.runs < 1_000_000


def test_what_ifs_stand_side_by_side_and_one_can_be_applied(home, library, settle):
    window, before = balance(home, FORD), rows(library, FORD)
    window.what_if.more.click()
    window.controller.show(window.controller.cases[0])
    window.what_if.more.click()
    window.what_if.without()
    window.what_if.gear.chosen.emit("armor/")
    assert labels(settle(window)) == ["As it stands", "One more Wolf", "Without Freyja", "Freyja with no armor"]
    assert not window.apply.isEnabled()
    window.cases.cards[window.controller.cases[1]].apply.click()
    assert len(rows(library, FORD)) == len(before) + 1
    assert labels(window) == ["As it stands", "Without Freyja", "Freyja with no armor"]
    window.drop.trigger()
    assert labels(window) == ["As it stands", "Without Freyja"]
    library.undo()
    assert rows(library, FORD) == before


def test_fit_to_my_party_changes_nothing_until_it_is_applied(home, library, settle):
    window, before = balance(home, ROAD), rows(library, ROAD)
    window.fitter.danger.setCurrentIndex(window.fitter.danger.count() - 1)
    window.fitter.find_button.click()
    found = settle(window).fitter.search.latest
    assert rows(library, ROAD) == before
    assert window.fitter.answer.text().count(f"{found.variation.label}: the party wins") == 1
    window.fitter.apply.click()
    assert len(rows(library, ROAD)) - 3 == sum(found.foes.values()) > 3


def test_the_worst_fight_is_played_back_and_is_stored_only_once_taken_over(home, qtbot, settle):
    settle(balance(home, ROAD)).worst.trigger()
    launcher = home.findChild(Launcher)
    qtbot.waitUntil(lambda: bool(launcher.playbacks), timeout=PATIENCE)
    (window,) = launcher.playbacks
    assert (window.is_playing, launcher.fights.headings()) == (True, [])
    window.go(window.playback.rounds[1])
    window.take_over.trigger()
    (fight,) = launcher.windows.values()
    assert fight.windowTitle().startswith("Simulated, worst: The Clearing Road")
    assert (fight.controller.fight.round, fight.commands.redo.isEnabled(), launcher.playbacks) == (2, True, set())


def test_an_encounter_that_cannot_be_simulated_says_why_until_it_is_mended(home, library, qtbot):
    empty = Encounters(library).create(SYSTEM, "Empty").id
    window = balance(home, "Empty")
    assert window.empty.isVisible()
    assert "nobody to fight" in window.empty.text.text()
    for name in ("Freyja", "Wolf"):
        Encounters(library).add(empty, id_of(library, name, "creatures"))
    qtbot.waitUntil(lambda: not window.empty.isVisible())


def test_one_fewer_goes_a_step_further_each_time(home):
    window = balance(home, FORD)
    wolves = len(foe_group_of(home.library, window.controller.subject, window.what_if.foe.key).members)
    for _ in range(2):
        window.what_if.fewer.click()
    assert labels(window) == ["As it stands", "One Wolf fewer", f"Wolf ×{wolves - 2}"]
    assert len(window.controller.shown.variation.removed) == 2


def test_a_what_if_that_leaves_no_fight_is_refused(home):
    window = balance(home, ROAD)
    window.what_if.foe.choose(id_of(home.library, "Wolf", "creatures"))
    window.what_if.fewer.click()
    assert "no Wolf among the foes" in window.notices.text()


def test_reserves_can_be_called(home):
    window = balance(home, BARROW)
    window.results.called_in.setValue(3)
    assert "called in round 3" in window.results.assumed.text()
    assert "Stone Sentinel" in window.results.tactics.text()


def test_a_live_fight_is_weighed_from_where_it_stands(home, qtbot):
    launcher = home.findChild(Launcher)
    launcher.play(id_of(home.library, ROAD))
    (fight,) = launcher.windows.values()
    next(each for each in fight.commands.menus["fight"].actions() if "from here" in each.text()).trigger()
    window = latest(home)
    window.what_if.more.click()
    fight.controller.do(lambda: (fight.controller.session.roll(), fight.controller.session.resolve()))
    qtbot.waitUntil(lambda: "moved on" in window.notices.text())
    window.apply.trigger()
    assert "nothing was applied" in window.notices.text()
    window.apply.trigger()
    assert len(fight.controller.cards) == 7
    fight.close()
    assert not home.findChild(BalanceOpener).windows
