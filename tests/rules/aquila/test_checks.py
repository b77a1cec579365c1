"""What the model was fitted to."""

import pytest

from tests.support.aquila import APP, AQUILA, Watched, joules, man, ready, stock, try_blow
from tiltyard.rules.aquila.catalog.gear import Material
from tiltyard.rules.aquila.catalog.house_rules import HouseRules
from tiltyard.rules.aquila.play.body import Ply
from tiltyard.rules.aquila.play.impact import give
from tiltyard.rules.core.engine.rounds import willing_sides
from tiltyard.rules.core.engine.running import run_step
from tiltyard.rules.core.schema.fields import build

ONE_MM = {"layers": [{"material": stock("materials", "Mild steel"), "thickness": 1}]}


def least_to_defeat(*armor):
    points = (stock("weapons", "Spear") | {"thrust": energy} for energy in range(1, 300))
    return next(each["thrust"] for each in points if "fails" not in try_blow(each, *armor, zone="chest").sentence)


@pytest.mark.parametrize(
    ("armor", "measured"),
    [
        ((ONE_MM,), (55,)),
        (("Mail hauberk",), (80,)),
        (("Mail hauberk", "Gambeson"), (100, 120)),
        (("Buff coat",), (30,)),
        (("Gambeson",), (50,)),
    ],
    ids=["1 mm of mild steel", "mail", "mail over padding", "buff leather", "16 layers of linen"],
)
def test_a_point_defeats_each_armor_within_40_percent_of_the_measured_energy(armor, measured):
    for each in measured:
        assert least_to_defeat(*armor) == pytest.approx(each, rel=0.4)


@pytest.mark.parametrize("weapon", ["Sword", "Longsword", "Axe"])
def test_a_sword_or_axe_blow_carries_60_to_130_joules(weapon):
    assert 60 <= try_blow(weapon, mode="cut").joules <= 130


def test_a_329_kg_bear_has_23_litres_of_blood_and_a_femur_of_2_8_times_a_mans_section():
    beast = stock("bodies", "Four-legged beast")
    fight = ready([man("Bear", (0, 0), "e", mass=329, body=beast)])
    assert AQUILA.combat.diagram(fight, fight.find("Bear")).full_blood == pytest.approx(23_000, abs=50)
    bears, mans = (try_blow("Mace", strength=30, zone="thighs", **body) for body in ({"mass": 329, "body": beast}, {}))
    assert joules(bears, "Breaking the femur") / joules(mans, "Breaking the femur") == pytest.approx(2.8, abs=0.03)


def test_spring_steel_gives_more_than_twice_as_far_as_iron():
    steel, iron = (Ply("", build(Material, stock("materials", name)), "plate", 2) for name in ("Spring steel", "Iron"))
    assert give(HouseRules(), steel) > 2 * give(HouseRules(), iron)


def test_a_thigh_soaks_more_than_a_shin():
    assert [joules(try_blow("Mace", zone=zone), "Cushioned") for zone in ("thighs", "shins")] == [30, 2]


@pytest.mark.parametrize("weapon", ["Sword", "Longsword"])
def test_a_sword_cut_never_goes_through_sound_2_mm_plate(weapon):
    assert "fails to cut the breastplate" in try_blow(weapon, "Breastplate", mode="cut", swing=130).sentence


def test_a_mace_dents_2_mm_plate():
    assert "dents the breastplate" in try_blow("Mace", "Breastplate").sentence


def gaps_for_each_hit(places):
    attackers = [man(f"A{n}", at, "e", "Spear", skill=50) for n, at in enumerate(places)]
    hits = []
    for seed in range(25):
        # He never turns, so that each attacker keeps a side of him.
        knight = man("Knight", (8, 4), "w", armor=["Full plate"], tactic="wait", mass=200, courage=50)
        fight, table = ready([*attackers, knight], **APP), Watched(seed)
        while fight.round < 9 and not AQUILA.combat.ending(fight):
            run_step(AQUILA.combat, fight, table)
        hits += [event.facts["gap"] for event in table.events if "gap" in event.facts and event.vs.id == "Knight"]
    return sum(hits), sum(hits) / len(hits)


def test_three_around_a_man_in_plate_find_many_more_gaps_than_one_in_front():
    alone, rate_alone = gaps_for_each_hit([(6, 4)])
    around, rate_around = gaps_for_each_hit([(6, 4), (9, 2), (10, 4)])
    assert around > 4 * alone
    assert rate_around > 2 * rate_alone


@pytest.mark.parametrize("weapon", ["Sword", "Longsword", "Spear"])
def test_most_fights_in_full_plate_end_through_a_gap_or_on_the_ground(weapon):
    knights = [man(name, (x, 4), "e", weapon, "Dagger", armor=["Full plate"]) for name, x in (("A", 4), ("B", 9))]
    ended_so = 0
    for seed in range(20):
        fight, table, so = ready(knights, **APP), Watched(seed), False
        while fight.round <= 100 and len(willing_sides(fight)) > 1:
            prone = {each.id: each.prone for each in fight.in_order()}
            table.events.clear()
            run_step(AQUILA.combat, fight, table)
            for event in table.events:
                if event.kind in ("wound", "grave-wound"):
                    so = event.facts["gap"] or prone[event.vs.id]
        ended_so += so and fight.round <= 100
    assert ended_so > 10
