"""Ready, ammunition, thrown weapons and swapping."""

import pytest

from tests.support.skirmish import BOW, ann, bo, clash, closing, opening, play, refusal, shot, tie

TARGET = bo((4, 0))
VOLLEY = [shot("Ann", "Bo", 2, 7), closing("Ann", "ready")]
AXE = {"name": "axe", "lethality": 3, "reach": 1, "range": "short", "thrown": True, "attribute": "prowess"}
KNIFE = {"name": "knife", "lethality": 1}
CHARGE = opening("Bo", "move", path=[[3, 0], [2, 0], [1, 0]])


def test_tomas_readies_in_opening_and_releases_in_closing():
    tomas = ann(missile=BOW, now={"loading": 1})
    assert "bow is not ready" in refusal([tomas, TARGET], shot("Ann", "Bo", 9, 7))
    assert play([tomas, TARGET], [opening("Ann", "ready"), shot("Ann", "Bo", 9, 7, "closing")]).bo.health == 6


def test_a_crossbow_may_need_several_ready_actions():
    line_up = [ann(missile=BOW | {"reload": 2}), TARGET]
    assert "not ready" in refusal(line_up, VOLLEY, VOLLEY)
    assert play(line_up, VOLLEY, [opening("Ann", "ready")]).ann.loading == 0


def test_readying_a_ready_weapon_changes_nothing():
    assert play([ann(missile=BOW), TARGET], [opening("Ann", "ready")]).ann.loading == 0


def test_ammunition_runs_out():
    assert "nothing left to shoot" in refusal([ann(missile=BOW | {"ammo": 1}), TARGET], VOLLEY, VOLLEY)


def test_abstract_ammunition_is_never_counted():
    out = play([ann(missile=BOW, ammo=1), TARGET], VOLLEY, VOLLEY, options={"abstract_ammo": True})
    assert out.ann.ammo == {"bow": 1}


@pytest.mark.parametrize("abstract", [False, True])
def test_a_thrown_weapon_is_spent_and_the_next_is_drawn(abstract):
    out = play([ann(weapons=[AXE, KNIFE]), TARGET], shot("Ann", "Bo", 2, 7), options={"abstract_ammo": abstract})
    assert (out.ann.ammo, out.ann.weapon.name) == ({"axe": 0}, "knife")


def test_a_thrown_weapon_is_recovered_from_beside_where_it_fell():
    line_up, throw = [ann(weapon=AXE), TARGET], shot("Ann", "Bo", 2, 7)
    assert "within reach" in refusal(line_up, [throw, closing("Ann", "recover")])
    leaves = opening("Bo", "move", path=[[5, 0], [6, 0]])
    fetch = closing("Ann", "move", path=[[1, 0], [2, 0], [3, 0]])
    out = play(line_up, [throw, leaves, fetch], [opening("Ann", "recover")])
    assert (out.ann.ammo, out.ann.weapon.name) == ({"axe": 1}, "axe")


@pytest.mark.parametrize(("keys", "reach"), [({"weapon": {"reach": 2}}, 2), ({}, 0)])
def test_an_engaged_archer_fights_with_their_melee_weapon_or_else_unarmed(keys, reach):
    out = play([ann(missile=BOW, **keys), TARGET], [CHARGE, clash("Ann", "Bo", 7 - reach, 7)])
    assert out.totals("Ann, Clash") == [7]


def test_any_other_swap_is_a_ready_action():
    line_up = [ann(weapons=[KNIFE, AXE]), TARGET]
    assert play(line_up, [opening("Ann", "ready", weapon="axe")]).ann.weapon.name == "axe"
    assert "carries no pike" in refusal(line_up, [opening("Ann", "ready", weapon="pike")])


def test_an_archer_told_to_keep_shooting_readies_and_releases_unasked():
    rolls = ["Ann shot 2", "Bo shot-defense 7"]
    out = play([ann(missile=BOW), TARGET], shot("Ann", "Bo", 2, 7, repeat=True), rolls, rolls)
    assert len(out.who("shot-missed")) == 3


def test_being_engaged_ends_repeated_shooting():
    assert play([ann(missile=BOW), TARGET], [shot("Ann", "Bo", 2, 7, repeat=True), CHARGE, tie()]).ann.orders is None
