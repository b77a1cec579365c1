"""Whole duels under a new library's house rules, against what the game's text promises."""

from collections import Counter
from statistics import mean

import pytest

from tests.support.aquila import APP, Watched, man, played_out, ready

KNIGHT = {"strength": 12, "skill": 35, "mass": 80, "courage": 15, "armor": ["Full plate"]}
RUNS = 25


def duels(*weapons, against=None, **stats):
    """The rounds and the events of each."""
    start = ready(
        [man("A", (4, 4), "e", *weapons, **stats), man("B", (10, 4), "w", *against or weapons, **stats)], **APP
    )
    fights = [start.clone() for _ in range(RUNS)]
    events = [played_out(fight, Watched(seed)).events for seed, fight in enumerate(fights)]
    return [fight.round - 1 for fight in fights], events


def blows(events):
    return [event for event in events if "verb" in event.facts]


@pytest.mark.parametrize("stats", [KNIGHT, {"armor": ["Full plate"]}], ids=["knights", "ordinary men"])
def test_an_armored_duel_ends_with_a_knee_on_the_chest_and_a_point_in_the_visor(stats):
    rounds, fights = duels("Longsword", "Dagger", **stats)
    last = [blows(events)[-1].facts for events in fights]
    assert 4 <= mean(rounds) <= 12
    assert sum((each["place"], each["weapon"]) == ("visor", "the dagger") for each in last) > 0.7 * RUNS


def test_a_first_blow_of_a_pollaxe_on_sound_plate_rarely_ends_it():
    rounds, fights = duels("Pollaxe", "Dagger", **KNIGHT)
    hits = [[each for each in blows(events) if "story" in each.facts] for events in fights]
    assert 3.5 <= mean(rounds) <= 12
    assert sum(len(each) == 1 for each in hits) <= RUNS / 10


def test_an_unarmored_duel_uses_cuts_and_every_line():
    rounds, fights = duels("Sword")
    struck = [each.facts for events in fights for each in blows(events)]
    verbs, places = Counter(each["verb"] for each in struck), {each["place"].split()[-1] for each in struck}
    assert 2.2 <= mean(rounds) <= 6
    assert min(verbs["cuts"], verbs["thrusts"]) > len(struck) / 8
    assert {"head", "chest", "thigh"} <= places
