"""Random keys, clicks and commands over the library and a fight.

For a long run, set TILTYARD_INPUTS to the number for each game, and TILTYARD_SEED.
"""

import os
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.generating import use_few_runs
from tests.support.random_input import RandomUser
from tests.support.screens import fight
from tiltyard.rules.registry import SYSTEMS
from tiltyard.ui.app import make_window
from tiltyard.ui.fight.launcher import Launcher
from tiltyard.ui.theme import theme

INPUTS, SEED = int(os.environ.get("TILTYARD_INPUTS", 100)), os.environ.get("TILTYARD_SEED", "1")


@pytest.mark.parametrize("game", SYSTEMS, ids=lambda game: game.key)
def test_no_input_makes_something_go_wrong(qtbot, library, monkeypatch, game):
    for module in ("controller", "window"):
        monkeypatch.setattr(f"tiltyard.ui.balance.{module}.RUN_COUNTS", (10, 24))
    use_few_runs(monkeypatch)
    home = make_window(library)
    qtbot.addWidget(home)
    home.set_system(game)
    launcher = home.findChild(Launcher)
    first = fight(home, game=game.key, sheets=0).controller.session.id

    def reopen():
        home.show()
        if not launcher.windows:
            launcher.open(first)

    user = RandomUser(Random(f"{SEED} {game.key}"), reopen)
    try:
        user.run(INPUTS)
    finally:
        launcher.suspend_all()
        QApplication.closeAllWindows()
        theme().set_mode("system")
    assert not user.failures, "\n\n".join(user.failures[:5])
    assert {"choose", "click", "press", "type"} <= {each.split()[0] for each in user.done}
