"""Learned Combat Modifiers, throwing, manoeuvres that pay, a creature's own Weaknesses, and Mitigated Attacks."""

import pytest

from tests.support.reclaimers import after, ash, attack, begun, bex, played, rolls, says, terms
from tiltyard.errors import TiltyardError
from tiltyard.rules.reclaimers.play.actions import Turn
from tiltyard.rules.reclaimers.play.answers import Action

HEAVY = {"name": "Heavy", "penalty": -1, "effects": [{"amount": 2, "on": "damage"}]}
SWEEP = {"name": "Sweep", "penalty": -1, "on_hit": [{"condition": "prone"}]}
PLATED = bex(armor={"integrity": 9})


def lines(result):
    return [line.text for line in result.log]


@pytest.mark.parametrize(("declared", "left", "prone"), [([], 6, False), (["Heavy"], 4, False), (["Sweep"], 6, True)])
def test_a_learned_modifier_counts_only_when_it_is_declared_and_costs_its_penalty(declared, left, prone):
    result = played([ash(traits=[HEAVY, SWEEP]), PLATED], attack(modifiers=declared))
    assert (after(result)["integrity"], "prone" in after(result)["conditions"]) == (left, prone)
    assert sum(terms(result).values()) == 4 - len(declared)


def test_a_learned_modifier_can_be_declared_on_a_manoeuvre():
    result = played([ash(traits=[SWEEP]), PLATED], attack(do="manoeuvre", modifiers=["Sweep"]))
    assert (after(result)["integrity"], after(result)["conditions"]) == (9, ["prone"])


def test_a_modifier_that_was_not_learned_is_refused():
    with pytest.raises(TiltyardError, match="Combat Modifier"):
        played([ash(), bex()], attack(modifiers=["Heavy"]))


def test_a_melee_weapon_is_thrown_close_with_physique_and_is_then_out_of_hand():
    result = played([ash(), PLATED], attack(do="throw", item="weapon"), distance="short")
    assert (terms(result), after(result)["integrity"]) == ({"Physique": 4, "Distance Penalty": -1}, 6)
    assert (result.fight.find("Ash").loadout.weapons, [each.piece.name for each in result.fight.ground]) == (
        (),
        ["weapon"],
    )


@pytest.mark.parametrize(("dice", "left"), [((4, 3), 8), ((1, 2), 9)])
def test_one_of_a_stack_of_items_is_thrown_and_is_gone_hit_or_miss(dice, left):
    result = played([ash(items=[{"name": "Spanner", "count": 2}]), PLATED], attack(dice, do="throw", item="Spanner"))
    assert (after(result)["integrity"], result.fight.find("Ash").uses["Spanner"]) == (left, 1)


def test_claws_cannot_be_thrown():
    with pytest.raises(TiltyardError, match="thing to throw"):
        played([ash(weapon={"natural": True}), bex()], attack(do="throw", item="weapon"))


def test_a_manoeuvre_deals_the_extra_damage_that_it_paid_for_and_to_the_vitals():
    result = played([ash(physique=8), bex()], attack(do="manoeuvre", extra=1, vitals=True))
    assert after(result)["injury"] == 3


def test_a_manoeuvre_is_offered_the_vitals_only_with_extra_damage():
    fight = begun([ash(), bex()])
    turn = Turn(fight, fight.find("Ash"))
    offers = [turn.adjustments(Action("manoeuvre", "Bex", extra=extra))[2] for extra in (0, 1)]
    assert [(each.label, bool(each.problem)) for each in offers] == [("Vitals", True), ("Vitals", False)]


@pytest.mark.parametrize(
    ("target", "injury"),
    [
        ({"weak": ["piercing"]}, 4),
        ({"resist": ["piercing"]}, 2),
        ({"weak": ["piercing"], "armor": {"weak": ["piercing"]}}, 4),
        ({"weak": ["heat"]}, 3),
    ],
)
def test_a_creature_has_weaknesses_and_resistances_of_its_own(target, injury):
    assert after(played([ash(), bex(**target)], attack()))["injury"] == injury


def test_a_failed_or_stopped_attack_is_logged_as_mitigated():
    stopped = [*attack(), says("Bex", "reaction", do="avoid"), rolls("Bex", "avoid", 6, 5)]
    result = played([ash(), bex(reactions=1)], attack((1, 2)), stopped)
    assert sum(line.endswith("a Mitigated Attack.") for line in lines(result)) == 2
