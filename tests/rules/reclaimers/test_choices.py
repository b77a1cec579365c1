"""What is offered on a turn, after a hit and for its Injury, and what is refused."""

import pytest

from tests.support.reclaimers import after, ash, attack, begun, bex, played, says, scenario, terms
from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.questions import Decision
from tiltyard.rules.reclaimers.play import totals
from tiltyard.rules.reclaimers.play.actions import Turn
from tiltyard.rules.reclaimers.play.answers import MINOR_EFFECTS, Action, Spending
from tiltyard.rules.reclaimers.play.dice import DICE
from tiltyard.rules.reclaimers.play.responses import InjuryChoice, ReactionChoice
from tiltyard.rules.reclaimers.play.state import Blow
from tiltyard.services.fight.scenarios import play

KNIFE = {"name": "Knife"}
GUN = {"name": "Gun", "kind": "ranged", "range": "short"}


def being(*conditions, **now):
    return {"now": {"conditions": list(conditions), **now}}


def turn(*others, ours=None, theirs=None, **top):
    fight = begun([ash(**{"weapon": KNIFE} | (ours or {})), bex(**theirs or {}), *others], **top)
    fight.to_act = list(fight.order)
    return Turn(fight, fight.find("Ash"))


def targets(choice, do):
    return [each.target for each in choice.options() if each.answer.do == do and not each.answer.item]


def kinds(result):
    return [line.kind for line in result.log]


def test_each_weapon_and_bare_hands_are_offered_and_melee_closes_in():
    options = turn(ours={"weapons": [GUN]}).options()
    assert [(each.group, each.answer.move) for each in options if each.answer.do == "attack"] == [
        ("Knife", "range"), ("Gun", ""), ("Unarmed", "range"),
    ]  # fmt: skip
    assert [each.answer.do for each in options[3:]] == [
        "throw",
        "throw",
        "manoeuvre",
        "move",
        "retreat",
        "drop",
        "drop",
        "pass",
    ]


def test_standing_foes_are_targets_nearest_first_and_a_move_may_be_toward_a_friend():
    others = bex("Bo", **being(zone=3)), bex("Ben", **being("defeated")), ash("Al"), ash("Amy", **being("defeated"))
    choice = turn(*others, distance="short")
    assert (targets(choice, "manoeuvre"), targets(choice, "move")) == (["Bo", "Bex"], ["Bo", "Bex", "Al"])


def test_the_turn_can_be_given_only_to_someone_of_that_side_who_has_yet_to_act():
    fight = begun([ash(), ash("Al"), ash("Amy"), bex()])
    fight.to_act = ["Ash", "Amy", "Bex"]
    choice = Turn(fight, fight.find("Ash"))
    assert targets(choice, "hand-over") == ["Amy"]
    assert [bool(choice.problem(Action("hand-over", who))) for who in ("Amy", "Al", "Bex")] == [False, True, True]


@pytest.mark.parametrize(("condition", "do"), [("prone", "stand"), ("disarmed", "pick-up"), ("burning", "douse")])
def test_a_remedy_is_open_only_to_those_who_need_it(condition, do):
    assert (targets(turn(ours=being(condition)), do), targets(turn(), do)) == ([""], [])
    assert turn().problem(Action(do)) == f"Ash is not {condition}"


@pytest.mark.parametrize(
    ("action", "ours", "theirs", "why"),
    [
        (Action("sing"), {}, {}, "sing"),
        (Action(target="Bex", weapon="Lute"), {}, {}, "Lute"),
        (Action(target="Zed"), {}, {}, "Zed"),
        (Action(target="Ash"), {}, {}, "their own target"),
        (Action(), {}, being("dead"), "no target"),
        (Action(target="Bex"), {}, being("dead"), "dead or gone"),
        (Action(target="Bex"), {}, being("escaped"), "dead or gone"),
        (Action(target="Bex", weapon="Knife"), being("disarmed"), {}, "has dropped Knife"),
        (Action(weapon="Knife"), being("one_armed") | {"weapon": KNIFE | {"two_handed": True}}, {}, "two hands"),
        (Action("move", "Bex", move="far"), {}, {}, "no room"),
    ],
)
def test_an_action_that_breaks_a_rule_is_refused_with_the_rule(action, ours, theirs, why):
    assert why in turn(ours=ours, theirs=theirs).problem(action)


@pytest.mark.parametrize(
    ("condition", "weapon"),
    [
        ("disarmed", {"kind": "magic"}),
        ("disarmed", {"natural": True}),
        ("one_armed", {}),
        ("prone", {"two_handed": True}),
    ],
)
def test_a_weapon_that_a_condition_does_not_touch_can_still_be_used(condition, weapon):
    assert turn(ours=being(condition) | {"weapon": KNIFE | weapon}).problem(Action(weapon="Knife")) == ""


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Action(), "Attack Bex with Knife, at Close"),
        (Action(move="range", vitals=True), "Attack Bex with Knife, moving to Reach, aiming for Vitals"),
        (Action(extra=2), "Attack Bex with Knife, at Close, +2 Extra Damage"),
        (Action("maneuver", "Bex"), "Manoeuvre against Bex, at Close"),
        (Action("move", "Bex"), "Move to Reach of Bex"),
        (Action("hand-over", "Bex"), "Bex goes first"),
        (Action("stand"), "Stand"),
        (Action("pass"), "Pass"),
    ],
)
def test_an_action_is_put_into_words(action, words):
    assert turn(distance="close").describe(action) == words


def test_only_a_legal_attack_or_manoeuvre_has_odds():
    # At +4 the dice must come to 6, as 26 of the 36 throws do.
    actions = Action("manoeuvre"), Action("move"), Action(weapon="Lute")
    assert [turn().forecast(each) for each in actions] == ["Succeeds 72%", "", ""]


def test_the_odds_warn_of_a_reaction_only_where_there_can_be_one():
    theirs = {"reactions": 1}, {"reactions": 0}, {"reactions": 1} | being("prone")
    assert ["Reaction" in turn(theirs=each).forecast(Action()) for each in theirs] == [True, False, False]


@pytest.mark.parametrize(
    ("damage", "rank", "odds"),
    [
        (1, "fodder", "Hits 72%, defeats 72%"),
        (0, "fodder", "Hits 72%, defeats 3%"),
        (1, "boss", "Hits 72%, injures 72%, Wounds 3%"),
        (5, "boss", "Hits 72%, injures 72%, Wounds 72%, kills 3%"),
    ],
)
def test_the_odds_count_the_one_throw_that_adds_a_point_and_strikes_the_vitals(damage, rank, odds):
    assert turn(ours={"weapon": {"damage": damage}}, theirs={"rank": rank}).forecast(Action()) == odds


def test_turns_are_still_asked_for_while_reserves_are_to_come_and_they_join_their_side():
    late = bex("Bo", arrives=2)
    assert turn(late, theirs=being("dead")).settled() is None
    assert after(played([ash(), bex(), late], [], [], distance="short"), "Bo")["zone"] == 5


@pytest.mark.parametrize(("how", "chance"), [("avoid", "17%"), ("parry", "42%")])
def test_a_reaction_shows_its_odds_and_what_is_at_stake(how, chance):
    fight = begun([ash(), bex(reflexes=0, physique=4, armor={"integrity": 1})])
    fight.blow = Blow(fight.find("Ash").weapons[0])
    choice, stake = ReactionChoice(fight, fight.find("Bex"), fight.find("Ash")), "The hit would be 3 Damage, 2 Injury."
    assert choice.forecast(Decision(how)) == f"Succeeds {chance}. {stake}"
    assert (choice.vs, choice.forecast(Decision("none"))) == ("Ash", stake)


def spend(injury, **theirs):
    fight = begun([ash(), bex(**theirs)])
    return InjuryChoice(fight, *fight.in_order(), injury)


@pytest.mark.parametrize(
    ("injury", "count"), [(1, 4), (3, 4), (4, 7), (5, 7), (6, 8), (7, 8), (8, 9), (9, 9), (10, 10)]
)
def test_injury_is_offered_every_effect_that_it_can_pay_for(injury, count):
    assert len(spend(injury).options()) == count


@pytest.mark.parametrize(
    ("injury", "effect", "more"), [(4, "stunned", False), (5, "stunned", True), (9, "dead", False)]
)
def test_lesser_effects_are_offered_with_what_is_left_over_unless_the_target_dies(injury, effect, more):
    assert next(bool(each.form) for each in spend(injury).options() if each.answer.effect == effect) == more


def test_nobody_is_asked_how_to_injure_the_fallen_short_of_death():
    assert (spend(7, **being("defeated")).settled(), spend(8, **being("defeated")).settled()) == (
        Spending("destroyed"),
        None,
    )
    assert spend(1).settled() is None


def test_an_effect_is_known_by_its_name_or_as_a_plain_wound():
    assert (spend(6).vs, spend(6).describe(Spending("wounded", ("prone",)))) == ("Bex", "Bex: Wounded, stunned; Prone")
    assert "tickled" in spend(6).problem(Spending("tickled"))


def test_the_attack_penalty_adds_up_to_2_and_no_further():
    assert (
        after(played([ash(weapon={"damage": 1}), bex()], *[attack()] * 3, options={"most_hindered": 2}))["hindered"]
        == 2
    )


def test_the_slowed_move_one_band_less_for_free():
    charge = attack((1, 1), move="range")
    runners = ash(agility=4), ash(agility=4, **being("slowed"))
    assert [terms(played([each, bex()], charge, distance="short")).get("Moving") for each in runners] == [None, -1]


def test_a_move_is_told_whether_or_not_an_attack_follows():
    for answers in (attack((1, 1), move="range"), [says("Ash", "action", do="move")]):
        assert "moves" in kinds(played([ash(), bex()], answers, distance="close"))
    assert "moves" not in kinds(played([ash(), bex()], attack((1, 1), move="range")))


@pytest.mark.parametrize(("who", "target", "zone"), [("Ash", "Bex", 1), ("Bex", "Ash", 5)])
def test_each_side_falls_back_toward_its_own_end(who, target, zone):
    result = played([ash(), bex()], [says(who, "action", do="move", target=target, move="short")])
    assert after(result, who)["zone"] == zone


def test_one_move_goes_no_further_than_far():
    result = played([ash(**being(zone=1)), bex(**being(zone=7))], [says("Ash", "action", do="move")])
    assert after(result, "Ash")["zone"] == 4


def test_with_crowding_two_in_the_targets_zone_outnumber_it():
    result = played([ash(), ash("Al"), bex()], attack((1, 1)), options={"crowding": True})
    assert terms(result)["Outnumbered target"] == 1


def test_acting_ends_being_unaware():
    assert after(played([ash(unaware=True), bex()], attack((1, 1))), "Ash")["conditions"] == []


def test_a_hit_is_told_with_its_sums_and_the_fallen_are_defeated_once():
    assert kinds(played([ash(), bex()], attack()))[1:4] == ["hits", "strikes", "hindered"]
    twice = played([ash(weapon={"damage": 4}), bex(rank="fodder"), bex("Bo")], attack(), attack())
    assert (kinds(twice).count("defeated"), kinds(twice).count("wounded")) == (1, 0)


def test_a_hazard_is_told_with_its_sums_and_adds_no_effect_to_the_dead():
    hazard = {"edits": [{"edit": "damage", "who": "Bex", "amount": 4}]}
    result = played([ash(), bex(**being("dead"))], hazard)
    assert (terms(result, "Damage"), "wounded" in kinds(result)) == ({"Hazard": 4}, False)


@pytest.mark.parametrize(("burn", "wounded"), [(3, False), (4, True)])
def test_a_fire_fierce_enough_wounds(burn, wounded):
    result = played([ash(), bex(**being("burning"))], [], options={"burn": burn})
    assert ("wounded" in after(result)["conditions"]) == wounded


def test_a_players_endurance_test_is_never_rolled_unseen():
    fight = begun([ash(), bex()])
    assert totals.endurance_test(fight, fight.find("Ash")).grave


def test_two_faces_from_1_to_6_are_all_that_2d6_can_roll():
    assert str(DICE) == "2d6"
    assert [dice for dice in (7, 10, 11, 17, 66, 67, 71, 11.0) if not DICE.problem(dice)] == [11, 66]


def test_a_move_is_toward_whoever_is_named_and_else_the_first_foe():
    three = [ash(), bex(), bex("Bo", **being(zone=7))]
    assert after(played(three, [says("Ash", "action", do="move", target="Bo", move="short")]), "Ash")["zone"] == 5


def test_a_manoeuvre_may_test_any_skill():
    result = played([ash(reflexes=1), bex()], attack((1, 1), do="manoeuvre", skill="reflexes"))
    assert (sum(terms(result).values()), "a manoeuvre" in result.log[1].text) == (1, True)


def test_the_log_names_the_weapon_and_tells_doubles_from_a_critical():
    hits = [played([ash(weapon=KNIFE), bex()], attack(dice)).log[1].text for dice in ((5, 5), (6, 6))]
    assert [("Knife" in each, "doubles" in each, "Critical" in each) for each in hits] == [
        (True, True, False),
        (True, False, True),
    ]


def test_the_defeated_do_not_react_and_can_be_finished_off():
    three = [ash(weapon={"damage": 8}), bex(reactions=1, **being("defeated")), bex("Bo")]
    result = play(scenario(three, [*attack(), says("Bex", "reaction", do="avoid")]))
    assert len(result.unused) == 1
    assert "Bex is dead" in " ".join(line.text for line in result.log)


def test_the_prone_attack_from_where_they_lie():
    result = played([ash(**being("prone")), bex()], attack((1, 1), move="range"), distance="close")
    assert terms(result)["Distance Penalty"] == -1


def test_a_move_that_is_free_earns_no_bonus_and_may_end_in_the_last_zone():
    assert "Moving" not in terms(played([ash(agility=5), bex()], attack((1, 1), move="range"), distance="close"))
    falls_back = [says("Bex", "action", do="move", target="Ash", move="far")]
    assert after(played([ash(**being(zone=4)), bex(**being(zone=4))], falls_back))["zone"] == 7


@pytest.mark.parametrize(("start", "zone"), [(3, 1), (5, 7)])
def test_the_gm_can_set_a_range_out_to_either_end(start, zone):
    far = {"edits": [{"edit": "range", "who": "Ash", "target": "Bex", "band": "far"}]}
    assert after(played([ash(**being(zone=start)), bex(**being(zone=4))], far), "Ash")["zone"] == zone


def test_a_new_opening_distance_lines_everyone_up_afresh():
    result = played([ash(), bex()], {"edits": [{"edit": "setting", "scene": {"distance": "far"}}]})
    assert (after(result, "Ash")["zone"], after(result)["zone"]) == (3, 6)


def test_a_refill_repairs_no_armour_unless_asked_and_a_hazard_that_armour_stops_buys_nothing():
    edits = [{"edit": "damage", "who": "Bex", "amount": 2}, {"edit": "refill", "who": "Bex"}]
    result = played([ash(), bex(armor={"integrity": 3})], {"edits": edits})
    assert (after(result)["integrity"], after(result)["hindered"], result.fight.last_blood) == (1, 0, 1)


def test_the_odds_do_not_count_a_hit_that_armour_stops_as_an_injury():
    assert turn(theirs={"armor": {"integrity": 3}}).forecast(Action()) == "Hits 72%, injures 3%"


def test_a_turn_lost_to_a_stun_counts_as_an_action_for_the_wounded():
    falters = [says("Bex", "endurance", dice=[1, 2])]
    with pytest.raises(TiltyardError, match="endurance"):
        played([ash(), bex(**being("wounded", "stunned"))], [], options={"stun_skips": True})
    assert "defeated" in after(played([ash(), bex(**being("wounded", "stunned"))], falters))["conditions"]


def test_fire_is_told_as_it_burns_and_spares_one_who_has_just_succumbed():
    assert "burns" in kinds(played([ash(), bex(**being("burning"))], [], options={"burn": 1}))
    falters = [says("Bex", "endurance", dice=[1, 2])]
    assert "burns" not in kinds(played([ash(), bex(**being("burning", "wounded"))], falters, options={"burn": 1}))


def test_those_who_have_surrendered_take_no_turn():
    assert kinds(played([ash(), bex(**being("surrendered")), bex("Bo")], [])).count("passes") == 2


def test_only_effects_that_cost_1_can_be_bought_besides():
    assert list(MINOR_EFFECTS) == ["hindered", "drop", "prone", "fire"]
