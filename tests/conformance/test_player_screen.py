from random import Random

import pytest

from tests.support.fight_window import Key, keys, window_on
from tests.support.secrets import assert_nothing_leaks, is_a_friend, views_of_a_random_fight
from tests.support.widgets import CTRL, press
from tiltyard.services.fight.fights import Fights


@pytest.mark.parametrize("seed", range(6))
def test_the_players_view_of_a_random_fight_leaks_nothing(empty_library, system, seed):
    for session, view in views_of_a_random_fight(empty_library, system, seed):
        assert_nothing_leaks(session, view)


def test_only_a_friends_numbers_can_be_vouched_for(system):
    """`numbers_of` lets a line be read whole, so it must name someone who is in it."""
    for phrase in system.combat.phrases.values():
        assert phrase.numbers_of in ("", "who", "vs")
        assert not phrase.numbers_of or f"{{{phrase.numbers_of}}}" in phrase.text


def test_the_player_screen_keeps_up_with_a_round(qtbot, library, encounters):
    window = window_on(qtbot, library, Fights(library, Random(1)).start_encounter(encounters[0]).session)
    press(Key.Key_F7)
    screen, fight = window.players.screen, window.controller.fight
    for _ in range(200):
        if fight.round == 1 or not screen.view.results:
            press(Key.Key_R, CTRL)
            keys("\n")
            window.players.catch_up()
    assert screen.headline.accessibleDescription().startswith(f"Round {fight.round},")
    assert fight.round > 1
    assert screen.view.results
    assert not screen.grab().isNull()
    assert all(is_a_friend(fight, each.id) == bool(each.card.full_health) for each in screen.view.order)
