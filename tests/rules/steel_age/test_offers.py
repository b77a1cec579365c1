"""What the sheets offer, suggest and refuse."""

import pytest

from tests.support.skirmish import (
    BOW,
    SYSTEM,
    ann,
    being,
    bo,
    cy,
    di,
    fighter,
    first_question,
    next_sheet,
    opening,
    over,
    play,
)
from tiltyard.rules.core.engine.running import run_step
from tiltyard.rules.core.engine.table import RecordingTable
from tiltyard.rules.steel_age.play.answers import Action, Declaration, Withdrawal
from tiltyard.rules.steel_age.play.melee.knockdown import Knockdown
from tiltyard.rules.steel_age.play.melee.targets import Target
from tiltyard.rules.steel_age.play.movement import Retreat
from tiltyard.rules.steel_age.play.unengaged.turns import Turn

FAR = bo((8, 0))
MAPLESS = [ann(None), bo(None)]
WARD, BOLT = {"name": "Ward"}, {"name": "Bolt", "range": "short"}
ALWAYS = {"move", "brace", "wait", "take-cover", "prone", "cast-begin", "use-item", "pass"}


def turn(*line_up, before=(), **top):
    """Ann's, in the round after any that are given."""
    question = first_question(list(line_up), *before, **top)
    assert question.who == "Ann"
    return question


def offered(question, do):
    return [each for each in question.options() if each.answer.do == do]


def open_to(question):
    return {each.answer.do for each in question.options() if not each.problem}


def in_closing(do, **keys):
    return [[opening("Ann", do, **keys) | {"ask": "closing"}]]


@pytest.mark.parametrize(
    ("line_up", "actions"),
    [
        ([ann(), FAR], ALWAYS),
        ([ann(missile=BOW), FAR], ALWAYS | {"aim", "release", "drop"}),
        ([ann(missile=BOW, now={"loading": 1}), FAR], ALWAYS | {"ready", "drop"}),
        ([ann(missile=BOW | {"ammo": 0}, now={"loading": 1}), FAR], ALWAYS | {"drop"}),
        ([ann(weapon={"name": "axe"}), FAR], ALWAYS | {"ready", "drop"}),
        ([ann(now=being("prone")), FAR], ALWAYS - {"move", "prone"} | {"stand"}),
        ([ann(now=being("panicked")), FAR], {"move", "pass"}),
        ([ann(), FAR, cy(now=being("bleeding"))], ALWAYS | {"stabilize-begin", "lift"}),
    ],
)
def test_a_turn_offers_just_what_can_be_done(line_up, actions):
    assert open_to(turn(*line_up)) == actions


def test_whatever_has_been_begun_is_offered_to_be_finished():
    def after(do, **keys):
        return turn(ann(spells=[WARD, BOLT]), FAR, cy(now=being("bleeding")), before=in_closing(do, **keys))

    assert [each.target for each in offered(after("cast-begin", spell="Ward"), "cast-complete")] == [""]
    assert [each.target for each in offered(after("cast-begin", spell="Bolt"), "cast-complete")] == ["Bo"]
    assert open_to(after("stabilize-begin", target="Cy")) == ALWAYS | {"stabilize-finish", "lift"}
    assert offered(after("use-item", item="rope", complex=True), "use-item")[0].detail == "finish with rope"


def test_their_own_spells_and_items_are_offered_before_one_that_the_gm_names():
    question = turn(ann(spells=[WARD], items=[{"name": "salve"}]), FAR)
    assert [each.answer.spell for each in offered(question, "cast-begin")] == ["Ward", ""]
    assert [each.answer.item for each in offered(question, "use-item")] == ["salve", ""]


def test_a_shot_is_offered_with_its_range_its_modifiers_and_its_risks():
    def hint(*others, **top):
        return offered(turn(ann(missile=BOW, ranged=2), *others, **top), "release")[0].hint

    assert hint(FAR) == "40′ away: +2 against +1."
    assert hint(bo((8, 0), now=being("unaware"))) == "40′ away: +2 against a flat 4."
    assert hint(FAR, cy((9, 0))) == "40′ away: +2 against +3. A miss by more than 4 strikes Cy."
    assert "only on your word" in hint(FAR, visibility="none")


@pytest.mark.parametrize(
    ("action", "archer", "why"),
    [
        (Action(do="aim", target="Bo"), {}, "no missile weapon"),
        (Action(do="aim", target="Bo"), {"missile": BOW, "now": {"loading": 1}}, "not ready"),
        (Action(do="aim"), {"missile": BOW}, "needs a target"),
        (Action(do="release", target="Zed"), {"missile": BOW}, "nobody in this fight"),
        (Action(do="release", target="Cy"), {"missile": BOW}, "not Ann's enemy"),
        (Action(do="release", target="Di"), {"missile": BOW}, "out of the fight"),
        (Action(do="ready", weapon="axe"), {}, "carries no axe"),
        (Action(do="stabilize-begin"), {}, "needs a patient"),
        (Action(do="brace", path=((1, 0),)), {}, "given a path"),
        (Action(do="take-cover", cover="solid", path=((1, 0), (2, 0))), {}, "only one square"),
        (Action(do="take-cover", cover="solid", path=((5, 5),)), {}, "5"),
    ],
)
def test_an_action_that_breaks_a_rule_is_refused_with_the_rule(action, archer, why):
    assert why in turn(ann(**archer), FAR, cy(), di((8, 8), now=being("dead"))).problem(action)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Action(do="brace"), "Brace"),
        (Action(do="aim", target="Bo"), "Aim: Bo"),
        (Action(do="ready", weapon="axe"), "Ready: axe"),
        (Action(do="use-item", item="rope"), "Use Item: rope"),
        (Action(do="cast-begin", spell="Ward"), "Begin Casting: Ward"),
        (Action(do="move", face="s"), "Turn to face south"),
        (Action(do="move", path=((0, 1),)), "Move"),
        (Action(do="move", path=((1, 0),)), "Move and Engage Bo from the rear"),
    ],
)
def test_an_action_is_put_into_words(action, words):
    assert turn(ann(), bo((2, 0), "e")).describe(action) == words


def test_without_a_map_a_move_engages_or_moves_away():
    question = turn(*MAPLESS)
    assert [question.describe(each.answer) for each in offered(question, "move")] == ["Engage Bo", "Move away"]


def test_a_retreat_is_a_move_and_on_a_map_may_stay_in_place():
    def retreat(line_up):
        out = play(line_up)
        return Retreat(out.fight, out.ann, "withdraw", 10)

    mapped = retreat([ann(), bo()])
    assert [mapped.describe(each) for each in (mapped.default(), Withdrawal())] == ["Fall back", "Stay in place"]
    assert (retreat(MAPLESS).describe(Withdrawal()), mapped.problem(Action(do="brace"))) == (
        "Fall back",
        "Ann can only move",
    )


@pytest.mark.parametrize(
    ("now", "foe", "do"),
    [
        ({"fatigue": 3}, bo(), "push"),
        ({"fatigue": 2}, bo(), "no"),
        ({"fatigue": 3}, FAR, "no"),
        ({"fatigue": 3, "player": True}, bo(), "no"),
    ],
)
def test_a_last_push_is_suggested_for_an_npc_who_is_tired_and_engaged(now, foe, do):
    assert turn(ann(now=now), foe, options={"last_push": True}).advice().do == do


def test_no_last_push_is_offered_unless_the_option_is_on():
    assert turn(ann(now={"fatigue": 3}), FAR).ask == "opening"


@pytest.mark.parametrize(("loss", "do"), [(1, "damage"), (0, "knockdown")])
def test_a_knockdown_is_suggested_only_where_the_blow_would_do_no_harm(loss, do):
    out = play([ann(), bo()])
    assert Knockdown(out.ann, out.bo, loss).advice().do == do


@pytest.mark.parametrize(
    ("ours", "theirs", "target"),
    [
        ({}, {}, "Di"),
        ({}, being("prone"), "Bo"),
        ({}, being("restrained"), "Di"),
        ({"target": "Bo"}, {}, "Bo"),
        (over("Bo"), {}, "Bo"),
        ({"player": True}, {}, "Di"),
    ],
)
def test_the_weakest_foe_is_suggested_unless_another_is_open_or_already_theirs(ours, theirs, target):
    assert turn(ann(now=ours), bo(now=theirs), di(now={"health": 6})).advice().target == target


def test_a_target_deserves_a_look_only_when_there_is_a_new_choice_to_make():
    line_ups = [ann(), bo()], [ann(), bo(), di()], [ann(now={"target": "Di"}), bo(), di()]
    assert [turn(*each).is_open() for each in line_ups] == [False, True, False]


def test_holding_is_open_only_to_a_holder_and_restraining_with_a_blade_is_on_the_gms_word():
    question = turn(ann(weapon={"name": "sword"}), bo())
    words = {each.answer.intent: "on your word" in each.hint for each in question.options()}
    assert words == {"strike": False, "disengage": False, "restrain": True}
    assert "not holding Bo" in question.problem(Declaration("Bo", "hold"))
    assert question.describe(Declaration()) == "Strike: Bo"


class Rolling(RecordingTable):
    """Takes each default, and rolls 7."""

    def roll(self, title, rolls, ahead=None):
        for roll in rolls:
            roll.dice = 7

    def choose_all(self, title, choices):
        return [each.default() for each in choices]


def defenses_ahead(line_up, meddle=lambda fight: None):
    """Those that the first sheet of Defenses asks for ahead of time."""
    fight = play(line_up).fight
    while not fight.combatants["Ann"].this_round.attack:
        run_step(SYSTEM.combat, fight, Rolling())
    meddle(fight)
    return [(roll.who, roll.vs, roll.goal) for roll in next_sheet(fight).ahead]


def test_the_defenses_of_later_presses_are_asked_for_with_the_first():
    two_pairs = [ann(melee=2, now=over("Bo")), bo(), cy((0, 5), melee=1, now=over("Di")), di((1, 5), "w")]
    assert defenses_ahead(two_pairs) == [("Di", "Cy", "against 8")]
    assert defenses_ahead(two_pairs, lambda fight: setattr(fight.combatants["Cy"], "momentum", "")) == []


def test_the_unaware_are_asked_ahead_for_every_defense_but_their_first():
    others = [cy((0, 5), melee=1, now=over("Di")), fighter("Ed", "a", (2, 5), "w", now=over("Di"))]
    line_up = [ann(melee=2, now=over("Bo")), bo(), *others, di((1, 5), "w", now=being("unaware"))]
    assert defenses_ahead(line_up) == [("Di", "Ed", "against 7")]


def test_a_foe_beyond_one_move_is_closed_with_as_far_as_the_pace_goes():
    assert offered(turn(ann(), FAR), "move")[0].answer.path == ((1, 0), (2, 0), (3, 0))
    assert "no nearer" in offered(turn(ann(pace=0), FAR), "move")[0].problem


def test_a_door_and_the_cover_that_are_at_hand_are_offered():
    question = turn(ann(), FAR, walls={"door": [[1, 0, 1, 1]]}, terrain={"solid_cover": [[0, 1]]})
    assert "East" in [each.detail for each in offered(question, "open-door")]
    assert offered(question, "take-cover")[0].answer.cover == ""


def test_without_a_map_a_target_out_of_range_can_still_be_picked_and_given_a_band():
    fight = play([ann(None, missile=BOW), bo(None)]).fight
    fight.space.note_range(*fight.in_order(), 300)
    assert "release" in open_to(next_sheet(fight).needed[0])
    assert "release" not in open_to(turn(ann(missile=BOW), bo((60, 0))))


def test_a_spare_bow_is_offered_and_the_one_in_hand_is_not():
    question = turn(ann(missile=BOW, weapons=[BOW | {"name": "sling", "melee": False}]), FAR)
    assert [each.answer.weapon for each in offered(question, "ready")] == ["", "sling"]


def test_a_last_push_is_asked_only_of_those_who_stand_and_are_tired():
    line_up = [ann(now={"fatigue": 1}), FAR, cy(now=being("bleeding", fatigue=1))]
    assert [each.who for each in next_sheet(play(line_up, options={"last_push": True}).fight).needed] == ["Ann"]


def test_a_holder_is_offered_the_hold():
    question = turn(ann(now=over("Bo", holding="Bo")), bo(now=being("restrained")))
    assert [each.problem for each in question.options() if each.answer.intent == "hold"] == [""]


def test_only_the_bleeding_are_offered_as_patients():
    assert offered(turn(ann(), FAR, cy()), "stabilize-begin") == []


def test_the_panicked_cannot_choose_to_strike():
    out = play([ann(now=being("panicked")), bo()])
    assert "must try to Disengage" in Target(out.fight, out.ann, [out.bo]).problem(Declaration("", "strike"))


def test_an_overview_names_every_action_with_one_way_to_close_in():
    out = play([ann(), bo((9, 0)), di((9, 5))])
    turn = Turn(out.fight, out.ann)
    whole, brief = ([(each.group, each.problem) for each in found] for found in (turn.options(), turn.overview()))
    assert (whole.count(("Close in", "")), brief.count(("Close in", "")), set(brief)) == (2, 1, set(whole))


def test_an_overview_of_a_crowd_has_the_nearest_shots_and_one_beyond_them(monkeypatch):
    out = play([ann(weapons=[BOW]), bo((9, 0)), di((9, 5)), di((12, 5)) | {"name": "Ed"}])
    turn = Turn(out.fight, out.ann)
    monkeypatch.setattr("tiltyard.rules.steel_age.play.unengaged.offers._IN_AN_OVERVIEW", 1)
    whole, brief = ([each for each in found if each.group == "Release"] for found in (turn.options(), turn.overview()))
    assert (len(whole), brief) == (3, whole[:2])
