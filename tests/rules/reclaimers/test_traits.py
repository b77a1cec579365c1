import pytest

from tests.support.reclaimers import after, ash, attack, bex, played, rolls, says, terms
from tiltyard.errors import TiltyardError

MISS = attack((1, 1))


def gifted(amount=1, uses=None, **effect):
    limit = {"uses": uses} if uses else {}
    return [{"name": "Gift", "effects": [{"amount": amount, **effect}], **limit}]


def immune(to):
    return [{"name": "Proof", "immune": [to]}]


def being(*conditions):
    return {"now": {"conditions": list(conditions)}}


@pytest.mark.parametrize(
    ("when", "ours", "theirs"),
    [
        ("wounded", being("wounded"), {}),
        ("armoured", {"armor": {"integrity": 1}}, {}),
        ("foe-wounded", {}, being("wounded")),
        ("foe-prone", {}, being("prone")),
        ("foe-unaware", {}, being("unaware")),
        ("ranged", {"weapon": {"kind": "ranged"}}, {}),
    ],
)
def test_a_trait_counts_only_in_its_circumstance(when, ours, theirs):
    endures = [rolls("Ash", "endurance", 6, 6)] * (when == "wounded")
    assert terms(played([ash(traits=gifted(when=when), **ours), bex(**theirs)], MISS + endures))["Gift"] == 1
    assert "Gift" not in terms(played([ash(traits=gifted(when=when)), bex()], MISS))


def test_a_trait_for_the_first_round_is_gone_in_the_second():
    two = [ash(traits=gifted(when="first-round")), bex()]
    assert [terms(played(two, *[MISS] * rounds)).get("Gift") for rounds in (1, 2)] == [1, None]


@pytest.mark.parametrize(("when", "falls"), [("", False), ("foe-prone", True), ("foe-unaware", True)])
def test_a_trait_helps_endurance_unless_it_needs_a_foe(when, falls):
    hurt = ash(traits=gifted(on="endurance", when=when), endurance=0, **being("wounded"))
    result = played([hurt, bex()], [rolls("Ash", "endurance", 5, 4)])
    assert ("defeated" in after(result, "Ash")["conditions"]) == falls


@pytest.mark.parametrize(("on", "injury"), [("damage", 7), ("injury", 7), ("rolls", 6)])
def test_a_trait_with_one_use_adds_to_the_first_hit_alone_and_one_for_tests_to_neither(on, injury):
    assert after(played([ash(traits=gifted(on=on, uses=1)), bex()], attack(), attack()))["injury"] == injury


@pytest.mark.parametrize("on", ["damage", "injury"])
def test_a_trait_takes_a_hit_down_to_nothing_and_no_further(on):
    assert after(played([ash(traits=gifted(-9, on=on)), bex()], attack()))["injury"] == 0


def test_the_gms_modifier_changes_one_test():
    luck = {"edits": [{"edit": "modifier", "who": "Ash", "on": "test", "amount": 2, "name": "Luck"}], "answers": MISS}
    assert terms(played([ash(), bex()], luck))["Luck"] == 2
    assert "Luck" not in terms(played([ash(), bex()], luck, MISS))


def test_a_weapon_that_is_carried_helps_a_parry():
    guard = bex(physique=0, reactions=1, weapon={"traits": gifted(3, on="parry")})
    answers = [*attack(), says("Bex", "reaction", do="parry"), rolls("Bex", "parry", 5, 4)]
    assert after(played([ash(), guard], answers))["injury"] == 0


def test_a_body_with_no_vitals_takes_nothing_more_there():
    assert after(played([ash(), bex(traits=immune("vitals"))], attack((5, 5))))["injury"] == 3


@pytest.mark.parametrize(("traits", "bonus"), [([], 4), (immune("unaware"), None)])
def test_everyone_is_unaware_of_a_hidden_attacker_but_the_immune_and_only_until_the_attack(traits, bonus):
    two = [ash(now={"hidden": True}), bex(traits=traits)]
    assert terms(played(two, MISS)).get("Unaware target") == bonus
    assert "Unaware target" not in terms(played(two, MISS, MISS))


def test_a_lesser_effect_cannot_be_put_on_the_immune():
    two = [ash(), bex(traits=immune("prone"))]
    with pytest.raises(TiltyardError, match="immune"):
        played(two, [*attack(), says("Ash", "injury", effect="prone")])
    with pytest.raises(TiltyardError, match="immune"):
        played(two, {"edits": [{"edit": "inflict", "who": "Bex", "effect": "prone"}]})


def test_a_wound_still_wounds_one_who_is_immune_to_its_side_effect():
    two = [ash(weapon={"damage": 4}), bex(traits=immune("slowed"))]
    assert after(played(two, [*attack(), says("Ash", "injury", effect="slowed")]))["conditions"] == ["wounded"]


def test_a_reminder_is_given_once_in_its_round():
    two = [ash(traits=[{"name": "Air", "reminder": "The tank is low.", "at_round": 2}]), bex()]
    told = [[line.kind for line in played(two, *[[]] * rounds).log].count("reminder") for rounds in (1, 2, 3)]
    assert told == [0, 1, 1]
