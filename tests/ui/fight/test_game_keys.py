"""The keys that only some games' sheets have: marks on a card, numbered styles, and adjustments to an attack."""

import pytest

from tests.support import clash_styles, reclaimers
from tests.support.fight_window import keys, window_on
from tests.support.sessions import log
from tiltyard.services.fight.fights import Fights

PLAYER = {"now": {"player": True}}


def window_for(qtbot, library, scenario):
    return window_on(qtbot, library, Fights(library).start(scenario.system, "Test", scenario.lineup))


@pytest.fixture
def three_pairs(qtbot, empty_library):
    heroes = [clash_styles.fighter(name, "a", **PLAYER) for name in ("Ann", "Max", "Cy")]
    foes = [clash_styles.fighter(f"Foe {n}", "b", tactic="brace") for n in range(3)]
    return window_for(qtbot, empty_library, clash_styles.scenario([*heroes, *foes]))


def test_three_styles_are_three_digits_and_the_odds_know_the_foes(three_pairs):
    keys("234")
    assert [row.chosen.do for row in three_pairs.sheet.rows.rows if row.player] == ["press", "brace", "work-the-armor"]
    assert "against Brace" in three_pairs.sheet.accessibleDescription()


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("2!5m7m", ["2 with the ! trigger", "5 with Momentum", "7 with Momentum"]),
        ("272\n", ["2", "7", "2"]),
        ("013", ["0", "1", "3"]),
    ],
)
def test_a_card_is_typed_as_it_is_shown(three_pairs, typed, cards):
    three_pairs.controller.auto_play = True
    keys("\n" + typed)
    lines = [f"{name} draws {card}." for name, card in zip(("Ann", "Max", "Cy"), cards, strict=True)]
    assert set(lines) <= set(log(three_pairs.controller.session))


def test_a_targets_digit_waits_and_each_modifier_has_a_key(qtbot, empty_library):
    sweep = {"name": "Sweep", "penalty": -1, "on_hit": [{"condition": "prone"}]}
    everyone = [reclaimers.ash(traits=[sweep], tactic="plain", **PLAYER), reclaimers.bex(), reclaimers.bex("Bo")]
    window = window_for(qtbot, empty_library, reclaimers.scenario(everyone))
    keys("a2xeerk")
    assert window.sheet.decision.choice is not None
    keys("\n")
    roll = window.controller.session.sheet.rows[0].question
    assert (roll.vs, roll.terms) == ("Bo", {"Physique": 4, "Extra Damage": -2, "Vitals": -2, "Declaring Sweep": -1})
