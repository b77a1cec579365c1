"""The pace of play: a round takes the players' dice and at most 8 other inputs."""

from collections import Counter
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.fight_window import Key, keys, window_on
from tests.support.widgets import press
from tiltyard.rules.core.engine.questions import Roll
from tiltyard.rules.core.engine.rounds import willing_sides
from tiltyard.rules.registry import DEFAULT_SYSTEM as SYSTEM
from tiltyard.services.fight.fights import Fights

MOST_OTHER_INPUTS = 8


def four_against_seven(library, seed):
    names = {name: id for id, name in library.entries.names(SYSTEM, "creatures").items()}
    library.creatures.set_party(names["Errant Knight"], True)
    session = Fights(library, Random(seed)).start_quick(SYSTEM, {names["Bandit"]: 7}).session
    assert Counter(each.player for each in session.fight.in_order()) == {True: 4, False: 7}
    return session


@pytest.mark.parametrize("seed", range(2))
def test_four_players_against_seven_bandits_from_the_keyboard_alone(qtbot, library, seed):
    window = window_on(qtbot, library, four_against_seven(library, seed))
    session, table_dice = window.controller.session, Random(seed)
    press(Key.Key_F6)  # Auto-play, a setting that the library remembers
    other, typed = Counter(), 0
    while len(willing_sides(session.fight)) > 1:
        row = window.sheet.rows.current
        if row and isinstance(row.question, Roll):
            assert row.player
            keys(str(row.question.die.throw(table_dice)))
            typed += 1
        else:
            other[session.fight.round] += 1
            keys("\n")
        assert QApplication.activeModalWidget() is None
        assert session.fight.round < 60
    assert typed > 20
    assert max(other.values()) <= MOST_OTHER_INPUTS, other
