import pytest

from tests.support.aquila import choice, fought, kinds, man, pair, ready, roll, terms, turn
from tiltyard.errors import TiltyardError
from tiltyard.rules.aquila.play import totals
from tiltyard.rules.aquila.play.measure import side_struck
from tiltyard.rules.aquila.play.strike_choices import HeldPointsChoice
from tiltyard.rules.aquila.play.turns import Turn
from tiltyard.rules.core.space import hexes

INSIDE = {"now": {"grip": "B"}}


def miss(who="A", mode="cut", vs="B", **more):
    return [turn(who, mode, vs, **more), roll(who, "hit", 100)]


def move(who, *path, **more):
    return turn(who, "move", path=[list(at) for at in path], **more)


def refused(why, *fight, **more):
    with pytest.raises(TiltyardError, match=why):
        fought(*fight, **more)


def test_the_chance_is_50_and_skill_less_half_skill_weapon_and_shield():
    played = fought(pair(a={"skill": 30}, b={"shield": True}), miss())
    assert terms(played, "Defense") == {"Half skill": 10, "Weapon": 10, "Shield": 15}
    assert terms(played, "Chance") == {"Base": 50, "Skill": 30, "Defense": -35}


@pytest.mark.parametrize(("base", "chance"), [(0, 5), (100, 95)])
def test_the_chance_is_kept_within_5_and_95(base, chance):
    assert sum(terms(fought(pair(), miss(), options={"base_chance": base}), "Chance").values()) == chance


def test_a_roll_of_the_chance_hits_and_one_more_misses():
    def result(dice):
        return kinds(fought(pair(b={"armor": ["Full plate"]}), [turn("A", "thrust", "B"), roll("A", "hit", dice)]))[1]

    assert (result(50), result(51)) == ("glances", "turned")


@pytest.mark.parametrize(
    ("dice", "end"),
    [(45, "B turns it aside."), (46, "B takes it on the shield."), (60, "B takes it on the shield."), (61, "misses.")],
)
def test_a_blow_that_would_have_hit_but_for_the_weapon_or_shield_is_told_so(dice, end):
    played = fought(pair(b={"shield": True}), [turn("A", "cut", "B"), roll("A", "hit", dice)])
    assert played.log[1].text == f"A cuts at B's chest with the sword, and {end}"


def test_eight_points_buy_two_strikes_and_no_more():
    assert kinds(fought(pair(), [*miss(), *miss()])).count("miss") == 2
    refused("takes 4 points, and A has 3", pair(), [turn("A", "guard", guard="ochs"), *miss(), *miss()])


def test_the_quick_and_lightly_laden_act_first():
    assert ready(pair(b={"quickness": 11})).order == ["B", "A"]
    assert ready(pair(a={"armor": ["Full plate"], "quickness": 12})).order == ["B", "A"]


def test_a_scenario_that_gives_nobody_a_quickness_acts_in_file_order():
    assert ready(pair(a={"armor": ["Full plate"]})).order == ["A", "B"]
    assert ready(pair(a={"quickness": 20}), order=["B", "A"]).order == ["B", "A"]


def test_three_kilograms_swung_cost_1_to_hit_and_a_quiet_round_wins_it_back():
    played = fought(pair("Pollaxe", apart=2), [*miss(), *miss()], miss(), [])
    assert terms(played, "Chance", 2)["Tiring"] == -1
    assert played.fight.find("A").tiring == 3 * 2499 - 3000


def test_each_weapon_reaches_its_own_measure_and_no_farther():
    assert "Inside own measure" not in terms(fought(pair("Spear", apart=2), miss(mode="thrust")), "Chance")
    refused("no cut that reaches", pair(apart=2), miss())
    refused("no thrust that reaches", pair("Dagger"), miss(mode="thrust"))


def test_inside_ones_own_measure_costs_15_or_35_and_the_weapon_turns_nothing():
    played = fought(pair("Spear", "Spear"), miss(mode="thrust"))
    assert terms(played, "Chance")["Inside own measure"] == -15
    assert "Weapon" not in terms(played, "Defense")
    assert (
        terms(fought(pair("Dagger", "Spear", a=INSIDE), miss("B", "thrust", "A")), "Chance")["Inside own measure"]
        == -35
    )


def test_closing_costs_four_points_invites_a_free_blow_and_is_a_contest():
    answers = [turn("A", "close", "B"), roll("B", "hit", 100), roll("A", "close", 60), roll("B", "shrug-off", 50)]
    played = fought(pair("Dagger"), [*answers, *miss(mode="thrust")])
    assert kinds(played) == ["round", "free-blow", "miss", "closes", "miss"]
    assert terms(played, "A, Close") == {"Strength": 30, "Skill": 20, "Weight": 35}


def test_a_close_can_be_shrugged_off():
    answers = [turn("A", "close", "B"), roll("B", "hit", 100), roll("A", "close", 50), roll("B", "shrug-off", 50)]
    assert not fought(pair("Dagger"), answers).fight.find("A").grip


def test_once_inside_he_strikes_at_plus_7_finds_more_gaps_and_the_shield_is_worth_6():
    blow = [turn("A", "thrust", "B"), roll("A", "hit", 1), roll("A", "gap", 60), roll("B", "nerve", 1)]
    played = fought(pair("Dagger", a=INSIDE, b={"shield": True, "armor": ["Full plate"]}), blow)
    assert terms(played, "Chance")["Inside"] == 7
    assert terms(played, "Defense") == {"Half skill": 10, "Shield": 6}
    assert "finds a gap" in played.log[1].text


def test_only_a_lunging_cut_reaches_out_of_a_grip_at_minus_10():
    three = [*pair(a=INSIDE), man("B2", (4, 3), "e", "Sword")]
    assert terms(fought(three, miss(vs="B2")), "Chance")["Lunge"] == -10
    refused("no thrust that reaches", three, miss(mode="thrust", vs="B2"))
    assert terms(fought(pair("Dagger"), miss()), "Chance")["Lunge"] == -10


def test_a_step_in_any_direction_loses_the_grip():
    played = fought(pair("Dagger", a=INSIDE), [move("B", (4, 3)), choice("A", "free-blow", "pass")])
    assert not played.fight.find("A").grip


@pytest.mark.parametrize(("apart", "to"), [(3, (5, 4)), (2, (3, 4)), (2, (5, 4))], ids=["in", "out", "past"])
def test_walking_into_or_out_of_a_measure_invites_a_free_blow(apart, to):
    assert "free-blow" in kinds(fought(pair(theirs="Spear", apart=apart), [move("A", to), roll("B", "hit", 100)]))


def test_circling_at_the_same_distance_invites_none():
    assert "free-blow" not in kinds(fought(pair(), [move("A", (4, 3))]))


def test_one_free_blow_a_round_lets_a_point_be_baited():
    played = fought(
        pair(theirs="Spear", apart=3),
        [move("A", (5, 4), (4, 4), (5, 4), (6, 4)), roll("B", "hit", 100)],
        [move("A", (5, 4)), roll("B", "hit", 100)],
    )
    assert kinds(played).count("free-blow") == 2


def test_those_who_hold_act_after_the_rest_slowest_first():
    three = [man(name, (x, 1), "e", "Sword", quickness=x) for name, x in (("A", 15), ("B", 10), ("C", 5))]
    guards = [turn(who, "guard", guard="ochs") for who in "ABC"]
    played = fought(three, [turn("A", "hold"), turn("B", "hold"), *guards])
    assert [line.about[0] for line in played.log if line.kind == "guards"] == ["C", "B", "A"]


def test_four_points_are_kept_back_and_become_points_again():
    assert "miss" in kinds(fought(pair(), [turn("A", "hold"), *miss()]))
    refused("A has 3", pair(), [turn("A", "hold"), turn("A", "guard", guard="ochs"), *miss()])


def test_a_held_parry_costs_three_and_adds_20():
    answers = [turn("A", "hold"), *miss("B", vs="A"), choice("A", "answer", "parry")]
    assert terms(fought(pair(), answers), "Defense")["Held parry"] == 20
    refused("A has 1", pair(), [*answers, *miss()])


def test_a_weapon_parries_only_a_line_that_it_can_reach():
    refused(
        "cannot reach", pair("Axe"), [turn("A", "hold"), *miss("B", vs="A", line="low"), choice("A", "answer", "parry")]
    )


def test_giving_ground_costs_two_and_halves_the_energy():
    blow = [turn("B", "cut", "A"), choice("A", "answer", "give-ground"), roll("B", "hit", 1)]
    played = fought(pair(a={"armor": ["Full plate"], "quickness": 20}), [turn("A", "hold"), *blow, *blow])
    assert sum(terms(played, "Energy", 1).values()) == 40


def test_points_not_held_are_lost():
    refused("takes 9 points, and A has 8", pair(apart=12), [], [move("A", *((x, 4) for x in range(5, 14)))])


def test_he_faces_where_he_last_walked_or_struck_and_turning_otherwise_costs_a_point():
    assert fought(pair(apart=9), [move("A", (4, 5))]).fight.find("A").facing == "se"
    assert fought(pair(facing="e"), miss("B", vs="A")).fight.find("B").facing == "w"
    refused("A has 3", pair(), [move("A", face="ne"), *miss(), *miss()])


def test_three_hexes_lie_to_the_front_two_at_the_flanks_and_one_behind():
    fighter = (fight := ready(pair())).find("A")
    sides = [side_struck(fight, fighter, at) for at in hexes.neighbors(fighter.at)]
    assert sides == ["front", "front", "front", "flank", "rear", "flank"]


def test_the_flank_is_plus_6_and_halves_the_weapon_and_the_rear_plus_16_with_nothing_turned():
    flank, rear = (fought(pair(facing=facing, b={"shield": True}), miss()) for facing in ("ne", "e"))
    assert (terms(flank, "Chance")["From the flank"], terms(flank, "Defense")["Weapon"]) == (6, 5)
    assert (terms(rear, "Chance")["From behind"], terms(rear, "Defense")) == (16, {"Half skill": 10})


@pytest.mark.parametrize(
    ("guard", "head", "neck", "chest", "thigh"),
    [("ochs", 10, 10, 0, -5), ("pflug", -5, 0, 10, 0), ("alber", -10, -10, -10, -10), ("vom-tag", 0, 0, 0, 0)],
)
def test_each_guard_shuts_some_lines_and_offers_others(guard, head, neck, chest, thigh):
    for place, bonus in ((1, head), (14, neck), (30, chest), (80, thigh)):
        answers = [*miss(), roll("A", "location", place), *[choice("B", "free-blow", "pass")] * (guard == "alber")]
        assert sum(terms(fought(pair(b={"now": {"guard": guard}}), answers), "Defense").values()) == 20 + bonus


def test_vom_tag_favours_the_blow_that_falls():
    def energy(mode, line):
        fighters = pair(a={"now": {"guard": "vom-tag"}}, b={"armor": ["Full plate"]})
        return terms(fought(fighters, [turn("A", mode, "B", line=line), roll("A", "hit", 1)]), "Energy").get("vom Tag")

    assert [energy("cut", "high"), energy("cut", "body"), energy("thrust", "high")] == [12, None, None]


def test_alber_answers_an_attack_that_it_survives_with_the_rounds_free_blow():
    played = fought(pair(b={"now": {"guard": "alber"}}), [*miss(), roll("B", "hit", 100), *miss()])
    assert kinds(played) == ["round", "miss", "free-blow", "miss", "miss"]


def test_a_strike_carries_a_change_of_guard_for_nothing_and_it_is_kept():
    assert fought(pair(), [*miss(guard="pflug"), *miss()], []).fight.find("A").guard == "pflug"


def test_a_throw_is_a_contest_inside_the_measure_in_which_armor_weighs():
    throw = [turn("A", "throw", "B"), roll("A", "throw", 70), roll("B", "keep-feet", 50)]
    played = fought(pair(a=INSIDE, b={"armor": ["Full plate"]}), throw)
    assert played.fight.find("B").prone
    assert terms(played, "B, Keep")["Weight"] == 51
    refused("must first close", pair(), throw)


def test_a_man_on_the_ground_fights_at_minus_20_turns_nothing_and_offers_more_gaps():
    blow = [turn("A", "thrust", "B"), roll("A", "hit", 1), roll("A", "gap", 60), roll("B", "nerve", 1)]
    played = fought(pair(b={"now": {"prone": True}, "armor": ["Full plate"]}), [*blow, *miss("B", vs="A")])
    assert terms(played, "Defense") == {"Half skill": 10, "On the ground": -15}
    assert "finds a gap" in played.log[1].text
    assert terms(played, "Chance", 1)["On the ground"] == -20
    refused("cannot walk", pair(a={"now": {"prone": True}}), [move("A", (3, 4))])


def test_getting_up_costs_four_points_and_a_free_blow_from_whoever_holds_him():
    down = {"now": {"prone": True}}
    held = fought(pair(a=INSIDE, b=down), [turn("B", "rise"), roll("A", "hit", 100), *miss("B", vs="A")])
    assert kinds(held) == ["round", "free-blow", "miss", "rises", "miss"]
    assert kinds(fought(pair(b=down), [turn("B", "rise")])) == ["round", "rises"]


def test_a_dagger_can_be_drawn():
    fighters = [man("A", (4, 4), "e", "Spear", "Dagger", **INSIDE), pair()[1]]
    played = fought(fighters, [turn("A", "draw", weapon="Dagger"), *miss(mode="thrust")])
    assert "with the dagger" in played.log[-1].text


def test_rough_ground_costs_double_and_thickets_and_walls_stop_feet_and_blades():
    fight = ready(pair(apart=9), terrain={"difficult": [[5, 4]], "obstructed": [[3, 4]]})
    reached = Turn(fight, fight.find("A")).destinations()
    assert (reached[5, 4].cost, reached[4, 4].cost, (3, 4) in reached) == (2, 0, False)
    wall = {"wall": [[5, 0, 5, 10]]}
    refused("cannot step", pair(apart=9), [move("A", (5, 4))], walls=wall)
    refused("no cut that reaches", pair(), miss(), walls=wall)


def test_walking_through_a_door_opens_it():
    played = fought(pair(apart=9), [move("A", (5, 4))], walls={"door": [[5, 4, 5, 5]]})
    assert played.fight.board.doors[0].open


def test_traits_and_one_off_modifiers_show_by_name():
    keen = {"traits": [{"name": "Keen", "uses": 1, "effects": [{"amount": 4}]}]}
    played = fought(pair(a=keen), miss(), miss())
    assert [terms(played, "Chance", number).get("Keen") for number in (0, 1)] == [4, None]


def test_only_one_who_stands_over_a_fallen_man_finds_more_gaps():
    def gaps(apart, **ours):
        fight = ready(pair("Spear", apart=apart, a=ours, b={"now": {"prone": True}}))
        return totals.gap_chance(fight, fight.find("A"), fight.find("B"), fight.find("A").weapon, "thrust")

    assert (gaps(1), gaps(2), gaps(1, now={"prone": True})) == (6, 4, 4)


def test_a_held_parry_is_halved_from_the_flank():
    answers = [turn("B", "hold"), *miss(), choice("B", "answer", "parry")]
    assert terms(fought(pair(facing="ne", b={"quickness": 20}), answers), "Defense")["Held parry"] == 10


def test_a_guard_shuts_nothing_from_behind_and_still_offers_what_it_offers():
    def guard(line):
        return terms(fought(pair(facing="e", b={"now": {"guard": "ochs"}}), miss(line=line)), "Defense").get("Ochs")

    assert (guard("high"), guard("low")) == (None, -5)


def test_one_who_is_closed_upon_is_inside_too_only_with_a_weapon_that_wants_no_distance():
    def inside(weapon):
        return terms(fought(pair(theirs=weapon, a=INSIDE), miss("B", "thrust", "A")), "Chance").get("Inside")

    assert (inside("Dagger"), inside("Sword")) == (7, None)


def test_closing_invites_a_free_blow_from_whatever_he_is_walking_past():
    contest = [turn("A", "close", "B"), roll("A", "close", 60), roll("B", "shrug-off", 50)]
    blows = [roll("B", "hit", 100), roll("B2", "hit", 100)]
    played = fought([*pair("Dagger"), man("B2", (4, 2), "se", "Spear")], [*contest, *blows])
    assert kinds(played).count("free-blow") == 2


def test_nobody_gives_ground_while_lying_on_it():
    fight = ready(pair(a={"now": {"prone": True}}))
    fight.find("A").held = 4
    assert HeldPointsChoice(fight, fight.find("A"), fight.find("B"), "body").advice().do == "keep"
