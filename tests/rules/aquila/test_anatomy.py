"""The bodies and the physics are what the manual's tables say."""

import re

import pytest

from tests.support.aquila import joules, man, ready, stock, try_blow
from tiltyard.resources import resource_folder
from tiltyard.rules.aquila.catalog.anatomy import HUMAN, LIMB, SENSELESS, SPINE, Body
from tiltyard.rules.aquila.catalog.house_rules import HouseRules
from tiltyard.rules.aquila.play.impact import give
from tiltyard.rules.core.schema.fields import build

MANUAL = (resource_folder("docs") / "manual" / "aquila.md").read_text("utf-8")


def table(heading, number=0):
    """The rows of a table, each as its figures."""
    found = [each for each in MANUAL.split("\n\n") if each.startswith(f"| {heading} |")][number]
    return [[int(each) for each in re.findall(r"\d+", row)] for row in found.splitlines()[2:]]


def body_of(*weapons, **more):
    fight = ready([man("A", (1, 1), "e", *weapons, **more)])
    return fight.find("A").body


@pytest.mark.parametrize(("number", "body"), [(0, HUMAN), (1, build(Body, stock("bodies", "Four-legged beast")))])
def test_each_part_of_a_body_has_the_manuals_figures(number, body):
    assert table("Part", number) == [
        [part.share, part.lands, part.cushion, part.skin, part.fat, part.muscle, part.muscle_behind]
        + [part.breaks] * bool(part.breaks)
        for part in body.parts
    ]


def test_each_organ_has_the_manuals_figures():
    assert table("Organ") == [
        [organ.chance, organ.front, organ.flank, organ.rear, *[organ.bleeds] * bool(organ.bleeds), organ.pain]
        for organ in HUMAN.organs
    ]


def test_losing_5_percent_of_the_heart_or_1_percent_of_the_brain_kills():
    fatal = {organ.name: (organ.volume, organ.fatal) for organ in HUMAN.organs if organ.fatal}
    assert fatal == {"heart": (300, 5), "brain": (1350, 1)}


def test_a_broken_skull_stuns_a_broken_neck_lames_and_a_broken_limb_is_useless():
    assert [part.broken for part in HUMAN.parts] == [SENSELESS, SPINE, "", "", LIMB, LIMB, LIMB, LIMB]


def test_the_location_die_gives_each_part_its_share():
    body = body_of()
    zones = [body.locate("", dice).part.zone for dice in range(1, 101)]
    assert [zones.count(zone) for zone in dict.fromkeys(zones)] == [12, 3, 25, 15, 20, 15, 10]


def test_the_load_is_armor_weapons_and_3_kg_of_shield_but_not_teeth():
    assert (body_of(shield=True).load, body_of("Fangs").load) == (3, 0)
    assert body_of("Sword").load == pytest.approx(1.1, abs=0.01)
    assert body_of(armor=["Full plate"]).load == pytest.approx((2 * 7.86 + 10 * 0.2) * 1.8)  # over its padding


def test_plate_gives_by_its_strain_at_yield_over_200_mm():
    ply = body_of(armor=["Full plate"]).locations["Chest"].plies[0]
    assert give(HouseRules(), ply) == pytest.approx(250 / 200_000 * 200)


def test_a_hammer_cuts_nothing_however_hard_it_falls():
    proof = try_blow("Pollaxe", "Gambeson", mode="smash", strength=30)
    assert (joules(proof, "Cutting"), joules(proof, "Soaked up")) == (0, 240)


@pytest.mark.parametrize(("strength", "dent"), [(7, "still sound"), (8, "dented 1 mm deep"), (10, "dented 3 mm deep")])
def test_plate_dents_past_60_joules_by_1_mm_and_1_more_for_each_10(strength, dent):
    # Of a mace's 11 J for each point of strength, 2 mm of mild steel springs back 25.
    shares = try_blow("Mace", "Full plate", zone="chest", strength=strength).shares
    assert [share.note for share in shares if share.label.startswith("Spread")] == [dent]


def test_a_point_never_cuts_a_muscle_through_and_a_thin_muscle_lames_nobody():
    assert "muscle through" not in try_blow("Spear", zone="thighs").sentence
    assert "muscle through" not in try_blow(zone="shins", strength=3).sentence
    assert "muscle through" in try_blow(zone="shins", side="rear").sentence


def test_no_edge_severs_the_trunk_and_no_fang_a_thigh():
    assert joules(try_blow("Pollaxe", zone="chest", strength=30), "Severing") == 0
    assert joules(try_blow("Claws", mode="cut", zone="thighs", strength=60), "Severing") == 0


def test_blunt_force_opens_no_artery_and_finds_no_bone_in_the_belly():
    assert "artery" not in try_blow("Pollaxe", mode="smash", zone="thighs", strength=30, track=1).sentence
    assert "breaks" not in try_blow("Pollaxe", mode="smash", zone="belly").sentence
    assert "breaks" not in try_blow("Spear", zone="belly").sentence


@pytest.mark.parametrize(("strength", "breaks"), [(7, False), (8, True)])
def test_a_thigh_cushions_30_joules_and_its_bone_breaks_at_42(strength, breaks):
    assert ("breaks the femur" in try_blow("Mace", zone="thighs", strength=strength).sentence) == breaks


def test_what_a_fang_cannot_spend_on_going_deeper_is_shock():
    proof = try_blow("Fangs", mode="thrust", zone="belly")
    assert (joules(proof, "Shock"), joules(proof, "Carried on")) == (pytest.approx(40 - 28 * 0.3, abs=1), 0)
