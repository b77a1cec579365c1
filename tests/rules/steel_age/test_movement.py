"""Moving, facing and terrain."""

import pytest

from tests.support.skirmish import ann, being, bo, closing, cy, di, edit, opening, play, refusal

APART = [ann(), bo((6, 0))]
THREE = [[1, 0], [2, 0], [3, 0]]
ICE = {"treacherous": [[1, 0]]}


def move(path, **keys):
    return opening("Ann", "move", path=path, **keys)


def test_a_move_covers_fifteen_feet_and_ends_facing_the_last_step():
    out = play(APART, [move([[1, 0], [2, 1], [2, 2]])])
    assert (out.ann.at, out.ann.facing) == ((2, 2), "s")


def test_one_change_of_facing_is_free_and_each_further_one_costs_five_feet():
    assert play(APART, [move(THREE, face="n")]).ann.facing == "n"
    assert "costs 20′" in refusal(APART, [move(THREE, face="n", turns=1)])


@pytest.mark.parametrize(
    ("path", "terrain", "cause"),
    [
        ([*THREE, [4, 0]], {}, "costs 20′, and Ann has 15′"),
        ([[2, 0]], {}, "[2, 0] is not next to [0, 0]"),
        (THREE, {"difficult": [[2, 0]]}, "costs 20′"),
        (THREE, {"treacherous": [[3, 0]]}, "costs 20′"),
        (THREE, {"obstructed": [[2, 0]]}, "it is obstructed"),
        ([[1, 1]], {"obstructed": [[1, 0]]}, "cuts an obstructed corner"),
    ],
)
def test_an_illegal_path_is_refused_with_its_cause(path, terrain, cause):
    assert cause in refusal(APART, [move(path)], terrain=terrain)


def test_terrain_is_paid_on_entering_a_square_and_not_on_leaving_it():
    assert play(APART, [move(THREE)], terrain={"difficult": [[0, 0]]}).ann.at == (3, 0)


def test_movement_stops_beside_an_enemy():
    assert "must stop at [1, 0], beside Bo" in refusal([ann(), bo((2, 1))], [move(THREE)])


def test_one_may_pass_through_an_ally_but_not_stop_on_them():
    assert play([*APART, cy((1, 0))], [move(THREE)]).ann.at == (3, 0)
    assert "where Cy stands" in refusal([*APART, cy((3, 0))], [move(THREE)])


def test_the_fallen_neither_engage_nor_block():
    assert play([*APART, di((3, 0), now=being("dead"))], [move(THREE)]).ann.at == (3, 0)


def test_with_long_diagonals_every_second_diagonal_costs_ten_feet():
    path = [[1, 1], [2, 2], [3, 3]]
    assert play(APART, [move(path)]).ann.at == (3, 3)
    assert "costs 20′" in refusal(APART, [move(path)], options={"long_diagonals": True})


@pytest.mark.parametrize(("fatigue", "feet"), [(2, 15), (3, 10), (6, 5), (12, 5)])
def test_with_fatigue_slows_every_three_fatigue_cost_five_feet_down_to_five(fatigue, feet):
    tired = [ann(now={"fatigue": fatigue}), bo((9, 0))]
    assert f"Ann has {feet}′" in refusal(tired, [move([*THREE, [4, 0]])], options={"fatigue_slows": True})


@pytest.mark.parametrize(("dice", "falls"), [(2, True), (3, False)])
def test_missing_the_footing_check_by_four_leaves_one_prone(dice, falls):
    out = play([ann(acrobatics=1, prowess=1), bo((6, 0))], [move(THREE[:2]), f"Ann footing {dice}"], terrain=ICE)
    assert out.ann.prone == falls


def test_footing_is_checked_when_an_enemy_is_within_thirty_feet_of_any_part_of_the_move():
    assert "“footing” has no answer" in refusal([ann(), bo((8, 0))], [move(THREE[:2])], terrain=ICE)
    assert not play([ann(), bo((9, 0))], [move(THREE[:2])], terrain=ICE).sums("Ann, Footing")


def test_a_single_step_on_treacherous_ground_is_checked_only_on_the_gms_word():
    assert not play(APART, [move(THREE[:1])], terrain=ICE).ann.prone
    assert play(APART, [move(THREE[:1]), "Ann footing 2"], terrain=ICE).ann.prone


def test_a_listed_footing_roll_is_kept_for_the_later_move_that_needs_it():
    answers = [move([[1, 0]]), closing("Ann", "move", path=[[2, 0], [3, 0]]), "Ann footing 2"]
    out = play(APART, answers, terrain={"treacherous": [[1, 0], [2, 0]]})
    assert (out.ann.at, out.ann.prone) == ((3, 0), True)


def test_going_prone_and_standing_each_take_an_action():
    assert not play(APART, [opening("Ann", "prone"), closing("Ann", "stand")]).ann.prone
    assert "must Stand first" in refusal(APART, [opening("Ann", "prone"), closing("Ann", "move", path=[[1, 0]])])


def test_a_creature_may_have_a_pace_of_its_own():
    assert play([ann(pace=20), bo((9, 0))], [move([*THREE, [4, 0]])]).ann.at == (4, 0)


def test_only_the_fleeing_may_leave_the_map():
    assert "off the map" in refusal(APART, [move([[-1, 0]])], map={"width": 9, "height": 3})


def test_the_sure_footed_make_no_footing_check():
    goat = ann(pace=20, traits=[{"name": "Goat", "immune": ["prone"]}])
    ice = [[1, 0], [2, 0]]
    assert play([goat, bo((5, 0))], [opening("Ann", "move", path=ice)], terrain={"treacherous": ice}).ann.at == (2, 0)


def test_turning_on_the_spot_keeps_cover_and_a_step_loses_it():
    def cover(**move):
        return play([ann(now={"cover": "solid"})], [opening("Ann", "move", **move)]).ann.cover

    assert (cover(face="s"), cover(path=[[1, 0]])) == ("solid", "")


def test_fatigue_slows_nobody_unless_the_option_is_on():
    assert play([ann(now={"fatigue": 6})], [opening("Ann", "move", path=[[1, 0], [2, 0], [3, 0]])]).ann.at == (3, 0)


def test_a_footing_check_spends_a_one_off_modifier():
    ice = [[1, 0], [2, 0]]
    answers = [edit("modifier", who="Ann", on="footing"), opening("Ann", "move", path=ice), "Ann footing 7"]
    assert play([ann(pace=20), bo((5, 0))], answers, terrain={"treacherous": ice}).ann.modifiers == ()
