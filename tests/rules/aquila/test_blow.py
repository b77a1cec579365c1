from random import Random

import pytest

from tests.support.aquila import AQUILA, fought, joules, pair, roll, stock, terms, try_blow, turn
from tests.support.random_fights import random_values
from tiltyard.errors import TiltyardError


def test_energy_follows_strength_and_the_root_of_the_weapons_mass():
    assert try_blow(strength=15).joules == 120
    assert try_blow(stock("weapons", "Sword") | {"volume": 560}).joules == 160
    assert (try_blow(swing=70).joules, try_blow(swing=130).joules) == (56, 104)


def test_a_dense_metal_hits_harder_and_tires_sooner():
    assert try_blow("Bronze sword").joules == 84
    strike = [turn("A", "cut", "B"), roll("A", "hit", 100)]
    assert [fought(pair(each), strike).fight.find("A").tiring for each in ("Sword", "Bronze sword")] == [1100, 1218]


def test_cutting_costs_resistance_by_hole_by_thickness_and_nothing_else():
    assert joules(try_blow("Sword", "Buff coat", mode="thrust", zone="chest"), "Cutting") == 30
    cut = try_blow("Longsword", "Buff coat", zone="chest")
    assert [(share.label, share.joules) for share in cut.shares if not share.in_body] == [("Cutting the buff coat", 80)]


def test_an_edge_softer_than_the_armor_rolls_and_the_cost_soars():
    iron = {"material": stock("materials", "Iron"), "zone": "chest"}
    assert "is blunted on the mail" in try_blow("Spear", "Mail hauberk", strength=15, **iron).sentence
    assert joules(try_blow("Spear", "Mail hauberk", strength=30, **iron), "Cutting") == round(82.5 * (170 / 120) ** 2)


@pytest.mark.parametrize(
    ("armor", "arrives"), [("Breastplate", 3), ("Mail hauberk", 49), ("Buff coat", 44), ("Gambeson", 27)]
)
def test_plate_spreads_blunt_force_mail_barely_does_and_padding_drinks_it(armor, arrives):
    proof = try_blow("Mace", armor, strength=5, zone="chest")
    assert sum(share.joules for share in proof.shares if share.in_body) == pytest.approx(arrives, abs=1)


def test_a_blow_that_fails_to_cut_arrives_as_blunt_force():
    assert try_blow("Sword", "Mail hauberk", zone="thighs").sentence.endswith(
        "fails to cut the mail hauberk, but leaves a bruise."
    )


def test_plate_springs_and_mail_stops_almost_nothing_and_padding_simply_crushes():
    sprung = [joules(try_blow("Mace", each), "Sprung") for each in ("Breastplate", "Mail hauberk", "Gambeson")]
    assert sprung == [25, 1, 0]


def test_a_dent_lasts_presses_into_the_flesh_and_lets_later_blows_through():
    blow = [turn("A", "smash", "B"), roll("A", "hit", 1)]
    played = fought(
        pair("Mace", b={"armor": ["Breastplate"]}),
        [*blow, roll("B", "nerve", 1)],
        [*blow, roll("A", "swing", 70), roll("B", "nerve", 1)],
    )
    assert played.fight.find("B").dents == {"Chest: breastplate": 3}
    assert played.log[1].text.endswith("it dents the breastplate and breaks the ribs.")
    assert "presses the dent into the flesh" in try_blow("Axe", "Iron cap").sentence
    assert terms(played, "Where", 1)["Spread by the breastplate"] == 26
    assert terms(played, "Where", 1)["Cushioned by flesh"] == 7
    assert joules(try_blow("Mace", "Breastplate", swing=70), "Spread") == 47


@pytest.mark.parametrize(("zone", "recoil"), [("chest", 0), ("thighs", 12), ("head", 20), ("shins", 20), ("arms", 32)])
def test_a_struck_limb_recoils(zone, recoil):
    assert joules(try_blow(zone=zone), "Recoil") == recoil


@pytest.mark.parametrize(
    ("facing", "weapon", "mode", "most"),
    [("w", "Sword", "thrust", 40), ("ne", "Sword", "thrust", 120), ("e", "Sword", "thrust", 160),
     ("e", "Sword", "cut", 80), ("e", "Mace", "smash", 0)],
)  # fmt: skip
def test_gaps_are_found_by_direction_less_by_cuts_and_never_by_hammers(facing, weapon, mode, most):
    def finds(draw):
        target = {"armor": ["Full plate"], "traits": [{"name": "Grim", "immune": ["fear"]}]}
        blow = [turn("A", mode, "B"), roll("A", "hit", 1), roll("A", "gap", draw)]
        return "finds a gap" in fought(pair(weapon, facing=facing, b=target), blow).log[1].text

    assert not finds(most + 1)
    assert not most or finds(most)


def test_a_pelt_has_no_gaps():
    assert "gap" not in try_blow("Spear", "Pelt", gap=True).sentence


def test_a_blow_is_one_sentence_that_opens_into_where_its_joules_went():
    blow = [turn("A", "thrust", "B", line="low"), roll("A", "hit", 1)]
    played = fought(pair("Spear", apart=2, b={"armor": ["Buff coat"]}), blow)
    assert played.log[1].text == "A thrusts at B's left thigh with the spear: it pierces the buff coat and sinks in."
    went = terms(played, "Where")
    assert list(went)[:2] == ["Recoil", "Cutting the buff coat"]
    assert sum(went.values()) == sum(terms(played, "Energy").values()) == 70


def test_every_joule_of_any_blow_is_accounted_for():
    proved = 0
    for seed in range(300):
        rng = Random(seed)
        try:
            proof = AQUILA.combat.test_blow(
                random_values(rng, AQUILA.combat.blow_setup), random_values(rng, AQUILA.catalog.house_rules)
            )
        except TiltyardError:
            continue
        proved += 1
        assert sum(share.joules for share in proof.shares) == proof.joules
        assert all(share.joules >= 0 for share in proof.shares)
    assert proved > 150


def test_the_blow_tester_refuses_a_blow_that_the_weapon_lacks():
    with pytest.raises(TiltyardError, match="Mace has no cut"):
        try_blow("Mace", mode="cut")


def test_a_lighter_blow_does_not_make_a_dent_shallower():
    dented = {"armor": ["Breastplate"], "now": {"dents": {"Chest: breastplate": 9}}}
    played = fought(pair("Mace", b=dented), [turn("A", "smash", "B"), roll("A", "hit", 1), roll("B", "nerve", 1)])
    assert played.fight.find("B").dents == {"Chest: breastplate": 9}
