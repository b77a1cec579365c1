"""Differences between states, and the snapshots that they are taken from."""

from copy import deepcopy
from random import Random

import msgspec
import pytest

from tests.support.balance import set_out
from tests.support.skirmish import SYSTEM, ann, bo, cy
from tiltyard.services.fight.diffs import decoded, diff, encoded, patched
from tiltyard.services.fight.history import Crossing, Revision, state_after
from tiltyard.services.fight.snapshots import Snapshots, rebuilt


def random_value(rng, depth):
    if depth and rng.random() < 0.4:
        return {key: random_value(rng, depth - 1) for key in rng.sample("abcde", rng.randrange(5))}
    return rng.choice([None, 0, "x", [rng.randrange(2) for _ in range(rng.choice((0, 2, 17, 18, 30)))]])


@pytest.mark.parametrize("seed", range(5))
def test_stored_differences_lead_either_way_and_leave_their_starting_point_alone(seed):
    rng = Random(seed)
    for _ in range(100):
        before, after = ({key: random_value(rng, 2) for key in rng.sample("abcde", 4)} for _ in range(2))
        originals = deepcopy((before, after))
        differences = decoded(encoded(diff(before, after)))
        assert patched(before, differences) == after
        assert patched(after, [each.reversed() for each in differences]) == before
        assert (before, after) == originals


def test_a_long_list_stores_only_the_items_that_change_and_a_short_one_is_stored_whole():
    queue = [*range(500)]
    differences = diff({"queue": queue, "at": [1, 2]}, {"queue": queue[2:], "at": [1, 3]})
    assert bytes(encoded(differences)) == b'[[["queue"],[0,1],[],0],[["at"],[[1,2]],[[1,3]]]]'


def test_a_revision_can_change_a_field_that_an_earlier_release_stored_its_record_without():
    data = msgspec.to_builtins(set_out(ann(), bo()))
    del data["combatants"]["Bo"]["this_round"]
    revision = Revision("", [], msgspec.Raw(b'[[["combatants","Bo","this_round","hits"],[0],[2]]]'))
    after = state_after(Crossing(revision, backward=False), data, SYSTEM.combat.fight)
    assert after["combatants"]["Bo"]["this_round"]["hits"] == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda fighter: setattr(fighter, "health", 1),
        lambda fighter: setattr(fighter.this_round, "hits", 3),
        lambda fighter: fighter.ammo.update(Bow=3),
        lambda fighter: setattr(fighter, "ammo", {"Bow": 3}),
    ],
)
def test_a_snapshot_notices_any_change_to_a_combatant_and_shares_the_rest(change):
    fight, snapshots = set_out(ann(), bo()), Snapshots(SYSTEM.combat.combatant)
    before = snapshots.take(fight)
    original = deepcopy(before)
    change(fight.combatants["Bo"])
    after = snapshots.take(fight)
    assert after == msgspec.to_builtins(fight) != before == original
    assert after["combatants"]["Ann"] is before["combatants"]["Ann"]
    assert after["combatants"]["Bo"]["stats"] is before["combatants"]["Bo"]["stats"]
    assert after["board"] is before["board"]


def test_a_combatant_who_is_only_looked_at_is_not_converted_again():
    fight, snapshots = set_out(ann(), bo()), Snapshots(SYSTEM.combat.combatant)
    snapshots.take(fight)
    fighter = fight.combatants["Ann"]
    assert fight.foes_of(fighter) == [fight.combatants["Bo"]]
    assert isinstance(fighter, SYSTEM.combat.combatant)
    assert type(fighter) is not SYSTEM.combat.combatant


def test_a_fight_is_rebuilt_from_the_parts_that_have_not_changed():
    fight, other = set_out(ann(), bo()), set_out(ann(), bo(), cy())
    snapshot = Snapshots(SYSTEM.combat.combatant).take(fight)
    other.combatants["Bo"].health = 1
    after = rebuilt(fight, snapshot, patched(snapshot, diff(snapshot, msgspec.to_builtins(other))))
    assert msgspec.to_builtins(after) == msgspec.to_builtins(other)
    assert after.combatants["Ann"] is fight.combatants["Ann"]
    assert after.combatants["Bo"].stats is fight.combatants["Bo"].stats
