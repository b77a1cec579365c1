"""What a turn offers and refuses, and what the GM's edits do to it."""

from random import Random

import pytest

from tests.support.aquila import choice, fought, kinds, man, pair, ready, roll, terms, turn, turn_of
from tiltyard.rules.aquila.play import actions, measure, movement, totals
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.state import Strike
from tiltyard.rules.aquila.play.strike_choices import FreeBlow, HeldPointsChoice
from tiltyard.rules.aquila.play.strikes import Swing, land
from tiltyard.rules.aquila.play.turns import Turn, still_to_act
from tiltyard.rules.aquila.tactics.footwork import is_worth_baiting
from tiltyard.rules.core.engine.table import RecordingTable

DOWN, INSIDE = {"now": {"prone": True}}, {"now": {"grip": "B"}}
NO_ARMS = {"now": {"wounds": [{"place": f"{hand} forearm", "effect": "limb"} for hand in ("Left", "Right")]}}
MISS = [turn("A", "cut", "B"), roll("A", "hit", 100)]


def open_to(fighters):
    return {each.answer.do for each in turn_of(fighters).options() if not each.problem}


def gifted(uses=None, **effect):
    return {"traits": [{"name": "Gift", "effects": [{"amount": 1, **effect}], **({"uses": uses} if uses else {})}]}


@pytest.mark.parametrize(
    ("fighters", "more"),
    [
        (pair(), {"cut", "thrust", "close", "guard"}),
        (pair(apart=2), {"guard"}),
        (pair(a=INSIDE), {"cut", "thrust", "throw", "guard"}),
        (pair(a=DOWN), {"cut", "thrust", "rise"}),
        ([man("A", (1, 1), "e", "Sword", "Dagger"), pair()[1]], {"guard", "draw"}),
        ([man("A", (1, 1), "e", "Sword", "Fangs"), pair()[1]], {"guard"}),
        ([man("A", (1, 1), "e", "Sword", "Dagger", **NO_ARMS), pair()[1]], set()),
    ],
)
def test_a_turn_offers_what_can_be_done_and_always_dropping_holding_and_passing(fighters, more):
    assert open_to(fighters) == {"drop", "hold", "pass"} | more


@pytest.mark.parametrize(
    ("action", "fighters", "why"),
    [
        (Action("cut", "A"), pair(), "needs a target"),
        (Action("cut", "B"), pair(b={"now": {"dead": True}}), "needs a target"),
        (Action("cut", "B", weapon="Axe"), pair(), "Axe"),
        (Action("draw", weapon="Sword"), pair(), "spare weapon"),
        (Action("rise"), pair(), "on their feet"),
        (Action("guard"), pair(), "name a guard"),
        (Action("guard", guard="none"), pair(), "name a guard"),
        (Action("guard", guard="ochs"), pair(a={"now": {"guard": "ochs"}}), "name a guard"),
        (Action("guard", guard="ochs"), pair(a=NO_ARMS), "weapon in hand"),
        (Action("close", "B"), pair(apart=2), "not in the next hex"),
        (Action("close", "B"), pair(a=INSIDE), "already inside"),
        (Action("close", "B"), pair(a=DOWN), "on the ground"),
        (Action("throw", "B"), pair(a=INSIDE, b=DOWN), "cannot be thrown"),
        (Action("throw", "B"), pair(a=INSIDE, b={"traits": [{"name": "Vast", "immune": ["throws"]}]}), "be thrown"),
        (Action("move", path=((5, 4),)), pair(), "cannot step"),
        (Action("move", path=((2, 4),)), pair(), "cannot step"),
    ],
)
def test_an_action_that_breaks_a_rule_is_refused_with_the_rule(action, fighters, why):
    assert why in turn_of(fighters).problem(action)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Action(), "End turn"),
        (Action("hold"), "Hold"),
        (Action("cut", "B", weapon="Sword"), "Cut: B, unaimed (4 points)"),
        (Action("cut", "B", "high", guard="ochs"), "Cut: B, high, then Ochs (4 points)"),
        (Action("guard", guard="ochs"), "Guard: Ochs (1 point)"),
        (Action("draw", weapon="Dagger"), "Draw: Dagger (2 points)"),
        (Action("rise"), "Get up (4 points)"),
        (Action("move", path=((3, 4),)), "Move: 1 hex (1 point)"),
        (Action("move", path=((3, 4), (2, 4)), face="e"), "Move: 2 hexes, facing east (3 points)"),
    ],
)
def test_an_action_is_put_into_words_with_its_cost(action, words):
    assert turn_of(pair()).describe(action) == words


@pytest.mark.parametrize(("face", "cost"), [("", 2), ("se", 2), ("e", 3)])
def test_facing_the_way_of_the_last_step_is_free_and_any_other_costs_a_point(face, cost):
    path, fighters = ((5, 4), (5, 5)), pair(apart=9)
    fight = ready(fighters)
    assert actions.cost(fight, fight.find("A"), Action("move", path=path, face=face)) == cost
    moved = fought(fighters, [turn("A", "move", path=[list(at) for at in path], face=face)])
    assert moved.fight.find("A").facing == (face or "se")


def test_one_may_turn_on_the_ground_but_go_nowhere():
    fallen = turn_of(pair(a=DOWN))
    assert (fallen.problem(Action("move", face="w")), list(fallen.destinations())) == ("", [(4, 4)])


def test_eight_points_reach_eight_hexes_and_a_step_into_a_measure_is_warned_of():
    reached = turn_of(pair(apart=12)).destinations()
    assert (reached[12, 4].cost, reached[12, 4].engages, (13, 4) in reached) == (8, (), False)
    near = turn_of(pair(apart=3)).destinations()
    assert (near[5, 4].warning, near[6, 4].warning, near[6, 4].rears) == ("", "Invites a free blow from B", ())


@pytest.mark.parametrize("now", [{"nerve": "routed"}, {"dead": True}])
def test_the_routed_and_the_dead_give_no_free_blow(now):
    fight = ready(pair(apart=2, b={"now": now}))
    assert movement.free_blows_along(fight, fight.find("A"), ((5, 4),)) == []


def test_a_closed_door_costs_2_more():
    assert turn_of(pair(apart=9), walls={"door": [[5, 0, 5, 10]]}).destinations()[5, 4].cost == 3


def test_a_walk_ends_where_a_free_blow_lames_the_walker():
    cut = [{**choice("B", "free-blow", "cut"), "line": "low"}, roll("B", "hit", 1)]
    played = fought(pair(apart=2), [turn("A", "move", path=[[5, 4], [4, 4]]), *cut])
    assert (played.fight.find("A").lamed, played.fight.find("A").at) == (True, (5, 4))


def test_one_who_is_lamed_while_closing_does_not_close():
    cut = [{**choice("B", "free-blow", "cut"), "line": "low"}, roll("B", "hit", 1)]
    assert not fought(pair("Dagger"), [turn("A", "close", "B"), *cut]).fight.find("A").grip


def test_a_throw_that_ties_fails_and_the_thrower_has_turned_to_it():
    fighters = [man("A", (4, 4), "w", **INSIDE), man("B", (5, 4), "w")]
    fight = fought(fighters, [turn("A", "throw", "B"), roll("A", "throw", 50), roll("B", "keep-feet", 50)]).fight
    assert (fight.find("B").prone, fight.find("A").facing) == (False, "e")


@pytest.mark.parametrize(("ours", "theirs", "chance"), [(10, 10, 0.495), (50, 10, 1), (10, 50, 0)])
def test_the_odds_of_a_contest_give_a_tie_to_the_defender(ours, theirs, chance):
    fight = ready(pair(a={"strength": ours}, b={"strength": theirs}))
    assert totals.contest_odds(fight, fight.find("A"), fight.find("B")) == chance


def test_teeth_are_ready_beside_the_weapon_in_hand_and_a_fist_only_without_either():
    def ready_for(*weapons):
        return [each.name for each in ready([man("A", (1, 1), "e", *weapons)]).find("A").ready_weapons]

    assert (ready_for("Fangs", "Sword", "Dagger"), ready_for()) == (["Fangs", "Sword"], ["Fist"])


@pytest.mark.parametrize(("weapon", "at", "modes"), [("Mace", 3, []), ("Pollaxe", 3, ["cut"]), ("Pollaxe", 2, [])])
def test_a_lunge_out_of_a_grip_needs_an_edge_and_reaches_the_next_hex_only(weapon, at, modes):
    fight = ready([*pair(weapon, a=INSIDE), man("B2", (at, 4), "e")])
    assert measure.modes_against(fight, fight.find("A"), fight.find("B2"), fight.find("A").weapon) == modes


def test_a_swing_is_70_to_130_percent():
    rng, swing = Random(1), Swing(1, 61)
    assert {swing.throw(rng) for _ in range(1500)} == set(swing.sums) == set(range(70, 131))


@pytest.mark.parametrize(("held", "do"), [(1, "keep"), (2, "give-ground"), (3, "parry")])
def test_held_points_go_on_a_parry_if_they_can_and_else_on_giving_ground(held, do):
    fight = ready(pair())
    fight.find("A").held = held
    assert HeldPointsChoice(fight, fight.find("A"), fight.find("B"), "body").advice().do == do


@pytest.mark.parametrize(
    ("action", "legal"), [(Action("cut"), True), (Action("hold"), False), (Action("cut", "A"), False)]
)
def test_a_free_blow_is_a_strike_at_whoever_invited_it(action, legal):
    fight = ready(pair())
    assert (not FreeBlow(fight, fight.find("A"), fight.find("B"), "").problem(action)) == legal


def test_a_guard_can_be_dropped_and_counts_for_nothing_on_the_ground():
    ochs = {"now": {"guard": "ochs"}}
    assert fought(pair(a=ochs), [turn("A", "guard", guard="none")]).fight.find("A").guard == ""
    assert fought(pair(a=ochs), [turn("A", "cut", "B", guard="none"), MISS[1]]).fight.find("A").guard == ""
    played = fought(pair(b={"now": {"guard": "alber", "prone": True}}), MISS)
    assert (kinds(played), "Alber" in terms(played, "Defense")) == (["round", "miss"], False)


@pytest.mark.parametrize(
    ("when", "fighters"),
    [
        ("wounded", lambda gift: pair(a=gift | {"now": {"wounds": [{"pain": 1}]}})),
        ("grappling", lambda gift: pair(a=gift | INSIDE)),
        ("beside-ally", lambda gift: [*pair(a=gift), man("A2", (3, 4), "e")]),
        ("foe-prone", lambda gift: pair(a=gift, b=DOWN)),
    ],
)
def test_a_trait_counts_only_in_its_circumstance(when, fighters):
    assert terms(fought(fighters(gifted(when=when)), MISS), "Chance")["Gift"] == 1
    assert "Gift" not in terms(fought(pair(a=gifted(when=when)), MISS), "Chance")


def test_a_trait_for_the_first_round_is_gone_in_the_second():
    played = fought(pair(a=gifted(when="first-round")), MISS, MISS)
    assert [terms(played, "Chance", number).get("Gift") for number in (0, 1)] == [1, None]


@pytest.mark.parametrize(
    ("on", "who", "answers"),
    [
        ("defense", "B", MISS),
        ("energy", "A", [MISS[0], roll("A", "hit", 1)]),
        ("contest", "A", [turn("A", "throw", "B"), roll("A", "throw", 1), roll("B", "keep-feet", 50)]),
    ],
)
def test_a_limited_trait_is_spent_by_the_sum_that_it_changes(on, who, answers):
    keys = {"A": INSIDE, "B": {"armor": ["Full plate"]}}
    keys[who] = keys[who] | gifted(on=on, uses=2)
    assert fought(pair(a=keys["A"], b=keys["B"]), answers).fight.find(who).uses == {"Gift": 1}


def test_the_tireless_do_not_tire_and_a_blow_gives_away_the_hidden():
    striker = {"traits": [{"name": "Tireless", "immune": ["tiring"]}], "now": {"hidden": True}}
    after = fought(pair(a=striker), MISS).fight.find("A")
    assert (after.tiring, after.hidden) == (0, False)


def test_a_reserve_takes_their_place_in_the_order_by_speed():
    fighters = [
        *pair(apart=9, a={"quickness": 15}, b={"quickness": 5}),
        man("B2", (15, 4), "w", quickness=10, arrives=2),
    ]
    assert fought(fighters, [], []).fight.order == ["A", "B2", "B"]


@pytest.mark.parametrize(
    ("spoil", "baits"),
    [
        (lambda fight: None, True),
        (lambda fight: setattr(fight.find("B"), "free_blow", False), False),
        (lambda fight: setattr(fight.find("B"), "nerve", "routed"), False),
        (lambda fight: setattr(fight.find("A2"), "nerve", "routed"), False),
        (lambda fight: setattr(fight.find("A2"), "prone", True), False),
        (lambda fight: setattr(fight.find("A2"), "at", (16, 4)), False),
        (lambda fight: setattr(fight.find("A2"), "at", (11, 4)), False),
        (lambda fight: fight.to_act.remove("A2"), False),
    ],
    ids=["worth it", "blow spent", "foe routed", "friend routed", "friend down", "too far", "past it", "has acted"],
)
def test_a_blow_is_baited_only_if_it_is_there_to_draw_and_a_friend_is_about_to_pass_it(spoil, baits):
    others = man("A2", (15, 4), "w", "Sword"), man("B", (10, 4), "w", "Sword")
    fight = ready([man("A", (3, 4), "e", "Sword", armor=["Full plate"]), *others])
    fight.to_act = fight.order.copy()
    spoil(fight)
    assert is_worth_baiting(fight, fight.find("A"), fight.find("B")) == baits


def test_a_throw_costs_four_points_and_closing_turns_the_closer():
    fight = ready(pair(a=INSIDE))
    assert actions.cost(fight, fight.find("A"), Action("throw", "B")) == 4
    closing = [turn("A", "close", "B"), roll("A", "close", 1), roll("B", "shrug-off", 50)]
    assert fought([man("A", (4, 4), "w"), man("B", (5, 4), "w")], closing).fight.find("A").facing == "e"


@pytest.mark.parametrize(
    ("kind", "open_", "seen"), [("open_door", True, True), ("window", False, True), ("wall", False, False)]
)
def test_a_window_stops_weapons_and_a_wall_sight_as_well(kind, open_, seen):
    fight = ready(pair(), walls={kind: [[5, 0, 5, 10]]})
    one, other = fight.in_order()
    assert [measure.is_beside(fight, one, other), other in measure.threats_to(fight, one)] == [open_, open_]
    assert bool(Turn(fight, one).destinations()[4, 4].engages) == open_
    assert measure.sees(fight, one, other, 3) == seen


def test_stepping_out_of_a_grip_and_clear_of_a_measure_invites_its_blow():
    assert "free-blow" in kinds(fought(pair(a=INSIDE), [turn("A", "move", path=[[3, 4]]), roll("B", "hit", 100)]))


def test_a_foe_whose_blow_is_spent_is_not_warned_of():
    fight = ready(pair(apart=2))
    fight.find("B").free_blow = False
    assert movement.free_blows_along(fight, fight.find("A"), ((5, 4),)) == []


def test_the_fallen_are_walked_over_and_take_no_turn():
    fight = ready(pair(b={"now": {"dead": True}}))
    fight.to_act = ["B", "A"]
    assert (
        Turn(fight, fight.find("A")).problem(Action("move", path=((5, 4),))),
        next(still_to_act(fight), None).id,
    ) == ("", "A")


def test_the_cheapest_way_goes_round_mud():
    mud = {"difficult": [[5, 4], [6, 4]]}
    assert turn_of(pair(apart=12), terrain=mud).destinations()[7, 4].cost == 4


def test_vom_tag_favours_no_other_guard_and_no_claws():
    def energy(weapon, guard):
        fighters = pair(weapon, a={"now": {"guard": guard}}, b={"armor": ["Full plate"]})
        return terms(fought(fighters, [turn("A", "cut", "B", line="high"), roll("A", "hit", 1)]), "Energy")

    assert "vom Tag" not in energy("Sword", "ochs") | energy("Claws", "vom-tag")


def test_alber_answers_nothing_without_a_weapon():
    assert "free-blow" not in kinds(fought(pair(theirs="Claws", b={"now": {"guard": "alber"}}), MISS))


def test_a_dagger_has_no_advantage_until_it_is_inside():
    assert "Inside" not in terms(fought(pair("Dagger"), MISS), "Chance")


def test_a_weapon_in_hand_that_they_do_not_carry_is_the_first_that_they_do():
    assert ready([man("A", (1, 1), "e", "Axe", "Dagger", now={"in_hand": "Lute"})]).find("A").weapon.name == "Axe"


def test_the_gms_modifier_for_every_roll_changes_the_chance_and_not_the_energy():
    luck = [{"edit": "modifier", "who": "A", "on": "rolls", "amount": 3, "name": "Luck", "rounds": 1}]
    played = fought(pair(b={"armor": ["Full plate"]}), [MISS[0], roll("A", "hit", 1)], edits=luck)
    assert (terms(played, "Chance")["Luck"], "Luck" in terms(played, "Energy")) == (3, False)


def test_a_click_on_a_foe_takes_the_first_line_and_a_blow_names_its_weapon_only_among_several():
    cuts = [each for each in turn_of(pair()).options() if each.answer.do == "cut"]
    assert [each.target for each in cuts] == ["B", "", "", ""]
    assert {each.detail for each in cuts} == {"B, high", "B, body", "B, low", "B, unaimed"}
    assert turn_of([man("A", (4, 4), "e", "Sword", "Claws"), pair()[1]]).options()[0].detail.endswith(" (Sword)")


@pytest.mark.parametrize("values", [{"dead": True}, {"in_hand": "Dagger"}, {"grip": "B2"}])
def test_a_blow_that_the_gm_makes_impossible_on_its_way_is_dropped(values):
    fight = ready([man("A", (4, 4), "e", "Sword", "Dagger"), pair()[1], man("B2", (3, 4), "e")])
    fight.strike, table = Strike("Sword", "thrust", "Chest", 100, 1000, 50, False, ""), RecordingTable()
    for name, value in values.items():
        setattr(fight.find("A"), name, value)
    land(fight, table, "A", "B")
    assert (table.events, fight.strike) == ([], None)


def test_picking_a_held_turn_back_up_is_told_unless_it_is_only_to_end_it():
    assert [kinds(fought(pair(), [turn("A", "hold"), *rest])).count("resumes") for rest in ([], MISS)] == [0, 1]


def test_a_reminder_is_given_in_its_round():
    vow = {"traits": [{"name": "Vow", "reminder": "Yields.", "at_round": 2}]}
    assert [kinds(fought(pair(a=vow), *[[]] * rounds)).count("reminder") for rounds in (1, 2)] == [0, 1]


def test_a_move_is_told_by_its_length_and_a_turn_on_the_spot_as_a_turn():
    assert kinds(fought(pair(apart=9), [turn("A", "move", face="w")]))[1] == "turns"
    assert "two hexes" in fought(pair(apart=9), [turn("A", "move", path=[[5, 4], [6, 4]])]).log[1].text
