from tests.support.balance import FORD, ROAD, id_of, source_of, subject_of
from tests.support.skirmish import ann, bo
from tiltyard.services.balance import fitting
from tiltyard.services.balance.opposition import Opposition
from tiltyard.services.balance.sources import FightSource
from tiltyard.services.balance.workers import Workers
from tiltyard.services.encounter import Encounters
from tiltyard.services.fight.fights import Fights

GIANT = {"melee": 20, "armor": 20, "weapon": {"reach": 1, "lethality": 20}}


def search(subject, wanted):
    with Workers(1, here=True) as workers:
        return list(fitting.fit(workers, Opposition.of(None, subject), wanted, 1, runs=40))


def hold_a_wolf_back(library, arrives):
    encounters, id = Encounters(library), id_of(library, FORD)
    encounters.set_reserve(id, next(row.id for row in encounters.plan(id).rows if row.name == "Wolf 1"), True, arrives)


def test_a_deadlier_fight_has_more_foes_and_progress_only_grows():
    subject = subject_of(ann(melee=3, armor=2, weapon={"reach": 1, "lethality": 3}), bo((3, 0), health=4))
    easy, deadly = search(subject, 0.95), search(subject, 0.25)
    assert 1 <= easy[-1].foes["Bo"] < deadly[-1].foes["Bo"]
    assert [each.progress for each in deadly] == sorted(each.progress for each in deadly)
    assert [each.best is not None for each in deadly] == [False] * (len(deadly) - 1) + [True]


def test_it_says_so_when_one_foe_is_too_many_and_never_tries_none():
    found = search(subject_of(ann(), bo(**GIANT)), 0.8)[-1]
    assert [mix.counts for mix in found.tried] == [(1,)]
    assert found.in_words().startswith("No line-up of these foes comes near 80%: even one of them is too many.")


def test_it_says_so_when_the_map_is_full():
    found = search(subject_of(ann(**GIANT), bo(), map={"width": 2, "height": 2}), 0.5)[-1]
    assert max(found.tried).counts == (3,)
    assert not found.is_met
    assert "too few" in found.in_words()


def test_the_ladder_grows_every_kind_but_the_leader_who_is_the_last_to_go(library):
    subject = source_of(library, ROAD).subject()
    opposition = Opposition.of(library, subject)
    leader = subject.fight.name_of(subject.fight.sides[subject.foes[0].side].leader)
    rungs = [opposition.foes(mix) for mix in opposition.ladder()]
    assert [sum(foes.values()) for foes in rungs] == list(range(1, 41))
    assert rungs[0] == {leader: 1}
    assert sorted(rungs[6].values()) == [1, 3, 3]


def test_variants_and_reserves_are_tried_and_can_be_applied(library):
    library.creatures.create_variant(id_of(library, "Wolf", "creatures"), "Old wolf")
    hold_a_wolf_back(library, 4)
    source = source_of(library, FORD)
    opposition = Opposition.of(library, source.subject())
    near = {opposition.variation(mix).label: mix for mix in opposition.neighbors(opposition.now)}
    assert {"Wolf 1 in round 2", "Wolf 1 in round 6", "Wolf 1 held back"} <= near.keys()
    swap = next(mix for label, mix in near.items() if label.startswith("No Wolf, Old wolf ×"))
    mix = swap._replace(arrivals=near["Wolf 1 in round 6"].arrivals)
    source.adopt(opposition.variation(mix))
    after = Opposition.of(library, source.subject())
    assert (after.foes(after.now), after.now.arrivals) == (opposition.foes(mix), mix.arrivals)


def test_a_reserve_is_rescheduled_in_a_live_fight(library):
    hold_a_wolf_back(library, None)
    session = Fights(library).start_encounter(id_of(library, FORD)).session
    source = FightSource(session)
    opposition = Opposition.of(library, source.subject())
    ladder = opposition.ladder()
    source.adopt(opposition.variation(ladder[ladder.index(opposition.now) + 1]))
    assert [each.arrives for each in session.fight.reserves] == [3]
