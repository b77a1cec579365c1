"""The same rules with abstract positions."""

from tests.support.skirmish import (
    BOW,
    ann,
    being,
    bo,
    clash,
    closing,
    cy,
    declares,
    edit,
    opening,
    play,
    press,
    refusal,
    shot,
    tie,
)

PAIR = [ann(None), bo(None)]
ARCHER = ann(None, missile=BOW | {"range": "medium"})
ENGAGE = edit("engage", who="Ann", target="Bo")


def test_a_move_names_whom_it_engages():
    assert play(PAIR, [opening("Ann", "move", target="Bo"), tie()]).who("passes") == []


def test_an_attacker_at_the_rear_wins_without_a_roll_until_the_target_turns():
    out = play(PAIR, [opening("Ann", "move", target="Bo", rear=True), press("Ann", "Bo", 2, 7)], tie())
    assert out.who("clash-rear") == out.who("clash-tied") == ["Ann"]


def test_the_gm_says_who_is_engaged_and_parting_them_ends_momentum():
    won = [ENGAGE, clash("Ann", "Bo", 8, 7), press("Ann", "Bo", 7, 7)]
    assert play(PAIR, won).ann.momentum == "Bo"
    assert play(PAIR, won, [edit("engage", who="Bo", target="Ann", how="apart")]).ann.momentum == ""


def test_a_shots_band_is_the_gms_word_and_is_remembered():
    out = play(
        [ARCHER, PAIR[1]], [shot("Ann", "Bo", 2, 7, band="medium"), closing("Ann", "ready")], shot("Ann", "Bo", 2, 7)
    )
    assert out.totals("Bo, Defense") == [9, 9]
    assert "reaches 120′" in refusal([ARCHER, PAIR[1]], shot("Ann", "Bo", 2, 7, band="long"))


def test_a_shot_into_melee_can_stray():
    answers = [edit("engage", who="Cy", target="Bo"), shot("Ann", "Bo", 4, 7), tie("Bo", "Cy")]
    assert play([ARCHER, PAIR[1], cy(None)], answers).cy.health == 8


def test_disengaging_parts_them():
    out = play(PAIR, [ENGAGE, declares("Ann", "Bo", "disengage"), clash("Ann", "Bo", 8, 7)])
    assert out.fight.space.engaged(out.ann) == []


def test_the_routed_take_their_parting_blow_and_in_time_escape():
    out = play([PAIR[0], bo(None, now=being("routed"))], [ENGAGE, "Ann parting 5"], [])
    assert (out.bo.health, out.bo.fate) == (9, "escaped")


def test_paths_and_squares_are_refused():
    assert "has no map" in refusal(PAIR, [opening("Ann", "move", path=[[1, 0]])])
    assert "not on the map" in refusal(PAIR, [edit("place", who="Ann", at=[1, 0])])


def test_on_a_map_only_squares_decide():
    assert "squares decide" in refusal([ann(), bo((4, 0))], [ENGAGE])
    assert "needs a path" in refusal([ann(), bo((4, 0))], [opening("Ann", "move", target="Bo")])
