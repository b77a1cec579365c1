import pytest

from tests.support.aquila import AQUILA, fought, joules, kinds, man, pair, ready, roll, stock, terms, try_blow, turn
from tiltyard.errors import TiltyardError
from tiltyard.rules.aquila.play import condition
from tiltyard.rules.core.display.diagrams import USELESS
from tiltyard.rules.core.engine.harm import DYING, UNHURT

BEAST = stock("bodies", "Four-legged beast")


def useless(*places):
    return {"wounds": [{"place": place, "effect": "limb"} for place in places]}


def test_a_blow_cuts_skin_fat_and_muscle_in_turn_and_then_meets_bone():
    proof = try_blow(zone="thighs")
    assert [(share.label, share.joules) for share in proof.shares[1:]] == [
        ("Skin", 2), ("Fat", 8), ("Muscle", 40), ("Stopped by the femur", 18),
    ]  # fmt: skip
    assert "cuts the muscle through" in proof.sentence


def test_bone_breaks_and_at_two_and_a_half_times_that_is_severed():
    assert "breaks the tibia" in try_blow(zone="shins").sentence
    assert joules(try_blow("Longsword", zone="shins"), "Severing the tibia") == 70
    assert "severs" not in try_blow("Spear", zone="shins", strength=20).sentence


def test_a_point_opens_a_vessel_that_lies_in_its_way():
    assert "opens the artery" in try_blow("Spear", zone="thighs", track=25).sentence
    assert "artery" not in try_blow("Spear", zone="thighs", track=26).sentence


def test_a_chest_is_320_mm_across_and_210_from_front_to_back():
    def crossed(side):
        proof = try_blow("Spear", zone="chest", side=side, strength=20)
        return sum(int(share.note.split()[0]) for share in proof.shares if share.note.endswith("mm cut"))

    assert (crossed("front"), crossed("flank")) == (210, 320)


def test_what_a_point_reaches_depends_on_the_side_that_it_came_from():
    def stab(side, track):
        return try_blow("Dagger", mode="thrust", zone="chest", side=side, track=track).sentence

    assert "heart" in stab("front", 1)
    assert "heart" not in stab("flank", 1)
    assert "spine" in stab("rear", 100)
    assert "spine" not in stab("front", 100)


def test_only_a_great_blunt_blow_drives_bone_into_an_organ():
    assert "lung" in try_blow("Mace", zone="chest").sentence
    assert "lung" not in try_blow("Mace", "Breastplate", zone="chest").sentence


def test_a_pierced_lung_bleeds_8_ml_a_second_each_round():
    played = fought(pair(), [turn("A", "thrust", "B"), roll("A", "hit", 1), roll("B", "nerve", 1)], [])
    assert played.fight.find("B").blood_lost == 2 * round(3 * (8 + 8 * 0.05))


def test_a_severed_neck_kills():
    played = fought(pair("Pollaxe", apart=2), [turn("A", "cut", "B"), roll("A", "location", 14), roll("A", "hit", 1)])
    assert played.fight.find("B").dead


@pytest.mark.parametrize(("lost", "penalty"), [(734, None), (735, -5), (1470, -15)])
def test_loss_of_blood_spoils_the_aim(lost, penalty):
    played = fought(pair(a={"now": {"blood_lost": lost}}), [turn("A", "cut", "B"), roll("A", "hit", 100)])
    assert terms(played, "Chance").get("Blood lost") == penalty


@pytest.mark.parametrize(("lost", "kind"), [(1950, "faints"), (2440, "dies")])
def test_losing_40_percent_is_a_faint_and_50_is_death(lost, kind):
    assert kinds(fought(pair(b={"now": {"blood_lost": lost, "bleeding": {"Chest": 200}}}), []))[-1] == kind


def test_pain_spoils_the_aim_and_at_last_fells():
    played = fought(pair(a={"now": {"wounds": [{"pain": 21}]}}), [turn("A", "cut", "B"), roll("A", "hit", 100)])
    assert terms(played, "Chance")["Pain"] == -5
    assert ready(pair(a={"now": {"wounds": [{"pain": 80}]}})).find("A").senseless


def test_the_same_gash_means_less_to_a_larger_body():
    def pain(mass):
        blow = [turn("A", "thrust", "B"), roll("A", "location", 50), roll("A", "track", 100), roll("A", "hit", 1)]
        return fought(pair(a={"strength": 5}, b={"mass": mass}), blow).fight.find("B").pain

    assert (pain(70), pain(198)) == (10, 5)


@pytest.mark.parametrize("now", [useless("Left shin"), useless("Right thigh"), {"wounds": [{"effect": "spine"}]}])
def test_a_man_whose_legs_will_not_both_bear_him_goes_down_and_stays_down(now):
    assert ready(pair(a={"now": now})).find("A").prone
    with pytest.raises(TiltyardError, match="will not bear"):
        fought(pair(a={"now": now}), [turn("A", "rise")])


def test_a_beast_stays_up_on_three_legs_and_no_fewer():
    def is_down(*places):
        return ready([man("Wolf", (1, 1), "e", body=BEAST, now=useless(*places))]).find("Wolf").lamed

    assert not is_down("Left haunch", "Left hock")
    assert is_down("Left haunch", "Left foreleg")


def test_a_useless_arm_drops_the_shield_and_changes_hands():
    hurt = {"now": useless("Right forearm"), "shield": True}
    played = fought(pair(a=hurt, b=hurt), [turn("A", "cut", "B"), roll("A", "hit", 100)])
    assert terms(played, "Chance")["Wrong hand"] == -15
    assert "Shield" not in terms(played, "Defense")


@pytest.mark.parametrize("body", [None, BEAST])
def test_the_diagram_draws_every_location_apart_and_within_its_size(body):
    fight = ready(pair(a={"body": body}))
    diagram = AQUILA.combat.diagram(fight, fight.find("A"))
    assert len({region.outline for region in diagram.regions}) == len(fight.find("A").body.locations)
    assert all(0 <= x <= diagram.size[0] and 0 <= y <= diagram.size[1] for r in diagram.regions for x, y in r.outline)


def test_the_diagram_shows_wounds_dents_and_blood():
    now = useless("Left shin") | {"dents": {"Left shin: plate": 2}, "bleeding": {"Left shin": 90}, "blood_lost": 900}
    fight = ready(pair(a={"now": now, "armor": ["Full plate"]}))
    diagram = AQUILA.combat.diagram(fight, fight.find("A"))
    shin = next(region for region in diagram.regions if region.label == "Left shin")
    assert (shin.severity, shin.dents, shin.bleeding, diagram.blood) == (
        USELESS,
        ("plate dented 2 mm",),
        "1.5 mL/s",
        4000,
    )


def test_the_gm_is_told_who_is_bleeding_to_death():
    fight = ready(
        pair(a={"now": {"bleeding": {"Chest": 4800}}}, b={"now": {"blood_lost": 2440, "bleeding": {"Neck": 600}}})
    )
    assert AQUILA.combat.warnings(fight) == ["B will bleed to death as this round ends."]
    assert AQUILA.combat.takeaways(fight)["Bleeding"][0] == "A: dies in 31 s unless it is stopped"


def test_a_thrust_that_destroys_a_mans_heart_only_wounds_a_bears():
    def thrust(mass):
        blow = [turn("A", "thrust", "B"), roll("A", "track", 1), roll("A", "hit", 1)]
        target = {"mass": mass, "traits": [{"name": "Grim", "immune": ["fear"]}]}
        played = fought(pair("Spear", apart=2, a={"strength": 15}, b=target), blow)
        return played.log[1].text.partition("ribs and ")[2], played.fight.find("B").dead

    assert (thrust(70), thrust(329)) == (("runs through the heart.", True), ("reaches the heart.", False))


def test_a_point_that_barely_enters_the_heart_does_not_kill_at_once():
    assert try_blow("Dagger", mode="thrust", zone="chest", track=1).sentence.endswith("reaches the heart.")


def test_a_fang_goes_no_deeper_than_its_length_however_strong_the_jaw():
    bite = try_blow("Fangs", mode="thrust", strength=30, zone="chest", track=1)
    assert sum(int(share.note.split()[0]) for share in bite.shares if share.note.endswith("mm cut")) == 28
    assert bite.sentence.endswith("at the chest breaks the ribs.")
    throat = try_blow("Fangs", mode="cut", strength=30, zone="neck")
    assert throat.sentence.endswith("breaks the spine and opens the neck artery.")


@pytest.mark.parametrize(("ml_a_second", "harm"), [(15, UNHURT), (25, DYING)])
def test_one_who_bleeds_too_fast_to_be_bound_counts_as_dying(ml_a_second, harm):
    fight = ready(pair(a={"now": {"bleeding": {"Neck": 60 * ml_a_second}}}))
    assert AQUILA.combat.harm(fight, fight.find("A")) == harm


def test_an_organ_lies_deeper_in_a_larger_body():
    def stab(mass):
        return try_blow("Dagger", mode="thrust", strength=6, zone="belly", track=1, mass=mass).sentence

    assert "liver" in stab(70)
    assert "liver" not in stab(560)


def test_an_organs_pain_is_divided_by_the_ratio_of_volumes():
    body = {"parts": [{"breaks": 0}], "organs": [{"chance": 100, "front": 1, "pain": 80}]}
    target = {"body": body, "mass": 560, "traits": [{"name": "Grim", "immune": ["fear"]}]}
    played = fought(pair(b=target), [turn("A", "thrust", "B"), roll("A", "hit", 1)], options={"cut_pain": 500})
    assert played.fight.find("B").pain == 10


def test_a_severed_limb_bleeds_from_its_artery_whatever_the_track():
    blow = [turn("A", "cut", "B", line="low"), roll("A", "location", 100), roll("A", "hit", 1), roll("B", "nerve", 1)]
    target = fought(pair("Longsword"), blow).fight.find("B")
    assert (target.wounds[0].what, target.bleeding["Right shin"] // 60) == ("severed", 15)


HURT = {
    "wounds": [{"pain": 9}],
    "bleeding": {"Chest": 60},
    "blood_lost": 99,
    "tiring": 900,
    "dents": {"Chest: plate": 2},
}


def test_stopping_the_bleeding_leaves_the_wounds():
    fight = fought(pair(a={"now": HURT}), [], edits=[{"edit": "bind", "who": "A"}]).fight
    assert (fight.find("A").blood_lost, fight.find("A").pain) == (99, 9)


@pytest.mark.parametrize("dents", [False, True])
def test_healing_clears_wounds_and_blood_and_dents_only_if_asked(dents):
    healed = fought(pair(a={"now": HURT}), [], edits=[{"edit": "mend", "who": "A", "dents": dents}]).fight.find("A")
    assert (healed.pain, healed.blood_lost, bool(healed.dents)) == (0, 0, not dents)


@pytest.mark.parametrize("gone", [{"dead": True}, {"fate": "escaped"}])
def test_the_dead_and_the_escaped_lose_no_more_blood(gone):
    played = fought(pair(b={"now": gone | {"bleeding": {"Chest": 9000}}}), [])
    assert (kinds(played), played.fight.find("B").blood_lost) == (["round"], 0)


def test_one_who_has_escaped_is_not_counted_as_bleeding_out():
    fight = ready(pair(b={"now": {"fate": "escaped", "bleeding": {"Chest": 9000}}}))
    assert not condition.is_bleeding_out(fight, fight.find("B"))


@pytest.mark.parametrize(
    ("now", "left"),
    [
        ({}, 100),
        ({"wounds": [{"pain": 20}], "blood_lost": 980}, 50),
        ({"wounds": [{"pain": 60}], "blood_lost": 980}, 25),
        ({"wounds": [{"pain": 79}]}, 1),
        ({"wounds": [{"effect": "senseless"}]}, 0),
        ({"dead": True}, 0),
    ],
)
def test_the_bar_shows_whichever_of_pain_and_blood_is_nearer_to_felling_them(now, left):
    fight = ready(pair(a={"now": now}))
    assert condition.vigor(fight, fight.find("A")) == left


@pytest.mark.parametrize(
    ("now", "conditions"),
    [
        ({}, []),
        ({"dead": True, "nerve": "routed"}, ["dead"]),
        ({"wounds": [{"pain": 80}], "nerve": "wavering"}, ["senseless"]),
        (
            useless("Left shin") | {"nerve": "wavering", "bleeding": {"Chest": 1}},
            ["wavering", "lamed", "prone", "bleeding"],
        ),
    ],
)
def test_conditions_are_listed_gravest_first_without_those_that_no_longer_matter(now, conditions):
    assert condition.conditions(ready(pair(a={"now": now})).find("A")) == conditions


def test_those_who_feel_no_pain_and_do_not_bleed_are_only_wounded():
    undead = {"traits": [{"name": "Undead", "immune": ["pain", "bleeding", "fear"]}]}
    struck = fought(pair(b=undead), [turn("A", "thrust", "B"), roll("A", "hit", 1)]).fight.find("B")
    assert (len(struck.wounds), struck.pain, struck.blood_lost) == (1, 0, 0)


def test_whoever_is_struck_senseless_falls_and_lets_go():
    fighters = pair(a={"now": {"grip": "B"}}, b={"now": {"wounds": [{"pain": 79}]}})
    fight = fought(fighters, [turn("A", "thrust", "B"), roll("A", "hit", 1)]).fight
    assert (fight.find("B").prone, fight.find("A").grip, fight.last_blood) == (True, "", 1)


@pytest.mark.parametrize(
    ("weapon", "mode", "strength", "place", "pain", "effect", "grave"),
    [
        ("Mace", "smash", 6, 80, 7, "", False),  # 56 J of bruise
        ("Mace", "smash", 10, 80, 22, "limb", True),  # 94 J of bruise, and a broken bone
        ("Sword", "cut", 10, 80, 6, "limb", False),  # 50 mm cut
        ("Pollaxe", "cut", 20, 80, 46, "limb", True),  # 50 mm cut, and a severed limb
    ],
)
def test_a_wounds_pain_follows_its_depth_its_force_and_its_bone(weapon, mode, strength, place, pain, effect, grave):
    blow = [turn("A", mode, "B"), roll("A", "location", place), roll("A", "track", 100), roll("A", "hit", 1)]
    fighters = pair(weapon, a={"strength": strength}, b={"traits": [{"name": "Grim", "immune": ["fear"]}]})
    (wound,) = fought(fighters, blow).fight.find("B").wounds
    assert (wound.pain, wound.effect, wound.grave) == (pain, effect, grave)


def test_a_useless_leg_costs_no_arm_and_a_beast_has_none_to_lose():
    fight = ready(
        [
            man("A", (1, 1), "e", now=useless("Left shin", "Tail")),
            man("B", (5, 1), "e", body=BEAST, now=useless("Left foreleg")),
        ]
    )
    assert [each.useless_arms for each in fight.in_order()] == [(), ()]


def test_29_percent_of_blood_lost_is_still_only_minus_5():
    played = fought(pair(a={"now": {"blood_lost": 1469}}), [turn("A", "cut", "B"), roll("A", "hit", 100)])
    assert terms(played, "Chance")["Blood lost"] == -5


@pytest.mark.parametrize(
    ("now", "seconds", "too_fast"),
    [({}, None, False), ({"bleeding": {"Chest": 1225}}, 120, True), ({"bleeding": {"Chest": 1224}}, 121, False)],
)
def test_losing_half_of_4900_ml_within_two_minutes_is_bleeding_out(now, seconds, too_fast):
    fight = ready(pair(a={"now": now}))
    assert condition.seconds_to_live(fight, fight.find("A")) == seconds
    assert condition.is_bleeding_out(fight, fight.find("A")) == too_fast


def test_past_400_wounds_the_slightest_is_forgotten():
    covered = {
        "now": {"wounds": [{"pain": 0}] + [{"pain": 1}] * 399},
        "traits": [{"name": "Numb", "immune": ["pain", "fear"]}],
    }
    wounds = fought(pair(b=covered), [turn("A", "thrust", "B"), roll("A", "hit", 1)]).fight.find("B").wounds
    assert (len(wounds), min(each.pain for each in wounds)) == (400, 1)


def test_an_opened_artery_does_not_mend_the_bone_that_was_broken_on_the_way_to_it():
    blow = [turn("A", "thrust", "B"), roll("A", "location", 80), roll("A", "track", 1), roll("A", "hit", 1)]
    played = fought(pair("Spear", apart=2), [*blow, roll("B", "nerve", 1)])
    assert (played.fight.find("B").wounds[0].what, played.fight.find("B").lamed) == (
        "broken femur and artery opened",
        True,
    )


def test_a_cut_through_the_muscle_of_the_neck_takes_no_limb():
    assert "muscle through" not in try_blow(zone="neck", track=100).sentence
