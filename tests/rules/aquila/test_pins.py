"""The end of an armored fight: the pin, the gap that is sought, and the call to yield."""

import pytest

from tests.support.aquila import APP, AQUILA, choice, fought, kinds, man, ready, roll, terms, texts, turn, turn_of
from tiltyard.errors import TiltyardError
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.turns import Turn


def grounded(weapon="Dagger", theirs="Sword", **now):
    """A has a grip on B, who lies in full plate."""
    top = man("A", (4, 4), "e", weapon, now={"grip": "B"})
    return [top, man("B", (5, 4), "w", theirs, armor=["Full plate"], now={"prone": True, **now})]


def pinned(*weapons, **now):
    return grounded(*weapons, pinned_by="A", **now)


def refusal(fighters, who, action, **more):
    fight = ready(fighters, **APP | more)
    return Turn(fight, fight.find(who)).problem(action)


@pytest.mark.parametrize(("dice", "pinner"), [(90, "A"), (1, "")])
def test_a_pin_is_a_contest_against_someone_on_the_ground(dice, pinner):
    played = fought(grounded(), [turn("A", "pin", "B"), roll("A", "pin", dice), roll("B", "twist-away", 50)], **APP)
    assert played.fight.find("B").pinned_by == pinner
    assert any("with a knee on the chest" in text for text in texts(played)) == bool(pinner)


def test_a_pin_needs_the_house_rule_a_grip_and_a_foe_on_the_ground():
    pin, apart = Action("pin", "B"), [man("A", (4, 4), "e"), grounded()[1]]
    assert refusal(grounded(), "A", pin, options={"pins": False}) == "the house rules have no pins"
    assert refusal(apart, "A", pin) == "A must first close with B"
    assert refusal(grounded(prone=False), "A", pin) == "B is not on the ground"


def test_the_free_blow_at_someone_who_gets_up_can_pin_them_instead():
    answers = [turn("B", "rise"), choice("A", "free-blow", "pin"), roll("A", "pin", 90), roll("B", "twist-away", 1)]
    fight = fought(grounded(), answers, **APP).fight
    assert (fight.find("B").prone, fight.find("B").pinned_by) == (True, "A")


def test_the_pinned_must_break_free_before_they_rise_or_throw():
    for action in (Action("rise"), Action("throw", "A")):
        assert refusal(pinned(), "B", action) == "they must first break free"
    answers = [turn("B", "break-free"), roll("B", "break-free", 90), roll("A", "hold-down", 10)]
    played = fought(pinned(), answers, **APP)
    assert (played.fight.find("B").prone, played.fight.find("B").pinned_by) == (True, "")
    assert terms(played, "A, Hold down")["Knee on the chest"] == 10


def test_the_pinned_strike_only_with_a_weapon_that_needs_no_room():
    assert [bool(refusal(pinned("Dagger", each), "B", Action("thrust", "A"))) for each in ("Sword", "Dagger")] == [1, 0]


@pytest.mark.parametrize(("gap", "found"), [(350, True), (351, False)])
def test_a_dagger_is_sought_into_the_visor_with_the_weight_behind_it(gap, found):
    answers = [turn("A", "thrust", "B", line="head"), roll("A", "gap", gap), roll("A", "hit", 95)]
    played = fought(pinned(), answers, **APP)
    assert any(text.startswith("A drives at B's visor with the dagger") for text in texts(played))
    assert (terms(played, "Energy")["Weight behind it"], terms(played, "Defense")["Pinned"]) == (17, -30)
    assert played.fight.find("B").standing != found


def test_a_longer_weapon_finds_the_gap_half_as_often():
    turn_ = turn_of(pinned("Sword"), **APP)
    assert "17.5% of hits" in AQUILA.combat.forecast(turn_.battle, turn_, Action("thrust", "B", "neck"))


def test_a_gap_is_sought_only_with_a_point_and_only_in_the_pinned():
    why = "a gap is sought with a thrust, at someone who is pinned"
    assert refusal(grounded(), "A", Action("thrust", "B", "head")) == why
    assert refusal(pinned(), "A", Action("cut", "B", "head")) == why


def test_the_visor_is_offered_first():
    thrusts = [each.detail for each in turn_of(pinned(), **APP).options() if each.group == "Thrust"]
    assert thrusts[:3] == ["B, visor", "B, throat", "B, armpit"]


@pytest.mark.parametrize(
    "more",
    [
        {"answers": [turn("A", "move", path=[[3, 4]])]},
        {"edits": [{"edit": "apply-results", "who": "A", "name": "Trip", "results": [{"condition": "prone"}]}]},
        {"edits": [{"edit": "apply-results", "who": "A", "name": "Blow", "results": [{"condition": "senseless"}]}]},
    ],
    ids=["a step", "a fall", "a faint"],
)
def test_a_pin_ends_when_whoever_has_it_steps_or_goes_down(more):
    played = fought(pinned(), more.get("answers", []), edits=more.get("edits", ()), **APP)
    assert played.fight.find("B").pinned_by == ""


def test_a_scenario_cannot_begin_with_a_pin_that_nobody_holds():
    with pytest.raises(TiltyardError, match="must be on the ground, in a grip"):
        ready(pinned(prone=False))


def test_the_routed_yield_once_they_are_pinned():
    answers = [turn("A", "pin", "B"), roll("A", "pin", 90), roll("B", "twist-away", 1)]
    assert fought(grounded(nerve="routed"), answers, **APP).fight.find("B").fate == "surrendered"


@pytest.mark.parametrize(("dice", "fate", "kind"), [(35, "", "defies"), (36, "surrendered", "submits")])
def test_one_who_is_called_on_to_yield_tests_nerve_at_minus_30(dice, fate, kind):
    played = fought(pinned(), [turn("A", "demand", "B"), roll("B", "nerve", dice)], **APP)
    assert (played.fight.find("B").fate, kind in kinds(played)) == (fate, True)


def test_only_the_helpless_and_the_routed_are_called_on_to_yield():
    assert refusal(grounded(), "A", Action("demand", "B")) == "B is not pinned, lamed or routed"


def test_wrestling_tires_both_by_a_tenth_of_their_load_and_the_tired_wrestle_worse():
    answers = [turn("A", "pin", "B"), roll("A", "pin", 1), roll("B", "twist-away", 90)]
    played = fought(grounded(tiring=9000), answers, **APP)
    tiring = [played.fight.find(who).tiring for who in "AB"]
    assert tiring == [30, pytest.approx(9000 + 100 * played.fight.find("B").body.load, abs=1)]
    assert terms(played, "B, Twist away")["Tiring"] == -3
