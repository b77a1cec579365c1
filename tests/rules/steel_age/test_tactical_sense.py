"""What keeps the tactics from embarrassing the GM: weighing blows, heeding danger, using the ground, and orders."""

import pytest

from tests.support.skirmish import (
    BOW,
    SYSTEM,
    ann,
    being,
    bo,
    closing,
    cy,
    di,
    document,
    edit,
    fighter,
    first_question,
    next_sheet,
    opening,
    over,
    play,
    refusal,
)
from tiltyard.files.scenarios import scenario_from
from tiltyard.rules.core.engine.running import play_round
from tiltyard.rules.core.engine.table import AutoTable
from tiltyard.rules.core.space.vision.watch import place_to_search
from tiltyard.services.fight.scenarios import set_up

DAGGER = {"name": "dagger", "lethality": 1, "range": "short", "thrown": True, "attribute": "prowess"}
SLING = BOW | {"range": "short"}
ARMED = {"weapon": {"name": "sword", "lethality": 2}, "weapons": [DAGGER], "prowess": 1}
FIELD = {"map": {"width": 20, "height": 9}}
DOORWAY = FIELD | {"walls": {"wall": [[5, 0, 5, 4], [5, 5, 5, 9]], "open_door": [[5, 4, 5, 5]]}}
GATE = FIELD | {"walls": {"wall": [[5, 0, 5, 4], [5, 5, 5, 9]], "portcullis": [[5, 4, 5, 5]]}}
HORSE = {"size": 2, "pace": 40}


def ed(at, **keys):
    return fighter("Ed", "b", at, "w", **keys)


def advised(*line_up, **top):
    """The first suggestion, with its reason."""
    question = first_question(list(line_up), **top)
    return question.advice(), question.reason()


def advice(*line_up, **top):
    return advised(*line_up, **top)[0]


class Listener(AutoTable):
    def __init__(self):
        super().__init__("")
        self.heard = []

    def tell(self, kind, who=None, *others, **facts):
        self.heard.append((kind, who and who.id))


def left_to_tactics(rounds, *line_up, **top):
    fight, table = set_up(scenario_from(document(list(line_up), **top))), Listener()
    for _ in range(rounds):
        play_round(SYSTEM.combat, fight, table)
    return fight.combatants, table.heard


# Weighing a blow or a shot


def test_a_sidearm_is_thrown_only_from_near_by_at_someone_whom_it_can_hurt():
    assert advice(ann(**ARMED), bo((6, 0))).do == "release"
    assert advice(ann(**ARMED), bo((6, 0), armor=8)).do == "move"
    assert advice(ann(**ARMED), bo((11, 0))).do == "move"


def test_nothing_is_thrown_at_someone_who_cannot_be_seen():
    thrower = ann(**ARMED, ranged=3, now={"lit": True})
    assert advice(thrower, bo((6, 0)), visibility="none").do == "move"
    assert advice(thrower, bo((6, 0), now={"lit": True}), visibility="none").do == "release"


def test_an_archer_passes_over_plate_for_a_soft_target_and_prefers_another_archer():
    assert advice(ann(missile=BOW), bo((5, 0), armor=8), di((5, 5))).target == "Di"
    assert advice(ann(missile=BOW), bo((5, 0)), di((5, 5), missile=BOW)).target == "Di"


def test_nobody_shoots_through_their_own_ranks_but_from_above():
    line_up = ann(missile=BOW), cy((2, 0)), bo((9, 0))
    step, why = advised(*line_up)
    assert (len(step.path), why) == (1, "for a shot past their friends")
    assert advice(*line_up, heights=[{"feet": 10, "squares": [[0, 0]]}]).do == "release"
    assert advice(ann(**ARMED), cy((2, 0)), bo((6, 0))).do != "release"


def test_an_archer_who_must_step_aside_steps_into_cover():
    assert advice(ann(missile=BOW), cy((2, 0)), bo((9, 0)), terrain={"solid_cover": [[0, 3]]}).path[-1] == (0, 3)


def test_only_a_good_shot_is_risked_into_a_friends_even_fight():
    assert advice(ann(missile=BOW, ranged=1), bo((5, 0)), cy((5, 1))).do == "aim"
    assert advice(ann(missile=BOW, ranged=2), bo((5, 0)), cy((5, 1))).do == "release"


def test_a_shot_that_is_likelier_to_stray_than_to_hit_is_not_risked_even_for_a_losing_friend():
    assert advice(ann(missile=BOW), bo((5, 0), now=over("Cy")), cy((5, 1))).do == "aim"


def test_an_archer_who_is_being_shot_at_does_not_aim_again_and_again():
    melee = bo((5, 0), health=99), cy((5, 1), health=99), fighter("Fay", "a", (6, 0), health=99)
    _, heard = left_to_tactics(4, ann(missile=SLING, health=99, tactic="hold"), *melee, di((0, 15), missile=BOW))
    assert heard.count(("aims", "Ann")) == 1


def test_an_archer_does_not_step_up_to_the_enemy_for_a_clear_shot():
    step = advice(ann(missile=BOW), cy((1, 0)), fighter("Fay", "a", (1, 1)), fighter("Gil", "a", (1, -1)), bo((4, 0)))
    assert step.path[-1][0] <= 0


def test_an_archer_who_has_a_sidearm_but_no_shot_takes_a_rear_unless_told_to_keep_away():
    melee, aiming = (bo((3, 0), "e"), cy((4, 0)), fighter("Fay", "a", (4, 1))), {"missile": BOW, "now": {"aim": "Bo"}}
    action, why = advised(ann(**aiming, weapon={"name": "knife"}), *melee)
    assert (action.path[-1][0], why) == (2, "having no clear shot")
    assert advice(ann(**aiming, weapon={"name": "knife"}, tactic="skirmish"), *melee).do == "pass"
    assert advice(ann(**aiming), *melee).do == "pass"


def test_a_player_is_advised_whom_to_strike_until_they_have_chosen():
    foes = bo(armor=8), di()
    assert advised(ann(now={"player": True}), *foes)[1] == "whom they can hurt most"
    chosen, why = advised(ann(now={"player": True, "target": "Bo"}), *foes)
    assert (chosen.target, why) == ("Bo", "as before")


def test_a_blow_goes_to_whom_it_can_hurt():
    chosen, why = advised(ann(), bo(armor=8, now={"health": 6}), di())
    assert (chosen.target, why) == ("Di", "whom they can hurt most")


def test_a_far_better_weapon_is_drawn_on_the_way_in():
    assert advice(ann(weapon={"name": "net"}, weapons=[{"name": "mace", "lethality": 3}]), bo((9, 0))).weapon == "mace"


# Danger

SEVERAL = bo((4, 0)), di((4, 1), "w"), ed((4, -1))


def test_nobody_walks_alone_into_several_but_the_reckless_and_the_mindless():
    action, why = advised(ann(), *SEVERAL)
    assert (action.do, why) == ("brace", "rather than walk into several")
    assert all(advice(ann(temperament=each), *SEVERAL).path for each in ("reckless", "mindless"))
    assert advice(ann(), *SEVERAL, sides={"a": {"temperament": "reckless"}}).path


def test_foes_who_are_spread_out_still_count_as_several():
    assert advised(ann(), bo((4, 0)), di((9, 3), "w"))[1] == "rather than walk into several"


def test_nobody_stands_waiting_for_those_who_have_flasks_to_throw():
    flask = {"name": "flask", "range": "short", "results": [{"harm": "2"}]}
    assert advised(ann((2, 2)), bo((12, 4)), di((12, 5)), **DOORWAY)[1] == "to hold the doorway"
    assert advised(ann((2, 2)), bo((12, 4), items=[flask]), di((12, 5)), **DOORWAY)[1] == "toward the nearest enemy"


def test_one_who_waits_for_several_faces_them():
    action, why = advised(ann(facing="se"), bo((7, 0)), di((7, 1), "w"))
    assert (action.path, action.face, why) == ((), "e", "rather than walk into several")


def test_nobody_waits_with_their_back_to_the_foe_whom_they_wait_for():
    assert advice(ann(), cy(), bo((3, 0)), di((-1, 3), "n")).do == "wait"
    assert advice(ann(facing="n"), cy(), bo((3, 0)), di((1, 3), "n")).do != "wait"


def test_a_fighter_moves_after_an_enemy_who_could_get_behind_them():
    assert advice(ann(), cy(), bo((4, 0)), di((5, 2), "w")).do == "wait"


def test_a_fighter_takes_two_moves_to_get_behind_a_busy_foe_if_that_loses_no_blow():
    assert advised(cy((-4, 2)), ann(), bo())[1] == "to get behind Bo"
    assert advised(cy((-4, 2), tactic="charge"), ann(), bo())[1] == "toward the nearest enemy"
    turn = first_question([cy((-2, 2)), ann(), bo()])
    assert turn.reason() == "to help a friend"
    turn.battle.phase = "closing"
    assert turn.reason() == "to get behind Bo"
    assert advised(cy(turn.advice().path[-1]), ann(), bo())[1] == "to win the Clash unopposed"


def test_a_rear_is_not_taken_at_the_price_of_ones_own():
    line_up = ann(), cy((-1, 0)), bo((3, 0), "n")
    assert advice(*line_up).path[-1][1] == 1
    watched = advice(*line_up, di((1, 3), "n", now=being("prone"), pace=0))
    assert watched.path[-1] != advice(*line_up).path[-1]


def test_one_who_makes_for_a_melee_keeps_facing_a_foe_who_is_free():
    melee = cy((5, 0)), bo((6, 0))
    assert advice(ann(), *melee).face == "e"
    assert advice(ann(), *melee, di((3, -7))).face == "n"


def test_one_who_disengages_backs_away_facing_the_enemy():
    hurt, far = ann(now={"health": 3}), (cy((-19, 0)), di((-18, 0), health=99))
    everyone, _ = left_to_tactics(1, hurt, bo(now=being("blind")), *far)
    assert (everyone["Ann"].at[0], everyone["Ann"].facing[-1]) == (-2, "e")


def test_one_who_waits_turns_to_an_enemy_behind_them():
    assert advice(ann(tactic="hold"), bo((-3, 0))).face == "w"


def test_a_fighter_braces_for_one_who_must_come():
    action, why = advised(ann(), bo((4, 0), tactic="charge"))
    assert (action.do, why) == ("brace", "since the enemy must come")
    assert advice(ann(), bo((4, 0), tactic="hold")).path


def test_nobody_steps_within_reach_of_one_who_is_coming_without_reaching_them():
    action, why = advised(ann(), bo((6, 0), tactic="charge"))
    assert (action.do, why) == ("pass", "since the enemy must come")
    assert advice(ann(), bo((9, 0), tactic="charge")).path


def test_nobody_waits_for_one_who_is_near_only_through_a_wall():
    line_up = ann((3, 1)), bo((9, 1), tactic="charge")
    assert advised(*line_up, **FIELD)[1] == "since the enemy must come"
    assert advice(*line_up, **FIELD, walls={"wall": [[5, 0, 5, 8]]}).path


def test_the_drilled_wait_for_their_friends():
    line_up = cy((-6, 0)), bo((14, 0))
    assert advised(ann(temperament="drilled"), *line_up)[1] == "until their friends come up"
    assert advice(ann(), *line_up).path


def test_two_sides_that_would_both_rather_wait_still_come_to_blows():
    timid = {side: {"temperament": "cowardly"} for side in "ab"}
    assert "engages" in dict(left_to_tactics(4, ann(), bo((5, 0)), sides=timid)[1])


# The ground


def test_the_outnumbered_take_a_doorway_and_hold_it():
    foes = bo((12, 4)), di((12, 5)), ed((12, 3))
    action, why = advised(ann((2, 2)), *foes, **DOORWAY)
    assert (action.path[-1], action.face, why) == ((4, 4), "e", "to hold the doorway")
    assert left_to_tactics(2, ann((2, 2), health=99), *foes, **DOORWAY)[0]["Ann"].at == (4, 4)


def test_an_archer_who_is_out_in_front_gets_behind_the_line():
    archer = ann(missile=BOW, now={"loading": 1})
    assert advice(archer, cy((-2, 1)), bo((4, 0))).path[-1][0] < -2
    assert advice(archer, cy((2, 1)), bo((4, 0))).do == "ready"


def test_an_archer_climbs_to_high_ground_and_keeps_it():
    tower = {"heights": [{"feet": 10, "squares": [[0, 2], [0, 3]]}], "terrain": {"stairs": [[0, 1]]}}
    assert left_to_tactics(3, ann(missile=BOW), bo((19, 0), tactic="hold", health=99), **tower)[0]["Ann"].at == (0, 2)
    assert advice(ann(missile=BOW), bo((9, 0), now={"nerve": "panicked"}), **tower).do == "release"


def test_an_archer_who_has_been_hit_uses_cover():
    line_up = ann(missile=BOW, now={"loading": 1, "health": 9}), bo((12, 0), missile=BOW)
    assert advice(ann(missile=BOW, now={"loading": 1}), line_up[1], terrain={"solid_cover": [[0, 2]]}).do == "ready"
    assert advice(*line_up, terrain={"solid_cover": [[0, 2]]}).path[-1] == (0, 2)
    assert advice(*line_up, terrain={"partial_cover": [[1, 0]]}).do == "take-cover"
    assert advice(line_up[0], bo((12, 0)), terrain={"solid_cover": [[0, 2]]}).do == "ready"


def test_a_caster_who_must_wait_for_a_shot_does_so_in_cover():
    caster = ann(spells=[{"name": "Dart", "lethality": 2, "range": "short"}])
    line_up = caster, cy((4, 1)), bo((4, 0)), di((15, -9), missile=BOW)
    assert advice(*line_up).do == "pass"
    assert advised(caster | {"tactic": "hold"}, *line_up[1:])[1] == "since friends are in the way"
    assert advised(*line_up, terrain={"solid_cover": [[0, 2]]})[1] == "into cover"


def test_raising_a_portcullis_takes_two_actions_in_a_row():
    line_up = [ann((4, 4)), bo((15, 4))]
    assert not play(line_up, [opening("Ann", "raise")], **GATE).fight.board.doors[0].open
    assert play(line_up, [opening("Ann", "raise"), closing("Ann", "raise")], **GATE).fight.board.doors[0].open
    assert "no lowered portcullis" in refusal([ann(), bo((15, 4))], [opening("Ann", "raise")], **GATE)


def test_a_portcullis_that_can_be_reached_is_raised_but_not_by_beasts():
    line_up = ann((1, 1)), bo((15, 4), tactic="hold")
    assert ("raises-gate", "Ann") in left_to_tactics(2, *line_up, **GATE)[1]
    assert ("raises-gate", "Ann") not in left_to_tactics(4, *line_up, sides={"a": {"morale": "beast"}}, **GATE)[1]


def test_those_with_no_way_in_leave_the_line_of_fire_and_do_not_fill_the_log():
    window = FIELD | {"walls": {"wall": [[5, 0, 5, 4], [5, 5, 5, 9]], "window": [[5, 4, 5, 5]]}}
    _, heard = left_to_tactics(6, ann((3, 4)), bo((15, 4), missile=BOW, tactic="hold"), **window)
    assert not {("shot-hit", "Bo"), ("shot-missed", "Bo")} & {*heard}
    assert heard.count(("passes", "Ann")) == heard.count(("passes", "Bo")) == 1


# Lives


def test_the_badly_hurt_and_outmatched_disengage_while_a_friend_fights_on():
    hurt, others = {"health": 3}, (cy((-9, 0)), di((-8, 0)))
    assert advised(ann(now=hurt), bo(), *others)[1] == "to save their life"
    assert advice(ann(now=hurt), bo(now=hurt), *others).intent == "strike"
    assert advice(ann(now=over("Bo", **hurt)), bo(), *others).intent == "strike"
    assert advice(ann(now=hurt, temperament="reckless"), bo(), *others).intent == "strike"
    assert advice(ann(now=hurt), bo()).intent == "strike"
    assert advice(ann(now=hurt), bo((3, 0)), *others).path[-1][0] == -3


def test_the_badly_hurt_do_not_try_what_must_fail_or_run_from_an_archer():
    hurt, friends = ann(now={"health": 3}), (cy((-9, 0)), di((-8, 0)))
    assert advice(hurt, bo(), *friends).intent == "disengage"
    assert advice(hurt, bo(now=over("Ann")), *friends).intent == "strike"
    assert advice(hurt, bo(missile=BOW), *friends).intent == "strike"


def test_the_badly_hurt_let_a_friend_who_is_at_hand_go_first_without_running_off():
    action, why = advised(ann(now={"health": 3}), cy((0, 1)), bo((3, 0)))
    assert (action.do, why) == ("brace", "being badly hurt")


def test_the_badly_hurt_come_back_only_to_take_a_busy_foe_from_behind():
    hurt = {"health": 3}
    assert not advice(ann(now=hurt), bo((7, 0), "e"), cy((8, 0))).path
    assert advised(ann(now=hurt), bo((3, 0), "e"), cy((4, 0)))[1] == "while they are busy"


def test_one_who_holds_a_position_takes_to_cover_once_they_are_hurt():
    archer, cover = bo((12, 0), missile=BOW), {"terrain": {"solid_cover": [[0, 2]]}}
    assert advice(ann(tactic="hold"), archer, **cover).do == "pass"
    assert advice(ann(tactic="hold", now={"health": 8}), archer, **cover).path[-1] == (0, 2)


def test_the_panicked_who_are_cornered_say_so_once_and_are_routed_when_caught():
    cell = {"map": {"width": 9, "height": 3}, "walls": {"wall": [[1, 1, 8, 1], [1, 2, 8, 2], [1, 1, 1, 2]]}}
    cornered = ann((1, 1), now={"nerve": "panicked"})
    assert left_to_tactics(3, cornered, bo((6, 1), tactic="hold"), **cell)[1].count(("passes", "Ann")) == 1
    routed = ann((1, 1), now={"nerve": "routed"})
    assert ("moves", "Ann") not in left_to_tactics(3, routed, bo((6, 1), tactic="hold"), **cell)[1]
    assert left_to_tactics(1, cornered, bo((2, 1), now=being("blind")), **cell)[0]["Ann"].nerve == "routed"


YARD = {
    "map": {"width": 20, "height": 14},
    "walls": {"wall": [[1, 1, 19, 1], [19, 1, 19, 13], [19, 13, 14, 13], [12, 13, 1, 13], [1, 13, 1, 1]]},
}


@pytest.mark.parametrize("nerve", ["panicked", "routed"])
def test_a_fugitive_makes_for_the_way_out_and_not_for_the_farthest_corner(nerve):
    fugitive = ann((13, 3), now={"nerve": nerve})
    assert left_to_tactics(2, fugitive, bo((3, 7), tactic="hold"), **YARD)[0]["Ann"].fate == "escaped"


def test_a_fugitive_does_not_run_at_an_enemy_who_stands_by_the_way_out():
    fugitive = ann((13, 6), now={"nerve": "panicked"})
    assert advice(fugitive, bo((14, 11), tactic="hold"), **YARD).path[-1][1] == 3


def test_the_badly_hurt_do_not_stand_to_be_shot():
    hurt, busy = ann(now={"health": 3}), (cy((6, 0)), bo((7, 0), "w"))
    action, why = advised(hurt, *busy, ed((12, 4), missile=BOW), terrain={"solid_cover": [[0, 2]]})
    assert (action.path[-1], why) == ((0, 2), "into cover")


def test_a_wounded_coward_leaves_the_field():
    coward = ann((1, 4), temperament="cowardly", now={"health": 5})
    assert left_to_tactics(1, coward, bo((9, 4)), **FIELD)[0]["Ann"].fate == "escaped"
    assert advice(coward, bo((2, 4))).intent == "disengage"


def test_a_dying_friend_is_stabilized_when_it_is_safe():
    healer, dying = ann(kit=True), cy(now=being("bleeding"))
    assert advice(healer, dying, bo((15, 0))).do == "stabilize-begin"
    assert advice(healer, dying, bo((5, 0))).do != "stabilize-begin"


def test_a_side_that_is_told_to_takes_prisoners():
    line_up, told = (ann(melee=5), cy(melee=5), bo()), {"sides": {"a": {"takes_prisoners": True}}}
    taken = left_to_tactics(6, *line_up, **told)[0]["Bo"]
    assert (taken.fate, taken.health) == ("captured", 10)
    assert advice(*line_up).intent == "strike"


# Orders and mounts


def test_a_guard_takes_on_whoever_comes_near_and_goes_back():
    assert not advice(ann(guarding=True), bo((6, 0))).path
    assert advice(ann(guarding=True), bo((3, 0))).path
    out = play([ann(), bo((19, 0))], [edit("duty", who="Ann", at=[0, 2])])
    assert next_sheet(out.fight).needed[0].advice().path[-1] == (0, 2)


def test_a_protector_stays_by_their_ward_and_goes_for_whoever_is_on_them():
    assert advised(ann(protects="Cy"), cy((-4, 0)), bo((9, 0))) == (advice(ann(), bo((-4, 0), "e")), "to protect Cy")
    assert advice(ann(protects="Cy"), cy((0, 3)), bo((3, 0)), di((1, 3))).path[-1][1] >= 2


def test_an_order_to_protect_an_enemy_or_nobody_is_refused():
    assert "Ann's enemy" in refusal([ann(), bo()], [edit("duty", who="Ann", target="Bo")])
    assert "Zed" in refusal([ann(protects="Zed"), bo()])


def test_a_rider_leaves_room_to_charge_and_then_does():
    rider = ann(rides="Cy"), cy(None, **HORSE)
    action, why = advised(*rider, bo((12, 0)))
    assert (len(action.path), why) == (7, "to leave room for a charge")
    assert advised(*rider, bo((6, 0)))[1] == "at the charge"


@pytest.mark.parametrize(("cliff", "rides"), [(True, ""), (False, "Cy")])
def test_a_rider_dismounts_where_the_mount_cannot_go_and_otherwise_remounts(cliff, rides):
    ledge = {"heights": [{"feet": 20, "squares": [[19, 0]]}]} if cliff else {}
    down = [] if cliff else [edit("ride", who="Ann")]
    fight = play([ann(rides="Cy"), cy(None, **HORSE), bo((19, 0))], down, **FIELD, **ledge).fight
    for _ in range(3 if cliff else 1):
        play_round(SYSTEM.combat, fight, AutoTable(""))
    assert fight.combatants["Ann"].rides == rides


def test_a_mount_that_has_lost_its_rider_is_still_struck_last():
    fight = play([ann(), di(health=2), ed((1, 0))]).fight
    assert next_sheet(fight).needed[0].advice().target == "Di"
    fight.combatants["Di"].steed_of = "Bo"
    assert next_sheet(fight).needed[0].advice().target == "Ed"
    fight.combatants["Di"].prone = True  # and so cannot defend the Clash
    assert next_sheet(fight).needed[0].advice().target == "Ed"


def test_a_cowardly_mount_bolts_once_its_rider_has_fallen():
    line_up = [ann(rides="Cy"), cy(None, temperament="cowardly", **HORSE), bo((19, 0))]
    fight = play(line_up, [edit("helpless", who="Ann")], **FIELD).fight
    assert next_sheet(fight).needed[0].advice().do == "retreat"


def test_one_friend_tends_the_dying_and_only_out_of_the_line_of_fire():
    healer, dying = ann((0, 3), kit=True), cy(now=being("bleeding"))
    assert advised(healer, dying, bo((15, 0)))[1] == "to Stabilize Cy"
    assert advised(healer, dying, bo((15, 0), missile=BOW))[1] != "to Stabilize Cy"
    assert advised(healer, dying, fighter("Fay", "a", (0, 0)), bo((15, 0)))[1] != "to Stabilize Cy"


def test_an_archer_on_a_wall_does_not_back_away_from_those_below():
    wall = {"heights": [{"feet": 15, "squares": [[x, 0] for x in range(-4, 1)]}]}
    assert advice(ann(missile=BOW, tactic="skirmish", now={"loading": 1}), bo((2, 0)), **wall).do == "ready"


def test_in_the_dark_the_unlit_follow_the_torch_and_its_bearer_goes_for_the_enemy():
    torch, foe = {"lit": True}, bo((9, 0), sees_in_dark=True)
    assert advised(ann(), cy((-4, 0), now=torch), foe, visibility="none")[1] == "to keep to the light"
    assert advice(ann(now=torch), foe, visibility="none").path[-1] == (3, 0)


def test_a_guard_with_a_bow_does_not_come_down_from_the_wall_to_search():
    wall = {"heights": [{"feet": 15, "squares": [[0, 0]]}], "terrain": {"stairs": [[1, 0]]}}
    line_up, watch = [ann(missile=BOW), bo((9, 0))], {"sides": {"a": {"by_sight": True}}, "visibility": "none"}
    fight = play(line_up, [edit("alert", side="a")], **wall, **watch).fight
    assert next_sheet(fight).needed[0].advice().do == "pass"


def test_nobody_goes_looking_for_an_enemy_who_has_fallen():
    line_up, watch = [ann(), bo((9, 0))], {"sides": {"a": {"by_sight": True}}}
    fight = play(line_up, [edit("alert", side="a")], **FIELD, **watch).fight
    assert place_to_search(fight.space, fight.combatants["Ann"])[0] == (9, 0)
    fight.combatants["Bo"].health = 0
    assert place_to_search(fight.space, fight.combatants["Ann"]) is None


def test_the_unlit_go_after_the_torch_that_leads_the_way():
    torch, foe = {"lit": True}, bo((9, 0), sees_in_dark=True)
    assert advice(ann(), cy((0, 1), now=torch), foe, visibility="none").do == "wait"
    archer, leader = cy((-2, 0), missile=BOW, now=torch), fighter("Fay", "a", (4, 0), now=torch)
    assert advice(ann(), archer, leader, foe, ed((5, 0)), visibility="none").path[-1][0] == 3


def test_enemies_who_have_no_light_do_not_walk_into_a_deadlock():
    everyone, heard = left_to_tactics(4, ann(), bo((9, 0)), visibility="none")
    assert "engages" not in dict(heard)
    assert everyone["Ann"].at != (0, 0)
    assert "engages" in dict(left_to_tactics(4, ann(), bo((9, 0), now={"lit": True}), visibility="none")[1])


def test_an_archer_who_cannot_be_seen_neither_hides_nor_gives_ground():
    archer, lit = ann(missile=BOW, tactic="skirmish", now={"loading": 1, "health": 9}), {"lit": True}
    night = {"visibility": "none", "terrain": {"solid_cover": [[0, 2]]}}
    assert advice(archer, bo((12, 0), missile=BOW, now=lit), **night).do == "ready"
    assert advice(archer, bo((4, 0), now=lit), **night).do == "ready"


FIRE = {"name": "Fire", "squares": [[0, 0]], "results": [{"harm": "1"}]}


@pytest.mark.parametrize("player", [False, True])
def test_a_fighter_disengages_from_a_fire(player):
    answer, why = advised(ann(now={"player": player}), bo(), zones=[FIRE])
    assert (answer.intent, why) == ("disengage", "to get off harmful ground")


def test_a_fire_is_left_by_the_way_that_they_were_going():
    assert advice(ann(), bo((12, 0)), zones=[FIRE]).path[-1] == (3, 0)
    assert advised(ann(tactic="hold"), bo((12, 0)), zones=[FIRE])[1] == "off harmful ground"


def test_a_long_way_does_not_zigzag():
    room = FIELD | {"walls": {"wall": [[12, 0, 12, 4], [12, 5, 12, 9]], "door": [[12, 4, 12, 5]]}}
    assert advice(ann((0, 4)), bo((19, 0)), **room).path == ((1, 4), (2, 4), (3, 4))


def test_raising_a_portcullis_is_offered_under_a_key_of_its_own():
    keys = {each.group: each.key for each in first_question([ann((4, 4)), bo((15, 4))], **GATE).options()}
    assert [*keys.values()].count(keys["Raise the portcullis"]) == 1
