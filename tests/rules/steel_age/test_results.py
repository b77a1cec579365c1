"""What each part of a result does, and how long it lasts."""

import pytest

from tests.support.skirmish import BOW, SYSTEM, ann, being, bo, cy, di, edit, opening, over, play, press, refusal, shot
from tiltyard.rules.core.schema.results import Result

FAR = bo((20, 0))


def happens(*results, who="Ann", **keys):
    return edit("apply-results", who=who, name="Hex", results=list(results), **keys)


def badges(out, name="Ann"):
    return [each.text for each in SYSTEM.combat.card(out.fight, out.fight.combatants[name]).badges]


def test_harm_passes_armor_tires_nobody_and_names_its_cause():
    out = play([ann(armor=5), FAR], [happens({"harm": 3})])
    assert (out.ann.health, out.ann.fatigue) == (7, 0)
    assert "Hex: Ann is hurt, losing 3 Health with 7 left." in [line.text for line in out.log]


def test_harm_to_0_calls_for_a_trauma_check_with_its_wound_margin():
    out = play([ann(), FAR], [happens({"harm": 13}), "Ann trauma 8"])
    assert out.ann.dead
    assert out.terms("Trauma threshold") == {"Toughness": 10, "Wound Margin": -3}


@pytest.mark.parametrize(("total", "health"), [(5, 7), (2, 10), (0, 10)])
def test_damage_is_a_hit_against_resilience(total, health):
    out = play([ann(armor=2), FAR], [happens({"damage": total})])
    assert (out.ann.health, out.ann.fatigue) == (health, 1)


def test_the_fallen_lose_no_more_health_but_a_hit_still_tires_them():
    out = play([ann(now=being("bleeding")), FAR], [happens({"harm": 4}, {"damage": 9})])
    assert (out.ann.dead, out.ann.fatigue) == (False, 2)


def test_the_source_rolls_dice_once_for_all():
    out = play([ann(), FAR, cy()], [happens({"harm": "1d6+1"}, who=["Ann", "Cy"], source="Bo"), "Bo amount 2"])
    assert (out.ann.health, out.cy.health) == (7, 7)


def test_with_no_source_the_target_rolls_and_dice_never_come_to_less_than_0():
    out = play([ann(now={"health": 9}), FAR], [happens({"heal": "1d4-3"}), "Ann amount 1"])
    assert out.ann.health == 9


def test_healing_stops_at_full_and_does_nothing_for_the_dead():
    out = play([ann(now={"health": 8}), FAR, cy(now=being("dead"))], [happens({"heal": 5}, who=["Ann", "Cy"])])
    assert (out.ann.health, out.cy.health, out.cy.dead) == (10, 0, True)


@pytest.mark.parametrize("state", ["bleeding", "stabilized"])
def test_healing_brings_the_fallen_round_and_leaves_them_prone(state):
    out = play([ann(now=being(state)), FAR], [happens({"heal": 6})])
    assert (out.ann.health, out.conditions("Ann"), out.ann.fatigue) == (6, {"prone"}, 0)


def test_someone_revived_under_anothers_feet_is_given_the_next_square():
    out = play([ann(now=being("bleeding")), FAR, cy((0, 0))], [happens({"heal": 6})])
    assert out.cy.at == (0, 0) != out.ann.at


@pytest.mark.parametrize(("had", "amount", "has"), [(1, 2, 3), (3, -2, 1), (1, -5, 0)])
def test_fatigue_is_gained_or_shed_in_aftermath(had, amount, has):
    check = [edit("call-check", who="Ann"), "Ann check 7"]
    out = play([ann(now={"fatigue": had}), FAR], [happens({"fatigue": amount}), check])
    assert (out.terms("Ann, Check"), out.ann.fatigue) == ({"Fatigue": -had}, has)


def test_immunities_hold():
    proof = [{"name": "Proof", "immune": ["fatigue", "prone", "blind", "panicked"]}]
    results = [{"fatigue": 2}, *({"condition": each} for each in ("prone", "blind", "panicked"))]
    out = play([ann(traits=proof), FAR], [happens(*results)])
    assert (out.ann.fatigue, out.conditions("Ann")) == (0, set())


@pytest.mark.parametrize(("rounds", "played", "blind"), [(2, 1, True), (2, 2, False), (None, 5, True)])
def test_a_condition_lasts_so_many_aftermaths_or_until_ended(rounds, played, blind):
    out = play([ann(), FAR], [happens({"condition": "blind", "rounds": rounds})], *[[]] * (played - 1))
    assert out.ann.blind == blind


def test_a_timed_condition_shows_its_rounds_and_never_shortens_one_that_they_had():
    sand = happens({"condition": "blind", "rounds": 3})
    assert badges(play([ann(), FAR], [sand, happens({"condition": "blind", "rounds": 1})])) == ["Blind, 2 rounds"]
    assert play([ann(now=being("blind")), FAR], [sand], [], [], []).ann.blind


def test_a_time_that_was_cut_short_does_not_end_the_same_condition_later():
    floored = happens({"condition": "prone", "rounds": 3})
    assert play([ann(), FAR], [floored, opening("Ann", "stand")], [opening("Ann", "prone")], [], []).ann.prone


@pytest.mark.parametrize(
    ("condition", "conditions"),
    [("incapacitated", {"incapacitated", "bleeding", "prone"}), ("dead", {"dead"}), ("stabilized", set())],
)
def test_the_conditions_of_the_fallen(condition, conditions):
    assert play([ann(), FAR], [happens({"condition": condition})]).conditions("Ann") == conditions


def test_curing_bleeding_stabilizes():
    assert "stabilized" in play([ann(now=being("bleeding")), FAR], [happens({"cure": "bleeding"})]).conditions("Ann")


@pytest.mark.parametrize("name", ["blind", "Blind", "hex"])
def test_a_cure_takes_a_condition_or_the_name_of_what_gave_it(name):
    out = play([ann(), FAR], [happens({"condition": "blind", "rounds": 5}), happens({"cure": name})])
    assert (out.ann.blind, out.ann.ongoing) == (False, ())


def test_a_modifier_with_no_rounds_stays_until_it_is_cured():
    check = [edit("call-check", who="Ann"), "Ann check 7"]
    out = play([ann(), FAR], [happens({"amount": 2, "on": "check"}), check], check, [happens({"cure": "Hex"}), check])
    assert out.totals("Ann, Check") == [9, 9, 7]


VENOM = {"name": "Venom", "harm": 1, "lingers": True, "rounds": 2}


def test_a_lingering_result_ticks_in_each_aftermath_and_shows_its_rounds():
    out = play([ann(), FAR], [happens(VENOM)])
    assert (out.ann.health, badges(out)) == (9, ["Venom, 1 round"])
    out = play([ann(), FAR], [happens(VENOM)], [], [])
    assert (out.ann.health, badges(out)) == (8, [])


def test_the_same_name_renews_and_another_adds():
    assert play([ann(), FAR], [happens(VENOM)], [happens(VENOM)], [], []).ann.health == 7
    assert play([ann(), FAR], [happens(VENOM, VENOM | {"name": "Fire"})], [], []).ann.health == 6


def test_an_antidote_ends_what_would_linger_for_ever():
    out = play([ann(), FAR], [happens(VENOM | {"rounds": None})], [], [], [happens({"cure": "venom"})], [])
    assert out.ann.health == 7


def test_lingering_dice_are_rolled_each_time_by_the_source():
    out = play([ann(), FAR], [happens(VENOM | {"harm": "1d4"}, source="Bo"), "Bo amount 1"], ["Bo amount 3"])
    assert out.ann.health == 6


def test_lingering_comes_before_fatigue_lands():
    burning = play([ann(), FAR], [happens({"damage": 1, "lingers": True, "rounds": 1})])
    felled = play([ann(now={"health": 1}), FAR], [happens(VENOM), "Ann trauma 5"])
    assert (burning.ann.fatigue, felled.ann.fatigue, felled.ann.bleeding) == (1, 1, True)
    assert [line.text for line in felled.log].count("Aftermath") == 1


def test_modifiers_add_up_even_with_one_name():
    twice = [happens({"amount": 1, "on": "check"})] * 2
    out = play([ann(), FAR], [*twice, edit("call-check", who="Ann", cm=8, results=[{"harm": 1}]), "Ann check 7"])
    assert out.ann.health == 9


def test_a_lingering_modifier_does_not_mount_up():
    out = play([ann(), FAR], [happens({"amount": -1, "lingers": True, "rounds": 5})], [], [])
    assert [each.amount for each in out.ann.modifiers] == [-1]


@pytest.mark.parametrize(
    ("others", "top", "ends"),
    [
        ([], {}, (4, 0)),
        ([di((4, 0))], {}, (3, 0)),
        ([di((4, 0), now=being("dead"))], {}, (4, 0)),
        ([], {"terrain": {"obstructed": [[3, 0]]}}, (2, 0)),
        ([], {"walls": {"wall": [[3, -2, 3, 2]]}}, (2, 0)),
        ([], {"walls": {"door": [[3, 0, 3, 1]]}}, (2, 0)),
        ([], {"map": {"width": 3, "height": 2}}, (2, 0)),
    ],
)
def test_a_push_goes_straight_back_and_stops_before_what_is_in_the_way(others, top, ends):
    out = play([ann(now=over("Bo")), bo(), *others], [happens({"push": 3}, who="Bo", source="Ann")], **top)
    assert (out.bo.at, out.bo.facing, out.ann.momentum) == (ends, "w", "")


def test_a_push_is_diagonal_from_a_diagonal_and_backward_with_no_source():
    out = play([ann(), di()], [happens({"push": 2}, who="Di", source="Ann"), happens({"push": 1})])
    assert (out.di.at, out.ann.at) == ((3, 3), (-1, 0))


def test_without_a_map_a_push_parts_the_engaged():
    engage = edit("engage", who="Ann", target="Bo")
    out = play([ann(None), bo(None)], [engage, happens({"push": 1}, who="Bo", source="Ann")])
    assert not out.fight.space.engaged(out.ann)


def test_a_note_is_for_the_gm_alone_and_halts():
    (line,) = (each for each in play([ann(), FAR], [happens({"note": "She hears bells."})]).log if each.halts)
    assert (line.text, line.aloud) == ("Hex, Ann: She hears bells.", None)


FANG = {"name": "fang", "on_hit": [{"fatigue": 2}], "on_wound": [{"harm": 3}]}


@pytest.mark.parametrize(("armor", "health"), [(0, 5), (5, 10)])
def test_a_weapon_has_results_on_a_hit_and_more_on_a_wound(armor, health):
    out = play([ann(weapon=FANG, now=over("Bo")), bo(armor=armor)], press("Ann", "Bo", 9, 7))
    assert (out.bo.health, out.bo.fatigue) == (health, 3)


def test_a_traits_results_follow_any_hit_while_it_has_uses():
    sting = [{"name": "Sting", "uses": 1, "on_hit": [{"harm": 1}]}]
    out = play([ann(traits=sting, now=over("Bo")), bo(armor=5)], press("Ann", "Bo", 9, 7), press("Ann", "Bo", 9, 7))
    assert (out.bo.health, out.ann.uses) == (9, {"Sting": 0})


def test_a_bows_trait_goes_with_its_arrows_and_not_with_the_sword():
    bow = BOW | {"lethality": 0, "traits": [{"name": "Barbed", "on_hit": [{"harm": 1}]}]}
    assert play([ann(missile=bow), bo((4, 0), armor=5)], shot("Ann", "Bo", 9, 7)).bo.health == 9
    assert play([ann(missile=bow, now=over("Bo")), bo(armor=5)], press("Ann", "Bo", 9, 7)).bo.health == 10


def test_a_stray_arrow_is_as_poisoned_as_any():
    line_up = [ann(missile=BOW | {"on_hit": [{"harm": 1}]}), bo((4, 0)), cy((5, 0), "w", armor=9)]
    out = play(line_up, [shot("Ann", "Bo", 2, 12), "Cy attack 2", "Bo defense Cy 12"])
    assert out.cy.health == 9


def test_take_health_names_its_cause():
    out = play([ann(), FAR], [edit("harm", who="Ann", loss=2, name="Rockfall")])
    assert (out.log[0].text, out.ann.fatigue) == ("Rockfall: Ann is hurt, losing 2 Health with 8 left.", 1)


def test_a_bad_result_is_refused_with_its_place():
    assert "results[1].harm: Harm: “lots”" in refusal([ann(), FAR], [happens({"harm": "lots"})])
    assert "did you mean “prone”" in refusal([ann(), FAR], [happens({"condition": "pron"})])


@pytest.mark.parametrize(("condition", "is_harmful"), [("blind", True), ("hidden", False), ("solid-cover", False)])
def test_a_condition_that_anyone_would_want_is_not_harmful(condition, is_harmful):
    assert Result(condition=condition).is_harmful is is_harmful
