"""Shots: range bands, Aim, visibility, and shooting into melee."""

import pytest

from tests.support.skirmish import (
    BOW,
    ann,
    answer,
    being,
    bo,
    closing,
    cy,
    di,
    edit,
    fighter,
    opening,
    over,
    play,
    press,
    refusal,
    shot,
    tie,
)
from tiltyard.rules.steel_age.display.figures import figures

ARCHER = ann(missile=BOW)
MISS = shot("Ann", "Bo", 2, 7)
AIM = opening("Ann", "aim", target="Bo")
AIMED_MISS = shot("Ann", "Bo", 2, 7, "closing")
MELEE = [ARCHER, bo((4, 0)), cy((4, 1), "n")]
CROWD = [*MELEE, fighter("Ed", "a", (4, -1), "s")]


@pytest.mark.parametrize(("attribute", "amount"), [("mind", 2), ("prowess", 3)])
def test_a_shot_and_its_damage_add_the_weapons_attribute(attribute, amount):
    archer = ann(ranged=1, mind=2, prowess=3, missile=BOW | {"attribute": attribute})
    out = play([archer, bo((4, 0))], shot("Ann", "Bo", 8, 7))
    assert out.terms("Ann, Shot") == {"Ranged": 1, attribute.capitalize(): amount}
    assert out.terms("Damage") == {"Margin": 1, attribute.capitalize(): amount, "Lethality": 2}


def test_a_tied_shot_misses():
    assert play([ARCHER, bo((4, 0))], shot("Ann", "Bo", 7, 7)).bo.fatigue == 0


@pytest.mark.parametrize(("feet", "band"), [(30, 0), (35, 1), (60, 1), (65, 2), (120, 2), (125, 3), (240, 3), (245, 4)])
def test_each_range_band_adds_one_to_the_defense(feet, band):
    out = play([ann(missile={"range": "extreme"}), bo((feet // 5, 3))], MISS)
    assert out.totals("Bo, Defense") == [7 + band]


def test_long_diagonals_lengthen_the_range():
    assert play([ARCHER, bo((6, 6))], MISS, options={"long_diagonals": True}).terms("Bo, Defense") == {"Short": 1}


@pytest.mark.parametrize(("band", "feet"), [("short", 60), ("medium", 120), ("long", 240), ("extreme", 300)])
def test_even_an_aimed_shot_cannot_pass_the_weapons_maximum_range(band, feet):
    assert f"reaches {feet}′" in refusal([ann(missile={"range": band}), bo((feet // 5 + 1, 0))], [AIM, AIMED_MISS])


def test_aim_lowers_the_band_by_one_and_does_not_stack():
    out = play([ARCHER, bo((20, 0))], [AIM, closing("Ann", "aim", target="Bo")], MISS)
    assert out.totals("Bo, Defense") == [8]


def test_aim_gains_nothing_at_point_blank():
    assert play([ARCHER, bo((4, 0))], [AIM, AIMED_MISS]).totals("Bo, Defense") == [7]


def test_aim_helps_only_against_its_own_target():
    out = play([ARCHER, bo((20, 0)), di((20, 1))], [AIM, shot("Ann", "Di", 2, 7, "closing")])
    assert (out.totals("Di, Defense"), out.ann.aim) == ([9], "")


@pytest.mark.parametrize(
    "interruption",
    [
        [closing("Ann", "move", path=[[0, 1]])],
        shot("Bo", "Ann", 2, 12),
        [closing("Bo", "move", path=[[2, 0], [1, 0]])],
        [edit("harm", who="Ann", phase="closing")],
    ],
)
def test_moving_defending_being_engaged_or_losing_health_breaks_aim(interruption):
    assert play([ARCHER, bo((3, 0), missile=BOW)], [AIM, interruption]).ann.aim == ""


def test_combatants_never_block_a_shot():
    assert play([ARCHER, cy((1, 0)), di((4, 0)), bo((6, 0))], MISS).terms("Bo, Defense") == {}


def test_one_cannot_shoot_an_ally():
    assert "not Ann's enemy" in refusal([ARCHER, cy()], shot("Ann", "Cy", 7, 7))


@pytest.mark.parametrize(("visibility", "total"), [("clear", 2), ("low", 2), ("poor", 0), ("none", 0)])
def test_shots_at_the_unlit_suffer_in_poor_light_and_darkness(visibility, total):
    assert play([ARCHER, bo((4, 0))], MISS, visibility=visibility).totals("Ann, Shot") == [total]


def test_in_poor_light_one_cannot_aim_at_the_unlit():
    assert "well enough to Aim" in refusal([ARCHER, bo((4, 0))], [AIM], visibility="poor")


@pytest.mark.parametrize(
    ("line_up", "terrain"),
    [
        ([ARCHER, bo((4, 0), now={"lit": True})], {}),
        ([ARCHER, bo((4, 0)), di((5, 0), now={"lit": True})], {}),
        ([ARCHER, bo((4, 0))], {"lit": [[4, 0]]}),
        ([ann(missile=BOW, sees_in_dark=True), bo((4, 0))], {}),
    ],
)
def test_light_on_the_target_or_seeing_in_the_dark_lifts_the_penalty(line_up, terrain):
    assert play(line_up, [AIM, AIMED_MISS], visibility="poor", terrain=terrain).terms("Ann, Shot") == {}


@pytest.mark.parametrize(("defense", "struck"), [(8, []), (9, ["Ann"])])
def test_one_engaged_ally_gives_partial_cover_and_is_struck_on_a_miss_by_more_than_four(defense, struck):
    out = play(MELEE, [shot("Ann", "Bo", 6, defense), tie("Bo", "Cy")])
    assert out.terms("Bo, Defense") == {"In melee": 2}
    assert out.who("stray-shot") == struck
    assert out.cy.health == (6 if struck else 10)


def test_two_engaged_allies_give_solid_cover_and_one_is_struck_on_a_miss_by_more_than_two():
    ties = [tie("Bo", "Cy"), tie("Bo", "Ed")]
    assert play(CROWD, [shot("Ann", "Bo", 6, 4), ties]).who("stray-shot") == []
    assert play(CROWD, [shot("Ann", "Bo", 6, 5), answer("Ann", "stray", target="Ed"), ties]).ed.health == 6


def test_which_of_several_allies_is_struck_must_be_given():
    assert "“stray” is a roll" in refusal(CROWD, MISS)


def test_a_prone_ally_still_gives_cover_and_can_be_struck():
    out = play([ARCHER, bo((4, 0)), cy((4, 1), now=being("prone"))], [MISS, press("Bo", "Cy", 7, 7)])
    assert out.cy.fatigue == 1


@pytest.mark.parametrize(
    ("option", "answers", "momentum"), [(False, press("Bo", "Cy", 7, 7), "Cy"), (True, tie("Bo", "Cy"), "")]
)
def test_being_shot_breaks_momentum_only_with_the_option(option, answers, momentum):
    line_up = [ARCHER, bo((4, 0), now=over("Cy")), cy((4, 1), "n")]
    out = play(line_up, [shot("Ann", "Bo", 7, 4), answers], options={"missiles_break_momentum": option})
    assert out.bo.momentum == momentum


def test_an_aim_outlasts_the_gms_edits_but_not_its_targets_removal():
    line_up = [ann(missile=BOW, now={"aim": "Bo"}), bo((8, 0))]
    assert play(line_up, [edit("lead", who="Ann")]).ann.aim == "Bo"
    assert play(line_up, [edit("remove", who="Bo")]).ann.aim == ""


def test_a_shot_gives_away_the_hidden():
    assert not play([ann(missile=BOW, now={"hidden": True}), bo((8, 0))], shot("Ann", "Bo", 2, 7)).ann.hidden


def test_taking_up_another_missile_weapon_is_its_first_ready_and_ends_an_aim():
    archer = ann(missile=BOW, weapons=[BOW | {"name": "crossbow", "reload": 3}], now={"aim": "Bo"})
    out = play([archer, bo((8, 0))], [opening("Ann", "ready", weapon="crossbow")])
    assert (out.ann.missile.name, out.ann.loading, out.ann.aim) == ("crossbow", 2, "")


def test_an_archers_figures_are_for_no_target_in_particular():
    archer = play([ann(missile=BOW, ranged=2, mind=1, now=being("blind"))]).ann
    shown = {each.label: each.value for each in figures(archer)}
    assert (shown["Shot"], shown["Shot Damage"]) == ("+3", "margin +3")


def test_an_empty_quiver_does_not_matter_when_arrows_are_not_counted():
    line_up = [ann(missile=BOW | {"ammo": 0}), bo((8, 0))]
    assert play(line_up, shot("Ann", "Bo", 2, 7), options={"abstract_ammo": True}).who("shot-missed") == ["Ann"]


def test_on_a_map_the_gms_band_brings_nobody_into_range():
    assert "reaches 240′" in refusal([ann(missile=BOW), bo((60, 0))], shot("Ann", "Bo", 2, 7, band="short"))


def test_a_weapon_that_has_been_thrown_cannot_be_readied():
    line_up = [ann(missile={"name": "javelin", "range": "short", "thrown": True}), bo((8, 0))]
    assert "carries no javelin" in refusal(
        line_up, [shot("Ann", "Bo", 2, 7), closing("Ann", "ready", weapon="javelin")]
    )


def test_drawing_a_blade_does_not_load_the_bow():
    archer = ann(missile=BOW, weapon={"name": "axe"}, weapons=[{"name": "knife"}], now={"loading": 1})
    out = play([archer], [opening("Ann", "ready", weapon="knife")])
    assert (out.ann.weapon.name, out.ann.loading, out.who("readies")) == ("knife", 1, ["Ann"])


def test_a_stray_shot_strikes_only_an_ally_beside_the_target():
    line_up = [ann(missile=BOW), bo((8, 0)), cy((9, 0)), fighter("Ed", "a", (9, 1))]
    assert "only strike Cy or Ed" in refusal(line_up, [shot("Ann", "Bo", 2, 12), answer("Ann", "stray", target="Bo")])


def test_losing_health_stops_an_archer_who_keeps_shooting():
    answers = [shot("Ann", "Bo", 2, 7, repeat=True), edit("harm", who="Ann", phase="closing")]
    assert play([ann(missile=BOW), bo((8, 0))], answers).ann.loading == 1


def test_readying_the_weapon_in_hand_by_name_goes_on_loading_it_and_bare_hands_can_be_readied():
    archer = ann(missile=BOW | {"reload": 3}, weapon={"name": "axe"}, now={"loading": 2})
    out = play([archer], [opening("Ann", "ready", weapon="bow"), closing("Ann", "ready", weapon="Unarmed")])
    assert (out.ann.loading, out.ann.weapon.name) == (1, "Unarmed")


def test_drawing_a_blade_leaves_a_ready_bow_ready():
    archer = ann(missile=BOW, weapon={"name": "axe"}, weapons=[{"name": "knife"}])
    assert play([archer], [opening("Ann", "ready", weapon="knife")]).ann.loading == 0
