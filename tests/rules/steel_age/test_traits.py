"""Traits: named modifiers, immunities, darkness, limited uses and reminders."""

import pytest

from tests.support.skirmish import (
    BOW,
    ann,
    being,
    bo,
    clash,
    closing,
    cy,
    declares,
    di,
    edit,
    opening,
    over,
    play,
    press,
    refusal,
    shot,
    tie,
)
from tiltyard.rules.steel_age.catalog.sums import SUMS
from tiltyard.rules.steel_age.catalog.traits import CIRCUMSTANCES

HIT = press("Ann", "Bo", 9, 7)
CAST = [
    opening("Ann", "cast-begin", sustained=True),
    closing("Ann", "cast-complete"),
    "Ann casting 12",
    "Ann sustain 12",
]
AID = [opening("Ann", "stabilize-begin", target="Cy"), closing("Ann", "stabilize-finish"), "Ann healing 7"]
SLIDE = [opening("Ann", "move", path=[[0, 1], [0, 2]]), "Ann footing 7"]

# For each sum: Ann's other keys, the others, the answers, the scenario's keys, and the sum's label in the log.
RESISTED = edit("call-check", who="Bo", target="Ann", against={})
OCCASIONS = {
    "order": ({}, [], ["Ann order 7"], {"order": None}, "Ann, Opening Order"),
    "clash": ({}, [bo(melee=1)], tie(), {}, "Ann, Clash"),
    "attack": ({"now": over("Bo")}, [bo()], HIT, {}, "Ann, Press"),
    "defense": ({}, [bo(now=over("Ann"))], press("Bo", "Ann", 2, 7), {}, "Ann, Defense"),
    "shot": ({"missile": BOW}, [bo((4, 0))], shot("Ann", "Bo", 2, 7), {}, "Ann, Shot"),
    "shot-defense": ({}, [bo((4, 0), missile=BOW)], shot("Bo", "Ann", 2, 7), {}, "Ann, Defense"),
    "damage": ({"now": over("Bo")}, [bo()], HIT, {}, "Damage"),
    "resilience": ({}, [bo(now=over("Ann"))], press("Bo", "Ann", 9, 7), {}, "Resilience"),
    "trauma": ({}, [], [edit("harm", who="Ann", loss=10), "Ann trauma 7"], {}, "Trauma threshold"),
    "healing": ({}, [cy(now=being("bleeding"))], AID, {}, "Ann, Healing"),
    "footing": ({}, [bo((4, 0))], SLIDE, {"terrain": {"treacherous": [[0, 1]]}}, "Ann, Footing"),
    "break-free": ({"now": being("restrained")}, [bo()], ["Ann break-free 7", "Bo hold 7"], {}, "Ann, Breaking free"),
    "hold": ({}, [bo(now=being("restrained"))], ["Bo break-free 7", "Ann hold 7"], {}, "Ann, Hold"),
    "casting": ({}, [], CAST, {}, "Ann, Casting"),
    "sustain": ({}, [], CAST, {}, "Ann, Sustain"),
    "morale": ({}, [], [edit("morale", side="a"), "a morale 12"], {}, "a, Morale"),
    "check": ({}, [], [edit("call-check", who="Ann"), "Ann check 7"], {}, "Ann, Check"),
    "resist": ({}, [bo((4, 0))], [RESISTED, "Bo check 7", "Ann resist 7"], {}, "Ann, Resistance"),
}


def trait(on="attack", when="", **keys):
    return [{"name": "Knack", "effects": [{"on": on, "when": when, "amount": 1}]} | keys]


def immune(to):
    return [{"name": "Proof", "immune": [to]}]


def terms_with(on, occasion):
    keys, others, answers, top, label = OCCASIONS[occasion]
    return play([ann(traits=trait(on), **keys), *others], answers, **top).terms(label)


@pytest.mark.parametrize("on", [each for each in SUMS if each != "rolls"])
def test_a_trait_appears_by_name_in_the_sum_that_it_touches(on):
    assert terms_with(on, on)["Knack"] == 1


@pytest.mark.parametrize("on", OCCASIONS)
def test_a_trait_for_every_roll_touches_all_but_damage_resilience_and_trauma(on):
    assert ("Knack" in terms_with("rolls", on)) == (on not in ("damage", "resilience", "trauma"))


# What makes each circumstance hold when Ann Presses Bo: her state, his keys, who else, the scenario's keys.
BYSTANDER = being("unaware")
CIRCUMSTANTIAL = {
    "wounded": ({"health": 5}, {}, [], {}),
    "outnumbered": ({}, {}, [di(now=BYSTANDER)], {}),
    "beside-ally": ({}, {}, [cy((-1, 0))], {}),
    "dark": ({}, {}, [], {"visibility": "poor"}),
    "from-rear": ({}, {"facing": "e"}, [], {}),
    "foe-wounded": ({}, {"now": {"health": 5}}, [], {}),
    "foe-prone": ({}, {"now": being("prone")}, [], {}),
    "foe-outnumbered": ({}, {}, [cy((2, 0), now=BYSTANDER)], {}),
}


def presses_with_it(when, now=None, foe=None, others=(), top=None, rounds=1):
    line_up = [ann(traits=trait(when=when), now=over("Bo", **now or {})), bo(**foe or {}), *others]
    out = play(line_up, *[press("Ann", "Bo", 9, 9)] * rounds, **top or {})
    return ["Knack" in each.terms for each in out.sums("Ann, Press")]


@pytest.mark.parametrize("when", CIRCUMSTANTIAL)
def test_a_conditional_trait_applies_only_in_its_circumstance(when):
    assert when in CIRCUMSTANCES
    assert presses_with_it(when) == [False]
    assert presses_with_it(when, *CIRCUMSTANTIAL[when]) == [True]


@pytest.mark.parametrize(
    ("when", "applies"),
    [
        ("unwounded", [True, True]),
        ("momentum", [True, True]),
        ("melee", [True, True]),
        ("missile", [False, False]),
        ("first-round", [True, False]),
        ("foe-unaware", [False, False]),
    ],
)
def test_the_other_circumstances_over_two_rounds_of_a_duel(when, applies):
    assert presses_with_it(when, rounds=2) == applies


@pytest.mark.parametrize("options", [{}, {"knockdown": True}])
def test_a_trait_against_the_unaware_adds_to_the_damage_of_an_ambush(options):
    line_up = [ann(traits=trait("damage", "foe-unaware")), bo(now=being("unaware"))]
    out = play(line_up, ["Ann attack 12"], options=options)
    assert (out.bo.health, out.bo.unaware) == (1, False)


def test_gear_lends_its_traits_only_while_it_is_in_use():
    weapons = [{"name": "stick"}, {"name": "relic", "traits": trait()}]
    assert not play([ann(weapons=weapons)], []).ann.traits
    assert play([ann(weapons=weapons)], [opening("Ann", "ready", weapon="relic")]).ann.traits[0].name == "Knack"
    assert play([ann(armor={"av": 1, "traits": trait()})]).ann.traits[0].name == "Knack"


def test_a_limited_trait_spends_one_use_in_each_round_that_it_serves():
    line_up = [ann(traits=trait("rolls", uses=1)), bo()]
    out = play(line_up, [tie(), press("Ann", "Bo", 6, 7)], press("Ann", "Bo", 7, 7))
    assert (out.totals("Ann, Clash"), out.totals("Ann, Press"), out.ann.uses) == ([8], [7, 7], {"Knack": 0})


def test_the_gm_can_spend_a_use_while_one_is_left():
    line_up, use = [ann(traits=[{"name": "Roar", "uses": 1}])], edit("use-trait", who="Ann", trait="Roar")
    assert play(line_up, [use]).ann.uses == {"Roar": 0}
    assert "no use of “Roar” left" in refusal(line_up, [use], [use])


@pytest.mark.parametrize("condition", ["blind", "unaware", "restrained", "panicked", "wounded"])
def test_an_immunity_keeps_a_condition_off(condition):
    assert play([ann(traits=immune(condition), now=being(condition))]).conditions("Ann") == set()


def test_an_immunity_prevents_fatigue_swarming_and_bleeding():
    assert play([ann(now=over("Bo")), bo(traits=immune("fatigue"))], HIT).bo.fatigue == 0
    swarm = [tie(), clash("Ann", "Di", 2, 7), press("Di", "Ann", 7, 7)]
    assert play([ann(traits=immune("swarmed")), bo(), di()], swarm).ann.fatigue == 0
    assert play([ann(traits=immune("bleeding"), now={"health": 0})], []).ann.fatigue == 0


def test_an_immunity_prevents_knockdown_and_restraint():
    out = play(
        [ann(now=over("Bo")), bo(traits=immune("prone"))], press("Ann", "Bo", 11, 3), options={"knockdown": True}
    )
    assert out.who("knockdown-open") == []
    assert "cannot be Restrained" in refusal(
        [ann(), bo(traits=immune("restrained"))], [declares("Ann", "Bo", "restrain")]
    )


def test_a_trait_can_see_in_the_dark():
    line_up = [ann(missile=BOW, traits=[{"name": "Owl", "sees_in_dark": True}]), bo((4, 0))]
    assert play(line_up, shot("Ann", "Bo", 2, 7), visibility="none").terms("Ann, Shot") == {}


def test_a_reminder_comes_once_at_its_round():
    line_up = [ann(traits=[{"name": "Horn", "reminder": "Help is near.", "at_round": 2}])]
    assert play(line_up, []).who("reminder") == []
    assert [line.text for line in play(line_up, [], [], []).log if line.halts] == ["Ann, Horn: Help is near."]


def test_a_reminder_waits_while_its_owner_is_unaware():
    horn = [{"name": "Horn", "reminder": "Help is near.", "at_round": 2}]
    assert play([ann(traits=horn, now={"unaware": True})], [], [], []).who("reminder") == []


def test_a_reminder_comes_once_at_its_health_threshold():
    line_up, hurt = (
        [ann(traits=[{"name": "Rage", "reminder": "Roars.", "at_health": 60}])],
        [edit("harm", who="Ann", loss=3)],
    )
    assert play(line_up, hurt).who("reminder") == []
    assert play(line_up, hurt, hurt, hurt).who("reminder") == ["Ann"]
