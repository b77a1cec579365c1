"""Shields, surroundings and Take Cover, against shots."""

import pytest

from tests.support.skirmish import BOW, ann, being, bo, cy, opening, play, refusal, shot, tie


def cover(target, *answers, **top):
    out = play([target, ann(missile=BOW)], [*answers, shot("Ann", "Bo", 2, 7, "closing")], **top)
    return out.totals("Bo, Defense")[0] - 7


@pytest.mark.parametrize(
    ("at", "facing", "worth"), [((4, 0), "w", 2), ((4, 0), "n", 2), ((4, 4), "e", 0), ((4, 5), "e", 2)]
)
def test_a_shield_is_partial_cover_except_in_the_rear_cone(at, facing, worth):
    assert cover(bo(at, facing, shield=1)) == worth


def test_a_blind_target_gets_nothing_from_a_shield():
    assert cover(bo((4, 0), shield=2, now=being("blind"))) == 0


@pytest.mark.parametrize(
    ("terrain", "shield", "worth"), [("partial_cover", 0, 2), ("partial_cover", 2, 4), ("solid_cover", 2, 4)]
)
def test_two_partial_sources_are_solid_and_ones_own_cover_stops_there(terrain, shield, worth):
    assert cover(bo((4, 0), shield=shield), terrain={terrain: [[4, 0]]}) == worth


def test_cover_from_the_shooters_engaged_allies_comes_on_top():
    line_up = [ann(missile=BOW), bo((4, 0), now={"cover": "solid"}), cy((4, 1), "n")]
    assert play(line_up, [shot("Ann", "Bo", 8, 2), tie("Bo", "Cy")]).totals("Bo, Defense") == [8]


@pytest.mark.parametrize(("wall", "worth"), [([3, 0], 4), ([5, 0], 0)])
def test_cover_taken_shelters_only_from_its_own_side(wall, worth):
    assert cover(bo((4, 0)), opening("Bo", "take-cover"), terrain={"obstructed": [wall]}) == worth


def test_take_cover_allows_one_free_step():
    assert cover(bo((5, 0)), opening("Bo", "take-cover", path=[[4, 0]]), terrain={"partial_cover": [[3, 0]]}) == 2
    assert "only one square" in refusal([bo(), ann((9, 9))], [opening("Bo", "take-cover", path=[[2, 0], [3, 0]])])


def test_where_the_map_shows_no_cover_the_gm_says_what_there_is():
    assert cover(bo((4, 0)), opening("Bo", "take-cover", cover="solid")) == 4
    assert "no cover beside Bo" in refusal([bo(), ann((9, 9))], [opening("Bo", "take-cover")])


def test_moving_gives_up_cover_taken():
    assert cover(bo((4, 0), now={"cover": "solid"}), opening("Bo", "move", path=[[5, 0]])) == 0


def test_a_step_into_cover_is_taken_without_turning():
    out = play([ann()], [opening("Ann", "take-cover", path=[[0, 1]], cover="solid")])
    assert (out.ann.at, out.ann.facing, out.ann.cover) == ((0, 1), "e", "solid")


def test_the_gms_word_on_cover_outranks_the_map():
    out = play([ann()], [opening("Ann", "take-cover", cover="partial")], terrain={"solid_cover": [[1, 0]]})
    assert out.ann.cover == "partial"


def test_a_step_into_cover_may_end_in_a_new_facing():
    assert play([ann()], [opening("Ann", "take-cover", path=[[0, 1]], cover="solid", face="w")]).ann.facing == "w"
