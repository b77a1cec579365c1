from random import Random

import pytest

from tests.support.secrets import assert_no_beat_leaks, beats_of_a_random_fight
from tests.support.sessions import accept
from tiltyard.services.fight.fights import Fights
from tiltyard.services.fight.playback import Playback
from tiltyard.services.fight.replay import Replay


def test_a_replay_finds_every_state_again_in_any_order_and_stores_nothing(library, encounters):
    fights = Fights(library, Random(1))
    session, states = fights.start_encounter(encounters[0]).session, {}
    while session.fight.round < 3:
        accept(session)
        states[len(session.revisions) - 1] = [
            session.combat.card(session.fight, each) for each in session.fight.in_order()
        ]
    stored = fights.whole(session.id)
    replay = Replay.of(stored)
    for place in Random(1).sample(sorted(states), len(states)):
        replay.seek(place)
        assert [replay.combat.card(replay.fight, each) for each in replay.fight.in_order()] == states[place]
    playback = Playback(replay)
    assert [playback.go(stop).view.round for stop in playback.rounds] == [1, 2, 3]
    assert any(playback.go(stop).cues for stop in range(playback.last + 1))
    assert fights.whole(session.id) == stored


@pytest.mark.parametrize("seed", range(3))
def test_nothing_leaks_as_a_random_fight_is_played_out(empty_library, system, seed):
    for told in beats_of_a_random_fight(empty_library, system, seed):
        assert_no_beat_leaks(*told)
