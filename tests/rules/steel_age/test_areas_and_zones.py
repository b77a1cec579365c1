"""Items and spells with results, their areas, and zones."""

from dataclasses import replace

import pytest

from tests.support.skirmish import (
    BOW,
    ann,
    being,
    bo,
    closing,
    cy,
    di,
    edit,
    first_question,
    opening,
    play,
    refusal,
    shot,
)

FAR = bo((20, 0))
HARM = [{"harm": 2}]
DRAUGHT = {"name": "Draught", "results": [{"heal": 4}]}
WALL = {"walls": {"wall": [[5, -9, 5, 9]]}}


def flask(shape="burst", size=5, **keys):
    return [{"name": "Flask", "range": "short", "area": {"shape": shape, "size": size}, "results": HARM} | keys]


def throw(**keys):
    return opening("Ann", "use-item", item="Flask", **keys)


def casts(**keys):
    return [opening("Ann", "cast-begin", spell="Spell"), closing("Ann", "cast-complete", **keys)]


def spell(**keys):
    return [{"name": "Spell", "results": HARM} | keys]


def covered(shape, size, at, **top):
    turn = first_question([ann(items=flask(shape, size)), FAR], **top)
    (option,) = (each for each in turn.options() if each.aimed)
    return set(turn.coverage(replace(option.answer, at=at)).squares)


def test_a_draught_is_given_to_a_fallen_neighbor_and_used_up():
    use = opening("Ann", "use-item", item="Draught", target="Cy")
    out = play([ann(items=[DRAUGHT]), FAR, cy(now=being("bleeding"))], [use])
    assert (out.cy.health, out.cy.bleeding, out.ann.uses) == (4, False, {"Draught": 0})


def test_an_item_needs_touch_unless_it_is_thrown():
    use = [opening("Ann", "use-item", item="Draught", target="Cy")]
    assert "Cy is 15′ away" in refusal([ann(items=[DRAUGHT]), FAR, cy((3, 0))], use)
    assert play([ann(items=[DRAUGHT | {"range": "short"}]), FAR, cy((3, 0), now={"health": 6})], use).cy.health == 10


def test_a_complex_item_acts_on_its_second_action_where_the_first_aimed_it():
    line_up = [ann(items=flask(complex=True)), bo((4, 0))]
    assert play(line_up, [throw(at=[4, 0])]).bo.health == 10
    assert play(line_up, [throw(at=[4, 0]), closing("Ann", "use-item", item="Flask")]).bo.health == 8


def test_a_burst_takes_friends_too():
    out = play([ann(items=flask()), bo((6, 0)), cy((4, 0)), di((7, 0))], [throw(at=[5, 0])])
    assert [each.health for each in (out.ann, out.bo, out.cy, out.di)] == [10, 8, 8, 10]


def test_the_shapes():
    assert covered("burst", 5, (4, 0)) == {(x, y) for x in (3, 4, 5) for y in (-1, 0, 1)}
    assert covered("burst", 0, (4, 0)) == {(4, 0)}
    assert covered("line", 15, (9, 0)) == {(1, 0), (2, 0), (3, 0)}
    assert covered("line", 15, (1, 1)) == {(1, 1), (2, 2), (3, 3)}
    assert covered("cone", 10, (1, 0)) == {(x, y) for x in (1, 2) for y in range(-x, x + 1)}
    assert covered("cone", 10, (5, 5)) == {(x, y) for x in range(3) for y in range(3)} - {(0, 0)}


def test_distance_is_counted_as_for_range():
    assert covered("burst", 10, (4, 0)) - covered("burst", 10, (4, 0), options={"long_diagonals": True}) == {
        (2, -2), (2, 2), (6, -2), (6, 2),
    }  # fmt: skip


def test_walls_stop_an_area_and_a_throw():
    assert max(x for x, _ in covered("burst", 10, (4, 0), **WALL)) == 4
    assert max(x for x, _ in covered("line", 60, (9, 0), **WALL)) == 4
    assert "a wall" in refusal([ann(items=flask()), FAR], [throw(at=[6, 0])], **WALL)
    assert "reaches 60′" in refusal([ann(items=flask()), FAR], [throw(at=[13, 0])])


def test_without_a_map_the_gm_says_who_is_caught():
    out = play([ann(None, items=flask()), bo(None), di(None)], [throw(caught=["Di"])])
    assert (out.bo.health, out.di.health) == (10, 8)


def test_a_blast_pushes_the_farthest_first():
    gust = flask("line", 30, results=[{"push": 1}])
    out = play([ann(items=gust), bo((2, 0)), di((3, 0))], [throw(at=[1, 0])])
    assert (out.bo.at, out.di.at) == ((3, 0), (4, 0))


@pytest.mark.parametrize(("dice", "health"), [(9, 8), (8, 10)])
def test_a_spell_acts_when_it_beats_its_cm(dice, health):
    assert play([ann(spells=spell()), FAR], [casts(target="Bo"), f"Ann casting {dice}"]).bo.health == health


def test_an_attack_spell_acts_on_a_hit_and_its_text_appears():
    line_up = [ann(spells=spell(range="long", effect="Frost creeps.")), bo((4, 0), armor=9)]
    hit, miss = (play(line_up, [casts(target="Bo"), f"Ann shot {dice}", "Bo shot-defense 7"]) for dice in (8, 7))
    assert (hit.bo.health, miss.bo.health) == (8, 10)
    assert ["Frost creeps." in "".join(line.text for line in each.log) for each in (hit, miss)] == [True, False]


def test_an_area_with_lethality_is_one_shot_against_each_defense():
    fire = spell(range="long", lethality=3, area={"size": 5}, results=[])
    rolls = ["Ann shot 8", "Bo shot-defense 6", "Di shot-defense 8"]
    out = play([ann(spells=fire), bo((4, 0)), di((4, 1))], [casts(at=[4, 0]), rolls])
    assert (out.bo.health, out.di.health) == (5, 10)


def test_a_spell_leaves_a_zone_in_place_of_acting_at_once():
    line_up = [ann(spells=spell(range="long", area={"size": 5}, zone_rounds=2)), bo((4, 0))]
    out = play(line_up, [casts(at=[4, 0]), "Ann casting 9"], [], [])
    assert (out.bo.health, out.fight.zones) == (6, ())


def zone(*squares, **keys):
    return {"zones": [{"name": "Fire", "squares": [list(each) for each in squares], "results": HARM} | keys]}


def walks(*squares, phase=opening):
    return phase("Ann", "move", path=[list(each) for each in squares])


@pytest.mark.parametrize(
    ("squares", "moves", "health"),
    [
        ([(0, 0)], [], 8),
        ([(1, 0)], [walks((1, 0), (2, 0))], 8),
        ([(1, 0)], [walks((1, 0), (2, 0)), walks((1, 0), phase=closing)], 8),
        ([(0, 0), (1, 0)], [walks((1, 0), (2, 0))], 10),
        ([(1, 0)], [walks((1, 1), (2, 0))], 10),
    ],
)
def test_a_zone_acts_once_on_whoever_is_in_it_or_entered_it(squares, moves, health):
    assert play([ann(), FAR], moves, **zone(*squares)).ann.health == health


def test_entering_counts_only_in_that_round_and_being_pushed_counts():
    assert play([ann(), FAR], [walks((1, 0), (2, 0))], [], **zone((1, 0))).ann.health == 8
    assert (
        play([ann(), FAR], [edit("apply-results", who="Ann", results=[{"push": 2}])], **zone((-1, 0))).ann.health == 8
    )


def test_what_a_zone_gives_for_a_round_lasts_through_the_next():
    sand = zone((1, 0), results=[{"condition": "blind", "rounds": 1}])
    assert [play([ann(), FAR], [walks((1, 0), (2, 0))], *[[]] * more, **sand).ann.blind for more in (0, 1)] == [
        True,
        False,
    ]


def test_a_trap_is_revealed_and_spent_by_whoever_it_catches():
    out = play([ann(), FAR], [walks((1, 0))], [], **zone((1, 0), hidden=True, once=True))
    assert (out.ann.health, out.fight.zones) == (8, ())


def test_a_zone_slows_until_it_ends():
    mud, stride = zone((1, 0), difficult=True, results=[], rounds=1), walks((1, 0), (2, 0), (3, 0))
    assert "20′" in refusal([ann(), FAR], [stride], **mud)
    assert play([ann(), FAR], [], [stride], **mud).ann.at == (3, 0)


@pytest.mark.parametrize(
    ("top", "terms"),
    [
        (zone((2, 0), blocks_sight=True, results=[]), {"Shooting blind": -2}),
        (zone((2, 2), blocks_sight=True, results=[]), {}),
        (zone((2, 0), blocks_sight=True, hidden=True), {}),
        (zone((4, 0), lit=True, results=[]) | {"visibility": "poor"}, {}),
        (zone((3, 0), lit=True, results=[]) | {"visibility": "poor"}, {"Poor visibility": -2}),
    ],
)
def test_smoke_and_light_bear_on_a_shot(top, terms):
    assert play([ann(missile=BOW), bo((4, 0))], shot("Ann", "Bo", 2, 7), **top).terms("Ann, Shot") == terms


def test_the_gm_adds_changes_and_removes_zones_with_no_map():
    add = edit("add-zone", name="Gas", caught=["Ann"], results=HARM)
    change = edit("change-zone", zone="Gas", values={"caught": ["Bo"]})
    out = play([ann(None), bo(None)], [add], [change], [edit("remove-zone", zone="Gas")])
    assert (out.ann.health, out.bo.health) == (8, 8)


def test_a_zone_must_fit_the_fight():
    assert "off the map" in refusal([ann(), bo()], [], map={"width": 3, "height": 3}, **zone((7, 7)))
    assert "has no map" in refusal([ann(None), bo(None)], [], **zone((1, 1)))
    assert "zone 1" in refusal([ann(), bo()], [], **zone((1, 1), result=[]))
