"""Results in Aquila's terms, and the blow from outside the fight."""

import pytest

from tests.support.aquila import (
    AQUILA,
    befalls,
    fought,
    kinds,
    man,
    pair,
    roll,
    stock,
    terms,
    texts,
    try_blow,
    turn,
)

MAIL = {"armor": ["Mail hauberk"]}
PLATE = {"armor": ["Full plate"]}
HURT = {"wounds": [{"place": "Chest", "what": "gash", "pain": 10}, {"place": "Belly", "what": "bruise", "pain": 30}]}
BOLD = {"traits": [{"name": "Bold", "immune": ["fear"]}]}


def after(*results, b=None, answers=(), rounds=1, apart=3, source="", **more):
    """The results befall B before the first round."""
    edits = [befalls("B", *results, source=source)]
    return fought(pair(apart=apart, b=BOLD | (b or {})), answers, *[[]] * (rounds - 1), edits=edits, **more)


def b(played):
    return played.fight.find("B")


def blow(joules, mode, location="chest", **more):
    return {"damage": joules, "damage_type": mode, "location": location, **more}


def badges(played):
    return [each.text for each in AQUILA.combat.card(played.fight, b(played)).badges]


@pytest.mark.parametrize("armor", [None, "Buff coat", "Mail hauberk", "Full plate"])
@pytest.mark.parametrize(
    ("weapon", "mode", "energy"), [("Sword", "cut", 80), ("Spear", "thrust", 70), ("Mace", "smash", 110)]
)
def test_an_outside_blow_spends_its_joules_as_a_weapons_does(weapon, mode, energy, armor):
    played = after(blow(energy, mode), b={"armor": [armor] if armor else []}, options={"dent_absorbs": True})
    weapon = stock("weapons", weapon) | {
        "material": stock("materials", "Mild steel"),
        "volume": 1000,
        "standard_mass": 7860,
    }
    by_weapon = try_blow(weapon, armor, mode=mode, zone="chest")
    assert terms(played, "Where the joules went") == {
        each.label: each.joules for each in by_weapon.shares if each.joules
    }


def test_an_arrow_pierces_mail_only_with_more_than_it_costs_to_cut():
    assert "Fate: B takes a blow to the chest, which fails to pierce the mail" in " ".join(
        texts(after(blow(82, "thrust"), b=MAIL))
    )
    played = after(blow(120, "thrust"), b=MAIL)
    assert terms(played, "Where the joules went")["Cutting the mail hauberk"] == 82
    assert [(each.place, each.what, each.grave) for each in b(played).wounds] == [
        ("Chest", "broken ribs and lung reached", True)
    ]


def test_a_fall_on_the_shins_breaks_a_leg_and_tests_nerve():
    edits = [befalls("B", blow(60, "smash", "shins"))]
    played = fought(pair(apart=3), [roll("B", "nerve", 1)], edits=edits)
    assert (b(played).wounds[0].what, b(played).lamed, "nerve-holds" in kinds(played)) == ("broken tibia", True, True)


@pytest.mark.parametrize(
    ("location", "dice", "place"),
    [
        ("", 1, "Head"),
        ("", 100, "Right shin"),
        ("high", 90, "Neck"),
        ("low", 1, "Left thigh"),
        ("arms", 100, "Right forearm"),
    ],
)
def test_its_place_is_drawn_within_what_is_chosen(location, dice, place):
    assert b(after(blow(12, "thrust", location), answers=[roll("B", "location", dice)])).wounds[0].place == place


@pytest.mark.parametrize(("dice", "wound"), [(1, "gash"), (2, "broken ribs"), (3, "bruise")])
def test_its_kind_can_be_drawn(dice, wound):
    assert b(after(blow(14, "any"), answers=[roll("B", "kind", dice)])).wounds[0].what == wound


@pytest.mark.parametrize(("facing", "mode", "most"), [("w", "thrust", 40), ("w", "cut", 20), ("e", "thrust", 160)])
def test_it_finds_a_gap_by_its_kind_and_the_side_of_its_source(facing, mode, most):
    def finds_gap(dice):
        edits = [befalls("B", blow(10, mode), source="A")]
        played = fought(pair(apart=3, facing=facing, b=PLATE), [roll("B", "gap", dice)], edits=edits)
        return "finds a gap" in " ".join(texts(played))

    assert (finds_gap(most), finds_gap(most + 1)) == (True, False)


def test_it_leaves_its_dent_and_its_joules_may_be_dice():
    played = after(blow("2d100+50", "smash"), b=PLATE, answers=[roll("B", "amount", 60)])
    assert (terms(played, "Energy in joules"), b(played).dents) == ({"Amount": 110}, {"Chest: plate": 3})


def test_the_rest_of_a_result_waits_for_its_blow():
    played = after(blow(10, "smash", harm=3, condition="prone"))
    told = [kind for kind in kinds(played) if kind.startswith(("result", "outside"))]
    assert (told, b(played).pain) == (["result-pain", "outside-wound", "result-condition"], 4)


def test_pain_passes_any_armor_and_can_leave_them_senseless():
    assert (b(after({"harm": 79}, b=PLATE)).senseless, b(after({"harm": 80}, b=PLATE)).senseless) == (False, True)
    assert b(after({"harm": 80}, b={"traits": [{"name": "Numb", "immune": ["pain"]}]})).wounds == ()


@pytest.mark.parametrize(("amount", "left"), [(5, [10, 25]), (34, [6]), (99, [])])
def test_pain_is_eased_from_the_worst_wound_first(amount, left):
    assert [each.pain for each in b(after({"heal": amount}, b={"now": HURT})).wounds] == left


def test_easing_pain_brings_round_the_fainted_but_mends_no_bone():
    fainted = b(after({"harm": 90}, {"heal": 11}))
    assert (fainted.pain, fainted.standing, fainted.prone) == (79, True, True)
    skull = {"wounds": [{"place": "Head", "what": "broken skull", "pain": 10, "effect": "senseless"}]}
    still = b(after({"heal": 99}, b={"now": skull}))
    assert (still.pain, still.senseless, len(still.wounds)) == (0, True, 1)


@pytest.mark.parametrize(
    ("amounts", "lost", "state"),
    [
        ([1959], 1959, "up"),
        ([1960], 1960, "senseless"),
        ([2450], 2450, "dead"),
        ([2000, -500], 1500, "up"),
        ([9, -99], 0, "up"),
    ],
)
def test_blood_is_lost_and_given_back(amounts, lost, state):
    fighter = b(after(*({"blood": each} for each in amounts)))
    assert (fighter.blood_lost, "dead" if fighter.dead else "up" if fighter.standing else "senseless") == (lost, state)


def test_tiring_is_in_kilograms_and_a_rounds_rest_takes_three():
    assert (b(after({"fatigue": 10})).tiring, b(after({"fatigue": 10}, {"fatigue": -4})).tiring) == (7000, 3000)


def test_bleeding_is_a_gashs_and_its_cure_stops_every_flow():
    assert b(after({"condition": "bleeding"})).blood_lost == 3
    assert b(after({"cure": "Bleeding"}, b={"now": {"bleeding": {"Neck": 1500}}})).blood_lost == 0


def test_a_timed_condition_shows_its_rounds_and_ends():
    assert "Senseless, 1 round" in badges(after({"condition": "senseless", "rounds": 2}))
    played = after({"condition": "senseless", "rounds": 2}, rounds=2)
    assert (b(played).standing, b(played).prone, "B comes round." in texts(played)) == (True, True, True)


def test_nerve_is_only_worsened_and_comes_back_by_one_step():
    def nerve(result, **now):
        return b(after(result, b={"traits": [], "now": now})).nerve

    assert nerve({"condition": "breaking"}) == nerve({"condition": "wavering"}, nerve="breaking") == "breaking"
    assert nerve({"cure": "routed"}, nerve="routed") == "breaking"
    assert b(after({"condition": "routed"})).nerve == "steady"


def test_the_lamed_cannot_be_put_back_on_their_feet():
    lamed = {"wounds": [{"place": "Left shin", "effect": "limb"}]}
    assert b(after({"cure": "prone"}, b={"now": lamed})).prone
    assert not b(after({"cure": "prone"}, b={"now": {"conditions": ["prone"]}})).prone


def test_the_blinded_strike_at_a_guess_and_turn_nothing_aside():
    answers = [
        turn("A", "cut", "B"),
        roll("A", "hit", 100),
        turn("A", "pass"),
        turn("B", "cut", "A"),
        roll("B", "hit", 100),
    ]
    played = after({"condition": "blind"}, b={"shield": True}, answers=answers, apart=1)
    assert (terms(played, "Defense"), terms(played, "Chance to hit", 1)["Unseen foe"]) == ({"Half skill": 10}, -30)


def test_a_modifier_goes_into_its_sum_by_name():
    played = after(
        {"name": "Dazed", "amount": -30, "on": "hit"}, answers=[turn("B", "cut", "A"), roll("B", "hit", 99)], apart=1
    )
    assert terms(played, "Chance to hit")["Dazed"] == -30


@pytest.mark.parametrize(("at", "ends"), [((5, 4), (7, 4)), ((4, 5), (5, 7)), ((3, 3), (2, 1))])
def test_a_push_goes_straight_along_the_hexes_and_breaks_a_grip(at, ends):
    fighters = [man("A", (4, 4), "e", "Spear", now={"grip": "B"}), man("B", at, "w", "Sword")]
    played = fought(fighters, [], edits=[befalls("B", {"push": 2}, source="A")])
    assert (b(played).at, b(played).facing, played.fight.find("A").grip) == (ends, "w", "")
    assert "free-blow" not in kinds(played)


def test_a_push_stops_before_a_body():
    played = fought([*pair(), man("B2", (7, 4), "w")], [], edits=[befalls("B", {"push": 5}, source="A")])
    assert b(played).at == (6, 4)


def test_a_lingering_result_acts_as_each_round_ends_and_never_stacks():
    venom = {"name": "Venom", "harm": 5, "blood": 100, "lingers": True, "rounds": 2}
    assert "Venom, 1 round" in badges(after(venom))
    fighter = b(after(venom, venom, rounds=3))
    assert (fighter.pain, fighter.blood_lost, fighter.ongoing) == (10, 200, ())
    assert b(after(venom, {"cure": "venom"}, rounds=2)).pain == 0


@pytest.mark.parametrize(
    ("armor", "dice", "notes"), [([], 1, ["hit", "wound"]), (["Full plate"], 1, ["hit"]), ([], 99, [])]
)
@pytest.mark.parametrize("carrier", ["weapon", "trait"])
def test_a_weapon_or_a_trait_adds_results_to_a_hit_and_to_a_wound(carrier, armor, dice, notes):
    results = {"name": "Barbs", "on_hit": [{"note": "hit"}], "on_wound": [{"note": "wound"}]}
    ours = man("A", (4, 4), "e", "Sword", **({"weapon": results} if carrier == "weapon" else {"traits": [results]}))
    answers = [turn("A", "thrust", "B", line="body"), roll("A", "hit", dice)]
    played = fought([ours, man("B", (5, 4), "w", armor=armor, **BOLD)], answers)
    assert [line.text for line in played.log if line.kind == "result-note"] == [f"Barbs, B: {each}" for each in notes]


def test_a_free_blow_that_pushes_ends_the_walk():
    pike = {"name": "Pike", "measure": 2, "cut": 0, "thrust": 1, "on_hit": [{"push": 1}]}
    fighters = [man("A", (1, 4), "e", "Sword"), man("B", (5, 4), "w", weapon=pike)]
    played = fought(fighters, [turn("A", "move", path=[[2, 4], [3, 4], [3, 3]]), roll("B", "hit", 1)])
    assert played.fight.find("A").at == (2, 4)
